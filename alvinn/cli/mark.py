"""alvinn mark: points and feedback for a folder of submissions."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from alvinn.cli import options as o
from alvinn.cli.output import report


def mark(
    folder: Annotated[Path, Argument(help="With NAME.py, NAME.ipynb or NAME/ for each student.")],
    out: Annotated[
        Path, Option(help="The spreadsheet. The feedback goes in a folder beside it.")
    ] = Path("marks.csv"),
    seconds: Annotated[float, Option(help="CPU time for each submission.")] = 5,
    memory: Annotated[float, Option(help="Memory for each submission, in MB.")] = 1000,
    workers: Annotated[
        int | None, Option(help="How many at a time.", show_default="one for each core")
    ] = None,
    overwrite: o.Overwrite = False,
    as_json: o.Json = False,
) -> None:
    """Mark a class's homework. This runs their code, and is no sandbox."""
    from alvinn.api.mark import mark

    sheet = mark(folder, out, seconds=seconds, memory=memory, workers=workers, overwrite=overwrite)
    report(as_json, sheet.report(), str(sheet))
