import math

import cv2
import numpy as np
import pytest

from alvinn_sim import range_finder
from alvinn_sim.car import Pose
from alvinn_sim.drivers import pursue, teacher
from alvinn_sim.traffic import touching
from alvinn_sim.world import Course, World


def outline(pose):
    corners = [(-0.9, -0.8), (0.9, -0.8), (0.9, 3.3), (-0.9, 3.3)]
    return np.array([pose.moved(*corner)[:2] for corner in corners], np.float32)


def anywhere(rng, metres):
    return Pose(*rng.uniform(-metres, metres, 2), rng.uniform(0, math.tau))


def test_collisions_agree_with_opencvs_polygons():
    rng = np.random.default_rng(0)
    pairs = [(anywhere(rng, 3), anywhere(rng, 3)) for _ in range(400)]
    expected = [cv2.intersectConvexConvex(outline(a), outline(b))[0] > 0 for a, b in pairs]
    assert [touching(a, b) for a, b in pairs] == expected
    assert 100 < sum(expected) < 300


def test_the_scan_lies_on_the_other_cars_body_with_some_noise():
    rng, misses = np.random.default_rng(0), []
    for _ in range(60):
        pose = anywhere(rng, 100)
        other = pose.moved(rng.uniform(6, 12) * rng.choice([-1, 1]), *rng.uniform(-12, 12, 2))
        seen = range_finder.points(range_finder.sweep(pose, [other], rng))
        assert len(seen) >= 2
        misses += [cv2.pointPolygonTest(outline(other), pose.moved(*p)[:2], True) for p in seen]
    assert 0.02 < np.median(np.abs(misses)) < 0.15
    assert 0 < np.mean(np.abs(misses) > 1) < 0.1  # dust


def test_the_scan_tells_nothing_of_the_road():
    one, other = (World(Course(road, traffic="parked")) for road in ("dirt", "highway"))
    other.shove(right_m=-2)
    assert np.array_equal(one.scan(), other.scan())  # the first car is out of range
    assert World(Course()).scan() is None


@pytest.mark.parametrize("road", ["two-lane", "one-lane", "junction", "circuit"])
def test_the_teacher_passes_or_follows_without_a_scratch(road):
    world, speeds = World(Course(road, seed=2, traffic="moving", pace=0.9)), []
    while world.along_m < 2000:
        world.step(*teacher(world))
        assert not (world.collided or world.rough)
        assert len(world.traffic.cars) <= 6  # memory does not grow with distance
        speeds.append(world.car.speed_mps)
    assert world.traffic.met >= 10
    if road == "two-lane":
        assert np.mean(speeds) > 11.8
    if road == "one-lane":  # there is no room to pass a car until it pulls over
        assert np.mean(np.array(speeds) < 7) > 0.2


@pytest.mark.parametrize("traffic", ["parked", "moving"])
def test_keeping_to_the_lane_hits_the_cars(traffic):
    world, collisions, fastest = World(Course("two-lane", traffic=traffic)), 0, 0.0
    while world.along_m < 1500:
        world.step(pursue(world, 6))
        fastest = max(fastest, *(car.speed_mps for car in world.traffic.cars), 0)
        if world.collided:
            collisions += 1
            world.put_back()
    assert 8 <= collisions == world.traffic.met
    assert (fastest > 3) == (traffic == "moving")
