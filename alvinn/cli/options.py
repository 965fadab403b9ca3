"""Options that several commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from types import UnionType
from typing import TYPE_CHECKING, Annotated, get_args

from typer import Option

from alvinn.api.options import CourseOptions, ReadingOptions, WindowOptions, shared_options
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
From = Annotated[
    Path | None, Option("--from", metavar="MODEL", help="Go on learning from this model.")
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


_PANELS = {"Course": CourseOptions, "Window": WindowOptions, "Reading": ReadingOptions}


def spelled_out(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer needs it, with a parameter for each of its shared options."""
    signature, shared = inspect.signature(command), shared_options(command)
    parameters = [p for p in signature.parameters.values() if p.kind is not p.VAR_KEYWORD]
    for name, annotation in shared.items():
        kind, about = get_args(annotation)
        kind = get_args(kind)[0] if isinstance(kind, UnionType) else kind
        option = Option(
            f"--{name.replace('_', '-')}",
            help=about.words,
            metavar=about.metavar,
            show_default=about.default or False,
            rich_help_panel=next(
                (p for p, s in _PANELS.items() if name in s.__annotations__), None
            ),
        )
        parameters.append(
            inspect.Parameter(
                name,
                inspect.Parameter.KEYWORD_ONLY,
                default=None,
                annotation=Annotated[kind | None, option],
            )
        )

    @wraps(command)
    def call(**given: object) -> None:
        command(**{name: v for name, v in given.items() if v is not None or name not in shared})

    vars(call)["__signature__"] = signature.replace(parameters=parameters)
    call.__annotations__ = {p.name: p.annotation for p in parameters}
    return call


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
