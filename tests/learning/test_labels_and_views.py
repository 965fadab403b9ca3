import numpy as np
import pytest

from alvinn.driving.drive import Drive
from alvinn.learning.buffer import Buffer
from alvinn.learning.labels import path_aims, steering_for, wheel_aims
from alvinn.learning.recipe import Recipe
from alvinn.learning.settings import Settings
from alvinn.learning.views import View
from alvinn.pilot.output_code import OutputCode
from alvinn.pilot.road_retina import RoadRetina
from alvinn.recordings.recording import Odometry
from alvinn_sim.camera import Camera
from alvinn_sim.car import FULL_LOCK
from alvinn_sim.drivers import teacher_steering
from alvinn_sim.world import Course, World


def circling(radius, frames=60):
    return Odometry(np.full(frames, 12.0), np.full(frames, 12 / radius), np.zeros(frames, bool))


@pytest.mark.parametrize("radius", [25, -25, 400])
def test_the_path_round_a_circle_is_labelled_with_its_curvature(radius):
    aims = path_aims(circling(radius), np.zeros(60, int), 1 / 15, 6)
    assert aims.usable.tolist() == [True] * 53 + [False] * 7  # the last never got 6 m further
    assert steering_for(aims.points[:53]) == pytest.approx(1 / radius / FULL_LOCK, rel=0.01)


def test_wheel_labels_are_the_steering_itself():
    steering = np.linspace(-1, 1, 9)
    assert steering_for(wheel_aims(steering, 6).points) == pytest.approx(steering)


def test_no_label_reaches_across_a_break_the_verge_or_a_standstill():
    odometry, stretch = circling(100, 100), np.repeat([0, 1], [20, 80])
    odometry.rough[50] = True
    odometry.speed_mps[70:75] = odometry.turn_rad_s[70:75] = 0
    unusable = np.flatnonzero(~path_aims(odometry, stretch, 1 / 15, 6).usable[:90])
    assert unusable.tolist() == [*range(13, 20), *range(43, 51), *range(70, 75)]


@pytest.mark.parametrize("road", ["one-lane", "two-lane"])
@pytest.mark.parametrize(("shift", "turn"), [(1, 0), (-1, 0), (0, 8), (0.7, -9), (-0.8, -6)])
def test_a_view_matches_a_real_render_and_the_teacher_from_the_moved_pose(road, shift, turn):
    world, retina = World(Course(road, seed=6)), RoadRetina()
    for _ in range(45):
        world.step(teacher_steering(world))
    frame, view = world.frame(), View(Camera(), shift, turn)
    target = world.road.pose_at(world.along_m + 6)
    aim = view.aim(np.array(world.car.pose.sees(target.x, target.y)))
    world.shove(shift, turn)
    real = retina(world.frame())
    redrawn, unmoved = (np.corrcoef(retina(f), real)[0, 1] for f in (view.redraw(frame), frame))
    assert redrawn > max(0.93, unmoved + 0.1)
    assert steering_for(aim) == pytest.approx(teacher_steering(world), abs=0.01)


def test_only_symmetric_roads_are_mirrored():
    recipe = Recipe(Camera(), 6, Settings())
    roads = ("one-lane", "dirt", "two-lane", "highway", "junction")
    assert [recipe.mirrors(Drive(Course(road)).rig("teacher")) for road in roads] == [
        True,
        True,
        False,
        False,
        False,
    ]


@pytest.mark.parametrize(("balance", "bends_left"), [(True, 20), (False, 0)])
def test_a_long_straight_washes_out_the_bends_only_without_balancing(balance, bends_left):
    buffer = Buffer(100, (1, 1), OutputCode(), balance, np.random.default_rng(0))
    for steering in [0.5] * 20 + [0.0] * 1500:
        buffer.add(np.array([[steering]]), np.zeros((1, 1)), np.array([steering]), 0)
    assert np.count_nonzero(buffer.X) == bends_left
