"""Putting a live run's drive and nets on disk as it goes, so that no ending can lose them."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from threading import Thread

from alvinn.errors import AlvinnError
from alvinn.files import anchored, nearby, places, quoted, whole_file
from alvinn.pilot.model import Model
from alvinn.recordings.formats.own import SETTINGS, settings_text
from alvinn.recordings.recording import Rig, Sample
from alvinn.recordings.writer import RecordingWriter
from alvinn_sim.car import STEPS_PER_SECOND

UNSAVED_S = 600  # so much of a drive that is not being recorded can still be saved afterwards
CATCH_UP = 4  # frames written in a step while saving it


class DriveKeeper:
    """Holds samples in memory until `begin`, and then writes each as it comes.

    If the folder stops taking them, the drive goes on in another.
    """

    def __init__(self, rig: Rig, path: Path) -> None:
        self.rig = rig
        self.wanted = False
        self.writers: list[RecordingWriter] = []
        self.unwritten: deque[Sample] = deque(maxlen=UNSAVED_S * STEPS_PER_SECOND)
        self.trouble = ""  # why the drive is not reaching the disk
        self._writer: RecordingWriter | None = None
        self._places = places(anchored(path))
        self._erasures: list[tuple[list[Sample], RecordingWriter | None]] = []

    @property
    def frames(self) -> int:
        """How many are safely on disk."""
        return sum(writer.frames for writer in self.writers)

    def claim(self, path: Path) -> None:
        """Record in this very folder, or fail now."""
        self._open(anchored(path))
        self.wanted, self._places = True, places(anchored(path))

    def _open(self, path: Path) -> RecordingWriter:
        self._writer = RecordingWriter(path, self.rig)
        self.writers.append(self._writer)
        return self._writer

    def hold(self, seconds: int) -> None:
        """Keep this much in memory while it is not being written."""
        self.unwritten = deque(self.unwritten, seconds * STEPS_PER_SECOND)

    def begin(self, driver: str) -> None:
        """Record this driver from now on. What a script drove before is not theirs."""
        if not self.wanted:
            self.wanted, self.rig = True, replace(self.rig, driver=driver)
            self.unwritten.clear()
            self._erasures.clear()

    def describe(self, rig: Rig) -> None:
        """The course has changed under way."""
        if rig != self.rig and self._writer:
            with (
                suppress(AlvinnError),
                whole_file(self._writer.path / SETTINGS, ours=True) as scratch,
            ):
                scratch.write_text(settings_text(rig), encoding="utf-8")
        self.rig = rig

    def add(self, sample: Sample) -> None:
        self.unwritten.append(sample)

    def write(self, most: int = CATCH_UP) -> None:
        while self.wanted and self.unwritten and most:
            try:
                if not (writer := self._writer):
                    if not (place := next(self._places, None)):
                        return
                    writer = self._open(place)
                writer.append(self.unwritten[0])
            except (AlvinnError, OSError) as error:
                self._close_writer()
                self.trouble = str(error)
            else:
                self.unwritten.popleft()
                self.trouble, most = "", most - 1

    def erase(self, count: int) -> None:
        held = min(count, len(self.unwritten))
        writer = self._writer if count > held else None
        if writer:
            writer.erase(count - held)
        self._erasures.append(([self.unwritten.pop() for _ in range(held)][::-1], writer))

    def undo_erase(self) -> None:
        held, writer = self._erasures.pop() if self._erasures else ([], None)
        if writer:
            writer.undo_erase()
        self.unwritten.extend(held)

    def _close_writer(self) -> None:
        if self._writer:
            with suppress(OSError):
                self._writer.close()
        self._writer = None

    def close(self) -> None:
        self.write(len(self.unwritten))
        self._close_writer()

    @property
    def folders(self) -> list[Path]:
        return [nearby(each.path) for each in self.writers if each.frames and each.path.exists()]


class NetKeeper:
    """Saves one net again and again, under a name that it took while that was free."""

    def __init__(self, path: Path, asked: bool = False, overwrite: bool = False) -> None:
        self.path, self._asked, self._overwrite = anchored(path), asked, overwrite and asked
        self.saved: Path | None = None
        self.snapshots: list[Path] = []
        self.trouble = ""
        self._saving: Thread | None = None

    @property
    def latest(self) -> Path | None:
        path = self.saved or next(reversed(self.snapshots), None)
        return path and nearby(path)

    def _in_turn(self, job: Callable[[], None]) -> None:
        """On a thread, since a disk can take longer than a picture may."""

        def after(before: Thread | None) -> None:
            if before:
                before.join()
            job()

        self._saving = Thread(target=after, args=(self._saving,))
        self._saving.start()

    def wait(self) -> None:
        if self._saving:
            self._saving.join()

    def save(self, model: Model) -> None:
        self.wait()
        self._save(model)

    def save_soon(self, model: Model) -> None:
        if not (self._saving and self._saving.is_alive()):
            self._in_turn(lambda: self._save(model))

    def snapshot(self, model: Model, say: Callable[[str], None]) -> None:
        """Save the net as it is now, in a file that later saves leave alone. `say` is told."""

        def job() -> None:
            copy = NetKeeper(self.path) if self._asked else self  # an asked name is for the end
            for keeper in dict.fromkeys([self, copy]):
                keeper._save(model)
            if copy.saved and not copy.trouble:
                self.snapshots.append(copy.saved)
                copy.saved = None
            say(
                f"Not saved: {copy.trouble}" if copy.trouble else f"Saved {self.snapshots[-1].name}"
            )

        self._in_turn(job)

    def _save(self, model: Model) -> None:
        ours = self.saved or (self.path if self._overwrite else None)
        for place in chain([ours] if ours else [], places(self.path)):
            try:
                model.save(place, overwrite=place == ours)
            except (AlvinnError, OSError) as error:
                self.trouble = str(error)
            else:
                self.saved, self.trouble = place, ""
                return


def whereabouts(drive: DriveKeeper, nets: list[NetKeeper]) -> str:
    """One line that says where everything went, and what could not be saved."""
    files = [nearby(path) for net in nets for path in (*net.snapshots, net.saved) if path]
    kept = {"the drive in": drive.folders, "the net as": files}
    parts = [f"{what} {', '.join(map(quoted, paths))}" for what, paths in kept.items() if paths]
    words = [f"Saved {' and '.join(parts)}."] if parts else []
    if drive.trouble:
        words.append(f"The last {len(drive.unwritten):,} frames were not saved: {drive.trouble}")
    words += [f"The latest net was not saved: {net.trouble}" for net in nets if net.trouble]
    return " ".join(words)
