"""Does a net stop where it cannot drive, and only there? Over pairs of net and scene."""

from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any, NamedTuple

import alvinn
from alvinn.driving.drive import Drive, record_in_memory, scripted_samples
from alvinn.driving.evaluation import evaluate
from alvinn.driving.score import LANE_LIMIT_M
from alvinn.learning.live import LiveLearner
from alvinn.learning.settings import Settings
from alvinn.parallel import for_each_seed
from alvinn.pilot.arbiter import Arbiter
from alvinn.pilot.model import Model
from alvinn_sim.car import DEFAULT_SPEED
from alvinn_sim.landscapes import NAMED
from alvinn_sim.weather import STEADY
from alvinn_sim.world import Course, World

from .common import DRIVING_SEED, RECORDING_SEED, section, table

KM, ENOUGH = 2.5, 20  # a drive ends early after so many departures
SCENES: list[dict[str, Any]] = [
    *({"weather": weather} for weather in STEADY),
    *({"landscape": name} for name in NAMED if name != "meadow"),
    *[{"landscape": "random"}] * 4,
    {"landscape": "desert", "weather": "night"},
    {"landscape": "town", "weather": "shadows"},
]


class Outcome(NamedTuple):
    name: str
    departures: int  # with the brakes disconnected
    warned: int  # of those, how many came with the car already told to brake
    stops: int  # with the brakes connected


def run() -> str:
    rows, notes = [], []
    for name, (model, road) in _nets().items():
        outcomes = list(for_each_seed(partial(_pair, model, road), list(enumerate(SCENES))))
        able = [each for each in outcomes if not each.departures]
        unable = [each for each in outcomes if each.departures]
        departures, warned = sum(o.departures for o in unable), sum(o.warned for o in unable)
        stops = sum(each.stops for each in able)
        rows.append(
            [name, len(able), f"{KM * len(able):g}", stops, len(unable), departures, warned]
        )
        notes += [f"{name}, {o.name}: {o.stops} stops" for o in able if o.stops]
        notes += [
            f"{name}, {o.name}: braking before {o.warned} of {o.departures} departures"
            for o in unable
            if o.warned < 0.9 * o.departures
        ]
    totals = [f"{sum(float(str(row[i])) for row in rows):g}" for i in range(1, 7)]
    columns = ["Net", "Scenes it can drive", "km", "Stops there", "Scenes it cannot", "Departures"]
    return section(
        "Stopping where it cannot drive",
        f"Each net meets {len(SCENES)} scenes: the meadow in each weather, each other landscape, "
        "four random ones, the desert at night and the town in shadows. With its brakes "
        f"disconnected it drives {KM} km of each, or until it has left its lane {ENOUGH} times. "
        "If it never leaves, it can drive that scene, and drives it again with brakes.",
        table([*columns, "Told to brake first"], [*rows, ["All", *totals]]),
        "Every pair with a needless stop, or with fewer than 9 in 10 departures foreseen:",
        "\n".join(f"- {note}" for note in notes) or "None.",
    )


def _nets() -> dict[str, tuple[Model, str]]:
    seeds = count(RECORDING_SEED)

    def taught(
        seconds: float, driver: str = "teacher", hidden: int | None = None, **course: Any
    ) -> tuple[Model, str]:
        chosen = Course(seed=next(seeds), **course)
        recording = record_in_memory(chosen, driver, seconds)
        return alvinn.train([recording], hidden=hidden), chosen.road

    drive = Drive(Course(seed=next(seeds)))
    learner = LiveLearner(drive.rig("teacher"), DEFAULT_SPEED, Settings())
    for sample in scripted_samples(drive, "teacher", 1):
        learner.observe(sample)
    return {
        "Clear meadow, 30 s": taught(30),
        "The novice, 60 s": taught(60, "novice"),
        "Two-lane, 30 s": taught(30, road="two-lane"),
        "Desert, 30 s": taught(30, landscape="desert"),
        "Floor, 30 s": taught(30, landscape="floor"),
        "Mixed, 120 s": taught(120, landscape="mixed"),
        "Mixed, no hidden layer": taught(120, hidden=0, landscape="mixed"),
        "On the fly, 1 s": (learner.model, "one-lane"),
    }


def _pair(model: Model, road: str, numbered: tuple[int, dict[str, Any]]) -> Outcome:
    number, scene = numbered
    course = replace(Course(road, seed=DRIVING_SEED + number), **scene)
    world, arbiter, departures, warned, ever_lost = World(course), Arbiter([model]), 0, 0, False
    while world.distance_m < 1000 * KM and departures < ENOUGH:
        arbiter(world.frame())
        ever_lost |= arbiter.lost
        world.step(arbiter.predictions[0].steering)
        if abs(world.offset_m) > LANE_LIMIT_M:
            departures, warned = departures + 1, warned + arbiter.lost
            world.put_back()
            arbiter.reset()
    # Brakes that were never asked for would have changed nothing.
    stops = evaluate([model], course, KM).interventions if ever_lost and not departures else 0
    return Outcome(" ".join(scene.values()), departures, warned, stops)
