"""alvinn evaluate: a score from driving unseen roads, or the error on a recording."""

import math
from pathlib import Path
from typing import Annotated

from typer import Option

from alvinn.cli import options as o
from alvinn.cli.models import ModelPaths, named_models
from alvinn.cli.output import counted, report, result_of, score_in_words, warn, warn_of_damage
from alvinn.errors import AlvinnError


def evaluate(
    models: ModelPaths = None,
    km: Annotated[float, Option(help="How far to drive.")] = 10.0,
    driver: Annotated[
        str | None, Option(help="Score the scripted teacher, novice or straight instead.")
    ] = None,
    recording: Annotated[
        Path | None, Option(help="Measure one model's steering error on this instead.")
    ] = None,
    road: o.RoadOption = "one-lane",
    weather: o.WeatherOption = "clear",
    seed: o.Seed = o.UNSEEN_SEED,
    speed: o.Speed = 12.0,
    workers: Annotated[
        int | None, Option(min=1, help="Processes to use.", show_default="every core")
    ] = None,
    steering_range: o.SteeringRange = None,
    as_json: o.Json = False,
) -> None:
    """Score a drive. An intervention is straying 1 m from the lane centre, or stopping."""
    if recording:
        if driver or not models or len(models) > 1:
            raise AlvinnError("With --recording, give exactly one model and no --driver.")
        _on_recording(models[0], recording, steering_range, as_json)
        return
    if driver and models:
        raise AlvinnError("Give models or --driver, not both.")

    from alvinn.driving.evaluation import LEG_KM, leg_scores
    from alvinn.driving.score import Score

    course = o.course_from(road, weather, seed, speed)
    contestant = driver or [model for _, model in named_models(models, course)]
    legs = leg_scores(contestant, course, km, workers)
    score = sum(counted(legs, math.ceil(km / LEG_KM), "Driving"), Score())
    report(as_json, score.report(), score_in_words(score))


def _on_recording(
    model_path: Path, path: Path, steering_range: tuple[float, float] | None, as_json: bool
) -> None:
    from alvinn.learning.assessment import advice, assess, no_better_than_constant
    from alvinn.pilot.model_file import load_model
    from alvinn.recordings.opening import open_recording

    model, recording = load_model(model_path), open_recording(path, steering_range)
    warn_of_damage(recording)
    result = result_of(assess(model, [recording]))
    if result.unfamiliar:
        warn(
            "Warning: these frames look like nothing that the model learned from. "
            "They may come from a different camera or place; train on them."
        )
    if no_better_than_constant(result.rmse, result.constant_rmse):
        warn(f"Warning: here the model is no better than a constant. {advice(recording)}")
    facts = {
        "frames": len(recording),
        "rmse": result.rmse,
        "constant_rmse": result.constant_rmse,
        "mean_confidence": float(result.confidence.mean()),
        "unfamiliar": result.unfamiliar,
    }
    words = f"RMSE {result.rmse:.3f} on {len(recording)} frames"
    report(as_json, facts, f"{words}; a constant scores {result.constant_rmse:.3f}.")
