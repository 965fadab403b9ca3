"""A class's nets on one circuit: heats, a final and a podium. Nothing here draws.

Each car has a world to itself, so no car can see or hit another, and its time depends on its net
alone: never on the frame rate, or on who else is in the heat.
"""

import math
from collections.abc import Mapping
from dataclasses import replace
from enum import Enum, auto
from functools import cached_property
from typing import Any

from alvinn.driving.comparison import shared_ranks
from alvinn.driving.drive import Drive, Rules
from alvinn.driving.drivers import NetDriver
from alvinn.pilot.model import Model
from alvinn_sim.car import DT, STEPS_PER_SECOND, Pose
from alvinn_sim.world import Course

HEAT_CARS, FINAL_CARS = 30, 10
PENALTY_S = 3  # a car that is put back waits this long
STRAGGLING = 1.5  # a heat ends at this many times the winner's time
SLOWEST = 0.25  # or when a car at this share of the course's speed would have finished
GRID_S, RESULT_S = 3.0, 8.0


class Entrant:
    def __init__(
        self, name: str, model: Model, title: str, number: int, course: Course, metres: float
    ) -> None:
        self.name, self.model, self.round, self.number = name, model, title, number
        self._course, self._metres = course, metres
        self.along_m = 0.0
        self.steps = self.waiting = self.interventions = 0
        self.finish_s: float | None = None
        # In a race nobody stops for doubt: a lost net leaves the road, and pays for that.
        self._driver = NetDriver([replace(model, memory=None)])
        self._before = Pose(0, 0, 0), 0.0

    @cached_property
    def drive(self) -> Drive:
        drive = Drive(self._course)
        self._before = drive.world.car.pose, 0.0
        return drive

    @property
    def time_s(self) -> float:
        return self.steps * DT

    def step(self) -> None:
        world = self.drive.world
        self.steps += 1
        self._before = world.car.pose, self.along_m
        if self.waiting:
            self.waiting -= 1
            return
        self.drive.step(self._driver, Rules.SCORED)
        if world.along_m >= self._metres:
            past = (world.along_m - self._metres) / (world.along_m - self.along_m)
            self.finish_s = self.time_s - past * DT
        elif self.drive.score.interventions > self.interventions:
            self.interventions += 1
            self.waiting = PENALTY_S * STEPS_PER_SECOND
            self._before = world.car.pose, world.along_m
        self.along_m = min(world.along_m, self._metres)

    def at(self, time_s: float) -> tuple[Pose, float]:
        """Its pose and how far along it is, near the time of its latest step."""
        now, (pose, along_m) = self.drive.world.car.pose, self._before
        share = 1 + max(-1.0, min(1.0, (time_s - self.time_s) / DT))
        turn = math.remainder(now.heading - pose.heading, math.tau)
        x, y = pose.x + share * (now.x - pose.x), pose.y + share * (now.y - pose.y)
        return Pose(x, y, pose.heading + share * turn), along_m + share * (self.along_m - along_m)

    @property
    def merit_s(self) -> float:
        """Its time; or if it has not finished, the time that its progress so far would give."""
        if self.along_m <= 0:
            return math.inf
        return self.finish_s or self.time_s * self._metres / self.along_m


class Heat:
    def __init__(self, title: str, entrants: list[Entrant], limit_s: float) -> None:
        self.title, self.entrants = title, entrants
        self.clock_s, self._limit_s = 0.0, limit_s

    def _running(self, entrant: Entrant) -> bool:
        return entrant.finish_s is None and entrant.time_s < self._limit_s

    @property
    def over(self) -> bool:
        return not any(map(self._running, self.entrants))

    def advance(self, seconds: float) -> None:
        self.clock_s += seconds
        for number, entrant in enumerate(self.entrants):
            # The cars take their steps at different moments, so that no picture waits for all.
            due_s = self.clock_s - DT * number / len(self.entrants)
            while self._running(entrant) and entrant.time_s < due_s:
                entrant.step()
                if entrant.finish_s:
                    self._limit_s = min(self._limit_s, STRAGGLING * entrant.finish_s + 1)

    def standings(self) -> list[Entrant]:
        live = not self.over

        def place(entrant: Entrant) -> tuple[float, float]:
            along_m = entrant.at(self.clock_s)[1] if live and entrant.steps else entrant.along_m
            return entrant.finish_s or math.inf, -along_m

        return sorted(self.entrants, key=place)


class Moment(Enum):
    GRID = auto()
    RACING = auto()
    RESULT = auto()
    PODIUM = auto()


class Tournament:
    """One race; or with many cars, heats on one circuit and a final of the quickest on another."""

    def __init__(
        self,
        field: Mapping[str, Model],
        course: Course,
        sat_out: Mapping[str, str] | None = None,
        laps: int = 1,
        km: float | None = None,
    ) -> None:
        self.course, self.sat_out = course, sat_out or {}
        self._laps, self._km = laps, km
        rivals, count = list(field.items()), math.ceil(len(field) / HEAT_CARS)
        self.heats = [
            self._heat(f"Heat {n + 1} of {count}" if count > 1 else "Race", rivals[n::count])
            for n in range(count)
        ]
        self._final: Heat | None = None
        self._waiting = iter(self.heats)
        self._begin(next(self._waiting))

    @property
    def metres(self) -> float:
        if circuit := None if self._km else self.course.circuit():
            return self._laps * circuit.length_m
        return 1000 * (self._km or self._laps)

    def _heat(self, title: str, rivals: list[tuple[str, Model]]) -> Heat:
        course, metres = self.course, self.metres
        entrants = [Entrant(*rival, title, n, course, metres) for n, rival in enumerate(rivals)]
        return Heat(title, entrants, metres / (SLOWEST * course.speed_mps))

    def _begin(self, heat: Heat) -> None:
        self.heat, self.moment, self.moment_s = heat, Moment.GRID, 0.0
        self._unready = list(heat.entrants)

    def advance(self, seconds: float) -> None:
        self.moment_s += seconds
        if self.moment is Moment.RACING:
            self.heat.advance(seconds)
            if self.heat.over:
                last = len(self.heats) == 1 or self.heat is self._final
                self.moment, self.moment_s = Moment.PODIUM if last else Moment.RESULT, 0.0
        elif self.moment_s >= (GRID_S if self.moment is Moment.GRID else RESULT_S):
            self.move_on()
        elif self._unready:  # one world in each picture of the countdown
            _ = self._unready.pop().drive

    def move_on(self) -> None:
        """From the grid to the start, or from a heat's result to the next grid."""
        if self.moment is Moment.GRID:
            self.moment, self.moment_s, self._unready = Moment.RACING, 0.0, []
        elif self.moment is Moment.RESULT:
            for entrant in self.heat.entrants:
                del entrant.drive  # only one heat's worlds are kept
            if not (heat := next(self._waiting, None)):
                best = self.order()[:FINAL_CARS]
                self.course = replace(self.course, leg=self.course.leg + 1)
                heat = self._final = self._heat("Final", [(e.name, e.model) for e in best])
            self._begin(heat)

    def order(self) -> list[Entrant]:
        """Everyone, best first so far: the finalists, then the rest by their heats."""
        if len(self.heats) == 1:
            return self.heat.standings()
        finalists = self._final.standings() if self._final else []
        names = {entrant.name for entrant in finalists}
        rest = [e for heat in self.heats for e in heat.entrants if e.name not in names]
        return finalists + sorted(rest, key=lambda entrant: entrant.merit_s)

    @property
    def finished(self) -> bool:
        return self.moment is Moment.PODIUM

    @property
    def models(self) -> list[dict[str, Any]]:
        """A row for each car, best first. Equal times share a rank."""
        order = self.order()
        return [
            {
                "rank": rank,
                "name": entrant.name,
                "round": entrant.round,
                "time_s": entrant.finish_s and round(entrant.finish_s, 3),
                "km": round(entrant.along_m / 1000, 3),
                "interventions": entrant.interventions,
            }
            for rank, entrant in zip(ranks(order), order, strict=True)
        ]

    def report(self) -> dict[str, Any]:
        out = [{"name": name, "reason": why} for name, why in self.sat_out.items()]
        return {"finished": self.finished, "models": self.models, "sat_out": out}

    def __repr__(self) -> str:
        order = self.order()
        state = f"{order[0].name} {'won' if self.finished else 'leads'}"
        return f"<Race of {len(order)}: {state if self.heats[0].clock_s else 'not started'}>"


def ranks(order: list[Entrant]) -> list[int]:
    return shared_ranks(entrant.finish_s for entrant in order)
