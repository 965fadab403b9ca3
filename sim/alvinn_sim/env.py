"""The world as a Gymnasium environment: gymnasium.make("alvinn_sim.env:Alvinn/Road-v0")."""

from dataclasses import replace
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from alvinn_sim.arrays import Frame
from alvinn_sim.camera import Camera
from alvinn_sim.car import DEFAULT_SPEED, STEPS_PER_SECOND
from alvinn_sim.chase import ChaseView
from alvinn_sim.drivers import teacher_steering
from alvinn_sim.world import Course, World

Action = NDArray[np.float32]


class RoadEnv(gymnasium.Env[Frame, Action]):
    """Observation: the camera frame. Action: [steering]. It terminates off the road.

    The reward is 1 on the lane centre and falls to 0 a metre from it.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": STEPS_PER_SECOND}  # noqa: RUF012

    def __init__(
        self,
        road: str = "one-lane",
        weather: str = "clear",
        speed: float = DEFAULT_SPEED,
        width: int = Camera.width,
        height: int = Camera.height,
        render_mode: str | None = None,
    ) -> None:
        self.world = World(Course(road, weather, 0, speed, Camera(width, height)))
        self.render_mode = render_mode
        self.observation_space = spaces.Box(0, 255, (height, width, 3), np.uint8)
        self.action_space = spaces.Box(-1, 1, (1,), np.float32)
        self._chase = ChaseView(640, 360) if render_mode else None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Frame, dict[str, Any]]:
        super().reset(seed=seed)
        if seed is None:
            seed = int(self.np_random.integers(2**31))
        self.world = World(replace(self.world.course, seed=seed))
        return self.world.frame(), self._info()

    def step(self, action: Action) -> tuple[Frame, float, bool, bool, dict[str, Any]]:
        world = self.world
        world.step(float(np.asarray(action).item()))
        reward = max(0.0, 1 - abs(world.offset_m))
        return world.frame(), reward, world.beyond_edge_m > 0, False, self._info()

    def render(self) -> Any:
        return self._chase.render(self.world) if self._chase else None

    def _info(self) -> dict[str, Any]:
        world = self.world
        return {
            "offset_m": world.offset_m,
            "distance_m": world.distance_m,
            "teacher_steering": teacher_steering(world),
            "road": world.kind,
        }


gymnasium.register("Alvinn/Road-v0", entry_point="alvinn_sim.env:RoadEnv")
