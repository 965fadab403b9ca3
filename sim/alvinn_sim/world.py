"""One road, one car, the weather, and the car's camera."""

import math
from dataclasses import dataclass, field

import cv2
import numpy as np

from alvinn_sim import textures
from alvinn_sim.arrays import Frame
from alvinn_sim.camera import Camera
from alvinn_sim.car import DEFAULT_SPEED, DT, MAX_SPEED, Car, Pose
from alvinn_sim.kinds import ROADS
from alvinn_sim.renderer import Renderer
from alvinn_sim.road import Road
from alvinn_sim.weather import WEATHERS, Forecast

MIN_SPEED = 1.0
COVER_COLOUR = (38, 32, 28)


@dataclass(frozen=True)
class Course:
    """Everything that decides a world. The same course always gives the same world."""

    road: str = "one-lane"
    weather: str = "clear"
    seed: int = 0
    speed_mps: float = DEFAULT_SPEED
    camera: Camera = field(default_factory=Camera)
    leg: int = 0  # a long drive is cut into legs, each a new road from the same seed
    landscape: str = "meadow"
    traffic: str = "none"
    pace: float = 0.7  # the share of the grip that a scripted driver uses on a circuit

    def __post_init__(self) -> None:
        for what, name, names in (("road", self.road, ROADS), ("weather", self.weather, WEATHERS)):
            if name not in names:
                raise ValueError(f"There is no {what} called {name!r}. Choose {', '.join(names)}.")
        if not MIN_SPEED <= self.speed_mps <= MAX_SPEED:
            raise ValueError(f"The speed must be from {MIN_SPEED:g} to {MAX_SPEED:g} m/s.")
        if self.seed < 0:
            raise ValueError("The seed must be 0 or more.")

    def rng(self, purpose: str) -> np.random.Generator:
        """A stream for each purpose, so that changing the weather does not change the road."""
        return np.random.default_rng([self.leg, *purpose.encode(), self.seed])


class World:
    def __init__(self, course: Course) -> None:
        self.course = course
        self.road = Road(course.road, course.rng("road"))
        self.forecast = Forecast(course.weather, course.rng("weather"))
        self.car = Car(self.road.pose_at(0), course.speed_mps, course.rng("car"))
        self.cruise_mps = course.speed_mps  # the speed that the car holds unless braked
        self.covered = 0.0  # the share of the camera, from the left, that something hides
        self.steps = 0
        self.distance_m = 0.0  # travelled by the wheels
        self.along_m = 0.0  # progress along the road
        self.offset_m = 0.0  # to the right of the lane centre
        self._renderer = Renderer(course.camera)
        self._noise_rng = course.rng("sensor")

    @property
    def time_s(self) -> float:
        return self.steps * DT

    @property
    def kind(self) -> str:
        """The kind of road under the car."""
        return self.road.section_at(self.along_m).kind.name

    @property
    def beyond_edge_m(self) -> float:
        """How far the middle of the car is off the road. Negative on the road."""
        return self.road.section_at(self.along_m).beyond_edge_m(self.along_m, self.offset_m)

    @property
    def rough(self) -> bool:
        """Whether a wheel is well onto the verge, as anyone in the car would feel."""
        return self.beyond_edge_m > -0.4

    @property
    def heading_error(self) -> float:
        error = self.car.pose.heading - self.road.pose_at(self.along_m).heading
        return math.remainder(error, math.tau)

    def frame(self) -> Frame:
        """What the car's camera sees now."""
        weather = self.forecast.at(self.time_s)
        frame = self._renderer.render(self.road, self.along_m, self.car.pose, weather, self.time_s)
        if self.covered:
            frame[:, : round(self.covered * frame.shape[1])] = COVER_COLOUR
        up, down = textures.sensor_noise(frame.size, round(2 * weather.sensor_noise) / 2)
        start = int(self._noise_rng.random() * (len(up) - frame.size))
        cv2.add(frame, up[start : start + frame.size].reshape(frame.shape), dst=frame)
        cv2.subtract(frame, down[start : start + frame.size].reshape(frame.shape), dst=frame)
        return frame

    def step(self, steering: float, speed_mps: float | None = None) -> None:
        """Advance by one fixed time step, making for a speed: by default the cruising speed."""
        if not math.isfinite(steering):
            raise ValueError(f"Steering must be a number from -1 to 1, not {steering}.")
        self.car.step(steering, self.cruise_mps if speed_mps is None else speed_mps)
        self.steps += 1
        self.distance_m += self.car.speed_mps * DT
        self._place(self.car.pose)

    def shove(self, right_m: float = 0.0, turn_deg: float = 0.0) -> None:
        self._place(self.car.pose.moved(right=right_m, turn=math.radians(turn_deg)))

    def put_back(self) -> None:
        """Onto the lane centre, pointing along it, with the wheel straight."""
        self.car.wheel = 0.0
        self._place(self.road.pose_at(self.along_m))

    def _place(self, pose: Pose) -> None:
        self.car.pose = pose
        self.along_m, self.offset_m = self.road.locate(pose, self.along_m)
        self.road.keep_near(self.along_m)
