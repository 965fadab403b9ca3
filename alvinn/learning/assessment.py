"""A model's steering error on recordings, against their own labels, unsmoothed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from alvinn.arrays import Floats
from alvinn.pilot.arbiter import UNSURE
from alvinn.pilot.model import Model, Prediction
from alvinn.progress import Progress, Work
from alvinn.recordings.recording import Recording


@dataclass(frozen=True)
class Assessment:
    labels: Floats
    steering: Floats
    confidence: Floats
    constant: float  # the mean steering that the model was trained on

    @property
    def rmse(self) -> float:
        return float(np.sqrt(np.mean((self.steering - self.labels) ** 2)))

    @property
    def constant_rmse(self) -> float:
        return float(np.sqrt(np.mean((self.constant - self.labels) ** 2)))

    @property
    def unfamiliar(self) -> bool:
        """Most frames look like nothing that the model learned from: another camera or place."""
        return bool(np.median(self.confidence) < UNSURE)


def opinion(model: Model, recording: Recording, index: int) -> Prediction:
    """What the net makes of one frame, and of its scan if it has a retina for that."""
    scan = recording.scan(index) if recording.scan and model.range_retina else None
    return model.predict(recording.frame(index), scan)


def assess(model: Model, recordings: Sequence[Recording]) -> Work[Assessment]:
    labels = np.concatenate([recording.steering for recording in recordings])
    steering, confidence = np.zeros((2, len(labels)))
    places = ((recording, i) for recording in recordings for i in range(len(recording)))
    for done, place in enumerate(places):
        prediction = opinion(model, *place)
        steering[done], confidence[done] = prediction.steering, prediction.confidence
        if done % 16 == 0:
            yield Progress("Scoring", done / len(labels))
    mean = model.notes.get("mean_steering")
    return Assessment(labels, steering, confidence, mean if isinstance(mean, float) else 0.0)


def no_better_than_constant(rmse: float, constant_rmse: float) -> bool:
    """A gain of under 2% is within the luck of which frames were tested."""
    return rmse >= 0.98 * constant_rmse


def advice(recording: Recording) -> str:
    """What to do about a model that is no better than a constant."""
    if recording.rig:  # the net is meant to steer better than a shaky driver, not the same
        return "A shaky driver's wheel is a poor yardstick: let `alvinn evaluate MODEL` drive it."
    return "`alvinn inspect` on the recording may show why."
