"""alvinn replay: a recording beside a net's opinion of it, and cutting its bad stretches."""

from pathlib import Path
from typing import Annotated, Unpack

from typer import Argument, Option

from alvinn.api.options import ReadingAndWindow
from alvinn.cli.options import Json
from alvinn.cli.output import report


def replay(
    recording: Annotated[Path, Argument(help="In any supported format.")],
    model: Annotated[Path | None, Option(help="Show how this net steers, and by what.")] = None,
    start: Annotated[int, Option(help="The frame to start at.")] = 0,
    exclude: Annotated[
        list[str] | None,
        Option(metavar="A:B", help="Leave out frames A to B-1, with no window. Can be repeated."),
    ] = None,
    restore: Annotated[
        list[str] | None, Option(metavar="A:B", help="Bring frames back. A lone : means all.")
    ] = None,
    as_json: Json = False,
    **options: Unpack[ReadingAndWindow],
) -> None:
    """Play a recording, find where a net disagrees with it, and exclude bad stretches."""
    from alvinn.api.replay import replay

    found = replay(recording, model, start=start, exclude=exclude, restore=restore, **options)
    report(as_json, found.report(), str(found))
