"""Several nets, one car: the most confident steers, and if none can drive here the car stops."""

from collections.abc import Sequence

from alvinn.arrays import Array, Frame
from alvinn.errors import AlvinnError
from alvinn.pilot.confidence import UNSURE, is_blank
from alvinn.pilot.model import Model, Prediction

__all__ = ["UNSURE", "Arbiter"]

MAX_MODELS = 64
SMOOTHING = 0.5  # the share of each new confidence in the running one
MARGIN = 0.025  # a rival must lead by this much, so that two equal nets do not flicker
BLEND_FRAMES = 5  # a handover is spread over this many, so that the wheel does not jerk
BLIND_FRAMES = 3  # with no ability at all, the car brakes after this many
RECOVERY_FRAMES = 10  # and it moves off after this many good ones
FIRST_DOUBT = 0.7
# A net that sets its own speed has a wide road, and sees little of it in a hairpin.
FREE_FRAMES = 30  # so it gets longer, unless its camera has failed


class Arbiter:
    """Call it with each camera frame and range scan, in order. It is given nothing else.

    A real camera's model drives only where it learned, unless it is `roaming` a simulator.
    """

    def __init__(self, models: Sequence[Model], roaming: bool = False) -> None:
        if not 1 <= len(models) <= MAX_MODELS:
            raise AlvinnError(f"Drive with 1 to {MAX_MODELS} models, not {len(models)}.")
        self.models = list(models)
        self._homebound = [not (roaming or (m.memory and m.memory.camera)) for m in models]
        self.reset()

    def reset(self) -> None:
        self.predictions: list[Prediction] = []
        self.confidences: list[float] = []  # smoothed
        self.leader = 0
        self.steering = 0.0
        self.speed_mps: float | None = None  # the leader's choice, if it was taught speed
        self.lost = False  # while this is set, the car should brake
        self._shares: list[float] = []
        self._doubt: float | None = None

    def __call__(self, frame: Frame, scan: Array | None = None) -> float:
        self.predictions = predictions = [model.predict(frame, scan) for model in self.models]
        pairs = list(zip(predictions, self._homebound, strict=True))
        abilities = [p.likeness() if homebound else p.ability for p, homebound in pairs]
        ability = max(abilities)
        if len(pairs) == 1:  # with no rival to be more at home than, likeness is not worked out
            self._choose(abilities)
        else:
            self._choose([p.likeness() if homebound else p.confidence for p, homebound in pairs])

        leader = predictions[self.leader]
        free = leader.speed is not None
        if free and is_blank(frame):
            free, ability = False, 0.0
        self._weigh(ability, FREE_FRAMES if free else BLIND_FRAMES)
        if free or ability > 0:  # a blind net's steering is noise, so the wheel stays where it was
            opinions = zip(self._shares, predictions, strict=True)
            self.steering = sum([share * p.steering for share, p in opinions]) / sum(self._shares)
            self.speed_mps = leader.speed
        return self.steering

    def _weigh(self, ability: float, patience: int) -> None:
        """Add to the doubt, or take from it. At 1 the car brakes, until it is back to 0."""
        if self._doubt is None:  # a net that has only just taken the wheel gets less patience
            self._doubt = FIRST_DOUBT if patience == BLIND_FRAMES else 0.0
        # Squaring lets a clear failure stop the car at once, while a near miss takes seconds.
        shortfall = 1 - ability / UNSURE
        change = shortfall**2 / patience + 0.01 if shortfall > 0 else -1 / RECOVERY_FRAMES
        self._doubt = min(1.0, max(0.0, self._doubt + change))
        self.lost = self._doubt == 1 or (self.lost and self._doubt > 0)

    def _choose(self, fresh: list[float]) -> None:
        starting = not self.confidences
        before = fresh if starting else self.confidences
        self.confidences = [c + SMOOTHING * (f - c) for c, f in zip(before, fresh, strict=True)]
        best = max(self.confidences)
        if starting or best > self.confidences[self.leader] + MARGIN:
            self.leader = self.confidences.index(best)
        step = 1.0 if starting else 1 / BLEND_FRAMES
        self._shares = [
            min(1.0, share + step) if i == self.leader else max(0.0, share - step)
            for i, share in enumerate([0.0] * len(fresh) if starting else self._shares)
        ]
