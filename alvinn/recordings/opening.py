"""Opening a recording in any format, which is told by its contents."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

from alvinn.errors import AlvinnError
from alvinn.recordings import own_format, tubs
from alvinn.recordings.assembling import assemble
from alvinn.recordings.cells import IMAGE
from alvinn.recordings.exclusions import read_exclusions
from alvinn.recordings.folder import Folder
from alvinn.recordings.images import Size
from alvinn.recordings.limits import check_record_count
from alvinn.recordings.log import Log
from alvinn.recordings.recording import Recording
from alvinn.recordings.screening import screen_images, screen_labels
from alvinn.recordings.tables import read_table

KINDS = "an ALVINN recording, a Donkeycar tub, a Udacity log, or a table of image and steering"
TABLE_SUFFIXES = (".csv", ".tsv", ".txt")
USUAL_TABLES = ("driving_log.csv", "data.txt")
DEPTH = 2  # how far down to look for recordings in a folder that is not one itself


def open_recording(
    path: str | PathLike[str],
    steering_range: tuple[float, float] | None = None,
    *,
    steering_column: str | int | None = None,
    image_column: str | int | None = None,
    include_excluded: bool = False,
) -> Recording:
    """Open a recording's folder or its log file. Nothing in it is changed.

    `steering_range` is the labels for full left and full right, if they are not -1 and 1.
    Records that cannot be used are left out, and counted in the result's `skipped`.
    """
    path = Path(path)
    if steering_range and not 1e-9 < abs(steering_range[1] - steering_range[0]) < math.inf:
        raise AlvinnError("--steering-range needs two different numbers: full left, full right.")
    try:
        logs, sizes = _read_logs(path), Counter[Size]()
        for log in logs:
            screen_labels(log, steering_range)
            sizes += screen_images(log, set() if include_excluded else read_exclusions(log.folder))
    except OSError as error:
        raise AlvinnError(
            f"Cannot read {error.filename or path}: {error.strerror}. Check the path and its "
            "permissions."
        ) from error
    if len(logs) > 1:
        for log in logs:
            log.notes = [f"{log.folder.path.name}: {note}" for note in log.notes]
        logs[0].notes.insert(0, f"{len(logs)} recordings in this folder are read as one.")
    return assemble(path, logs, sizes)


def open_recordings(
    sources: Iterable[str | PathLike[str] | Recording],
    steering_range: tuple[float, float] | None = None,
    *,
    steering_column: str | int | None = None,
    image_column: str | int | None = None,
) -> list[Recording]:
    """The recordings of one command, which share its options. Those already open pass through."""
    return [
        source
        if isinstance(source, Recording)
        else open_recording(
            source, steering_range, steering_column=steering_column, image_column=image_column
        )
        for source in sources
    ]


def _read_logs(path: Path) -> list[Log]:
    if not path.exists():
        raise AlvinnError(f"{path} does not exist. Give a recording's folder or its log file.")
    if not path.is_dir():
        return [_read_file(path)]
    folder, logs, count = Folder(path), [], 0
    for log in _search(folder, DEPTH):
        logs.append(log)
        check_record_count(count := count + len(log.entries), path)
    if not logs:
        tables = [name for name in folder.files() if name.lower().endswith(".csv")]
        if len(tables) == 1:  # its reader can say what is wrong with it
            return [read_table(folder, tables[0])]
        raise AlvinnError(f"{path} holds no recording. Give the folder of {KINDS}.")
    if len(logs) > 1:
        kinds = {log.format.partition("-")[0] for log in logs}
        if len(kinds) > 1 or "alvinn" in kinds:
            raise AlvinnError(
                f"{path} holds {len(logs)} separate recordings, such as {logs[0].folder.path}. "
                "Name each one."
            )
    return logs


def _read_file(path: Path) -> Log:
    folder = Folder(path.parent)
    if path.name in folder.links_out:
        raise AlvinnError(f"{path} is a link out of its folder. Give the path of the real file.")
    if path.name in folder.files():
        if path.suffix in (".json", ".catalog", ".catalog_manifest"):
            if log := _read_folder(folder):
                return log
        elif own_format.SETTINGS in folder.files() and path.suffix in TABLE_SUFFIXES:
            return own_format.read_own(folder, path.name)
        elif path.suffix.lower() in (".zip", ".gz", ".tgz", ".xz", ".tar", ".7z"):
            raise AlvinnError(f"{path} is an archive. Unpack it, and give the folder.")
        elif path.suffix.lower() in (".xlsx", ".xls", ".ods"):
            raise AlvinnError(f"{path} is a workbook. Save it as CSV, beside the images.")
        elif path.suffix.lower() in TABLE_SUFFIXES or _names_images(path):
            return read_table(folder, path.name)
    raise AlvinnError(f"{path} is not a recording. Give {KINDS}.")


def _search(folder: Folder, depth: int) -> Iterator[Log]:
    if log := _read_folder(folder):
        yield log
    elif depth:
        for name in folder.folders():
            yield from _search(Folder(folder.path / name), depth - 1)


def _read_folder(folder: Folder) -> Log | None:
    if own_format.SETTINGS in folder.files():
        return own_format.read_own(folder)
    if tubs.is_tub_v2(folder):
        return tubs.read_tub_v2(folder)
    if tubs.is_tub_v1(folder):
        return tubs.read_tub_v1(folder)
    texts = sorted(name for name in folder.files() if name.lower().endswith(TABLE_SUFFIXES))
    tables = [name for name in texts if _names_images(folder.path / name)]
    chosen = (
        [name for name in texts if name in USUAL_TABLES and (name in tables or not tables)]
        or [name for name in tables if not name.lower().endswith(".txt")]
        or tables
    )
    if len(chosen) > 1:
        raise AlvinnError(
            f"{folder.path} has several logs, such as {chosen[0]} and {chosen[1]}. "
            "Give the path of the one to read."
        )
    if not chosen:
        return None
    log = read_table(folder, chosen[0])
    if len(tables) > 1:
        log.notes.append(f"Several files here list images; {chosen[0]} is the one read.")
    return log


def _names_images(path: Path) -> bool:
    """On a good share of its first lines: a read-me may mention a picture too."""
    with path.open(encoding="utf-8", errors="replace") as file:
        lines = [line for line in file.read(2**16).split("\n") if any(map(str.isalpha, line))]
    return 4 * sum(IMAGE.search(line) is not None for line in lines) > len(lines)
