"""A Donkeycar part, with which a model steers a real car. It has not been tried on hardware.

A part is any object with a `run` method, so Donkeycar itself is not imported. Nor is anything
but NumPy, 1 or 2, and OpenCV: a car has no more. docs/deploying.md shows how to add it.
"""

import math
from os import PathLike

import numpy as np

from alvinn.arrays import Frame
from alvinn.errors import AlvinnError
from alvinn.pilot.arbiter import UNSURE, Arbiter
from alvinn.pilot.model_file import load_model

FROZEN_LOOPS = 10  # half a second at Donkeycar's usual rate


class AlvinnPilot:
    """With several models, the most confident steers. The throttle is `throttle` or 0.

    With `learned_throttle`, the net chooses the throttle, and `throttle` is its cap.
    """

    def __init__(
        self, *models: str | PathLike[str], throttle: float = 0.2, learned_throttle: bool = False
    ) -> None:
        if not -1 <= throttle <= 1:
            raise AlvinnError(f"The throttle is from -1 to 1, not {throttle}. Start with 0.2.")
        self.throttle, self.learned_throttle = float(throttle), learned_throttle
        self.arbiter = Arbiter([load_model(path) for path in models])
        for path, model in zip(models, self.arbiter.models, strict=True):
            if learned_throttle and "throttle" not in model.codes:
                raise AlvinnError(
                    f"{path} has not learned a throttle. Train it on a recording in which the "
                    "throttle varies, or leave out learned_throttle."
                )
        self._last_frame: Frame | None = None
        self._repeats = 0
        self._has_seen_road = False

    def run(self, frame: Frame | None) -> tuple[float, float]:
        """Steering and throttle. A frame of another shape raises, which stops the vehicle."""
        if frame is None:  # the camera is still starting, or has gone
            self._has_seen_road = False
            return 0.0, 0.0
        steering = self.arbiter(frame)
        self._has_seen_road |= max(self.arbiter.confidences) >= UNSURE
        frozen = self._count_repeats(frame) >= FROZEN_LOOPS
        go = self._has_seen_road and not self.arbiter.lost and not frozen
        return min(1.0, max(-1.0, steering)), self._throttle() if go else 0.0

    def _throttle(self) -> float:
        if not self.learned_throttle:
            return self.throttle
        learned = self.arbiter.predictions[self.arbiter.leader].values["throttle"]
        # Never below 0: a model car's speed controller takes braking for reverse.
        return math.copysign(min(max(learned, 0.0), abs(self.throttle)), self.throttle)

    def _count_repeats(self, frame: Frame) -> int:
        """When a camera's thread hangs, Donkeycar goes on serving its last frame."""
        same = self._last_frame is not None and np.array_equal(frame, self._last_frame)
        self._repeats = self._repeats + 1 if same else 0
        self._last_frame = frame.copy()  # a camera may reuse its buffer
        return self._repeats
