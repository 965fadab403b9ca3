"""alvinn.demo: watch, learn, drive."""

from pathlib import Path
from typing import Unpack

from alvinn.api.models import named_models
from alvinn.api.options import CourseAndWindow, checked, course_from, show_from
from alvinn.api.outing import Outing, Stored, check_driver, files_of, go, save_beside
from alvinn.driving.keeper import NetKeeper
from alvinn.driving.person import DEVICES
from alvinn.driving.session import Session
from alvinn.files import check_outputs
from alvinn.learning.settings import Settings


@checked
def demo(
    driver: str = "teacher",
    *,
    start: Stored | None = None,
    record: str | Path | None = None,
    out: str | Path | None = None,
    settings: Settings | None = None,
    **options: Unpack[CourseAndWindow],
) -> Outing:
    """A net learns while `driver` drives, then takes the wheel. It goes on from `start`, if given.

    A person's drive and net are always saved: in `record` and as `out`, or under free names.
    """
    course, show = course_from(options), show_from(options)
    present = check_driver(driver, show)
    original, folder, file = files_of([start, record, out])
    needed = [original, folder, course.circuit_file]
    check_outputs(file, show.screenshot, show.video, inputs=needed, overwrite=show.overwrite)
    model = named_models([start], course)[0][1] if start else None
    session = Session(course, driver, start=model, settings=settings)
    session.keeping = present or driver not in DEVICES
    save_beside(session, [original])
    if file:
        session.tuition.keeper = NetKeeper(file, asked=True, overwrite=show.overwrite)
        session.tuition.wanted = True
    if folder:
        session.keeper.claim(folder)
    return go(session, show)
