"""alvinn udacity: steer Udacity's simulator."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from alvinn.cli import options as o
from alvinn.cli.output import report


def udacity(
    model: Annotated[Path, Argument(help="A model trained on that simulator's recordings.")],
    speed: Annotated[float, Option(help="In metres a second. 7 is 16 mph.")] = 7.0,
    port: Annotated[int, Option(help="Where the simulator looks for us, on this computer.")] = 4567,
    seconds: Annotated[
        float | None, Option(help="Stop after this long.", show_default="at Ctrl-C")
    ] = None,
    as_json: o.Json = False,
) -> None:
    """Steer Udacity's simulator. Only a stand-in for it has been tried."""
    from alvinn.api.udacity import udacity

    run = udacity(model, speed=speed, port=port, seconds=seconds)
    report(as_json, asdict(run), str(run))
