"""alvinn lecture: the whole lecture, live."""

from typing import Annotated, Unpack

from typer import Argument, Option, echo

from alvinn.api.lecture import lecture as teach
from alvinn.api.options import WindowOptions
from alvinn.cli import options as o
from alvinn.lessons import SCENES


def lecture(
    scenes: Annotated[
        list[str] | None,
        Argument(help=f"One to start from, or several to show in turn: {', '.join(SCENES)}."),
    ] = None,
    list_scenes: Annotated[bool, Option("--list", help="Print the scenes' names.")] = False,
    step: Annotated[int | None, Option(help="Open at this step of the scene, from 1.")] = None,
    bare: Annotated[bool, Option("--bare", help="Only the figure, for slides.")] = False,
    seed: o.Seed = 0,
    **options: Unpack[WindowOptions],
) -> None:
    """Teach the lecture live. Page Down and Page Up step through it, and H lists the keys."""
    if list_scenes:
        echo("\n".join(SCENES))
    elif farewell := teach(scenes or (), step=step, bare=bare, seed=seed, **options).farewell:
        echo(farewell)
