"""One road, one car, the traffic and the weather, and what the car senses of them."""

import math

import cv2

from alvinn_sim import textures
from alvinn_sim.arrays import Frame
from alvinn_sim.bodywork import PAINTS, Body
from alvinn_sim.car import DT, FULL_LOCK, GRIP, MAX_SPEED, Car, Pose
from alvinn_sim.course import Course
from alvinn_sim.landscapes import Itinerary
from alvinn_sim.laps import Laps
from alvinn_sim.range_finder import Scan, sweep
from alvinn_sim.renderer import Renderer
from alvinn_sim.road import Road, endless
from alvinn_sim.traffic import Traffic
from alvinn_sim.weather import Forecast

__all__ = ["Course", "World"]

EASED_GRIP = 0.7 * GRIP  # with nobody at the pedals, a racing car slows to corner no harder
RESTART_MPS = 7.0  # on a circuit, a car that is put back is slow enough for any bend
COVER_COLOUR = (38, 32, 28)


class World:
    def __init__(self, course: Course) -> None:
        self.course = course
        self.circuit = circuit = course.circuit()
        self.road = circuit.road() if circuit else Road(endless(course.road, course.rng("road")))
        self.traffic = Traffic(course.traffic, self.road, course.speed_mps, course.rng("traffic"))
        self.itinerary = Itinerary(course.landscape, course.rng("landscape"))
        self.forecast = Forecast(course.weather, course.rng("weather"))
        self.car = Car(self.road.pose_at(0), course.speed_mps, course.rng("car"), bool(circuit))
        self.laps = Laps(circuit.length_m, self.car.pose) if circuit else None
        self.collided = False  # in the last step
        self.cruise_mps = course.speed_mps  # the speed that the car holds unless braked
        self.covered = 0.0  # the share of the camera, from the left, that something hides
        self.steps = 0
        self.distance_m = 0.0  # travelled by the wheels
        self.along_m = 0.0  # progress along the road
        self.offset_m = 0.0  # to the right of the lane centre
        self._renderer = Renderer(course.camera)
        self._noise_rng = course.rng("sensor")
        self._laser_rng = course.rng("laser")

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
        weather, landscape = self.forecast.at(self.time_s), self.itinerary.at(self.time_s)
        frame = self._renderer.render(
            self.road, self.along_m, self.car.pose, weather, self.time_s, landscape, self.bodies()
        )
        if self.covered:
            frame[:, : round(self.covered * frame.shape[1])] = COVER_COLOUR
        up, down = textures.sensor_noise(frame.size, round(2 * weather.sensor_noise) / 2)
        start = int(self._noise_rng.random() * (len(up) - frame.size))
        cv2.add(frame, up[start : start + frame.size].reshape(frame.shape), dst=frame)
        cv2.subtract(frame, down[start : start + frame.size].reshape(frame.shape), dst=frame)
        return frame

    def bodies(self) -> list[Body]:
        """The other cars, for drawing."""
        return [
            Body(car.pose, PAINTS[car.paint % len(PAINTS)], speed_mps=car.speed_mps)
            for car in self.traffic.cars
        ]

    def scan(self) -> Scan | None:
        """What the range finder reads now. The car has one only where there is traffic."""
        if self.course.traffic == "none":
            return None
        return sweep(self.car.pose, [car.pose for car in self.traffic.cars], self._laser_rng)

    def step(self, steering: float, speed_mps: float | None = None) -> None:
        """Advance by one fixed time step, making for a speed: by default the cruising speed."""
        if not math.isfinite(steering):
            raise ValueError(f"Steering must be a number from -1 to 1, not {steering}.")
        if speed_mps is None:
            speed_mps = self.cruise_mps
            if self.circuit and steering:
                speed_mps = min(speed_mps, math.sqrt(EASED_GRIP / abs(steering) / FULL_LOCK))
        if math.isnan(speed_mps):
            raise ValueError("The speed must be a number.")
        self.car.step(steering, min(speed_mps, MAX_SPEED))
        self.steps += 1
        self.distance_m += self.car.speed_mps * DT
        self._place(self.car.pose)
        self.traffic.step(self.along_m)
        self.collided = self.traffic.hit(self.car.pose, self.along_m)
        if self.laps:
            self.laps.step(self.along_m, self.car.pose)

    def shove(self, right_m: float = 0.0, turn_deg: float = 0.0) -> None:
        self._place(self.car.pose.moved(right=right_m, turn=math.radians(turn_deg)))

    def put_back(self) -> None:
        """Onto the lane centre, pointing along it, with the wheel straight and the way clear."""
        self.car.wheel = 0.0
        self.traffic.tow_away(self.along_m)
        if self.laps:
            self.laps.clean = False
            self.car.speed_mps = min(self.car.speed_mps, RESTART_MPS)
        self._place(self.road.pose_at(self.along_m))

    def _place(self, pose: Pose) -> None:
        self.car.pose = pose
        self.along_m, self.offset_m = self.road.locate(pose, self.along_m)
        self.road.keep_near(self.along_m)
