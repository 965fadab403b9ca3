"""alvinn lecture: the whole lecture, live."""

from typing import Annotated

from typer import Argument, Option, echo

from alvinn.cli import options as o
from alvinn.errors import AlvinnError
from alvinn.lessons import SCENES


def lecture(
    scene: Annotated[str, Argument(help=f"Where to start: {', '.join(SCENES)}.")] = SCENES[0],
    list_scenes: Annotated[bool, Option("--list", help="Print the scenes' names.")] = False,
    seed: o.Seed = 0,
    screenshot: o.Screenshot = None,
    video: o.Video = None,
    seconds: o.Seconds = None,
    size: o.Size = o.DEFAULT_SIZE,
    light: o.Light = False,
    overwrite: o.Overwrite = False,
) -> None:
    """Teach the lecture live, scene by scene. Page Down moves on, and H lists the keys."""
    if list_scenes:
        echo("\n".join(SCENES))
        return

    from alvinn.ui.app import has_display, run
    from alvinn.ui.lecture.stage import Lecture, prepare

    show = o.show_from(screenshot, video, seconds, size, light, overwrite)
    saving = bool(screenshot or video)
    screen = Lecture(scene.lower(), seed, unattended=saving)
    if not saving and has_display():
        prepare(seed)
    elif not (saving or seconds):
        raise AlvinnError("There is no display to lecture on. Add --screenshot or --video.")
    run(screen, show)
