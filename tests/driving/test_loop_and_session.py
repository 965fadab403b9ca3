import numpy as np
import pytest

import alvinn
from alvinn.driving import evaluation
from alvinn.driving.bundled import bundled_for
from alvinn.driving.drive import Drive, Rules
from alvinn.driving.drivers import NetDriver
from alvinn.driving.evaluation import evaluate
from alvinn.driving.score import Score
from alvinn.driving.session import Session
from alvinn_sim.drivers import teacher_steering
from alvinn_sim.keys import steering_limit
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


def test_a_session_does_not_depend_on_the_frame_rate():
    slow, fast = Session(Course(), "novice"), Session(Course(), "novice")
    for session, rate in ((slow, 7), (fast, 144)):
        for _ in range(2 * rate):
            session.advance(1 / rate)
    assert slow.world.car.pose == fast.world.car.pose
    assert np.array_equal(slow.models[0].theta, fast.models[0].theta)


def test_a_drive_can_be_saved_afterwards_less_what_was_erased_or_driven_by_the_net(tmp_path):
    session = Session(Course(), "teacher")
    session.advance(4)
    session.erase(1)
    session.keeper.claim(tmp_path / "drive")
    session.advance(1)
    session.hand_over()
    session.advance(1)
    session.close()
    recording = alvinn.open_recording(tmp_path / "drive")
    assert np.unique(recording.stretch, return_counts=True)[1].tolist() == [45, 15]


def test_a_correction_is_learned_at_once():
    """A net that has seen only a summer lane is lost on a snowy one, until shown for 3 s."""
    session, snowy = Session(Course(seed=2), "teacher"), Course(weather="snow", seed=40)
    session.advance(10)
    assert session.net_steers
    assert evaluate(session.models, snowy, 0.1).stops > 0
    session.world.forecast.name = "snow"
    session.take_wheel()
    for _ in range(45):
        session.person.axis = teacher_steering(session.world) / steering_limit(12)
        session.step()
    assert evaluate(session.models, snowy, 0.5).interventions == 0
