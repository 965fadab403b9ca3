"""Saving a drive as it happens, so that a crash or a full disk costs at most the frame in hand."""

import errno
import io
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Self

import cv2

from alvinn.errors import AlvinnError
from alvinn.recordings.limits import MAX_RECORDS
from alvinn.recordings.own_format import COLUMNS, FRAMES, LOG, SETTINGS, image_name, settings_text
from alvinn.recordings.recording import Rig, Sample


class RecordingWriter:
    """Each image is written before its row, and nothing waits in a buffer.

    So whenever the program stops, every whole row of the log has a whole image.
    """

    def __init__(self, path: str | PathLike[str], rig: Rig) -> None:
        self.path, self.rig = Path(path), rig
        self._made_folder = not self.path.exists()
        self._log = self._claim()
        self._ends: list[int] = []  # the log's length after its header, and after each row
        self._stretch = -1  # as saved, where an erasure starts a new one too
        self._last_stretch: int | None = None  # as given
        try:
            (self.path / SETTINGS).write_text(settings_text(rig), encoding="utf-8")
            (self.path / FRAMES).mkdir()
            self._write_row(",".join(COLUMNS))
        except OSError as error:
            self.close()
            raise self._cannot_save(error) from error

    @property
    def frames(self) -> int:
        """How many are on disk."""
        return max(0, len(self._ends) - 1)

    def append(self, sample: Sample) -> None:
        if self._log.closed:
            raise ValueError("The recording is closed.")
        if self.frames >= MAX_RECORDS:
            raise AlvinnError(f"{self.path} is full, at {MAX_RECORDS:,} frames. Start another.")
        name, stretch = image_name(self.frames), self._stretch
        stretch += sample.stretch != self._last_stretch
        _, png = cv2.imencode(".png", cv2.cvtColor(sample.frame, cv2.COLOR_RGB2BGR))
        try:
            (self.path / name).write_bytes(png.data)
            self._write_row(
                f"{name},{self.frames / self.rig.frames_per_second:.4f},{sample.steering:.6f},"
                f"{sample.speed_mps:.6f},{sample.turn_rad_s:.6f},{sample.rough:d},{stretch}"
            )
        except OSError as error:
            with suppress(OSError):  # if even this fails, the reader skips the torn row
                self._log.truncate(self._ends[-1])
                (self.path / name).unlink()
            self._last_stretch = None  # a frame is missing here, should recording go on
            raise self._cannot_save(error) from error
        self._stretch, self._last_stretch = stretch, sample.stretch

    def erase(self, count: int) -> None:
        """Drop the last `count` frames, or all if there are fewer."""
        before = self.frames
        kept = max(0, before - count)
        if kept < before:
            del self._ends[kept + 1 :]
            self._log.truncate(self._ends[-1])  # rows first, so that none is left without its image
            self._last_stretch = None  # the car has moved on since the last frame that is kept
            for index in range(kept, before):
                (self.path / image_name(index)).unlink(missing_ok=True)

    def close(self) -> None:
        """A recording with no frames is removed."""
        if self._log.closed:
            return
        self._log.close()
        if self.frames == 0:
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

    def _write_row(self, row: str) -> None:
        data, start = f"{row}\n".encode(), self._ends[-1] if self._ends else 0
        self._log.seek(start)
        if self._log.write(data) != len(data):
            raise OSError(errno.ENOSPC, "No space left on device")
        self._ends.append(start + len(data))

    def _cannot_save(self, error: OSError) -> AlvinnError:
        return AlvinnError(
            f"Cannot save to {self.path}: {error.strerror}. {self.frames:,} frames are safe there. "
            "Free some space, or record somewhere else."
        )
