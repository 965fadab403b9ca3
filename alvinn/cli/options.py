"""Options that several commands share. The larger sets are in alvinn.api.options."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from types import UnionType
from typing import Annotated, get_args

from typer import Option

from alvinn.api.options import CourseOptions, ReadingOptions, WindowOptions, shared_options

Seed = Annotated[int, Option("--seed", help="The same seed gives the same run.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace output files that exist.")]
From = Annotated[
    Path | None, Option("--from", metavar="MODEL", help="Go on learning from this model.")
]
CostOption = Annotated[
    str | None,
    Option("--cost", metavar="FILE.py:FUNCTION", help="Your own cost and gradient."),
]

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
