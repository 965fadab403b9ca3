"""Training from recordings of any kind."""

from collections.abc import Sequence
from dataclasses import fields, replace

import numpy as np

from alvinn.errors import AlvinnError
from alvinn.frames import same_shape
from alvinn.learning.any_camera.training import train_any_camera
from alvinn.learning.assessment import assess
from alvinn.learning.labels import was_steered
from alvinn.learning.settings import Settings
from alvinn.learning.simulated import has_geometry, train_simulated
from alvinn.pilot.model import Model
from alvinn.pilot.road_retina import RoadRetina
from alvinn.progress import Work
from alvinn.recordings.recording import Recording


def training(
    recordings: Sequence[Recording],
    settings: Settings,
    holdout: float = 0.0,
    start: Model | None = None,
) -> Work[Model]:
    """`holdout` is the share at the end of each recording that is only scored on."""
    if not 0 <= holdout < 1:
        raise AlvinnError("The holdout is a fraction, at least 0 and below 1, such as 0.2.")
    _check_one_camera(recordings, start)
    cuts = [(r, len(r) - round(holdout * len(r))) for r in recordings]
    learned = [r.part(0, cut) for r, cut in cuts if cut > 0]
    held_out = [r.part(cut, len(r)) for r, cut in cuts if cut < len(r)]
    if not learned or (holdout and not held_out):
        raise AlvinnError(f"There are too few frames to hold out {holdout:g} of them. Record more.")
    frames = sum(map(len, learned))
    if not (learned := [moving for r in learned if len(moving := r.moving())]):
        raise AlvinnError("The car is parked or reversing in every frame. Record it driving.")

    own_retina = start is None or isinstance(start.retina, RoadRetina)
    if own_retina and all(map(has_geometry, learned)):
        model = yield from train_simulated(learned, settings, start)
    else:
        model = yield from train_any_camera(learned, settings, start)

    steering = np.concatenate([r.steering for r in learned])
    chosen = {field.name: getattr(settings, field.name) for field in fields(settings)}
    cost = chosen["cost_function"]
    chosen["cost_function"] = cost and getattr(cost, "author", "your own")
    notes = {
        **{name: value for name, value in chosen.items() if value is not None},
        **model.notes,
        "frames": len(steering),
        "parked_frames": frames - len(steering),
        "mean_steering": float(steering.mean()),
        "driver_steered": any(was_steered(r.steering) for r in learned),
    }
    model = replace(model, notes=notes)
    if held_out:
        result = yield from assess(model, held_out)
        notes |= {"holdout_rmse": result.rmse, "holdout_constant_rmse": result.constant_rmse}
    return model


def _check_one_camera(recordings: Sequence[Recording], start: Model | None) -> None:
    if not recordings or not all(map(len, recordings)):
        raise AlvinnError("Training needs one or more recordings, with frames in them.")
    sizes = {r.frame(0).shape[1::-1]: str(r.path) for r in recordings}
    if start:
        sizes.setdefault(start.frame_size, "the model's")
    if not all(same_shape(size, next(iter(sizes))) for size in sizes):
        listed = ", ".join(f"{name} is {w}x{h}" for (w, h), name in sizes.items())
        raise AlvinnError(f"These come from different cameras: {listed}. Train a model for each.")
