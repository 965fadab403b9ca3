"""alvinn.record: a drive, frame by frame."""

from dataclasses import replace
from pathlib import Path
from typing import Literal, Unpack, overload

from alvinn.api.models import named_models
from alvinn.api.options import CourseAndWindow, checked, course_from, show_from
from alvinn.api.outing import Outing, Stored, check_driver, files_of, go, save_beside
from alvinn.driving.drive import Drive, check_seconds, scripted_samples
from alvinn.driving.keeper import NetKeeper
from alvinn.driving.session import Session
from alvinn.errors import AlvinnError
from alvinn.files import check_outputs
from alvinn.progress import collect, with_bar
from alvinn.recordings.opening import open_recording
from alvinn.recordings.recording import Recording, from_samples
from alvinn.recordings.writer import RecordingWriter
from alvinn.signals import deferred_signals
from alvinn_sim.car import DT, STEPS_PER_SECOND
from alvinn_sim.drivers import SCRIPTED
from alvinn_sim.world import Course

SCRIPTED_SECONDS = 30.0
MEMORY_SECONDS = 3600


@overload
def record(
    out: str | Path | None = None,
    *,
    driver: Literal["teacher", "novice", "straight"],
    start: Stored | None = None,
    **options: Unpack[CourseAndWindow],
) -> Recording: ...


@overload
def record(
    out: str | Path | None = None,
    *,
    driver: str = "keys",
    start: Stored | None = None,
    **options: Unpack[CourseAndWindow],
) -> Recording | Outing: ...


@checked
def record(
    out: str | Path | None = None,
    *,
    driver: str = "keys",
    start: Stored | None = None,
    **options: Unpack[CourseAndWindow],
) -> Recording | Outing:
    """Record in the new folder `out`. With none, a script's drive stays in memory.

    A person's always goes to disk, with the net that learned from it meanwhile; so does a net
    that goes on from `start`. The recording's last note says where.
    In a notebook a person drives after this has returned, so the result is a live Outing.
    """
    course, (folder, original) = course_from(options), files_of([out, start])
    pictures = options.get("screenshot") or options.get("video")
    seconds = options.get("seconds")
    if driver in SCRIPTED:
        options["seconds"] = seconds = SCRIPTED_SECONDS if seconds is None else seconds
        check_seconds(seconds)
        if not folder and seconds > MEMORY_SECONDS:
            raise AlvinnError(f"Give a folder for a drive of more than {MEMORY_SECONDS:,} s.")
    if driver in SCRIPTED and seconds and not (pictures or start or options.get("size")):
        return _scripted(course, driver, seconds, folder)  # with no wait for pygame

    show = show_from(options)
    present = check_driver(driver, show)
    check_outputs(show.screenshot, show.video, inputs=[folder, original], overwrite=show.overwrite)
    model = named_models([start], course)[0][1] if start else None
    session = Session(course, driver, automatic=False, start=model)
    session.keeping = present or driver in SCRIPTED
    if folder:
        named = folder if folder.name not in ("", "..") else folder.resolve()
        session.tuition.keeper = NetKeeper(named.with_name(f"{named.name}-live.npz"))
        session.keeper.claim(folder)
    else:
        session.keeper.hold(MEMORY_SECONDS)
    save_beside(session, [original])
    session.tuition.wanted = bool(start)
    if present or pictures:
        outing = go(session, show)
    else:
        assert seconds
        outing, count = Outing(session), round(seconds * STEPS_PER_SECOND)
        try:
            with_bar(collect(map(session.advance, [DT] * count), count, "Recording"))
        finally:
            with deferred_signals():
                session.close()
    if not session.closed:
        return outing
    if (recording := outing.recording) is None:
        raise AlvinnError(f"Nothing was recorded. {outing.saved}".strip())
    return replace(recording, notes=tuple(filter(None, (*recording.notes, outing.saved))))


def _scripted(course: Course, driver: str, seconds: float, folder: Path | None) -> Recording:
    drive, count = Drive(course), seconds * STEPS_PER_SECOND
    samples = scripted_samples(drive, driver, seconds)
    if not folder:
        return from_samples(with_bar(collect(samples, count, "Recording")), drive.rig(driver))
    with RecordingWriter(folder, drive.rig(driver)) as writer:
        with_bar(collect(map(writer.append, samples), count, "Recording"))
    return open_recording(folder)
