"""How commands take models, and list them."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

ModelPaths = Annotated[
    list[Path] | None,
    Argument(
        help="With several, they share the wheel: the most confident steers.",
        show_default="the bundled ones",
    ),
]
RivalPaths = Annotated[list[Path], Argument(help="Models, or folders of them.", show_default=False)]
Workers = Annotated[
    int | None, Option(min=1, help="Processes to use.", show_default="every core, for a long drive")
]


def print_table(rows: list[list[str]]) -> None:
    """The first row is the heading, and the second column holds names. Nothing is cut short."""
    from rich.cells import cell_len

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        cells = [gap + cell for gap, cell in zip(gaps, row, strict=True)]
        print(cells[0], row[1] + gaps[1], *cells[2:], sep="  ")
