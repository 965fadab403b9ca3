"""alvinn carracing: show, score or train a pilot for Gymnasium's CarRacing-v3."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Unpack

from typer import Argument, Option

from alvinn.api.options import WindowOptions
from alvinn.cli import options as o
from alvinn.cli.output import report


def carracing(
    pilot: Annotated[
        Path | None, Argument(help="A pilot file.", show_default="the bundled pilot")
    ] = None,
    episodes: Annotated[
        int | None, Option(help="Score this many tracks, from --seed on, with no window.")
    ] = None,
    teacher: Annotated[
        bool, Option("--teacher", help="With --episodes: score the scripted teacher instead.")
    ] = False,
    out: Annotated[
        Path | None, Option(help="Record the teacher, train a pilot and write it here.")
    ] = None,
    laps: Annotated[
        int | None, Option(help="With --out: laps to record.", show_default="20")
    ] = None,
    hidden: Annotated[
        int | None, Option(help="With --out: hidden units.", show_default="12")
    ] = None,
    seed: o.Seed = 0,
    workers: Annotated[
        int | None, Option(min=1, max=60, help="Processes to use.", show_default="every core")
    ] = None,
    as_json: o.Json = False,
    **options: Unpack[WindowOptions],
) -> None:
    """Watch a net drive Gymnasium's CarRacing. Score it with --episodes; train one with --out."""
    from alvinn.api.carracing import carracing

    result = carracing(
        pilot,
        episodes=episodes,
        teacher=teacher,
        out=out,
        laps=laps,
        hidden=hidden,
        seed=seed,
        workers=workers,
        **options,
    )
    report(as_json, asdict(result), str(result))
