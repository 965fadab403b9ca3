"""alvinn demo: watch, learn, drive."""

from pathlib import Path
from typing import Annotated, Unpack

from typer import Option

from alvinn.api.options import CourseAndWindow
from alvinn.cli import options as o
from alvinn.cli.output import report_outing


def demo(
    driver: Annotated[
        str, Option(help="Who the net learns from: teacher, novice, keys, mouse or gamepad.")
    ] = "teacher",
    start: o.From = None,
    record: Annotated[Path | None, Option(help="Record the drive in this new folder.")] = None,
    out: Annotated[Path | None, Option(help="Save the net under this name.")] = None,
    as_json: o.Json = False,
    **options: Unpack[CourseAndWindow],
) -> None:
    """Watch a net learn from a few seconds of driving, then take the wheel."""
    from alvinn.api.demo import demo

    report_outing(as_json, demo(driver, start=start, record=record, out=out, **options))
