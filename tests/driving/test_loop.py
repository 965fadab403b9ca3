import numpy as np
import pytest

from alvinn.driving import evaluation
from alvinn.driving.bundled import bundled_for
from alvinn.driving.drive import Drive, Rules
from alvinn.driving.drivers import NetDriver
from alvinn.driving.evaluation import evaluate
from alvinn.driving.score import Score
from alvinn_sim.world import Course


def test_autonomy_is_the_worked_example_of_nvidias_paper():
    assert Score(metres=7200, seconds=600, interventions=10).autonomy_percent == pytest.approx(90)


def test_every_core_gives_the_same_score_as_one():
    one = evaluate("straight", Course(seed=3), evaluation.LEG_KM + 0.1)
    assert evaluate("straight", Course(seed=3), evaluation.LEG_KM + 0.1, workers=2) == one
    assert one.metres == pytest.approx(2600, abs=2)
    assert one.interventions > 26


@pytest.mark.parametrize("road", ["one-lane", "two-lane", "dirt", "highway"])
@pytest.mark.parametrize("weather", ["night", "snow"])
def test_the_bundled_models_drive_in_the_hardest_weather(bundled_models, road, weather):
    assert evaluate([bundled_models[road]], Course(road, weather, 31), 0.25).interventions == 0


@pytest.mark.parametrize(("shift", "turn"), [(0.9, 0), (-0.9, 0), (0, 10), (0, -10)])
def test_a_shoved_car_is_back_within_three_seconds(teacher_model, shift, turn):
    drive, driver = Drive(Course(seed=32)), NetDriver([teacher_model])
    drive.shove(shift, turn)
    for _ in range(45):
        drive.step(driver, Rules.FREE)
    assert abs(drive.world.offset_m) < 0.2
    assert drive.stretch == 1  # it was not put back


def test_a_covered_camera_stops_the_car_within_two_seconds_and_it_counts(teacher_model):
    drive, driver = Drive(Course(seed=32)), NetDriver([teacher_model])
    drive.world.covered = 1
    for _ in range(30):
        drive.step(driver, Rules.SHOWN)
    assert drive.world.car.speed_mps == 0
    assert (drive.score.stops, drive.score.interventions) == (1, 1)
    drive.world.covered = 0
    for _ in range(30):
        drive.step(driver, Rules.SHOWN)
    assert drive.world.car.speed_mps > 3


def test_a_net_stops_on_a_road_that_it_does_not_know(teacher_model):
    assert evaluate([teacher_model], Course("highway", seed=1), 0.2).stops > 3


def test_at_junctions_the_right_net_takes_over_smoothly():
    names, models = zip(*bundled_for("junction"), strict=True)
    drive, driver = Drive(Course("junction", seed=33)), NetDriver(models)
    right, leaders, steering = [], [], []
    while drive.score.metres < 1500:
        steering.append(drive.step(driver, Rules.SCORED).steering)
        leaders.append(driver.arbiter.leader)
        right.append(names[driver.arbiter.leader] == drive.world.kind)
    assert drive.score.interventions == 0
    assert np.mean(right) > 0.95
    assert 3 <= np.count_nonzero(np.diff(leaders)) <= 6
    assert np.abs(np.diff(steering)).max() < 0.12
