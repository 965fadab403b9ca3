"""Landscapes, circuits, traffic and mixed speeds, each learned and then driven unseen."""

from dataclasses import replace

import numpy as np
import pytest

import alvinn
from alvinn.driving.drive import Drive, Rules, record_in_memory
from alvinn.driving.drivers import NetDriver
from alvinn.driving.evaluation import evaluate
from alvinn.learning.labels import hands_on
from alvinn.learning.pace import Pace, wanted_speeds
from alvinn.pilot.model_file import load_bundled
from alvinn_sim.car import DT
from alvinn_sim.world import Course


def taught(seconds, **course):
    return record_in_memory(Course(seed=11, **course), "teacher", seconds)


def driven(model, km, **course):
    """With no stopping for doubt, so that it shows what the net itself can do."""
    return evaluate([replace(model, memory=None)], Course(seed=900, **course), km)


def test_roads_both_lighter_and_darker_than_their_verge_need_a_hidden_layer():
    lessons = [taught(6, landscape=name) for name in ("desert", "chalk")]
    wide, flat = (alvinn.train(lessons, steps=1200, hidden=hidden) for hidden in (None, 0))
    assert (wide.retina.bands, wide.layers) == ("contrast", (960, 32, 30))
    faults = [
        sum(driven(model, 0.2, landscape=name).interventions for name in ("desert", "autumn"))
        for model in (wide, flat)
    ]
    assert faults[0] == 0 and faults[1] >= 2


@pytest.mark.parametrize("pace", [0.5, 0.9])
def test_on_another_circuit_a_net_keeps_its_own_drivers_pace(pace):
    model = alvinn.train(taught(60, road="circuit", pace=pace), steps=2500)
    score = driven(model, 0.9, road="circuit")
    own = evaluate("teacher", Course("circuit", seed=900, pace=pace), 0.9)
    assert score.interventions == 0
    assert score.speed_mps == pytest.approx(own.speed_mps, rel=0.06)


def test_only_a_net_that_has_met_traffic_passes_it(bundled_models):
    busy = {"road": "two-lane", "traffic": "parked"}
    model = alvinn.train(taught(70, **busy), steps=2500)
    assert model.layers[0] == 960 + 8 * 32
    score = driven(model, 0.7, **busy)
    assert score.interventions == 0 and score.cars_met >= 4
    assert driven(bundled_models["two-lane"], 0.5, **busy).collisions >= 2


@pytest.mark.parametrize("fast_road", ["highway", "one-lane"])
def test_slow_and_fast_recordings_teach_one_net_to_drive_both(teacher_drive, fast_road):
    model = alvinn.train([teacher_drive, taught(20, road=fast_road, speed_mps=31.0)])
    slow = driven(model, 0.5)
    assert slow.interventions == 0 and slow.offset_rms_m < (0.1 if fast_road == "highway" else 0.2)
    assert driven(model, 0.8, road=fast_road, speed_mps=31.0).interventions == 0


def test_with_the_pedal_to_the_floor_the_speed_taught_is_the_one_that_was_reached():
    speeds = np.concatenate([np.full(10, 10.0), np.linspace(10, 20, 26), np.full(10, 20.0)])
    wanted = wanted_speeds(speeds, DT)
    assert (wanted[:7] == 10).all() and (wanted[10:] == 20).all()


def test_a_view_is_taught_the_speed_that_its_bend_allows():
    pace, zoom = Pace(top_mps=24, cornering_mps2=6.4), np.array([1, 1.44, 1])
    steering = np.array([0.1, 0.1, 1.0])
    assert pace.in_views(10, zoom, steering) == pytest.approx([10, 12, (6.4 * 6.25) ** 0.5], 1e-3)
    assert pace.in_views(24, 1 / zoom, 0 * steering) == pytest.approx([24, 24, 24])


@pytest.mark.parametrize("road", ["one-lane", "circuit"])
def test_a_driver_who_does_nothing_teaches_a_net_to_do_nothing(road, capsys):
    idle = record_in_memory(Course(road, seed=11), "straight", 30)
    idle.steering[20:24] = 0.15 * (road == "circuit")  # one stray tap changes nothing
    model = alvinn.train(idle, steps=600)
    assert "hardly ever steered" in capsys.readouterr().err
    assert driven(model, 0.4, road=road).interventions >= 4


def test_driving_with_the_hands_off_is_left_out():
    steering = np.concatenate([np.zeros(5), [0.1], np.zeros(200)])
    assert np.flatnonzero(hands_on(steering, 0.125)).tolist() == list(range(5, 55))


def test_a_racing_net_does_not_doubt_itself_in_a_hairpin():
    drive, driver = Drive(Course("circuit", seed=63)), NetDriver([load_bundled("circuit")])
    abilities = []
    while drive.score.metres < 600:
        if abs(drive.step(driver, Rules.SCORED).steering) > 0.35:
            abilities.append(driver.arbiter.predictions[0].ability)
    assert len(abilities) > 5 and np.quantile(abilities, 0.2) > 0.75


def test_a_net_that_has_followed_cars_slows_when_it_is_closer_than_its_driver_ever_was():
    lesson = taught(60, traffic="moving")
    model, scan = alvinn.train(lesson, steps=1500), np.full(180, 50, np.float32)
    scan[86:95] = 6
    assert model.predict(lesson.frame(0), scan).speed < 4
    assert model.predict(lesson.frame(0), None).speed > 10
