"""The challenge's rules: two nets get the same time on a new circuit, and the further one wins."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from alvinn.driving.score import INTERVENTION_S
from alvinn.lessons.duel import Runner
from alvinn.pilot.model import Model
from alvinn_sim.car import DT, STEPS_PER_SECOND
from alvinn_sim.world import Course

LESSON_S, RACE_S = 60, 30
BOARD = Path("challenge-board.jsonl")
LARGEST_BOARD = 10_000_000  # bytes that are read, from its end


class Placing(NamedTuple):
    name: str  # of the driver that the net learned from
    metres: int
    interventions: int


def race_course(seed: int) -> Course:
    return Course("circuit", seed=seed, leg=2)


class Contender(Runner):
    """After each intervention it waits. A net that has learned nothing never starts."""

    def __init__(self, name: str, model: Model, seed: int, taught: bool = True) -> None:
        sure = replace(model, memory=None)  # it is judged on its driving, not on its doubts
        super().__init__(lambda: sure, race_course(seed))
        self.name, self.taught, self.waiting_s = name, taught, 0.0

    def step(self) -> None:
        if self.waiting_s > DT / 2:
            self.waiting_s -= DT
        elif self.taught:
            super().step()
            self.waiting_s = INTERVENTION_S * (self.put_back_s == self.drive.world.time_s)

    @property
    def placing(self) -> Placing:
        score = self.drive.score
        return Placing(self.name, max(0, round(score.metres)), score.interventions)


class Runoff:
    def __init__(self, *cars: Contender) -> None:
        self.cars, self.steps_left = cars, RACE_S * STEPS_PER_SECOND

    def step(self) -> None:
        self.steps_left -= 1
        for car in self.cars:
            car.step()


def read_board(seed: int) -> list[Placing]:
    """Earlier volunteers on this seed's circuits. A line that makes no sense is passed over."""
    board = []
    with suppress(OSError), BOARD.open("rb") as file:
        file.seek(max(0, BOARD.stat().st_size - LARGEST_BOARD))
        for line in file:
            with suppress(ValueError, KeyError, TypeError, OverflowError, RecursionError):
                row = json.loads(line)
                if row["seed"] == seed:
                    name, metres, interventions = (row[field] for field in Placing._fields)
                    board.append(Placing(str(name)[:40], int(metres), int(interventions)))
    return board


def add_to_board(placing: Placing, seed: int) -> str:
    """The file only ever grows. Returns words that say where the result went."""
    line = json.dumps({**placing._asdict(), "seed": seed}, ensure_ascii=False)
    try:
        with BOARD.open("a+b") as file:
            file.seek(max(0, file.tell() - 1))
            unended = file.read(1) not in (b"", b"\n")  # by an editor, or by a crash
            file.write(b"\n" * unended + line.encode(errors="replace") + b"\n")
    except OSError as error:
        return f"{placing.name}'s {placing.metres} m could not go in {BOARD}: {error.strerror}."
    return f"The board is in {BOARD}."
