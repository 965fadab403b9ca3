"""Cutting a text file into a header and rows of cells, however it was typed or saved."""

import csv
import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from alvinn.errors import AlvinnError
from alvinn.recordings.folder import Folder
from alvinn.recordings.images import SUFFIXES
from alvinn.recordings.limits import MAX_LOG_BYTES, MAX_ROW_CHARACTERS, check_record_count
from alvinn.recordings.log import number, some

SAMPLE = 200  # rows that are looked at to learn the layout
IMAGE = re.compile(rf"(?:{'|'.join(map(re.escape, SUFFIXES))})\b", re.IGNORECASE)
AFTER_IMAGE = re.compile(IMAGE.pattern + r"[\"']? *([,;\t|]| (?=\S))", re.IGNORECASE)
SECOND_IMAGE = re.compile(rf"({IMAGE.pattern})(;[^;,\t]*{IMAGE.pattern})+", re.IGNORECASE)
NUMBER_FIRST = re.compile(r"""^[\s"']*[-+.]?\d""")
COMMA_BEFORE_DATE = re.compile(r",(?= ?\d{4}[-/]\d)")
DECIMAL = re.compile(r"[-+]?\d*[.,]\d+(?:[eE][-+]?\d+)?")
NOT_A_RECORD = re.compile(r"[^\w\ufffd]*($|(total|sum|average|mean)\b)|\s*#", re.IGNORECASE)
COMMA_NUMBER = re.compile(r"(?<=, )([-+]?\d+),(\d+(?:[eE][-+]?\d+)?)(?=, |\s*$)")


@dataclass(frozen=True)
class Cells:
    path: Path
    header: list[str]  # in lower case, with _ between words; empty if there is none
    rows: list[list[str]]
    lines: list[int]  # where each row is in the file
    delimiter: str

    @property
    def width(self) -> int:
        return max(map(len, self.rows[:SAMPLE]), default=0)

    def titles(self, columns: Iterable[int]) -> str:
        """For a message: their names, or else their numbers."""
        names = dict(enumerate(self.header))
        return some([names.get(i) or f"column {i + 1}" for i in columns], 8)

    def column(self, index: int | None) -> list[str]:
        return [row[index] if index is not None and index < len(row) else "" for row in self.rows]

    def holding(self, kind: Callable[[str], bool]) -> list[int]:
        """The columns whose filled cells are mostly of a kind, judged from rows all through."""
        columns = zip_longest(*self.rows[:: len(self.rows) // SAMPLE + 1], fillvalue="")
        return [i for i, c in enumerate(columns) if 2 * sum(map(kind, c)) > sum(map(bool, c))]

    def split_rows(self, width: int) -> Iterator[tuple[int, list[str]]]:
        """Lines and rows that run past `width` as if a decimal comma had been taken to part cells.

        Rows with a whole decimal in them are not, and they show how wide a row really is.
        """
        if self.delimiter != ",":
            return
        long = [(n, row) for n, row in zip(self.lines, self.rows, strict=True) if len(row) > width]
        doubtful = [(n, row) for n, row in long if not any(map(DECIMAL.fullmatch, row))]
        if doubtful:
            sound = Counter(len(row) for row in self.rows if any(map(DECIMAL.fullmatch, row)))
            width = max(width, sound.most_common(1)[0][0] if sound else 0)
            yield from ((n, row) for n, row in doubtful if any(map(is_number, row[width:])))

    def refuse_split_rows(self) -> None:
        """They would be read from the wrong columns."""
        for line, row in self.split_rows(len(self.header)) if self.header else ():
            raise self.ambiguous_commas(line, row)

    def ambiguous_commas(self, line: int, row: list[str]) -> AlvinnError:
        numbers = ",".join(filter(is_number, row))[:60]
        return AlvinnError(
            f"{self.path}, line {line}: {numbers} is ambiguous, as commas seem to separate both "
            "columns and decimals. Save it with decimal points, or semicolons between columns."
        )


def is_number(cell: str) -> bool:
    return not math.isnan(number(cell))


def read_cells(folder: Folder, name: str, sign: re.Pattern[str] = IMAGE) -> Cells:
    """The rows start at the first line with the `sign`. Titles above the header are ignored."""
    path, text = folder.path / name, folder.text(name, MAX_LOG_BYTES)
    # A power cut leaves a run of NULs. It spoils the row that it cuts, and a new one follows it.
    text = re.sub("\0+", "\ufffd\n", text).replace("\r\n", "\n").replace("\r", "\n")
    check_record_count(text.count("\n") - 1, path)
    lines = text.replace("\xa0", " ").split("\n")
    if max(map(len, lines)) > MAX_ROW_CHARACTERS:
        raise AlvinnError(
            f"{path} has a line of over {MAX_ROW_CHARACTERS:,} characters. "
            "Give a log with one row for each image."
        )
    named = [n for n, line in enumerate(lines) if sign.search(line) and line[0] != "#"]
    if not named:
        raise AlvinnError(
            f"{path} lists no images. Give a recording with frames in it; a log is UTF-8 text "
            "with an image's file name and its steering on each row."
        )
    delimiter = _delimiter([lines[n] for n in named[:SAMPLE]])
    above = [_split(line.lstrip("# "), delimiter) for line in lines[: named[0]][-SAMPLE:]]
    header = _header(above, min(2, len(_split(lines[named[0]], delimiter))))

    rows, numbers = [], []
    for n in range(named[0], len(lines)):
        row = _split(lines[n], delimiter)
        if sign.search(lines[n]):
            is_record = not lines[n].startswith("#")
        else:  # a record that has lost its image, unless it is a rule, a total or the header again
            is_record = not NOT_A_RECORD.match(lines[n]) and _words(row) != header
        if is_record:
            rows.append(row)
            numbers.append(n + 1)
    return Cells(path, header, rows, numbers, delimiter)


def _delimiter(lines: list[str]) -> str:
    """What follows an image's name is the one mark that cannot be part of a name or a number."""
    lines = [SECOND_IMAGE.sub(r"\1", line) for line in lines]  # AirSim has a.png;b.png in one cell
    after = Counter(mark for line in lines for mark in set(AFTER_IMAGE.findall(line)))
    if after:
        return max(",;\t| ", key=lambda mark: after[mark])
    # The image comes last, then. In "-0,5 a.jpg" the comma is a decimal one.
    spaced = all(
        re.fullmatch(r"\s*\S+(?<!,) [^,]+", line) and is_number(line.split()[0]) for line in lines
    )
    for mark in "\t;|" if spaced else "\t;|,":
        if 2 * sum(mark in line for line in lines) > len(lines):
            return mark
    return " "


def _split(line: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        line = line.replace("\t", " ").strip()
    if delimiter != ",":
        line = COMMA_BEFORE_DATE.sub(delimiter, line)
    elif ", " in line:  # in "a.jpg, -0,18, 1" the spaces tell the two kinds of comma apart
        line = COMMA_NUMBER.sub(r"\1.\2", line)
    row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip().strip("'\ufeff") for cell in row]


def _header(rows: list[list[str]], fewest: int) -> list[str]:
    """The fullest row of words above the data, for preference one that mentions steering."""
    headers = [
        row for row in rows if sum(map(bool, row)) >= fewest and not any(map(is_number, row))
    ]
    names = [row for row in headers if any(re.search("steer|angle", c.lower()) for c in row)]
    best = max(names[::-1] or headers[::-1], key=lambda row: sum(map(bool, row)), default=[])
    return _words(best)


def _words(row: list[str]) -> list[str]:
    while row and not row[-1]:
        row = row[:-1]
    return ["_".join(words(cell)) for cell in row]


def words(cell: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell).lower())
