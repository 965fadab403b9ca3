"""alvinn demo: watch, learn, drive."""

from pathlib import Path
from typing import Annotated

from typer import Option

from alvinn.cli import options as o
from alvinn.cli.output import report, score_in_words


def demo(
    driver: Annotated[
        str, Option(help="Who the net learns from: teacher, novice, keys, mouse or gamepad.")
    ] = "teacher",
    road: o.RoadOption = "one-lane",
    weather: o.WeatherOption = "clear",
    seed: o.Seed = 0,
    speed: o.Speed = 12.0,
    record: Annotated[Path | None, Option(help="Record the drive in this new folder.")] = None,
    out: Annotated[Path | None, Option(help="Save the model here at the end.")] = None,
    screenshot: o.Screenshot = None,
    video: o.Video = None,
    seconds: o.Seconds = None,
    size: o.Size = o.DEFAULT_SIZE,
    light: o.Light = False,
    overwrite: o.Overwrite = False,
    as_json: o.Json = False,
) -> None:
    """Watch a net learn from a few seconds of driving, then take the wheel."""
    from alvinn.driving.session import Session
    from alvinn.files import check_writable
    from alvinn.ui.app import run
    from alvinn.ui.cockpit import Cockpit, check_driver

    show = o.show_from(screenshot, video, seconds, size, light, overwrite)
    check_driver(driver)
    if out:
        check_writable(out, overwrite)
    session = Session(o.course_from(road, weather, seed, speed), driver)
    if record:
        session.record_to(record)
    try:
        run(Cockpit(session), show)
    finally:  # Ctrl-C too
        if out and session.can_hand_over:
            session.models[0].save(out, overwrite)

    score, ready_s = session.drive.score, session.ready_after_s
    words = (
        "The net was not yet ready."
        if ready_s is None
        else f"The net was ready after {ready_s:.1f} s of driving."
    )
    if score.metres:
        words += f"\nOn road it had never seen, it drove {score_in_words(score)}"
    if out:
        words += f"\nSaved {out}." if session.can_hand_over else "\nThere was no model to save."
    report(as_json, {"ready_seconds": ready_s, **score.report()}, words)
