"""A video beside a table that has a row for each of its frames."""

import bisect
import re
from pathlib import Path

import cv2
import numpy as np

from alvinn.arrays import Frame
from alvinn.errors import AlvinnError
from alvinn.recordings.folder import Folder
from alvinn.recordings.formats import columns
from alvinn.recordings.formats.cells import NUMBER_FIRST, read_cells
from alvinn.recordings.formats.tables import read_rows
from alvinn.recordings.images import UnusableImage
from alvinn.recordings.limits import MAX_IMAGE_SIDE, check_record_count
from alvinn.recordings.log import DAMAGED, Choices, Log, number

SUFFIXES = (".avi", ".mp4", ".mov", ".mkv", ".webm", ".m4v")
# FFmpeg goes by the contents, and would follow a playlist to other files or to the network.
CONTAINER = re.compile(rb"RIFF|\x1aE\xdf\xa3|....(ftyp|moov|mdat|wide)", re.DOTALL)
FRAME_COLUMN = r"frame(_?(index|idx|number|num|no|id))?"
NEAR = 50  # reading on through so many frames is quicker than seeking


def pairs(videos: list[str], tables: list[str]) -> list[tuple[str, str]]:
    """Each table with the video of the same name, or of the same number, or the only one."""
    found = []
    for table in tables:
        stem, digits = Path(table).stem, re.findall(r"\d+", table)
        same = (
            [video for video in videos if Path(video).stem == stem]
            or [v for v in videos if digits and re.findall(r"\d+", Path(v).stem) == digits]
            or (videos if len(tables) == 1 else [])
        )
        if len(same) == 1:
            found.append((table, same[0]))
    return found


def read_video(folder: Folder, table: str, name: str, choices: Choices) -> Log:
    cells = read_cells(folder, table, NUMBER_FIRST)
    log = Log("video", folder, [], states_range=False)
    steering = read_rows(cells, log, choices)
    log.read_as = f"a video and a table (steering: {cells.titles([steering])})"
    log.video = video = _Video(folder.path / name)
    count, places = len(video.times_ms), list(map(float, range(len(log.entries))))
    if column := columns.named(cells, FRAME_COLUMN):
        places = list(map(number, cells.column(column[0])))
        if 0 not in places and count in places:  # then they are counted from 1
            places = [place - 1 for place in places]
    elif len(places) != count:
        raise AlvinnError(
            f"{cells.path} has {len(places):,} rows and {name} has {count:,} frames, so they "
            "cannot be paired. Add a column called frame, with each row's frame counted from 0."
        )
    for entry, place in zip(log.entries, places, strict=True):
        entry.image, entry.number, entry.size = f"{name}#{place:.0f}", place, video.size
        if place % 1 == 0 and 0 <= place < count:
            entry.time = video.times_ms[int(place)] / 1000
        else:
            entry.skip = "missing image" if place % 1 == 0 else DAMAGED
    if unlisted := count - len({entry.number for entry in log.usable()}):
        log.notes.append(f"{unlisted:,} frames of {name} have no row in {table}.")
    return log


class _Video:
    """Seeking is inexact, so each frame is known by the time at which it was first found."""

    def __init__(self, path: Path) -> None:
        unplayable = AlvinnError(
            f"{path} cannot be played. Use MP4 or AVI, at most {MAX_IMAGE_SIDE} pixels a side."
        )
        with path.open("rb") as file:
            if not CONTAINER.match(file.read(8)):
                raise unplayable
        self._video = video = cv2.VideoCapture(str(path.absolute()))
        width, height = cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT
        self.size, self.times_ms = (int(video.get(width)), int(video.get(height))), list[float]()
        while max(self.size) <= MAX_IMAGE_SIDE and video.grab():
            self.times_ms.append(video.get(cv2.CAP_PROP_POS_MSEC))
            check_record_count(len(self.times_ms), path)
        if not self.times_ms:
            raise unplayable
        self._at = len(self.times_ms)  # the frame last grabbed

    def __call__(self, index: int) -> Frame:
        if not 0 <= index - self._at <= NEAR:
            for start in (index, max(0, index - NEAR), 0):
                self._video.set(cv2.CAP_PROP_POS_FRAMES, start)
                found = self._video.grab()
                now = self._video.get(cv2.CAP_PROP_POS_MSEC)
                self._at = bisect.bisect_left(self.times_ms, now - 0.01) if start else 0
                if found and self._at <= index:
                    break
        while self._at < index and self._video.grab():
            self._at += 1
        found, picture = self._video.retrieve()
        if not found or self._at != index:
            raise UnusableImage
        return np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB), np.uint8)
