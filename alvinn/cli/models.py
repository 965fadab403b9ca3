"""How commands take models."""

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
Rivals = Annotated[list[Path], Argument(help="Models, or folders of them.", show_default=False)]
Workers = Annotated[int | None, Option(min=1, help="Processes to use.", show_default="every core")]


def named_models(paths, course):  # type: ignore[no-untyped-def]
    from alvinn.api.models import named_models

    return named_models(paths, course)
