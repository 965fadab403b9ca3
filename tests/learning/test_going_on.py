from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import alvinn
from alvinn import AlvinnError, net
from alvinn.driving.drive import Drive, record_in_memory, scripted_samples
from alvinn.driving.evaluation import evaluate
from alvinn.learning import going_on
from alvinn.learning.live import LiveLearner
from alvinn.learning.recipe import SPEED
from alvinn.learning.settings import Settings
from alvinn.pilot.model_file import load_bundled
from alvinn_sim.world import Course

VERSION_1 = Path(__file__).parents[1] / "pilot" / "version1" / "road.npz"


@pytest.fixture(scope="module")
def two_lane():
    return record_in_memory(Course("two-lane", seed=12), "teacher", 20)


def off_centre(model, **course):
    score = evaluate([model], Course(seed=900, **course), 0.4)
    return np.inf if score.interventions else score.offset_rms_m


def test_a_stored_net_learns_a_second_road_and_keeps_the_first_only_by_rehearsing(
    teacher_model, two_lane, monkeypatch
):
    teacher_model.save("first.npz")
    both = alvinn.train(two_lane, start="first.npz")
    assert off_centre(both) < 0.13 and off_centre(both, road="two-lane") < 0.1
    monkeypatch.setattr(going_on, "REHEARSED", 0)
    assert off_centre(alvinn.train(two_lane, start="first.npz")) > 0.2


def test_a_version_1_model_rehearses_from_its_thumbnails(teacher_model, two_lane):
    assert off_centre(alvinn.train(two_lane, start=VERSION_1), road="two-lane") < 0.1
    both = alvinn.train(two_lane, start=replace(teacher_model, keepsakes=None))
    assert off_centre(both) < 0.2 and off_centre(both, road="two-lane") < 0.1


def test_a_net_that_grows_steers_at_first_as_it_did(teacher_model):
    codes, layers = {"steering": teacher_model.code, "speed": SPEED}, (1216, 32, 30 + SPEED.units)
    theta = going_on.carried(teacher_model, layers, codes, np.random.default_rng(0))
    X = teacher_model.keepsakes
    grown = net.forward(net.roll(theta, layers), np.hstack([X, np.ones((len(X), 256))]))[-1]
    assert grown[:, :30] == pytest.approx(net.forward(teacher_model.Thetas, X)[-1], abs=1e-5)


@pytest.mark.parametrize("asked", [{"hidden": 2}, {"hidden": "4,4"}, {"retina": "15x16"}])
def test_a_net_that_goes_on_cannot_lose_what_it_has(teacher_model, teacher_drive, asked):
    with pytest.raises(AlvinnError, match="A net that goes on"):
        alvinn.train(teacher_drive, start=teacher_model, **asked)


def test_on_the_fly_a_meadow_net_grows_to_learn_the_desert_and_keeps_the_meadow(teacher_model):
    drive = Drive(Course(seed=13, landscape="desert"))
    rig = drive.rig("teacher")
    learner = LiveLearner(replace(rig, landscape="meadow"), 12, Settings(), teacher_model)
    assert learner.model is teacher_model and not learner.learned
    learner.follow(rig)
    for sample in scripted_samples(drive, "teacher", 10):
        learner.observe(sample)
    model = replace(learner.model, memory=None)
    assert model.layers == (960, 32, 30)
    assert off_centre(model, landscape="desert") < 0.15 and off_centre(model) < 0.15


def test_the_model_that_it_goes_on_from_is_never_replaced(teacher_model, teacher_drive):
    teacher_model.save("first.npz")
    with pytest.raises(AlvinnError, match="needed by this run"):
        alvinn.train(teacher_drive, start="first.npz", out="first.npz", overwrite=True)


def test_rehearsal_gives_way_to_new_examples_of_the_same_road_only(teacher_model, bundled_models):
    def rehearsed_after(new):
        old = going_on.Rehearsal(teacher_model, 960, teacher_model.codes)
        old.give_way(new)
        return len(old.draw(1000, np.random.default_rng(0))[0])

    assert rehearsed_after(bundled_models["highway"].keepsakes) > 600
    assert rehearsed_after(bundled_models["one-lane"].keepsakes) < 550


def test_a_racing_net_that_is_shown_a_desert_lane_still_races():
    racer = load_bundled("circuit")
    lane = record_in_memory(Course(seed=12, landscape="desert"), "teacher", 12)
    both = alvinn.train(lane, start=racer, steps=2000)
    before, after = (evaluate([m], Course("circuit", seed=900), 0.9) for m in (racer, both))
    assert both.retina.bands == "underfoot"
    assert after.interventions == 0
    assert after.speed_mps == pytest.approx(before.speed_mps, rel=0.08)
