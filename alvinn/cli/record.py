"""alvinn record: a drive, saved frame by frame."""

from pathlib import Path
from typing import Annotated, Unpack

from typer import Argument, Option

from alvinn.api.options import CourseAndWindow
from alvinn.cli import options as o
from alvinn.cli.output import report
from alvinn.errors import warn
from alvinn.files import quoted, unused_name


def record(
    out: Annotated[Path, Argument(help="A new folder for the recording.")],
    driver: Annotated[
        str, Option(help="keys, mouse or gamepad; or the scripted teacher or novice.")
    ] = "keys",
    start: o.From = None,
    as_json: o.Json = False,
    **options: Unpack[CourseAndWindow],
) -> None:
    """Record camera frames and steering. Scripted drivers need no window, and default to 30 s."""
    from alvinn.api.record import record
    from alvinn.recordings.recording import Recording
    from alvinn_sim.car import STEPS_PER_SECOND

    recording = record(out, driver=driver, start=start, **options)
    assert isinstance(recording, Recording)
    frames, length_s = len(recording), len(recording) / STEPS_PER_SECOND
    lines = [
        f"Recorded {frames} frames ({length_s:.1f} s) in {recording.path}.",
        f"Next: alvinn train {quoted(recording.path)} --out {unused_name(Path('model.npz'))}",
    ]
    report(as_json, {"frames": frames, "seconds": length_s}, "\n".join(lines))
    for note in recording.notes:
        (warn if as_json else print)(note)
