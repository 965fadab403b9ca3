"""alvinn inspect: what is in a recording or a model, and what is wrong with it."""

from pathlib import Path
from typing import Annotated, Unpack

from typer import Argument, Option

from alvinn.api.options import ReadingOptions
from alvinn.cli.options import Json, Overwrite
from alvinn.cli.output import report


def inspect(
    path: Annotated[Path, Argument(help="A recording in any supported format, or a model.")],
    plot: Annotated[
        Path | None, Option(help="Save a sheet of pictures and charts (.png, .pdf or .svg).")
    ] = None,
    overwrite: Overwrite = False,
    as_json: Json = False,
    **options: Unpack[ReadingOptions],
) -> None:
    """Show what is in a recording or a model, and what will hurt training."""
    from alvinn.api.inspect import inspect

    found = inspect(path, plot=plot, overwrite=overwrite, **options)
    report(as_json, found.report(), str(found))
