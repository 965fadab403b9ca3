"""Trial nets, each learning from two thirds of the footage and driving the rest."""

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from alvinn import net
from alvinn.arrays import Array, Floats, Mask
from alvinn.learning import going_on
from alvinn.learning.any_camera.footage import FOLDS, Footage
from alvinn.learning.any_camera.geometry import Geometry
from alvinn.learning.any_camera.practice import Caution, Practice, learn
from alvinn.learning.any_camera.redrawing import PoolingRetina, look
from alvinn.learning.any_camera.road_test import passed, road_test, tally
from alvinn.learning.settings import Settings
from alvinn.pilot.model import Model
from alvinn.pilot.output_code import OutputCode, split, targets
from alvinn.progress import Progress, Work, finish

HIDDEN = (32,)
TRIAL_STEPS, NARROW = 500, 4
BOLD, CAREFUL = Caution(0.8, 1e-4), Caution(2.7, 5e-4)
MARGIN = 0.95  # a change must cut the error to this share, or it may be only luck
MUCH = 0.03  # of steering RMSE
GENTLE = 0.5  # of the widest views


class Manner(NamedTuple):
    mirror: bool
    caution: Caution
    reach: float = np.inf  # views from further away than this are left out


@dataclass(frozen=True)
class Tryout:
    """How nets trained in this manner did on the blocks that they had not learned from."""

    manner: Manner
    rmse: float  # against the raw labels
    constant_rmse: float
    ends: Floats  # of the road test's runs

    @property
    def passed(self) -> bool:
        return passed(*tally(self.ends))

    @property
    def error(self) -> float:
        """Low error is not driving, but without a road test it is all that there is."""
        return float(np.abs(self.ends).mean()) if self.ends.size else self.rmse


class School:
    """One set of examples, and the shape of net that will learn from them."""

    def __init__(
        self,
        footage: Footage,
        geometry: Geometry,
        retina: PoolingRetina,
        practice: Practice,
        settings: Settings,
        start: Model | None,
    ) -> None:
        self.footage, self.geometry, self.retina = footage, geometry, retina
        self.practice, self.settings, self.start = practice, settings, start
        self.codes = _codes(footage, practice, settings, start)
        usual = start.layers[1:-1] if start else HIDDEN
        hidden = usual if settings.hidden is None else settings.hidden
        outputs = sum(code.units for code in self.codes.values())
        self.layers = (math.prod(retina.shape), *hidden, outputs)
        rng = np.random.default_rng(settings.seed)
        self.first_theta = going_on.carried(start, self.layers, self.codes, rng) if start else None

        labels: dict[str, Array] = {}
        if start:  # what this recording does not teach stays as it was
            groups = split(start.codes, net.forward(start.Thetas, practice.X)[-1])
            labels = {name: code.decode_rows(groups[name]) for name, code in start.codes.items()}
        if footage.throttle is not None:
            labels["throttle"] = footage.throttle[practice.moment]
        self._Y = targets(self.codes, labels | {"steering": practice.steering})

    def rows(self, manner: Manner) -> Mask:
        return (manner.mirror | ~self.practice.mirrored) & (self.practice.reach < manner.reach)

    def examples(self, rows: Mask) -> tuple[Array, Array]:
        X, Y = self.practice.X[rows], self._Y[rows]
        if not self.start:
            return X, Y
        throttle = 0.0 if self.footage.throttle is None else float(self.footage.throttle.mean())
        rehearsal = going_on.Rehearsal(self.start, X.shape[1], self.codes, throttle)
        return rehearsal.mixed_with(X, Y, np.random.default_rng(self.settings.seed))

    def steer(self, theta: Array, X: Array) -> Array:
        outputs = net.forward(net.roll(theta, self.layers), X)[-1]
        return self.codes["steering"].decode_rows(split(self.codes, outputs)["steering"])

    def choose(self, first: Manner) -> Work[Tryout]:
        """Start from the `first` manner, and keep each change that helps."""
        yield Progress("Trying settings", 0)
        best = self._try(first)
        if first.mirror:
            yield Progress("Trying settings", 1 / 3)
            other = self._try(first._replace(mirror=False))
            best = other if other.error < MARGIN * best.error else best
        yield Progress("Trying settings", 2 / 3)
        bold = self._try(best.manner._replace(caution=BOLD))
        if best.passed:
            # A bold net keeps closer to the driver's path by copying their faults, and by reading
            # faint traces of the redrawing. It has to know the road much better to be worth that.
            return bold if bold.passed and bold.rmse < best.rmse - MUCH else best
        best = bold if bold.error < best.error else best
        if best.passed or not best.ends.size:
            return best
        # Where the road is hard to read, wide views teach more noise than recovery.
        gentle = self._try(best.manner._replace(reach=GENTLE))
        return gentle if gentle.error * gentle.rmse < best.error * best.rmse else best

    def _try(self, manner: Manner) -> Tryout:
        footage, practice = self.footage, self.practice
        # A very narrow net is slow to learn, but its steps are cheap.
        steps = TRIAL_STEPS * (4 if min(self.layers[1:-1], default=NARROW) < NARROW else 1)
        settings = replace(
            self.settings, steps=self.settings.steps and min(self.settings.steps, steps)
        )
        misses, constant_misses, ends = [], [], []
        for fold in range(FOLDS):
            known, held_out = footage.fold(fold)
            X, Y = self.examples(known[practice.moment] & self.rows(manner))
            theta, _ = finish(
                learn(X, Y, self.layers, manner.caution, settings, steps, self.first_theta)
            )
            checked = np.flatnonzero(held_out)[:: len(footage) // 600 + 1]
            truth = footage.steering[checked]
            misses += [*self.steer(theta, look(self.retina, footage.frames[checked])) - truth]
            constant_misses += [*footage.steering[known].mean() - truth]
            ends.append(
                road_test(partial(self.steer, theta), footage, held_out, self.geometry, self.retina)
            )
        return Tryout(
            manner, rmse(np.array(misses), 0), rmse(np.array(constant_misses), 0), np.hstack(ends)
        )


def _codes(
    footage: Footage, practice: Practice, settings: Settings, start: Model | None
) -> dict[str, OutputCode]:
    """The outputs span the values that are taught, with room for the hills at the two ends."""
    codes = dict(start.codes) if start else {}
    reach = float(np.clip(1.2 * np.quantile(np.abs(practice.steering), 0.995), 0.01, 1))
    if not start or reach > 1.2 * start.code.high:
        hill = OutputCode.hill * (settings.outputs / OutputCode.units) ** 2
        codes["steering"] = OutputCode(settings.outputs, -reach, reach, hill, "mean")
    if footage.throttle is not None:
        low, high = float(footage.throttle.min()), float(footage.throttle.max())
        room = 0.2 * (high - low) + 0.01
        low, high = max(-1.0, low - room), min(1.0, high + room)
        if before := codes.get("throttle"):
            low, high = min(low, before.low), max(high, before.high)
        codes["throttle"] = OutputCode(10, low, high, 1.5, "mean")
    return codes


def rmse(answers: Array, truth: Array | float) -> float:
    return float(np.sqrt(np.mean((answers - truth) ** 2)))
