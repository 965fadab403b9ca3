"""alvinn evaluate: a score from driving unseen roads, or the error on a recording."""

from pathlib import Path
from typing import Annotated, Unpack

from typer import Option

from alvinn.api.options import CourseAndReading
from alvinn.cli.models import ModelPaths, Workers
from alvinn.cli.options import Json
from alvinn.cli.output import report


def evaluate(
    models: ModelPaths = None,
    km: Annotated[float, Option(help="How far to drive.")] = 10.0,
    driver: Annotated[
        str | None, Option(help="Score the scripted teacher, novice or straight instead.")
    ] = None,
    recording: Annotated[
        Path | None, Option(help="Measure one model's steering error on this instead.")
    ] = None,
    workers: Workers = None,
    as_json: Json = False,
    **options: Unpack[CourseAndReading],
) -> None:
    """Score a drive. An intervention is straying 1 m from the lane centre, or stopping.

    On a circuit or in traffic, it is leaving the road, colliding or staying stopped.
    """
    from alvinn.api.evaluate import evaluate

    result = evaluate(models, km, driver=driver, recording=recording, workers=workers, **options)
    report(as_json, result.report(), str(result))
