from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

import alvinn
from alvinn import net
from alvinn.learning.assessment import no_better_than_constant
from alvinn.learning.settings import Settings
from alvinn.learning.unfamiliar import examples, train_unfamiliar
from alvinn.learning.unfamiliar.moments import GUARD, Moments, smooth
from alvinn.recordings.recording import Recording

SMALL = {"hidden": (6,), "outputs": 15}


def picture(bend, seed=0, tape=(230, 230, 230)):
    """Tape on a floor, leaning the way to steer."""
    frame = np.full((36, 48, 3), 90, np.uint8)
    cv2.line(frame, (24, 35), (round(24 + 22 * bend), 10), tape, 2)
    return frame + np.random.default_rng(seed).integers(0, 6, frame.shape, np.uint8)


def recording(bends, labels=None, **drawing):
    labels = np.array(bends if labels is None else labels, float)
    stretch = np.zeros(len(labels), np.int64)
    return Recording(
        Path("tape"), "table", labels, stretch, lambda i: picture(bends[i], i, **drawing)
    )


def weaving(frames=150):
    return 0.8 * np.sin(np.arange(frames) / 3.7)


def test_it_learns_to_steer_and_survives_saving(tmp_path):
    *reports, last = train_unfamiliar([recording(weaving())], Settings())
    assert all(0 <= report.fraction <= 1 and report.model is None for report in reports)
    last.model.save(tmp_path / "model.npz")
    model = alvinn.load_model(tmp_path / "model.npz")
    for bend in -0.6, 0, 0.3:
        assert model.predict(picture(bend, 999)).steering == pytest.approx(bend, abs=0.08)
    assert model.layers[1:] == (32, 30)
    assert model.notes["validation_rmse"] < 0.1
    assert model.notes["validation_constant_rmse"] == pytest.approx(0.57, abs=0.03)


def test_it_turns_to_colour_when_brightness_shows_nothing():
    model = alvinn.train(recording(weaving(), tape=(37, 90, 196)), holdout=0.2, **SMALL)
    assert model.retina.colour != "none"
    assert model.notes["holdout_rmse"] < 0.1


def test_it_stops_mirroring_when_the_mirror_lies():
    bends = weaving()
    model = alvinn.train(recording(bends, np.abs(bends)), holdout=0.2, **SMALL)
    assert model.notes["mirror"] is False
    assert model.notes["holdout_rmse"] < 0.1


def test_shuffled_frames_keep_their_own_labels():
    model = alvinn.train(recording(np.random.default_rng(0).permutation(weaving())), **SMALL)
    assert model.notes["smoothed_labels"] is False


def test_labels_that_ignore_the_pictures_validate_no_better_than_a_constant():
    labels = np.random.default_rng(0).uniform(-1, 1, 150)
    notes = alvinn.train(recording(weaving(), labels), **SMALL).notes
    assert no_better_than_constant(notes["validation_rmse"], notes["validation_constant_rmse"])


def test_validation_scores_the_optimiser_that_was_asked_for():
    model = alvinn.train(recording(weaving(60)), optimiser="descent", steps=1, **SMALL)
    assert model.notes["validation_rmse"] > 0.4


def test_side_cameras_teach_recovery_from_a_straight_drive():
    straight = replace(recording([0] * 12), side_frames=lambda i: (picture(0.5), picture(-0.5)))
    model = alvinn.train(straight, **SMALL)
    assert model.predict(picture(0.5)).steering == pytest.approx(0.2, abs=0.04)
    assert model.notes["examples"] == 12 * 3 * 2
    assert alvinn.train(straight, views=False, mirror=False, steps=50).notes["examples"] == 12


@pytest.mark.parametrize("outputs", [1, 30])
@pytest.mark.parametrize("frames", [1, 2, 30])
def test_tiny_recordings_of_nothing_but_zeros_steer_straight(frames, outputs):
    model = alvinn.train(recording([0] * frames), hidden=4, outputs=outputs)
    assert model.predict(picture(0)).steering == pytest.approx(0, abs=0.005)


@pytest.mark.parametrize("optimiser", ["adam", "lbfgs"])
def test_explicit_settings_are_kept(optimiser):
    lambdas = []

    def students(theta, layers, X, Y, lam):
        lambdas.append(lam)
        return net.cost_and_gradient(theta, layers, X, Y, lam)

    settings = {"hidden": (5, 3), "outputs": 7, "lam": 0.25, "steps": 20}
    model = alvinn.train(
        recording(weaving(20)), optimiser=optimiser, cost_function=students, **settings
    )
    assert model.layers == (480, 5, 3, 7)
    assert set(lambdas) == {0.25}


def test_the_seed_fixes_the_model():
    a, b, c = (alvinn.train(recording(weaving(20)), seed=s, steps=30).theta for s in (1, 1, 2))
    assert np.array_equal(a, b)
    assert not np.array_equal(a, c)


def test_a_recording_too_long_for_memory_is_thinned(monkeypatch):
    monkeypatch.setattr(examples, "MOST_VALUES", 10 * (480 + 2 * 30))
    assert alvinn.train(recording(weaving(25)), mirror=False, steps=30).notes["examples"] == 10


def test_validation_blocks_cover_everything_and_stand_apart_from_what_is_learned():
    moments, every = Moments([recording(np.zeros(400)), recording(np.zeros(200))]), np.arange(600)
    folds = list(moments.folds(every))
    assert sum(check.astype(int) for _, check in folds).tolist() == [1] * 600
    for learn, check in folds:
        assert np.abs(every[learn] - every[check, np.newaxis]).min() == GUARD + 1


def test_smoothing_spreads_a_tap_but_not_across_a_break():
    tapped = recording([0, 0, 0, 0, 0.9, 0, 0, 0, 0])
    assert smooth(tapped)[2:7] == pytest.approx([0.1, 0.2, 0.3, 0.2, 0.1])
    assert smooth(replace(tapped, stretch=np.repeat([0, 1], [5, 4])))[5:].tolist() == [0] * 4
