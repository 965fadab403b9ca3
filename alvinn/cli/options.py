"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from alvinn.errors import AlvinnError

if TYPE_CHECKING:
    from alvinn.ui.app import Show
    from alvinn_sim.world import Course

RoadOption = Annotated[str, Option("--road", help="one-lane, two-lane, dirt, highway or junction.")]
WeatherOption = Annotated[
    str, Option("--weather", help="clear, shadows, dusk, night, rain, fog, snow or mixed.")
]
Seed = Annotated[int, Option("--seed", help="The same seed gives the same run.")]
Speed = Annotated[float, Option("--speed", help="In metres a second.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace output files that exist.")]
SteeringRange = Annotated[
    tuple[float, float] | None,
    Option(
        "--steering-range",
        metavar="LEFT RIGHT",
        help="The labels for hard left and hard right, if not -1 and 1.",
    ),
]
CostOption = Annotated[
    str | None,
    Option("--cost", metavar="FILE.py:FUNCTION", help="Your own cost and gradient."),
]

_WINDOW = "Window"
Screenshot = Annotated[
    Path | None,
    Option("--screenshot", help="Save the last picture (.png).", rich_help_panel=_WINDOW),
]
Video = Annotated[
    Path | None, Option("--video", help="Save the run (.mp4 or .gif).", rich_help_panel=_WINDOW)
]
Seconds = Annotated[
    float | None, Option("--seconds", help="Stop after this long.", rich_help_panel=_WINDOW)
]
Size = Annotated[str, Option("--size", help="WIDTHxHEIGHT in pixels.", rich_help_panel=_WINDOW)]
Light = Annotated[
    bool, Option("--light", help="A light theme, for weak projectors.", rich_help_panel=_WINDOW)
]

DEFAULT_SIZE = "1280x720"
UNSEEN_SEED = 1000  # recording starts from seed 0, so by default a model is tried on other roads


def course_from(road: str, weather: str, seed: int, speed: float) -> "Course":
    from alvinn_sim.world import Course

    try:
        return Course(road.lower(), weather.lower(), seed, speed)
    except ValueError as error:
        raise AlvinnError(str(error)) from error


def show_from(
    screenshot: Path | None,
    video: Path | None,
    seconds: float | None,
    size: str,
    light: bool,
    overwrite: bool,
) -> "Show":
    from alvinn.ui.app import Show

    width, _, height = size.lower().partition("x")
    if not (width.isdecimal() and height.isdecimal()):
        raise AlvinnError(f"Give the size as WIDTHxHEIGHT, such as 1920x1080, not {size!r}.")
    return Show(screenshot, video, seconds, (int(width), int(height)), light, overwrite)
