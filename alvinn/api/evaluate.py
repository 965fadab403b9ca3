"""alvinn.evaluate: a score from driving unseen roads, or the error on a recording."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Unpack, overload

from alvinn.api.models import ModelSources, listed, named_models
from alvinn.api.options import (
    UNSEEN_SEED,
    CourseAndReading,
    checked,
    course_from,
    recording_from,
)
from alvinn.driving.evaluation import leg_scores, legs_m, workers_for
from alvinn.driving.score import TEACH_IT, Score
from alvinn.errors import AlvinnError, warn
from alvinn.pilot.model import Model
from alvinn.pilot.model_file import load_model
from alvinn.progress import collect, with_bar
from alvinn.recordings.recording import Recording


@dataclass(frozen=True, repr=False)
class SteeringError:
    """A model's error on a recording, beside that of always answering its training mean."""

    frames: int
    rmse: float
    constant_rmse: float
    mean_confidence: float
    unfamiliar: bool

    def report(self) -> dict[str, object]:
        return asdict(self)

    def __repr__(self) -> str:
        words = f"RMSE {self.rmse:.3f} on {self.frames} frames"
        return f"{words}; a constant scores {self.constant_rmse:.3f}."


@overload
def evaluate(
    models: ModelSources = None,
    km: float = 10.0,
    *,
    driver: str | None = None,
    recording: None = None,
    workers: int | None = None,
    **options: Unpack[CourseAndReading],
) -> Score: ...


@overload
def evaluate(
    models: ModelSources = None,
    km: float = 10.0,
    *,
    driver: str | None = None,
    recording: str | Path | Recording,
    workers: int | None = None,
    **options: Unpack[CourseAndReading],
) -> SteeringError: ...


@checked
def evaluate(
    models: ModelSources = None,
    km: float = 10.0,
    *,
    driver: str | None = None,
    recording: str | Path | Recording | None = None,
    workers: int | None = None,
    **options: Unpack[CourseAndReading],
) -> Score | SteeringError:
    """Drive `km` of unseen road and score it, or measure the steering error on a `recording`.

    Several models share the wheel; `alvinn.compare` ranks them. With none, the bundled ones
    drive, or the scripted `driver`. The score does not depend on the number of `workers`.
    """
    sources = listed(models)
    if recording is not None:
        if driver or len(sources) != 1:
            raise AlvinnError("With --recording, give exactly one model and no --driver.")
        return _on_recording(sources[0], recording, options)
    if driver and sources:
        raise AlvinnError("Give models or --driver, not both.")
    if any(isinstance(source, Path) and source.is_dir() for source in sources):
        raise AlvinnError("That is a folder. `alvinn compare FOLDER` ranks the models in one.")
    course = course_from(options, seed=UNSEEN_SEED)
    legs = legs_m(course, km)
    contestant = driver or [model for _, model in named_models(sources, course)]
    if len(sources) > 1:
        warn(
            f"These {len(sources)} models share the wheel of one car: the most confident steers. "
            "To rank them, use `alvinn compare`."
        )
    scores = leg_scores(contestant, course, km, workers or workers_for(km))
    score = sum(with_bar(collect(scores, len(legs), "Driving")), Score())
    if score.kept_stopping and not driver:
        warn(f"The net kept stopping, as it cannot drive this course. {TEACH_IT}")
    elif score.on_circuit and not score.laps:
        warn("No lap was finished, so there is no lap time. Give a longer --km.")
    return score


def _on_recording(
    source: Path | Model, path: str | Path | Recording, options: CourseAndReading
) -> SteeringError:
    from alvinn.learning.assessment import advice, assess, no_better_than_constant

    model = source if isinstance(source, Model) else load_model(source)
    recording = recording_from(path, options)
    result = with_bar(assess(model, [recording]))
    if result.unfamiliar:
        warn(
            "Warning: these frames look like nothing that the model learned from. "
            "They may come from a different camera or place; train on them."
        )
    if no_better_than_constant(result.rmse, result.constant_rmse):
        warn(f"Warning: here the model is no better than a constant. {advice(recording)}")
    confidence = float(result.confidence.mean())
    return SteeringError(
        len(result.labels), result.rmse, result.constant_rmse, confidence, result.unfamiliar
    )
