"""From recordings of any camera to a model, choosing the settings by how well trial nets drive."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from alvinn.errors import AlvinnError
from alvinn.frames import resize
from alvinn.learning import going_on
from alvinn.learning.any_camera.footage import Footage, read
from alvinn.learning.any_camera.geometry import Geometry, measure
from alvinn.learning.any_camera.practice import draw, learn
from alvinn.learning.any_camera.redrawing import PoolingRetina
from alvinn.learning.any_camera.road_test import tally
from alvinn.learning.any_camera.school import BOLD, CAREFUL, Manner, School, rmse
from alvinn.learning.settings import Settings
from alvinn.pilot.camera_bands import working_size
from alvinn.pilot.confidence import SCENES, remember
from alvinn.pilot.edge_retina import HEIGHT, WIDTH, EdgeRetina
from alvinn.pilot.model import Model
from alvinn.progress import Progress, Work
from alvinn.recordings.recording import Recording

STEPS = 2000
FEWEST_TO_VALIDATE = 30  # frames; with fewer, the defaults are a better guess than any trial
SPOILED = 0.6  # plain frames must cut the error to this share to be preferred to views
SNAPSHOT_WIDTH = 160


def train_any_camera(
    recordings: Sequence[Recording], settings: Settings, start: Model | None = None
) -> Work[Model]:
    """Every choice is made from `recordings` alone."""
    rng, size = np.random.default_rng(settings.seed), _picture_size(settings, start)
    footage = yield from read(recordings, size)
    yield Progress("Measuring the camera", 0)
    geometry = measure(footage)
    school = yield from _school(footage, geometry, settings, start)

    manner, notes = Manner(settings.mirror, BOLD), dict[str, Any]()
    if len(footage) >= FEWEST_TO_VALIDATE:
        manner = manner._replace(caution=CAREFUL)
        best = yield from school.choose(manner)
        if geometry.slide and not best.passed:
            # The views have not taught recovery. If they also spoil the fit, they are not true.
            plain = yield from _school(footage, replace(geometry, slide=None), settings, start)
            other = yield from plain.choose(manner)
            if other.rmse < SPOILED * best.rmse:
                school, best = plain, other
        manner = best.manner
        notes = {"validation_rmse": best.rmse, "validation_constant_rmse": best.constant_rmse}
        notes["road_test_runs"], notes["road_test_recovered"] = tally(best.ends)

    practice = school.practice
    rows = school.rows(manner)
    X, Y = school.examples(rows)
    theta, curve = yield from learn(
        X, Y, school.layers, manner.caution, settings, STEPS, school.first_theta
    )
    answers, labels = school.steer(theta, practice.X[rows][:2000]), practice.steering[rows][:2000]
    notes |= {
        "fit_rmse": rmse(answers, labels),
        "fit_constant_rmse": float(labels.std()),
        "examples": len(X),
        "mirror": manner.mirror,
        "lambda": manner.caution.decay * len(X) if settings.lam is None else settings.lam,
        "geometry": asdict(school.geometry),
    }
    due = school.geometry.steering_towards(np.array(WIDTH / school.retina.shape[1]))
    memory = remember(list(footage.frames[footage.spread(SCENES)]), rng, due=float(due))
    frame = recordings[-1].frame(len(recordings[-1]) // 2)
    height, width, _ = frame.shape
    return Model(
        start.frame_size if start else (width, height),
        school.retina,
        school.codes,
        school.layers,
        theta,
        memory.beside(start.memory) if start and start.memory else memory,
        curve,
        notes,
        keepsakes=going_on.keepsakes(X, rng),
        snapshot=resize(frame, (SNAPSHOT_WIDTH, max(1, SNAPSHOT_WIDTH * height // width))),
    )


def _school(
    footage: Footage, geometry: Geometry, settings: Settings, start: Model | None
) -> Work[School]:
    retina, rng = _retina(geometry, settings, start), np.random.default_rng(settings.seed)
    practice = yield from draw(footage, geometry, retina, settings, rng)
    return School(footage, geometry, retina, practice, settings, start)


def _picture_size(settings: Settings, start: Model | None) -> tuple[int, int]:
    if settings.bands:
        raise AlvinnError("--bands is for the simulator's camera. Any other is seen as edges.")
    if start is None or isinstance(start.retina, EdgeRetina):
        return WIDTH, HEIGHT
    if start.range_retina or not isinstance(start.retina, PoolingRetina):
        raise AlvinnError("This model needs senses that these recordings lack. Train a new one.")
    return working_size(*start.frame_size[::-1])[::-1]


def _retina(geometry: Geometry, settings: Settings, start: Model | None) -> PoolingRetina:
    if start:
        if settings.retina:
            raise AlvinnError("A net that goes on keeps its retina, so leave out --retina.")
        assert isinstance(start.retina, PoolingRetina)
        return start.retina
    # What stands above the ground is not where a view would put it.
    top = geometry.horizon + 0.06 * geometry.ground if geometry.slide else HEIGHT / 4
    top = min(max(0, round(top) - 1), geometry.bottom - 8)
    return EdgeRetina(top, geometry.bottom, *settings.retina or ())
