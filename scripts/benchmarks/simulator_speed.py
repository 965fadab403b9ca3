"""Gymnasium steps beside CarRacing's and highway-env's, and the chase view's time for a picture."""

import os
import time
from collections.abc import Callable
from statistics import median
from typing import Any

import cv2
import gymnasium
import numpy as np

from alvinn_sim.bodywork import PAINTS, Body
from alvinn_sim.chase import ChaseView
from alvinn_sim.drivers import teacher
from alvinn_sim.landscapes import NAMED
from alvinn_sim.weather import STEADY
from alvinn_sim.world import Course, World

from .common import DRIVING_SEED, section, table

ROUNDS, STEPS, PEER_STEPS = 5, 1620, 100  # 1,620 steps go once through every landscape
TRAFFIC = {"road": "two-lane", "traffic": "moving"}
COURSES: dict[str, dict[str, str]] = {
    "Default": {},
    "Shadows, the slowest weather": {"weather": "shadows"},
    "Mixed landscapes": {"landscape": "mixed"},
    "Town": {"landscape": "town"},
    "Circuit": {"road": "circuit"},
    "Moving traffic": TRAFFIC,
    "Moving traffic, mixed landscapes": {**TRAFFIC, "landscape": "mixed"},
    "Moving traffic, town, shadows": {**TRAFFIC, "landscape": "town", "weather": "shadows"},
}
Job = Callable[[], int]  # takes some steps, and returns how many


def run() -> str:
    cv2.setNumThreads(1)
    return section(
        "The simulator's speed",
        "Steps through `gymnasium.make`, camera and resets included, in CPU time on one thread. "
        f"Ours and the peers take turns, and each keeps the best of {ROUNDS} rounds. Our teacher "
        "drives, with a 96x72 colour camera. CarRacing draws 96x96, and highway-env 32x30 in grey "
        "with no other cars.",
        table(["Course", "Steps/s", "Times CarRacing-v3", "Times highway-env"], _steps()),
        "The chase view at 1280x720, in ms of CPU time: the median picture in the slowest weather, "
        "and the slowest picture of all, which is the first after a change.",
        table(["Landscape", "Road", "Slowest", "Circuit with 30 cars", "Slowest"], _pictures()),
    )


def _stepping(env: gymnasium.Env[Any, Any], steps: int, act: Callable[[Any], Any]) -> Job:
    info = env.reset(seed=DRIVING_SEED)[1]

    def job() -> int:
        nonlocal info
        for _ in range(steps):
            *_, ended, cut, info = env.step(act(info))
            if ended or cut:
                info = env.reset()[1]
        return steps

    return job


def _ours(course: dict[str, Any]) -> Job:
    pedals = "road" in course
    env = gymnasium.make("alvinn_sim.env:Alvinn/Road-v0", pedals=pedals, **course)
    keys = ["teacher_steering", "teacher_pedal"][: 1 + pedals]
    return _stepping(env, STEPS, lambda info: np.array([info[key] for key in keys], np.float32))


def _steps() -> list[list[str]]:
    os.environ["SDL_VIDEODRIVER"] = "offscreen"  # highway-env draws nothing under "dummy"
    camera = {"type": "GrayscaleObservation", "observation_shape": (32, 30), "stack_size": 1}
    config = {"observation": {**camera, "weights": [0.3, 0.6, 0.1]}, "vehicles_count": 0}
    config |= {"policy_frequency": 15, "duration": 10_000}
    highway = gymnasium.make("highway_env:highway-v0", config=config)
    creep = np.array([0, 0.02, 0], np.float32)
    jobs = {
        **{name: _ours(course) for name, course in COURSES.items()},
        "CarRacing-v3": _stepping(gymnasium.make("CarRacing-v3"), PEER_STEPS, lambda _: creep),
        "highway-env": _stepping(highway, 5 * PEER_STEPS, lambda _: 1),
    }
    rates = dict.fromkeys(jobs, 0.0)
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            start = time.process_time()
            rates[name] = max(rates[name], job() / (time.process_time() - start))
    peers = rates["CarRacing-v3"], rates["highway-env"]
    return [
        [name, f"{rate:,.0f}", *(f"{rate / peer:.1f}" for peer in peers)]
        for name, rate in rates.items()
    ]


def _pictures() -> list[list[str]]:
    view = ChaseView(1280, 720)
    worlds = {
        0: World(Course("two-lane", seed=DRIVING_SEED, traffic="moving")),
        30: World(Course("circuit", seed=DRIVING_SEED)),
    }
    view.render(worlds[0])  # the opening
    rows = []
    for landscape in (*NAMED, "random"):
        row = [landscape]
        for cars, world in worlds.items():
            world.itinerary.name = landscape
            spells = [_spell(view, world, weather, cars) for weather in STEADY]
            row += [f"{max(map(median, spells)):.1f}", f"{max(map(max, spells)):.0f}"]
        rows.append(row)
    return rows


def _spell(view: ChaseView, world: World, weather: str, cars: int) -> list[float]:
    world.forecast.name, times = weather, []
    for _ in range(9):
        world.step(*teacher(world))
        poses = (world.road.pose_at(world.along_m + 3 * car) for car in range(cars))
        others = [Body(p.moved(i % 3 * 2.5 - 2.5), PAINTS[i]) for i, p in enumerate(poses)]
        start = time.process_time()
        view.render(world, others=others)
        times.append(1000 * (time.process_time() - start))
    return times
