"""Other cars: parked ones, and slow ones that pull over after a while. They are made a little way
ahead and forgotten behind. Each has a stretch of road to itself, so they never meet each other.
"""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from alvinn_sim.car import DEFAULT_SPEED, DT, FRONT_M, REAR_M, WIDTH_M, Pose
from alvinn_sim.road import Road

TRAFFICS = ("none", "parked", "moving")

FIRST_M, AHEAD_M, BEHIND_M = 70, 210, 60
GAP_M = {"parked": (70, 170), "moving": (55, 95)}  # from where one car stops to the next
MOVING_SHARE = 0.4
RUN_M, SLOWNESS = (130, 210), (0.3, 0.55)  # a slow car's journey, and its share of our speed
WAKE_M, PULL_OVER_M = 90, 25  # it sets off when we are this near, and takes this far to park
JUNCTION_M = 50  # nobody stops this near to a junction
ROOM_TO_PASS_M = 3.4  # with less road than this to the left of the lane centre, cars use the verge
PARKED_M, ON_VERGE_M = (0.3, 1.0), (1.6, 1.75)  # to the right of the lane centre
LENGTH_M = REAR_M + FRONT_M


@dataclass
class OtherCar:
    along_m: float
    end_m: float  # where it parks
    cruise_mps: float
    driving_m: float  # its offset as it drives, and once it is parked
    parked_m: float
    paint: int  # any number, for choosing a colour
    pose: Pose
    offset_m: float = 0.0
    speed_mps: float = 0.0

    def place(self, road: Road) -> None:
        pulled = max(0.0, 1 - (self.end_m - self.along_m) / PULL_OVER_M)
        across = self.parked_m - self.driving_m
        self.offset_m = self.driving_m + across * (1 - math.cos(math.pi * pulled)) / 2
        slope = across * math.pi / 2 * math.sin(math.pi * pulled) / PULL_OVER_M
        self.pose = road.pose_at(self.along_m).moved(right=self.offset_m, turn=slope)


class Traffic:
    def __init__(self, name: str, road: Road, speed_mps: float, rng: np.random.Generator) -> None:
        self.cars: deque[OtherCar] = deque()  # in order along the road
        self.met = 0  # how many have been passed or hit
        self._name, self._road, self._speed_mps, self._rng = name, road, speed_mps, rng
        self._next_m = math.inf if name == "none" else FIRST_M
        # On a very short circuit, a car far ahead would also be just behind.
        self._ahead_m = min(AHEAD_M, road.lap_m - BEHIND_M) if road.lap_m else AHEAD_M
        self.step(0.0)

    def step(self, along_m: float) -> None:
        """Move everyone on by one step, given where our car is."""
        while self._next_m < along_m + self._ahead_m:
            self._add()
        while self.cars and self.cars[0].along_m < along_m - BEHIND_M:
            self.cars.popleft()
            self.met += 1
        for car in self.cars:
            left_m = min(car.end_m, along_m + AHEAD_M) - car.along_m
            if left_m > 0 and (car.speed_mps or car.along_m < along_m + WAKE_M):
                car.speed_mps = min(car.cruise_mps, car.speed_mps + 3 * DT, 2 * math.sqrt(left_m))
                car.along_m += min(left_m, car.speed_mps * DT)
                car.place(self._road)
            else:
                car.speed_mps = 0.0

    def _add(self) -> None:
        rng, start = self._rng, self._next_m
        section = self._road.section_at(start)
        last = math.inf
        if section.after is not section.kind:
            first, last = section.start_m + JUNCTION_M, section.end_m - JUNCTION_M
            if not first <= start <= last:
                self._next_m = first if start < first else section.end_m + JUNCTION_M
                return
        moves = self._name == "moving" and rng.random() < MOVING_SHARE
        end = min(start + moves * rng.uniform(*RUN_M), last)
        wide = -section.edges_at(start)[0] >= ROOM_TO_PASS_M
        car = OtherCar(
            start,
            end,
            cruise_mps=rng.uniform(*SLOWNESS) * min(self._speed_mps, 3 * DEFAULT_SPEED),
            driving_m=rng.uniform(0, 0.3),
            parked_m=rng.uniform(*(PARKED_M if wide else ON_VERGE_M)),
            paint=int(rng.integers(1000)),
            pose=self._road.pose_at(start),
        )
        car.place(self._road)
        self.cars.append(car)
        self._next_m = end + rng.uniform(*GAP_M[self._name])

    def hit(self, pose: Pose, along_m: float) -> bool:
        return any(
            abs(car.along_m - along_m) < 3 * LENGTH_M and touching(pose, car.pose)
            for car in self.cars
        )

    def tow_away(self, along_m: float) -> None:
        """Make room for our car to be put back here."""
        kept = [c for c in self.cars if not -2 * LENGTH_M < c.along_m - along_m < 4 * LENGTH_M]
        self.met += len(self.cars) - len(kept)
        self.cars = deque(kept)


def touching(a: Pose, b: Pose) -> bool:
    """Two rectangles are apart just when one lies wholly beyond a side of the other."""
    for one, other in ((a, b), (b, a)):
        middle = other.moved(ahead=(FRONT_M - REAR_M) / 2)
        right, ahead = one.sees(middle.x, middle.y)
        cos, sin = abs(math.cos(a.heading - b.heading)), abs(math.sin(a.heading - b.heading))
        across, along = (WIDTH_M * cos + LENGTH_M * sin) / 2, (LENGTH_M * cos + WIDTH_M * sin) / 2
        if abs(right) > WIDTH_M / 2 + across or not -REAR_M - along <= ahead <= FRONT_M + along:
            return False
    return True
