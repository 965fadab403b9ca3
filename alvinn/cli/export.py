"""alvinn export: a model to ONNX, or a recording to a Donkeycar tub."""

from pathlib import Path
from typing import Annotated, Unpack

from typer import Argument

from alvinn.api.options import ReadingOptions
from alvinn.cli.options import Json, Overwrite
from alvinn.cli.output import report


def export(
    source: Annotated[Path, Argument(help="A model, or a recording in any supported format.")],
    out: Annotated[Path, Argument(help="NAME.onnx for a model; a new folder for a recording.")],
    overwrite: Overwrite = False,
    as_json: Json = False,
    **options: Unpack[ReadingOptions],
) -> None:
    """Export a model to ONNX, or a recording to a Donkeycar tub."""
    from alvinn.api.export import export

    saved = export(source, out, overwrite=overwrite, **options)
    report(as_json, saved.report(), str(saved))
