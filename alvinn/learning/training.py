"""Training from recordings of any kind."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

import numpy as np

from alvinn.errors import AlvinnError
from alvinn.learning.assessment import assess
from alvinn.learning.settings import Settings
from alvinn.learning.simulated import has_geometry, train_simulated
from alvinn.learning.unfamiliar import train_unfamiliar
from alvinn.pilot.model import Model
from alvinn.progress import Work, with_bar
from alvinn.recordings.recording import Recording


def train(
    recordings: Sequence[Recording] | Recording, *, holdout: float = 0.0, **settings: Any
) -> Model:
    """Learn to steer. The keywords are the fields of `Settings`, such as seed, hidden and outputs.

    `holdout=0.2` keeps the last fifth of each recording out of all fitting and tuning, and puts
    the error on it in the model's notes.
    """
    if isinstance(settings.get("hidden"), int):
        settings["hidden"] = (settings["hidden"],)
    listed = [recordings] if isinstance(recordings, Recording) else recordings
    return with_bar(training(listed, Settings(**settings), holdout))


def training(
    recordings: Sequence[Recording],
    settings: Settings,
    holdout: float = 0.0,
    start: Model | None = None,
) -> Work[Model]:
    """The same, a report at a time."""
    if not 0 <= holdout < 1:
        raise AlvinnError("The holdout is a fraction, at least 0 and below 1, such as 0.2.")
    _check_one_camera(recordings)
    cuts = [(r, len(r) - round(holdout * len(r))) for r in recordings]
    learned = [r.part(0, cut) for r, cut in cuts if cut > 0]
    held_out = [r.part(cut, len(r)) for r, cut in cuts if cut < len(r)]
    if not learned or (holdout and not held_out):
        raise AlvinnError(f"There are too few frames to hold out {holdout:g} of them. Record more.")

    simulated = all(map(has_geometry, learned))
    model = yield from (train_simulated if simulated else train_unfamiliar)(learned, settings)

    steering = np.concatenate([r.steering for r in learned])
    chosen = {
        f.name: getattr(settings, f.name) for f in fields(settings) if f.name != "cost_function"
    }
    notes = {
        **{name: value for name, value in chosen.items() if value is not None},
        **model.notes,
        "frames": len(steering),
        "mean_steering": float(steering.mean()),
    }
    model = replace(model, notes=notes)
    if held_out:
        result = yield from assess(model, held_out)
        errors = {"holdout_rmse": result.rmse, "holdout_constant_rmse": result.constant_rmse}
        model = replace(model, notes=notes | errors)
    return model


def _check_one_camera(recordings: Sequence[Recording]) -> None:
    if not recordings or not all(isinstance(r, Recording) and len(r) for r in recordings):
        raise AlvinnError("Training needs one or more recordings, from alvinn.open_recording.")
    sizes = {r.frame(0).shape[1::-1]: r.path for r in recordings}
    if len(sizes) > 1:
        listed = ", ".join(f"{path} is {w}x{h}" for (w, h), path in sizes.items())
        raise AlvinnError(f"These come from different cameras: {listed}. Train a model for each.")
