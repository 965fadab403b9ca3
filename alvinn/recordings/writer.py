"""Saving a drive as it happens, so that a crash or a full disk costs at most the frame in hand."""

import errno
import io
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Self

import cv2

from alvinn.errors import AlvinnError
from alvinn.recordings.exclusions import write_exclusions
from alvinn.recordings.formats.own import FRAMES, LOG, SETTINGS, image_name, log_row, settings_text
from alvinn.recordings.limits import MAX_LOG_BYTES, MAX_RECORDS, MAX_ROW_CHARACTERS
from alvinn.recordings.recording import Rig, Sample

# The grain of a frame leaves little to compress, and inflating it was most of the cost of reading.
UNCOMPRESSED = (cv2.IMWRITE_PNG_COMPRESSION, 0)


class RecordingWriter:
    """Each image is written before its row, and nothing waits in a buffer.

    So whenever the program stops, every whole row of the log has a whole image.
    """

    def __init__(self, path: str | PathLike[str], rig: Rig) -> None:
        self.path, self.rig = Path(path), rig
        self._made_folder = not self.path.exists()
        self._log = self._claim()
        self._length = 0  # of the log, up to the end of its last whole row
        self._written = 0  # frames, erased ones among them
        self._kept: list[int] = []
        self._erasures: list[list[int]] = []
        self._stretch = -1  # as saved, where a frame that could not be saved starts a new one too
        self._last_stretch: int | None = None  # as given
        try:
            (self.path / SETTINGS).write_text(settings_text(rig), encoding="utf-8")
            (self.path / FRAMES).mkdir()
        except OSError as error:
            self.close()
            raise self._cannot_save(error) from error

    @property
    def frames(self) -> int:
        """How many are on disk, and not erased."""
        return len(self._kept)

    def append(self, sample: Sample) -> None:
        if self._log.closed:
            raise ValueError("The recording is closed.")
        if self._written >= MAX_RECORDS or self._length > MAX_LOG_BYTES - MAX_ROW_CHARACTERS:
            raise AlvinnError(f"{self.path} is full, at {self._written:,} frames. Start another.")
        stretch = self._stretch + (sample.stretch != self._last_stretch)
        row = log_row(self._written, self.rig, sample, stretch)
        image = self.path / row["image"]
        lines = [list(row)] * (self._length == 0) + [list(row.values())]  # the header goes first
        _, png = cv2.imencode(".png", cv2.cvtColor(sample.frame, cv2.COLOR_RGB2BGR), UNCOMPRESSED)
        try:
            image.write_bytes(png.data)
            self._write("".join(",".join(cells) + "\n" for cells in lines).encode())
        except OSError as error:
            with suppress(OSError):  # if even this fails, the reader skips the torn row
                self._log.truncate(self._length)
                image.unlink()
            self._last_stretch = None  # a frame is missing here, should recording go on
            raise self._cannot_save(error) from error
        self._kept.append(self._written)
        self._written += 1
        self._stretch, self._last_stretch = stretch, sample.stretch

    def erase(self, count: int) -> int:
        """Leave out the last `count` frames, or all if there are fewer. Returns how many.

        They are only excluded, so `alvinn replay` can restore them even after the drive.
        """
        first = max(0, self.frames - count)
        erased = self._kept[first:]
        self._exclude([*self._erasures, erased])
        del self._kept[first:]
        return len(erased)

    def undo_erase(self) -> int:
        """Put back the frames of the latest `erase` that is not yet undone. Returns how many."""
        restored = self._erasures[-1] if self._erasures else []
        self._exclude(self._erasures[:-1])
        self._kept = sorted(self._kept + restored)
        return len(restored)

    def close(self) -> None:
        """A recording with no frames is removed."""
        if self._log.closed:
            return
        self._log.close()
        if self._written == 0:
            (self.path / SETTINGS).unlink(missing_ok=True)
            with suppress(OSError):  # rmdir refuses if someone has put a file of their own there
                (self.path / image_name(0)).unlink(missing_ok=True)  # if Ctrl-C beat its row
                (self.path / FRAMES).rmdir()
            (self.path / LOG).unlink(missing_ok=True)
            if self._made_folder:
                with suppress(OSError):
                    self.path.rmdir()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _claim(self) -> io.FileIO:
        """Only one program can create the log, so only one of two recorders gets the folder."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            if any(self.path.iterdir()):
                raise FileExistsError
            return io.FileIO(self.path / LOG, "x")
        except FileExistsError:
            raise AlvinnError(f"{self.path} is already in use. Choose a new folder.") from None
        except OSError as error:
            raise AlvinnError(
                f"Cannot record in {self.path}: {error.strerror}. Choose another folder."
            ) from error

    def _exclude(self, erasures: list[list[int]]) -> None:
        write_exclusions(self.path, {image_name(i) for erasure in erasures for i in erasure})
        self._erasures = erasures

    def _write(self, data: bytes) -> None:
        self._log.seek(self._length)
        if self._log.write(data) != len(data):
            raise OSError(errno.ENOSPC, "No space left on device")
        self._length += len(data)

    def _cannot_save(self, error: OSError) -> AlvinnError:
        return AlvinnError(
            f"Cannot save to {self.path}: {error.strerror}. {self.frames:,} frames are safe there. "
            "Free some space, or record somewhere else."
        )
