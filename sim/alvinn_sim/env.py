"""The world as a Gymnasium environment: gymnasium.make("alvinn_sim.env:Alvinn/Road-v0")."""

from dataclasses import replace
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from alvinn_sim.arrays import Frame
from alvinn_sim.camera import Camera
from alvinn_sim.car import DEFAULT_SPEED, DT, STEPS_PER_SECOND
from alvinn_sim.chase import ChaseView
from alvinn_sim.drivers import teacher_speed, teacher_steering
from alvinn_sim.keys import pedal_for, pedal_speed
from alvinn_sim.world import Course, World

Action = NDArray[np.float32]

EPISODE_STEPS = 3000  # 200 s; gymnasium.make(max_episode_steps=...) changes it


class RoadEnv(gymnasium.Env[Frame, Action]):
    """Observation: the camera frame. Action: [steering]. With `pedals`: [steering, pedal].

    It terminates off the road or in a collision. The reward is 1 on the lane centre and falls to
    0 a metre from it. On a circuit or in traffic, it is progress: 1 at the course's speed.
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
        *,
        landscape: str = Course.landscape,
        traffic: str = Course.traffic,
        pace: float = Course.pace,
        pedals: bool = False,
    ) -> None:
        camera = Camera(width, height)
        self.world = World(Course(road, weather, 0, speed, camera, 0, landscape, traffic, pace))
        self._pedals = pedals
        self.render_mode = render_mode
        self.observation_space = spaces.Box(0, 255, (height, width, 3), np.uint8)
        self.action_space = spaces.Box(-1, 1, (2 if pedals else 1,), np.float32)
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
        steering, *pedal = np.asarray(action, float).ravel().tolist()
        if len(pedal) != self._pedals:
            raise ValueError("An action is [steering], or [steering, pedal] with pedals=True.")
        before_m = world.along_m
        world.step(steering, pedal_speed(pedal[0], world.car.speed_mps) if pedal else None)
        ended = world.beyond_edge_m > 0 or world.collided
        if world.course.free:
            reward = 0.0 if ended else (world.along_m - before_m) / (world.cruise_mps * DT)
        else:
            reward = max(0.0, 1 - abs(world.offset_m))
        return world.frame(), reward, ended, False, self._info()

    def render(self) -> Any:
        return self._chase.render(self.world) if self._chase else None

    def _info(self) -> dict[str, Any]:
        world = self.world
        info = {
            "offset_m": world.offset_m,
            "distance_m": world.distance_m,
            "teacher_steering": teacher_steering(world),
            "road": world.kind,
            "speed_mps": world.car.speed_mps,
            "collided": world.collided,
        }
        if self._pedals:
            info["teacher_pedal"] = pedal_for(teacher_speed(world), world.car.speed_mps)
        if world.laps:
            info["laps"] = world.laps.count
        if (scan := world.scan()) is not None:
            info["scan"] = scan
        return info


gymnasium.register(
    "Alvinn/Road-v0", entry_point="alvinn_sim.env:RoadEnv", max_episode_steps=EPISODE_STEPS
)
