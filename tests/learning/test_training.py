import json
from dataclasses import replace

import numpy as np
import pytest

import alvinn
from alvinn import AlvinnError, net
from alvinn.driving.drive import Drive, record_in_memory, scripted_samples
from alvinn.driving.evaluation import evaluate
from alvinn.learning.live import LiveLearner
from alvinn.learning.settings import Settings
from alvinn.learning.trainer import Trainer, misfit
from alvinn_sim.world import Course

UNSEEN = Course(seed=900)


def test_ten_seconds_of_the_teacher_drive_an_unseen_road(teacher_model):
    score = evaluate([teacher_model], UNSEEN, 1.5)
    assert teacher_model.layers == (960, 4, 30)
    assert score.interventions == 0
    assert score.offset_rms_m < 0.07


@pytest.mark.parametrize("weather", ["shadows", "dusk"])
def test_a_fair_weather_net_copes_with_other_light(teacher_model, weather):
    assert evaluate([teacher_model], replace(UNSEEN, weather=weather), 0.5).interventions == 0


def test_a_net_drives_better_than_the_novice_that_it_learned_from():
    model = alvinn.train([record_in_memory(Course(seed=12), "novice", 60)])
    score = evaluate([model], UNSEEN, 1.5)
    assert score.interventions == 0
    assert score.offset_rms_m < 0.6 * evaluate("novice", UNSEEN, 1).offset_rms_m


@pytest.mark.parametrize(
    "settings",
    [
        {"optimiser": "lbfgs", "steps": 60},
        {"optimiser": "cg", "steps": 40},
        {"optimiser": "descent", "steps": 150},
        {"outputs": 1, "steps": 600},
        {"outputs": 5, "steps": 600},
        {"hidden": (8, 8), "steps": 600},
        {"hidden": (), "steps": 600},
    ],
    ids=str,
)
def test_other_nets_and_optimisers_drive_too(teacher_drive, settings):
    assert evaluate([alvinn.train(teacher_drive, **settings)], UNSEEN, 0.3).interventions == 0


def test_the_holdout_is_kept_out_of_training_and_scored(teacher_drive):
    model = alvinn.train([teacher_drive], holdout=0.2, steps=300)
    assert np.array_equal(model.theta, alvinn.train([teacher_drive.part(0, 120)], steps=300).theta)
    labels = teacher_drive.steering
    errors = [model.predict(teacher_drive.frame(i)).steering - labels[i] for i in range(120, 150)]
    assert model.notes["holdout_rmse"] == pytest.approx(np.sqrt(np.mean(np.square(errors))))
    constant = np.sqrt(np.mean((labels[120:] - labels[:120].mean()) ** 2))
    assert model.notes["holdout_constant_rmse"] == pytest.approx(constant)


def test_hopeless_requests_are_explained(teacher_drive):
    with pytest.raises(AlvinnError, match="Record a few seconds more"):
        alvinn.train([teacher_drive.part(0, 3)])
    for optimiser in ("adam", "descent"):
        with pytest.raises(AlvinnError, match="diverged"):
            alvinn.train([teacher_drive], alpha=1e6, steps=30, optimiser=optimiser)


def learning(seconds, between=lambda learner: None):
    drive = Drive(Course(seed=13))
    learner = LiveLearner(drive.rig("teacher"), 12, Settings())
    for sample in scripted_samples(drive, "teacher", seconds):
        learner.observe(sample)
        between(learner)
    return learner, drive


def test_on_the_fly_the_strip_sharpens_from_grey_and_the_net_is_ready_in_ten_seconds():
    learner, drive = learning(0.2)
    assert learner.model.predict(drive.frame).outputs == pytest.approx(0.5, abs=0.05)
    assert not learner.readiness.ready
    learner, drive = learning(10)
    assert np.ptp(learner.model.predict(drive.frame).outputs) > 0.7
    assert learner.readiness.ready
    assert evaluate([learner.model], UNSEEN, 1).interventions == 0


def test_spreading_the_work_between_pictures_changes_nothing():
    spread = learning(2, lambda learner: learner.practise())[0]
    assert np.array_equal(spread.model.theta, learning(2)[0].model.theta)


def test_forgetting_goes_back_to_the_earlier_net():
    learner = learning(4)[0]
    learner.forget(30)
    assert np.array_equal(learner.model.theta, learning(2)[0].model.theta)
    assert learner.buffer.source[: learner.buffer.size].max() == 29


def test_a_driver_who_never_steers_teaches_nothing_on_the_fly():
    drive = Drive(Course(seed=13))
    learner = LiveLearner(drive.rig("straight"), 12, Settings())
    reasons = set()
    for sample in scripted_samples(drive, "straight", 12):
        learner.observe(sample)
        reasons.add(learner.discarding)
    assert not learner.learned and learner.readiness.level == 0
    assert reasons == {"not steering", "off the road"}


@pytest.mark.parametrize(("asked", "option"), [({"alpha": 100}, "alpha"), ({"lam": 1e6}, "lambda")])
def test_a_net_that_has_learned_nothing_is_called_so(teacher_drive, capsys, asked, option):
    alvinn.train(teacher_drive, steps=300)
    assert capsys.readouterr().err == ""
    alvinn.train(teacher_drive, **asked)
    said = capsys.readouterr().err
    assert "learned nothing" in said and f"without --{option}" in said


def test_numpy_numbers_are_as_good_as_pythons(teacher_drive):
    asked = {"seed": np.int64(3), "steps": np.int32(5), "lam": np.float32(1), "hidden": np.int8(3)}
    model = alvinn.train(teacher_drive, outputs=np.int64(9), out="m.npz", **asked)
    assert json.loads(json.dumps(model.notes))["steps"] == 5
    assert alvinn.load_model("m.npz").notes["seed"] == 3 and model.layers == (960, 3, 9)


@pytest.mark.parametrize(
    ("asked", "inputs"), [({"retina": "15x16"}, 240), ({"retina": (8, 8), "bands": "colour"}, 192)]
)
def test_other_retinas_drive_too(teacher_drive, asked, inputs):
    model = alvinn.train(teacher_drive, steps=900, **asked)
    assert model.layers[0] == inputs
    assert evaluate([replace(model, memory=None)], UNSEEN, 0.3).interventions == 0


@pytest.mark.parametrize(
    "asked",
    [{"hiden": 4}, {"hidden": 2.5}, {"retina": "30"}, {"bands": "blue"}, {"seed": "1"}],
    ids=str,
)
def test_a_wrong_keyword_or_value_gets_one_line(teacher_drive, asked):
    with pytest.raises(AlvinnError):
        alvinn.train(teacher_drive, **asked)


def test_a_trainer_that_is_stopped_and_resumed_ends_where_it_would_have():
    rng, layers = np.random.default_rng(0), (3, 4, 1)
    X = rng.normal(size=(500, 3)).astype(np.float32)
    Y, start = (X[:, :1] * X[:, 1:2] > 0).astype(np.float32), net.random_weights(layers, rng)
    whole, parts = (Trainer.on(start, layers, X, Y, steps=400, alpha=0.1) for _ in range(2))
    whole.learn(400)
    for steps in (1, 0, 150, 249):
        parts.learn(steps)
    assert np.array_equal(whole.theta, parts.theta)
    assert misfit(whole.Thetas, X, Y) < 0.7 * misfit(net.roll(start, layers), X, Y)
