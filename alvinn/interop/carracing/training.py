"""Record the teacher, and teach the net to do the same from pixels."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from alvinn import net
from alvinn.errors import AlvinnError
from alvinn.interop.carracing import senses
from alvinn.interop.carracing.controls import action
from alvinn.interop.carracing.pilot import INPUTS, OUTPUTS, Pilot, targets
from alvinn.interop.carracing.race import Race
from alvinn.interop.carracing.teacher import Teacher
from alvinn.learning.fitting import fit
from alvinn.learning.settings import Settings
from alvinn.net import Array
from alvinn.parallel import for_each_seed
from alvinn.progress import Progress

FIRST_TRAINING_TRACK = 1_000_000  # far from any seed that people score on
MAX_LAPS = 60  # each takes about 13 MB while the net learns
VIEWS = 4  # of each frame
SHIFT_M, TURN_RAD = 1.2, 0.08  # standard deviations of the views' poses
STEPS_PER_LAP, ALPHA, LAMBDA = 1000, 0.003, 0.1


@dataclass(frozen=True)
class Lesson:
    """The defaults make the bundled pilot."""

    laps: int = 20
    hidden: tuple[int, ...] = (12,)
    seed: int = 0  # chooses the tracks, the views and the first weights

    def __post_init__(self) -> None:
        Settings(seed=self.seed, hidden=self.hidden)
        if not 1 <= self.laps <= MAX_LAPS:
            raise AlvinnError(f"Record 1 to {MAX_LAPS} laps, not {self.laps}.")

    @property
    def tracks(self) -> range:
        first = FIRST_TRAINING_TRACK + self.seed * MAX_LAPS
        return range(first, first + self.laps)


def record_lap(seed: int) -> tuple[NDArray[np.uint8], Array]:
    """Retinas, and for each the teacher's steering and target speed.

    The teacher never strays, so its own frames cannot show how to get back. As in ALVINN, each
    frame is redrawn as seen from nearby poses, and the teacher says what it would do there.
    """
    race, rng = Race(seed), np.random.default_rng(seed)
    teacher = Teacher(race.centre_line)
    retinas, labels = [], []
    while not race.over:
        for right_m, turn_rad in rng.normal(0, (SHIFT_M, TURN_RAD), (VIEWS, 2)).tolist():
            retina = senses.retina(race.observation, race.steps, right_m, turn_rad)
            steering_rad, speed_m_s = teacher(race.pose.moved(right_m, turn_rad))
            side = 1 if rng.random() < 0.5 else -1  # mirror half: every track runs anticlockwise
            retinas.append(retina[:, ::side])
            labels.append((side * steering_rad, speed_m_s))
        race.step(action(teacher(race.pose), senses.read_speed_m_s(race.observation)))
    return np.array(retinas), np.array(labels)


def train_pilot(lesson: Lesson, workers: int | None = None) -> Generator[Progress, None, Pilot]:
    laps = []
    yield Progress("Recording the teacher", 0.0)
    for lap in for_each_seed(record_lap, lesson.tracks, workers):
        laps.append(lap)
        yield Progress("Recording the teacher", len(laps) / lesson.laps)
    retinas, labels = (np.concatenate(part) for part in zip(*laps, strict=True))
    laps.clear()

    rng = np.random.default_rng(lesson.seed)
    order = rng.permutation(len(labels))
    retinas, labels = retinas[order], labels[order]
    X, Y = senses.as_inputs(retinas), targets(*labels.T)
    layers = (INPUTS, *lesson.hidden, OUTPUTS)
    theta, _ = yield from fit(
        net.random_weights(layers, rng),
        layers,
        X,
        Y,
        Settings(seed=lesson.seed),
        steps=STEPS_PER_LAP * lesson.laps,
        alpha=ALPHA,
        lam=LAMBDA,
    )
    return Pilot(layers, theta)
