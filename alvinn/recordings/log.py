"""What a reader finds in a log, before any image has been looked at."""

import json
import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from alvinn.arrays import Frame
from alvinn.errors import AlvinnError
from alvinn.recordings.folder import Folder
from alvinn.recordings.recording import Rig

DAMAGED = "damaged record"
SPACED_THOUSANDS = re.compile(r"-?\d{1,3} \d{3}([.,]\d+)?")


@dataclass(slots=True)
class Entry:
    """One record. NaN stands for what the log does not say."""

    image: str = ""  # as the log spells it, until it is found
    steering: float = math.nan  # in the log's own units
    number: float = math.nan  # counts frames
    time: float = math.nan
    session: object = None  # changes between drives
    speed: float = math.nan
    throttle: float = math.nan
    scan: str = ""
    turn_rad_s: float = math.nan
    rough: bool = False
    sides: tuple[str, str] | None = None  # the left and right cameras' images
    size: tuple[int, int] = (0, 0)  # the image's, once it has been found
    skip: str = ""  # why it cannot be used; it keeps its place, to mark the break in the drive


@dataclass
class Log:
    format: str
    folder: Folder
    entries: list[Entry]
    read_as: str = ""  # the format in words, with what was taken for what
    notes: list[str] = field(default_factory=list)
    rig: Rig | None = None
    states_range: bool = True  # the format itself says that steering runs from -1 to 1
    in_seconds: bool = True  # else the unit of `Entry.time` is unknown
    least_pause: float = 0.5  # a shorter gap in the time is no break in the drive
    throttle_sign: int = 1  # of forward
    video: Callable[[int], Frame] | None = None  # if so, each `Entry.number` is a frame of this

    def usable(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.skip]


@dataclass(frozen=True)
class Choices:
    """The columns that the user has named, each by its name or its number from 1."""

    steering: str | int | None = None
    image: str | int | None = None
    alone: bool = True  # there is no other log that they might be meant for

    def pass_over(self, option: str, log: Log, instead: str) -> None:
        """For an option that does not fit this log."""
        if self.alone:
            raise AlvinnError(f"{option} fits nothing in {log.folder.path}. Its {instead}.")
        log.notes.append(f"{option} is not applied to this one.")


def number(value: Any) -> float:
    """A finite number from a cell or a JSON value, or else NaN."""
    try:
        result = float(value)
    except ValueError:
        try:
            result = float(_respelled(value))
        except ValueError:
            return math.nan
    except (TypeError, OverflowError):
        return math.nan
    # Python alone reads true as 1, and 1_0 as 10.
    misread = "_" in value if type(value) is str else type(value) is bool
    return result if math.isfinite(result) and not misread else math.nan


def _respelled(cell: str) -> str:
    """Spreadsheets may show -0.5 as -0,5 or (0.5) or 0.5-, and 1500 as 1 500."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-").rstrip("°")
    if cell.endswith("-") or (cell.startswith("(") and cell.endswith(")")):
        cell = "-" + cell[:-1].lstrip("(")
    if " " in cell and SPACED_THOUSANDS.fullmatch(cell):
        cell = cell.replace(" ", "")
    return cell.replace(",", ".")


def parse_json(text: str) -> Any:
    """None if it is damaged."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def some(names: list[str], most: int = 3) -> str:
    """The first few, fit to print on one line."""
    shown = ", ".join(repr(name[-60:])[1:-1] for name in names[:most]) or "nothing"
    return shown + (f" and {len(names) - most:,} more" if len(names) > most else "")


def file_name(path: str) -> str:
    """The last part of a path from any system."""
    return path.replace("\\", "/").rpartition("/")[2]


def last_number(name: str) -> float:
    return number("".join(re.findall("[0-9]+", name)[-1:]))
