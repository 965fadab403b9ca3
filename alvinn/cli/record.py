"""alvinn record: a drive, saved frame by frame."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from alvinn.cli import options as o
from alvinn.cli.output import counted, report

SCRIPTED_SECONDS = 30.0


def record(
    out: Annotated[Path, Argument(help="A new folder for the recording.")],
    driver: Annotated[
        str, Option(help="keys, mouse or gamepad; or the scripted teacher or novice.")
    ] = "keys",
    road: o.RoadOption = "one-lane",
    weather: o.WeatherOption = "clear",
    seed: o.Seed = 0,
    speed: o.Speed = 12.0,
    screenshot: o.Screenshot = None,
    video: o.Video = None,
    seconds: o.Seconds = None,
    size: o.Size = o.DEFAULT_SIZE,
    light: o.Light = False,
    overwrite: o.Overwrite = False,
    as_json: o.Json = False,
) -> None:
    """Record camera frames and steering. Scripted drivers need no window, and default to 30 s."""
    from alvinn.driving.drive import Drive, check_seconds, scripted_samples
    from alvinn.recordings.writer import RecordingWriter
    from alvinn_sim.car import STEPS_PER_SECOND
    from alvinn_sim.drivers import SCRIPTED

    course = o.course_from(road, weather, seed, speed)
    if driver in SCRIPTED and not (screenshot or video):
        seconds, drive = SCRIPTED_SECONDS if seconds is None else seconds, Drive(course)
        check_seconds(seconds)
        with RecordingWriter(out, drive.rig(driver)) as writer:
            samples = scripted_samples(drive, driver, seconds)
            for sample in counted(samples, seconds * STEPS_PER_SECOND, "Recording"):
                writer.append(sample)
    else:
        from alvinn.driving.session import Session
        from alvinn.ui.app import run
        from alvinn.ui.cockpit import Cockpit, check_driver

        show = o.show_from(screenshot, video, seconds, size, light, overwrite)
        check_driver(driver, pictures_only=bool(screenshot or video))
        session = Session(course, driver, automatic=False)
        writer = session.record_to(out)
        run(Cockpit(session), show)

    frames, length_s = writer.frames, writer.frames / STEPS_PER_SECOND
    words = f"Recorded {frames} frames ({length_s:.1f} s) in {out}."
    words += f"\nNext: alvinn train {out} --out model.npz"
    report(
        as_json, {"frames": frames, "seconds": length_s}, words if frames else "Nothing recorded."
    )
