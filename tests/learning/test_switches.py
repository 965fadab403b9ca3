"""Each thing that training adds must show in the driving, or it has no business being there."""

from dataclasses import replace

import pytest

import alvinn
from alvinn.driving.drive import Drive, Rules, record_in_memory
from alvinn.driving.drivers import NetDriver
from alvinn.driving.loop import Control
from alvinn.recordings.recording import from_samples
from alvinn_sim.drivers import pursue
from alvinn_sim.world import Course


def off_centre(model, covered=0.0, **course):
    """RMS metres, over 250 m with no stopping for doubt."""
    drive, driver = Drive(Course(seed=902, **course)), NetDriver([replace(model, memory=None)])
    drive.world.covered = covered
    while drive.score.metres < 250:
        drive.step(driver, Rules.SCORED)
    return drive.score.offset_rms_m


def with_and_without(recording, switch, **driving):
    models = [alvinn.train(recording, steps=900, **{switch: on}) for on in (True, False)]
    return [off_centre(model, **driving) for model in models]


class KeepsRight:
    def __init__(self, world):
        self.world = world

    def control(self, senses):
        return Control(pursue(self.world, 6, 0.5))

    def reset(self):
        pass


def test_views_teach_the_way_back(teacher_drive):
    on, off = with_and_without(teacher_drive, "views")
    assert on < 0.08 and off > 0.15


def test_mirroring_cancels_a_habit_of_keeping_to_one_side():
    drive = Drive(Course(seed=11))
    samples = [drive.step(KeepsRight(drive.world), Rules.FREE) for _ in range(150)]
    on, off = with_and_without(from_samples(samples, drive.rig("keys")), "mirror")
    assert on < 0.25 and off > 0.4


def test_path_labels_see_through_a_wheel_that_reads_wrong():
    drive = record_in_memory(Course("two-lane", seed=11), "teacher", 10)
    askew = replace(drive, steering=drive.steering + 0.1)
    on, off = with_and_without(askew, "path_labels", road="two-lane")
    assert on < 0.1 and off > 0.2


def test_noise_prepares_for_a_smudge_on_the_camera(teacher_drive):
    on, off = with_and_without(teacher_drive, "noise", covered=0.25)
    assert on < 0.7 * off


def test_negatives_prepare_for_a_road_that_is_darker_than_its_verge():
    chalk = record_in_memory(Course(seed=11, landscape="chalk"), "teacher", 8)
    on, off = with_and_without(chalk, "noise", landscape="desert")
    assert on < 0.12 and off > 0.25


def test_balancing_makes_room_for_the_sharp_steering(teacher_drive):
    on, off = (alvinn.train(teacher_drive, steps=1, balance=b) for b in (True, False))
    assert on.notes["fit_constant_rmse"] == pytest.approx(
        1.14 * off.notes["fit_constant_rmse"], 0.07
    )
