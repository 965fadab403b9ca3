"""The options that several commands share, each written once for Python and the command line.

A function takes a set as `**options: Unpack[CourseOptions]`. Only those that were given arrive,
so the defaults are those of Course and Show.
"""

import inspect
import operator
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from functools import wraps
from numbers import Real
from pathlib import Path
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    NamedTuple,
    ParamSpec,
    TypedDict,
    TypeVar,
    cast,
    get_args,
)

from alvinn.errors import AlvinnError, KeywordError, warn

if TYPE_CHECKING:
    from alvinn.recordings.recording import Recording
    from alvinn.ui.app import Show
    from alvinn_sim.world import Course

UNSEEN_SEED = 1000  # recording starts from seed 0, so by default a model is tried on other roads
NUMBERS = (int, float, int | None, float | None)

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


class Help(NamedTuple):
    words: str
    default: str = ""
    metavar: str | None = None


class SeedOption(TypedDict, total=False):
    seed: Annotated[
        int, Help("The same seed gives the same run.", f"0, or {UNSEEN_SEED} to try a model")
    ]


class CourseOptions(SeedOption, total=False):
    road: Annotated[
        str | Path,
        Help("one-lane, two-lane, dirt, highway, junction, circuit or FILE.csv.", "one-lane"),
    ]
    weather: Annotated[str, Help("clear, shadows, dusk, night, rain, fog, snow or mixed.", "clear")]
    landscape: Annotated[
        str, Help("meadow, desert, chalk, autumn, town, floor, mixed or random.", "meadow")
    ]
    traffic: Annotated[str, Help("none, parked or moving.", "none")]
    speed: Annotated[float, Help("In metres a second.", "12")]
    pace: Annotated[
        float, Help("The share of the grip that a scripted driver uses on a circuit.", "0.7")
    ]


class WindowOptions(TypedDict, total=False):
    screenshot: Annotated[str | Path | None, Help("Save the last picture.", metavar="FILE.png")]
    video: Annotated[str | Path | None, Help("Save the run (.mp4 or .gif).", metavar="FILE")]
    seconds: Annotated[float | None, Help("Stop after this long.")]
    size: Annotated[str | tuple[int, int], Help("In pixels.", "1280x720", "WIDTHxHEIGHT")]
    light: Annotated[bool, Help("A light theme, for weak projectors.")]
    overwrite: Annotated[bool, Help("Replace output files that exist.")]


class ReadingOptions(TypedDict, total=False):
    steering_range: Annotated[
        tuple[float, float] | None,
        Help("A table's labels for hard left and hard right.", "-1 1", "LEFT RIGHT"),
    ]
    steering_column: Annotated[
        str | int | None, Help("A table's steering: a name, or a number from 1.", metavar="COLUMN")
    ]
    image_column: Annotated[
        str | int | None, Help("A table's images: a name, or a number from 1.", metavar="COLUMN")
    ]


class CourseAndWindow(CourseOptions, WindowOptions):
    """For whatever drives in a window."""


class CourseAndReading(CourseOptions, ReadingOptions):
    """For a drive or a recording."""


class ReadingAndWindow(ReadingOptions, WindowOptions):
    """For a recording in a window."""


def shared_options(function: Callable[..., object]) -> dict[str, Any]:
    """The annotation of each option that a function takes through `**options: Unpack[...]`."""
    *_, last = None, *inspect.signature(function).parameters.values()
    if last is None or last.kind is not last.VAR_KEYWORD:
        return {}
    return dict(get_args(last.annotation)[0].__annotations__)


def checked(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """Refuse a wrong keyword, or words for a number; and list the right keywords in help()."""
    signature = inspect.signature(function)
    known = [p for p in signature.parameters.values() if p.kind is not p.VAR_KEYWORD] + [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=...)
        for name in shared_options(function)
    ]
    names = [p.name for p in known if p.kind is not p.VAR_POSITIONAL]
    kinds = {p.name: p.annotation for p in known}
    kinds |= {name: get_args(kind)[0] for name, kind in shared_options(function).items()}
    numbers = {name for name, kind in kinds.items() if kind in NUMBERS}

    @wraps(function)
    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Returned:
        for wrong in keywords.keys() - names:
            near = get_close_matches(wrong, names, n=1)
            fix = f"Did you mean {near[0]!r}?" if near else f"It takes {', '.join(names)}."
            raise KeywordError(f"alvinn.{function.__name__} has no option {wrong!r}. {fix}")
        for name, value in (signature.bind_partial(*arguments).arguments | keywords).items():
            if name in numbers and not isinstance(value, Real | None):
                fix = " Give models in one list." if arguments[1:] and "models" in names else ""
                raise KeywordError(f"{name} must be a number, not {value!r:.60}.{fix}")
        return function(*arguments, **keywords)

    vars(call)["__signature__"] = signature.replace(parameters=known)
    return call


def as_path(path: str | Path) -> Path:
    """With ~ for the home folder, which Python and Windows' shells leave as it is."""
    return Path(path).expanduser()


def _given(options: Mapping[str, object], kind: type) -> dict[str, Any]:
    return {name: options[name] for name in kind.__annotations__ if options.get(name) is not None}


def course_from(options: CourseOptions, seed: int = 0) -> "Course":
    """`seed` is the one to use if the options have none."""
    from alvinn_sim.world import Course

    given: dict[str, Any] = {"seed": seed} | _given(options, CourseOptions)
    for name in given.keys() & {"road", "weather", "landscape", "traffic"}:
        text = str(given[name])
        given[name] = str(as_path(text)) if Path(text).suffix else text.lower()
    if "speed" in given:
        given["speed_mps"] = given.pop("speed")
    try:  # NumPy's numbers are welcome, but files can hold only Python's
        given |= {name: float(given[name]) for name in given.keys() & {"speed_mps", "pace"}}
        given["seed"] = operator.index(given["seed"])
        return Course(**given)
    except ValueError as error:
        raise AlvinnError(str(error)) from error
    except TypeError as error:
        raise AlvinnError("The seed must be a whole number.") from error


def course_words(course: "Course") -> str:
    """The options that choose this kind of course on the command line, each after a space."""
    from alvinn.files import quoted
    from alvinn_sim.world import Course

    usual, words = Course(), ""
    for name in ("road", "weather", "landscape", "traffic", "speed_mps", "pace"):
        if (value := getattr(course, name)) != getattr(usual, name):
            text = quoted(value) if isinstance(value, str) else f"{value:g}"
            words += f" --{name.removesuffix('_mps')} {text}"
    return words + (f" --seed {course.seed}" if course.landscape == "random" else "")


def show_from(options: WindowOptions) -> "Show":
    from alvinn.ui.app import Show

    given = _given(options, WindowOptions)
    for name in given.keys() & {"screenshot", "video"}:
        given[name] = as_path(given[name])
    if isinstance(size := given.get("size"), str):
        width, _, height = size.lower().partition("x")
        if not (width.isdecimal() and height.isdecimal() and len(size) < 20):
            raise AlvinnError(f"Give the size as WIDTHxHEIGHT, such as 1920x1080, not {size!r}.")
        given["size"] = int(width), int(height)
    try:
        return Show(**given)
    except TypeError as error:
        raise AlvinnError("Give seconds as a number, and the size as (width, height).") from error


def reading_from(options: ReadingOptions) -> ReadingOptions:
    """Only the options that `open_recording` takes."""
    return cast(ReadingOptions, _given(options, ReadingOptions))


def recording_from(
    source: "str | Path | Recording", options: ReadingOptions, include_excluded: bool = False
) -> "Recording":
    """Open it if need be, and say what was read as what."""
    from alvinn.recordings.opening import open_recordings

    given = as_path(source) if isinstance(source, str | Path) else source
    [opened] = open_recordings([given], **reading_from(options), include_excluded=include_excluded)
    warn("\n".join(opened.account()))
    return opened
