"""One episode of Gymnasium's CarRacing-v3, unmodified."""

import cmath
from typing import Any

import numpy as np

from alvinn.arrays import Frame
from alvinn.errors import AlvinnError, require_extra
from alvinn.interop.carracing.teacher import Points, Pose
from alvinn.net import Array


class Race:
    """Each race has a new environment, so its result depends on the seed and the actions alone."""

    def __init__(self, seed: int) -> None:
        if seed < 0:
            raise AlvinnError("The seed must be 0 or more.")
        require_extra("gym", "gymnasium", "Box2D")
        import gymnasium

        self.seed = seed
        self._env = gymnasium.make("CarRacing-v3", render_mode="rgb_array")
        self._world: Any = self._env.unwrapped
        self.observation: Frame = self._env.reset(seed=seed)[0]
        self.steps, self.score = 0, 0.0
        self.over = self.lap_finished = False

    def step(self, action: Array) -> None:
        self.observation, reward, terminated, truncated, info = self._env.step(action)
        self.steps += 1
        self.score += float(reward)
        self.over, self.lap_finished = terminated or truncated, info.get("lap_finished", False)

    # The rest is the environment's state: for the teacher and the audience, never for the pilot.

    @property
    def centre_line(self) -> Points:
        return np.array([complex(x, y) for _, _, x, y in self._world.track])

    @property
    def pose(self) -> Pose:
        hull = self._world.car.hull
        return Pose(complex(*hull.position), cmath.exp(1j * hull.angle))

    def picture(self) -> Frame:
        """The scene at 600x400."""
        return np.asarray(self._env.render(), np.uint8)
