import math

import numpy as np
import pytest

from alvinn_sim.car import DT, FULL_LOCK, STEERING_RATE, Car, Pose
from alvinn_sim.drivers import Novice, teacher
from alvinn_sim.keys import KeySteering, steering_limit
from alvinn_sim.road import Road, endless
from alvinn_sim.world import Course, World


def sections(name, seed, km):
    road, seen = Road(endless(name, np.random.default_rng(seed))), {}
    for along in range(0, km * 1000, 100):
        road.keep_near(along)
        seen |= {section.start_m: section for section in road.sections}
        assert len(road.sections) <= 4  # memory does not grow with distance
    return list(seen.values())


@pytest.mark.parametrize(("name", "tightest"), [("one-lane", 25), ("dirt", 25), ("highway", 400)])
def test_roads_are_unbroken_and_bend_down_to_their_limit(name, tightest):
    poses = np.concatenate([section.poses[:-1] for section in sections(name, 1, 30)])
    assert np.hypot(*np.diff(poses[:, :2], axis=0).T) == pytest.approx(1)
    assert (np.diff(poses[:, 1]) > 0).all()  # always northward, so it never crosses itself
    curvature = np.diff(poses[:, 2])
    assert (curvature.min(), curvature.max()) == pytest.approx((-1 / tightest, 1 / tightest))
    assert np.mean(curvature == 0) > 0.1


def test_a_junction_road_changes_kind_over_100_times_in_50_km():
    kinds = [section.kind.name for section in sections("junction", 2, 50)]
    assert kinds[:2] == ["one-lane", "two-lane"]
    assert set(kinds) == {"one-lane", "two-lane", "dirt"}
    assert np.sum(np.array(kinds[1:]) != kinds[:-1]) > 100


@pytest.mark.parametrize("seed", range(5))
def test_locating_undoes_placing(seed):
    rng = np.random.default_rng(seed)
    road = Road(endless("one-lane", rng))
    for along, offset in rng.uniform((0, -3), (200, 3), (20, 2)):
        pose = road.pose_at(along).moved(right=offset)
        assert road.locate(pose, along - 0.8) == pytest.approx((along, offset), abs=0.03)


def test_steady_steering_drives_the_bicycle_models_circle():
    car, path = Car(Pose(0, 0, 0), 12, np.random.default_rng(0)), []
    for _ in range(120):
        car.step(0.5, 12)
        path.append(car.pose[:2])
    assert np.ptp(path[10:], axis=0) / 2 == pytest.approx(1 / (0.5 * FULL_LOCK), rel=0.05)
    assert np.mean(path, axis=0)[0] > 5  # positive steering is to the right


def test_the_wheel_lags_and_is_rate_limited():
    for wanted, reached in ((1.0, STEERING_RATE * DT), (0.1, 0.1 * (1 - math.exp(-DT / 0.1)))):
        car = Car(Pose(0, 0, 0), 12, np.random.default_rng(0))
        car.step(wanted, 12)
        assert car.wheel == pytest.approx(reached)


def offsets(world, steer, steps):
    path = []
    for _ in range(steps):
        world.step(*steer())
        path.append(world.offset_m)
        if abs(world.offset_m) > 1:
            world.put_back()
    return np.array(path)


def test_the_teacher_keeps_to_the_lane_and_going_straight_does_not():
    world = World(Course(seed=4))
    assert np.abs(offsets(world, lambda: teacher(world), 2500)).max() < 0.12
    assert np.sum(np.abs(offsets(World(Course(seed=4)), lambda: (0,), 2500)) > 1) >= 20  # in 2 km


@pytest.mark.parametrize("seed", range(3))
def test_the_novice_is_poor(seed):
    world = World(Course(seed=seed))
    assert np.sqrt(np.mean(offsets(world, Novice(world), 4000) ** 2)) >= 0.3


def test_the_novice_takes_a_quarter_of_a_second_to_react():
    def keys(shove):
        world = World(Course(seed=1))
        novice = Novice(world)
        offsets(world, novice, 10)
        world.shove(turn_deg=shove)
        return [offsets(world, novice, 1) and novice._keys.steering for _ in range(10)]

    differ = np.flatnonzero(np.array(keys(15)) != keys(-15))
    assert differ[0] * DT >= 0.25


def test_keys_ramp_up_and_centre_themselves():
    keys = KeySteering()
    held = [keys.step(1, 12) for _ in range(15)]
    assert 0 < held[0] < held[1] < held[-1] / 2
    assert held[-1] == steering_limit(12) > 1 / 25 / FULL_LOCK  # enough for the tightest bend
    released = [keys.step(0, 12) for _ in range(15)]
    assert released == sorted(released, reverse=True)
    assert released[-1] == 0
