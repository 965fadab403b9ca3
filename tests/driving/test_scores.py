import json
import subprocess
import sys
from unittest.mock import Mock

import numpy as np
import pytest

import alvinn
from alvinn.cli.main import main
from alvinn.driving.drive import Drive, Fault, Rules
from alvinn.driving.drivers import NetDriver, ScriptedDriver
from alvinn.driving.loop import Control
from alvinn.driving.score import Score
from alvinn_sim.drivers import pursue
from alvinn_sim.world import Course


class Steady:
    """It holds an offset and a speed."""

    def __init__(self, drive, offset_m=0.0, speed_mps=None):
        self.world, self.offset_m, self.speed_mps = drive.world, offset_m, speed_mps

    def control(self, senses):
        return Control(pursue(self.world, 8, self.offset_m), self.speed_mps)

    def reset(self):
        pass


def go(drive, driver, seconds, rules=Rules.SHOWN):
    return [drive.step(driver, rules) for _ in range(round(15 * seconds))]


@pytest.mark.parametrize("road", ["one-lane", "circuit"])
def test_standing_still_is_not_autonomy(road):
    drive = Drive(Course(road), blind=True)
    go(drive, ScriptedDriver("teacher", drive.world), 20)
    go(drive, Steady(drive, speed_mps=0), 580)
    assert drive.score.autonomy_percent == pytest.approx(100 * 20 / 600, abs=1)
    assert drive.score.speed_mps < 0.7


def test_a_driver_who_refuses_to_go_is_not_said_to_stray_when_pushed_into_a_bend():
    drive = Drive(Course(seed=1), blind=True)
    go(drive, Mock(control=lambda _: Control(0.0, 0.0)), 90, Rules.SCORED)
    assert drive.score.offset_max_m > 1
    assert drive.score.stops == drive.score.interventions


def test_no_driving_is_no_autonomy():
    assert (Score().autonomy_percent, Score().speed_mps, Score().lap_s) == (0, 0, None)
    assert "nothing was driven" in str(Score())


@pytest.mark.parametrize(("right", "turn"), [(1.4, 0), (0.9, 12), (-4, 0)])
def test_a_net_is_not_blamed_for_where_it_was_handed_the_car(teacher_model, right, turn):
    drive, net = Drive(Course(seed=32)), NetDriver([teacher_model])
    drive.shove(right, turn)
    drive.hand_over()
    go(drive, net, 5)
    assert drive.score.interventions == 0
    assert drive.score.metres > 20
    drive.shove(1.4)
    go(drive, net, 0.1)
    assert (drive.score.interventions, drive.fault) == (1, Fault.STRAYED)


def test_on_a_circuit_the_line_is_free_and_only_staying_stopped_counts():
    drive = Drive(Course("circuit"), blind=True)
    go(drive, Steady(drive, 2.5, 6), 4)
    go(drive, Steady(drive, 2.5, 0), 2)
    go(drive, Steady(drive, 2.5, 6), 1)
    assert (drive.score.interventions, drive.score.offset_max_m > 2) == (0, True)
    go(drive, Steady(drive, 2.5, 0.3), 4)
    assert (drive.score.interventions, drive.fault) == (1, Fault.STOPPED)
    while drive.fault is Fault.STOPPED:
        go(drive, Steady(drive, 9, 6), 0.1)
    assert (drive.score.interventions, drive.fault) == (2, Fault.LEFT_ROAD)


def test_a_collision_is_an_intervention_and_is_felt():
    drive = Drive(Course("two-lane", traffic="parked"), blind=True)
    samples = go(drive, Steady(drive), 7)
    assert (drive.score.collisions, drive.score.interventions, drive.score.cars_met) == (1, 1, 1)
    [hit] = np.flatnonzero([sample.rough for sample in samples])
    assert samples[hit + 1].stretch == samples[hit].stretch + 1


def test_only_laps_that_were_scored_from_the_line_have_a_time():
    drive = Drive(Course("circuit", seed=2), blind=True)
    teacher = ScriptedDriver("teacher", drive.world)
    go(drive, teacher, 5, Rules.FREE)
    while drive.world.laps.count < 2:
        go(drive, teacher, 1)
    assert (drive.score.laps, drive.score.lap_s) == (1, drive.world.laps.last_s)


def test_the_commands_keys_are_the_functions_attributes(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["evaluate", "--driver", "teacher", "--road", "circuit", "--km", "1.3", "--json"])
    facts = json.loads(capsys.readouterr().out)
    score = alvinn.evaluate(driver="teacher", road="circuit", km=1.3)
    assert {key: getattr(score, key) for key in facts} == pytest.approx(facts, abs=0.001)
    length_m = Course("circuit", seed=1000).circuit().length_m
    assert facts["lap_s"] == pytest.approx(length_m / facts["speed_mps"], rel=0.03)
    assert len(repr(score)) < 80
    assert "m/s" in repr(score)


def test_several_models_are_said_to_share_the_wheel(teacher_model, capsys):
    assert alvinn.evaluate([teacher_model] * 2, km=0.02).interventions == 0
    assert "share the wheel" in capsys.readouterr().err


@pytest.mark.parametrize("command", [alvinn.evaluate, alvinn.compare])
def test_a_net_that_keeps_stopping_is_told_why(teacher_model, capsys, command):
    for road, stops in (("one-lane", False), ("circuit", True)):
        command(teacher_model, km=0.06, road=road)
        assert ("cannot drive this course" in capsys.readouterr().err) == stops


def test_the_error_on_a_recording_beats_a_constants(teacher_model, teacher_drive):
    error = alvinn.evaluate(teacher_model, recording=teacher_drive)
    assert error.frames == len(teacher_drive)
    assert error.rmse < error.constant_rmse / 2


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "mine.py"
    script.write_text("import alvinn\nprint(alvinn.evaluate(driver='teacher', km=3, workers=2))")
    [line] = subprocess.check_output([sys.executable, script], text=True).splitlines()
    assert line.startswith("3.00 km at 12.0 m/s, 0 interventions")
