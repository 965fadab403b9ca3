import subprocess
import sys
from itertools import combinations

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from alvinn.pilot.road_retina import RoadRetina
from alvinn_sim.camera import Camera
from alvinn_sim.drivers import pursue
from alvinn_sim.weather import STEADY
from alvinn_sim.world import Course, World

ENV = "alvinn_sim.env:Alvinn/Road-v0"


def test_the_camera_looks_where_trigonometry_says():
    camera = Camera()
    ahead = camera.height_m / np.tan(np.radians(camera.pitch_deg))
    slant = np.hypot(ahead, camera.height_m)
    edge = slant * np.tan(np.radians(camera.field_of_view_deg / 2))
    pixels = camera.pixels(np.array([[0, ahead, 0], [edge, ahead, 0], [0, 1e9, 0]]))
    assert pixels == pytest.approx(
        np.array([[47.5, 35.5], [95.5, 35.5], [47.5, camera.horizon_row]])
    )


@pytest.mark.parametrize("shove", [-0.6, 0, 0.6])
def test_the_road_is_drawn_where_the_camera_says(shove):
    world = World(Course(seed=3))
    world.shove(shove)
    column, row = world.course.camera.pixels(np.array([-shove, 5, 0]))
    _, green, blue = world.frame()[round(row)].T.astype(int)
    assert np.flatnonzero(blue > green - 12).mean() == pytest.approx(column, abs=1)


def test_each_weather_changes_the_picture_and_the_retina():
    frames = {name: World(Course("one-lane", name, 1)).frame() for name in STEADY}
    for a, b in combinations(frames.values(), 2):
        assert np.abs(a.astype(int) - b).mean() > 5
        assert not np.allclose(RoadRetina()(a), RoadRetina()(b), atol=0.01)
    assert frames["night"].mean() < frames["dusk"].mean() * 1.2 < frames["clear"].mean()
    assert frames["snow"][40:, :10].mean() > 200
    assert frames["fog"][18:24].std() < frames["clear"][18:24].std() / 2


def test_mixed_weather_shows_every_kind_within_two_minutes():
    forecast = World(Course(weather="mixed", seed=8)).forecast
    assert set(STEADY.values()) <= {forecast.at(second) for second in range(120)}


@pytest.mark.parametrize("road", ["one-lane", "junction"])
def test_gymnasiums_own_checker_passes(road):
    check_env(gymnasium.make(ENV, road=road, weather="mixed").unwrapped)


def test_a_seed_builds_the_same_road_in_the_env_and_it_ends_off_the_road():
    env = gymnasium.make(ENV, road="dirt")
    frame, info = env.reset(seed=5)
    assert np.array_equal(frame, World(Course("dirt", seed=5)).frame())
    for _ in range(200):
        *_, terminated, _, info = env.step([info["teacher_steering"]])
        assert not terminated
    assert (info["road"], info["distance_m"]) == ("dirt", pytest.approx(160))
    while not terminated:
        *_, terminated, _, info = env.step([0.3])
    assert 1.5 < info["offset_m"] < 3.2


@pytest.mark.parametrize("road", ["circuit", "one-lane"])
def test_the_teacher_can_drive_the_env_with_pedals_among_cars(road):
    course = {"road": road, "traffic": "moving", "landscape": "mixed", "pace": 0.5, "pedals": True}
    check_env(gymnasium.make(ENV, **course).unwrapped)
    env, speeds = gymnasium.make(ENV, max_episode_steps=600, **course), []
    (_, info), truncated = env.reset(seed=3), False
    while not truncated:
        action = info["teacher_steering"], info["teacher_pedal"]
        _, reward, terminated, truncated, info = env.step(action)
        assert not terminated
        assert reward == pytest.approx(info["speed_mps"] / 12, rel=0.35)
        speeds.append(info["speed_mps"])
    assert (len(speeds), info["scan"].shape) == (600, (180,))
    assert min(speeds) < 0.7 * max(speeds)


def test_the_env_truncates_by_default_and_ends_in_a_collision():
    env = gymnasium.make(ENV, road="highway", traffic="parked")
    assert (env.spec.max_episode_steps, env.action_space.shape) == (3000, (1,))
    env.reset(seed=1)
    for _ in range(100):
        *_, terminated, _, info = env.step([pursue(env.unwrapped.world, 6)])
        if terminated:
            break
    assert terminated
    assert info["collided"]


def test_bad_choices_are_named():
    with pytest.raises(ValueError, match="no road called 'moon'"):
        gymnasium.make(ENV, road="moon")
    with pytest.raises(ValueError, match="not nan"):
        World(Course()).step(float("nan"))


def test_the_env_needs_no_pygame():
    code = "import sys, alvinn_sim.env; print('pygame' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
