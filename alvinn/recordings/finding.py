"""Finding the logs at a path, and the format of each, which is told by its contents."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from alvinn.errors import AlvinnError
from alvinn.recordings.folder import Folder, natural_order
from alvinn.recordings.formats import names, own, tubs, video
from alvinn.recordings.formats.cells import IMAGE
from alvinn.recordings.formats.tables import read_tables
from alvinn.recordings.limits import MAX_FOLDERS
from alvinn.recordings.log import Choices, Log, some

KINDS = (
    "an ALVINN recording, a Donkeycar tub, a Udacity log, a table of image and steering, "
    "a video beside its table, or images with the steering in their names"
)
TABLE_SUFFIXES = (".csv", ".tsv", ".txt")
USUAL_TABLES = ("driving_log.csv", "data.txt")
ADVICE = {
    ".zip .gz .tgz .xz .tar .7z": "It is an archive. Unpack it, and give the folder",
    ".xlsx .xls .ods": "It is a workbook. Save it as CSV, beside the images",
    ".npz .npy .h5 .pkl": "Arrays do not say which are frames and which steering. Save the frames "
    "as images, beside a table of image and steering",
}


@dataclass(frozen=True)
class Find:
    """A log that has not been read yet."""

    kind: str
    folder: Folder
    read: Callable[[Choices], Log]
    files: tuple[str, ...] = ()  # its tables and its video
    notes: list[str] = field(default_factory=list)


def find_logs(path: Path) -> list[Find]:
    if not path.exists():
        raise AlvinnError(f"{path} does not exist. Give a recording's folder or its log file.")
    if not path.is_dir():
        return _from_file(path)
    top = Folder(path)
    finds, left_out = _search(top)
    if not finds:
        tables = _ending(top, (".csv", *USUAL_TABLES))
        if len(tables) == 1:  # its reader can say what is wrong with it
            return [_tables(top, tables)]
        raise AlvinnError(f"{path} holds no recording. Give the folder of {KINDS}.")
    kinds = {find.kind for find in finds}
    if len(finds) > 1 and (len(kinds) > 1 or "own" in kinds):
        raise AlvinnError(
            f"{path} holds {len(finds)} separate recordings: "
            f"{some([str(find.folder.path) for find in finds])}. Name each one."
        )
    if left_out:
        finds[0].notes.append(f"Not read, unless named as well: {some(left_out)}.")
    return finds


def find_in(folder: Folder) -> list[Find]:
    """Those in this very folder. Where several tables are rivals, each is a find of its own."""
    if own.SETTINGS in folder.files():
        return [Find("own", folder, lambda _: own.read_own(folder), (own.LOG,))]
    if tubs.is_tub_v2(folder):
        return [Find("tub", folder, partial(tubs.read_tub_v2, folder))]
    if tubs.is_tub_v1(folder):
        return [Find("tub", folder, partial(tubs.read_tub_v1, folder))]
    texts, videos = _ending(folder, TABLE_SUFFIXES), _ending(folder, video.SUFFIXES)
    series: dict[str, list[str]] = {}  # logs whose names differ only by a number
    for name in texts:
        if _lists_images(folder.path / name):
            series.setdefault(re.sub(r"[\d\W_]", "", name), []).append(name)
    if series:
        return [_tables(folder, tables) for tables in series.values()]
    return [
        Find("video", folder, partial(video.read_video, folder, *pair), pair)
        for pair in video.pairs(videos, [n for n in texts if not n.endswith(".txt")] or texts)
    ]


def _search(top: Folder) -> tuple[list[Find], list[str]]:
    """The logs to read, and what else was seen. Inside a recording, only a tub's tubs count."""
    finds, left_out, waiting = list[Find](), list[str](), [(top, "")]
    for _ in range(MAX_FOLDERS):
        if not waiting:
            return finds, left_out
        folder, inside = waiting.pop()
        here = find_in(folder)
        if not here and not inside and names.labelled(folder):
            here = [Find("names", folder, partial(names.read_names, folder))]
        if here and inside and not inside == here[0].kind == "tub":
            left_out.append(str(folder.path))
        elif here:
            finds += _preferred(here) if here[0].kind == "table" else here
        links = (folder.path / link for link in sorted(folder.links_out) if "/" not in link)
        left_out += [f"{link} (a link)" for link in links if link.is_dir()]
        inside = inside or (here[0].kind if here else "")
        waiting += [(folder.child(name), inside) for name in reversed(folder.folders())]
    raise AlvinnError(f"{top.path} has over {MAX_FOLDERS:,} folders. Name the recordings in it.")


def _preferred(rivals: list[Find]) -> list[Find]:
    chosen = (
        [find for find in rivals if set(find.files) & set(USUAL_TABLES)]
        or [find for find in rivals if not find.files[0].lower().endswith(".txt")]
        or rivals
    )
    if len(chosen) > 1:
        raise AlvinnError(
            f"{chosen[0].folder.path} has several logs: {some([f.files[0] for f in chosen])}. "
            "Give the path of the one to read."
        )
    if others := [name for find in rivals if find is not chosen[0] for name in find.files]:
        chosen[0].notes.append(f"{chosen[0].files[0]} is the log read, and not {some(others)}.")
    return chosen


def _from_file(path: Path) -> list[Find]:
    folder, suffix = Folder(path.parent), path.suffix.lower()
    if path.name in folder.links_out:
        raise AlvinnError(f"{path} is a link out of its folder. Give the path of the real file.")
    advice = next((words for suffixes, words in ADVICE.items() if suffix in suffixes.split()), "")
    if path.name in folder.files() and not advice:
        if own.SETTINGS in folder.files() and suffix in TABLE_SUFFIXES:
            return [Find("own", folder, lambda _: own.read_own(folder, path.name))]
        finds = find_in(folder)
        if suffix.startswith((".json", ".catalog")) and finds and finds[0].kind != "table":
            return find_logs(path.parent)
        if videos := [f for f in finds if f.kind == "video" and path.name in f.files]:
            return videos[:1]
        if suffix in TABLE_SUFFIXES or _lists_images(path):
            return [_tables(folder, [path.name])]
        if suffix in video.SUFFIXES:
            advice = "A video needs a table of the same name, with the steering for each frame"
    raise AlvinnError(f"{path} is not a recording. {advice or f'Give {KINDS}'}.")


def _tables(folder: Folder, tables: list[str]) -> Find:
    return Find("table", folder, partial(read_tables, folder, tables), tuple(tables))


def _ending(folder: Folder, suffixes: tuple[str, ...]) -> list[str]:
    return sorted((n for n in folder.files() if n.lower().endswith(suffixes)), key=natural_order)


def _lists_images(path: Path) -> bool:
    """On a good share of its first lines: a read-me may mention a picture too."""
    with path.open(encoding="utf-8", errors="replace") as file:
        lines = [line for line in file.read(2**16).split("\n") if any(map(str.isalpha, line))]
    return 4 * sum(IMAGE.search(line) is not None for line in lines) > len(lines)
