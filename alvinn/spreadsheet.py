"""Tables for a spreadsheet, in which people's words stay words."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from alvinn.files import keep, whole_file

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"\s*(?:[=+\-@\t\r].*|[\d\s.,:/%$()-]+(?:e[+-]?\d+|[ap]m)?|true|false"
    r"|[\d\s/-]*(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}(?:[\s/-]*\d+)+"
    r"|\d+[\s/-]*(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))",
    re.IGNORECASE | re.DOTALL,
)


def as_text(words: str) -> str:
    """With an apostrophe in front, if a spreadsheet would take it for something else."""
    return f"'{words}" if _NOT_TEXT.fullmatch(words) else words


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(header)
    writer.writerows([as_text(c) if isinstance(c, str) else c for c in row] for row in rows)
    return text.getvalue()


def keep_csv(text: str, path: Path, overwrite: bool) -> Path:
    """Returns where it went. Without the byte order mark, Excel garbles accents."""

    def save(place: Path) -> None:
        with whole_file(place, overwrite) as scratch:
            scratch.write_bytes(text.encode("utf-8-sig", errors="backslashreplace"))

    return keep(path, save, overwrite)
