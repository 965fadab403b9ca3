"""Whether what each lecture scene says is true on seeds that it was not made with."""

import tempfile
from collections.abc import Callable, Sequence
from contextlib import chdir
from typing import Any

from alvinn.driving.session import Session
from alvinn.lessons.contest import LESSON_S, Contender, Runoff
from alvinn.lessons.programme import Programme
from alvinn_sim.world import Course

from .common import section, table

SEEDS = range(100, 110)
DRIVE_S = 40


def run() -> str:
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        rows = [[seed, *hidden_layer(seed), *others(seed)] for seed in SEEDS]
        races = [[seed, *challenge(seed)] for seed in SEEDS[:6]]
    return section(
        "The lecture's claims",
        f"`hidden-layer`: interventions in {DRIVE_S} s over dark and pale roads by turns, for each "
        "number of hidden units. `recovery`: interventions in 12 s with one shove. `descent`: "
        "whether starts A and B end in different valleys, by both optimisers. `cost`: the λ with "
        "the least misfit on a new road. `training`: the optimiser with the lowest J at the end.",
        table(
            [
                "Seed",
                *["0", "1", "2", "4", "16"],
                "Without, with views",
                "Two valleys",
                "Best λ",
                "Lowest J",
            ],
            rows,
        ),
        "`challenge`: metres in the race (and interventions) for the net taught by each scripted "
        f"driver, on the fly, for {LESSON_S} s unless said.",
        table(["Seed", *TEACHERS], races),
    )


def played(name: str, seed: int, step: int, seconds: float) -> tuple[Programme, Any]:
    room = Programme([name], seed, step=step)
    room.advance(seconds)
    return room, room.scene


def until(room: Programme, done: Callable[[], object]) -> None:
    while not done():
        room.advance(1 / 60)


def hidden_layer(seed: int, sizes: Sequence[int] = (1, 2, 4, 16)) -> list[int]:
    room, scene = played("hidden-layer", seed, 4, 0)
    counts: list[int] = []
    for units in sizes:
        scene.units.select(scene.units.values.index(units))
        until(room, lambda: scene.cars)
        scene.cars = scene.cars[bool(counts) :]  # the net with no hidden layer need drive only once
        room.advance(DRIVE_S)
        counts += [car.drive.score.interventions for car in scene.cars]
    return counts


def others(seed: int) -> list[object]:
    room, recovery = played("recovery", seed, 2, 0)
    until(room, lambda: recovery.cars)
    room.advance(4)
    room.turn(1)
    room.advance(8)
    sides = [trail.rows[-1][0] > 0 for trail in played("descent", seed, 5, 6)[1].trails]
    cost, racers = played("cost", seed, 1, 4.5)[1], played("training", seed, 6, 8)[1].racers
    return [
        ", ".join(str(car.drive.score.interventions) for car in recovery.cars),
        "yes" if sides == [True, True, False, False] else "no",
        min(zip((terms.held_out for terms in cost.terms), cost.lam.names, strict=True))[1],
        min(racers, key=lambda name: min(racers[name].costs)),
    ]


TEACHERS = {  # the driver, its pace, and for how long it teaches
    "Teacher, pace 0.9": ("teacher", 0.9, LESSON_S),
    "Teacher, pace 0.5": ("teacher", 0.5, LESSON_S),
    "Novice": ("novice", 0.7, LESSON_S),
    "Novice, 5 s": ("novice", 0.7, 5),
    "Hands off, 5 s": ("straight", 0.7, 5),
}


def challenge(seed: int) -> list[str]:
    cars = []
    for name, (driver, pace, seconds) in TEACHERS.items():
        session = Session(Course("circuit", seed=seed, pace=pace), driver, automatic=False)
        session.advance(seconds)
        cars.append(Contender(name, session.models[0], seed, session.can_hand_over))
    race = Runoff(*cars)
    while race.steps_left:
        race.step()
    return [f"{car.placing.metres} ({car.placing.interventions})" for car in cars]
