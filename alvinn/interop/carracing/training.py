"""The teacher's laps as examples for the one trainer. The reward is never used."""

import numpy as np

from alvinn import net
from alvinn.arrays import Array
from alvinn.driving import loop
from alvinn.errors import AlvinnError
from alvinn.interop.carracing.teacher import TrackTeacher
from alvinn.interop.carracing.world import CarRacing, retina_at
from alvinn.learning.fitting import fit
from alvinn.learning.settings import Settings
from alvinn.parallel import for_each_seed
from alvinn.pilot.model import Model
from alvinn.pilot.output_code import OutputCode, targets
from alvinn.pilot.overhead_retina import COLUMNS, FRAME_SIZE, OverheadRetina
from alvinn.progress import Work, collect

FIRST_TRAINING_TRACK = 1_000_000  # far from any seed that people score on
MAX_LAPS = 60  # each takes about 20 MB while the net learns
VIEWS = 4  # of each frame
SHIFT_M, TURN_RAD = 1.2, 0.08  # standard deviations of the views' poses
STEPS_PER_LAP, ALPHA, LAMBDA = 1000, 0.003, 0.1

# Both reach past the teacher's extremes, so that a hill there still has two sides.
CODES = {"steering": OutputCode(30, -0.5, 0.5, hill=4), "speed": OutputCode(15, 40, 125, hill=3)}


def record_lap(seed: int) -> Array:
    """A row for each view: its inputs, then the teacher's steering and speed.

    The teacher never strays, so its own frames cannot show how to get back. As in ALVINN, each
    frame is redrawn as seen from nearby poses, and the teacher says what it would do there.
    """
    world, rng = CarRacing(seed), np.random.default_rng(seed)
    teacher, rows = TrackTeacher(world), []
    for _ in loop.steps(world, teacher):
        for shift in rng.normal(0, (SHIFT_M, TURN_RAD), (VIEWS, 2)).tolist():
            cells = retina_at(world.steps)(world.senses().frame, *shift).reshape(-1, COLUMNS)
            steering, speed_mps = teacher.advice(world.stance.moved(*shift))
            side = rng.choice([1, -1])  # mirror half: every track runs anticlockwise
            rows.append(np.append(cells[:, ::side], np.array([side * steering, speed_mps], "f")))
    return np.array(rows)


def pilot_training(laps: int, settings: Settings, workers: int | None = None) -> Work[Model]:
    """The settings' seed chooses the tracks, the views and the first weights."""
    if not 1 <= laps <= MAX_LAPS:
        raise AlvinnError(f"Record 1 to {MAX_LAPS} laps, not {laps}.")
    first, rng = (
        FIRST_TRAINING_TRACK + settings.seed * MAX_LAPS,
        np.random.default_rng(settings.seed),
    )
    recording = for_each_seed(record_lap, range(first, first + laps), workers)
    rows = np.concatenate((yield from collect(recording, laps, "Recording the teacher")))
    rng.shuffle(rows)
    X, Y = rows[:, :-2], targets(CODES, {"steering": rows[:, -2], "speed": rows[:, -1]})
    layers = (X.shape[1], *(settings.hidden or ()), Y.shape[1])
    start, steps = net.random_weights(layers, rng), STEPS_PER_LAP * laps
    theta, curve = yield from fit(
        start, layers, X, Y, settings, steps=steps, alpha=ALPHA, lam=LAMBDA
    )
    notes = {"laps": laps, "seed": settings.seed}
    return Model(FRAME_SIZE, OverheadRetina(), CODES, layers, theta, curve=curve, notes=notes)
