"""Our simulator with its geometry hidden is the oracle for what is measured, and the test track."""

import math
from dataclasses import replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pytest

import alvinn
from alvinn import net
from alvinn.driving.drive import record_in_memory
from alvinn.errors import AlvinnError
from alvinn.learning import outcome
from alvinn.learning.any_camera import footage, practice, report, school, training
from alvinn.learning.any_camera.geometry import Geometry, measure
from alvinn.learning.any_camera.redrawing import redraw
from alvinn.learning.settings import Settings
from alvinn.pilot.edge_retina import EdgeRetina
from alvinn.progress import finish
from alvinn.recordings.recording import Recording
from alvinn_sim.camera import Camera
from alvinn_sim.car import DT, FULL_LOCK
from alvinn_sim.world import Course, World

SMALL = {"hidden": 6, "outputs": 15}


@pytest.fixture(autouse=True)
def brief(monkeypatch):
    monkeypatch.setattr(practice, "VIEWS", 1500)
    monkeypatch.setattr(training, "STEPS", 400)
    monkeypatch.setattr(school, "TRIAL_STEPS", 120)
    monkeypatch.setattr("alvinn.learning.any_camera.road_test.STARTS", 3)


@cache
def bare(driver="teacher", seconds=20, **course):
    drive = record_in_memory(Course(seed=3, **course), driver, seconds)
    return replace(drive, rig=None, odometry=None, seconds_per_frame=None)


@cache
def novices_net():
    drive = bare("novice", 60)
    return alvinn.train(drive)


def measured(recording):
    return measure(finish(footage.read([recording], (80, 60))))


def worst_offset_m(model, steps=250, **course):
    """After starting 0.7 m off centre, and being given two seconds."""
    world, offsets = World(Course(seed=77, **course)), []
    world.shove(0.7)
    for _ in range(steps):
        world.step(model.predict(world.frame()).steering)
        offsets.append(abs(world.offset_m))
    return max(offsets[30:])


@pytest.mark.parametrize(
    "camera", [Camera(), Camera(128, 72, 120, 1.6, 15), Camera(96, 72, 60, 3.0, 30)]
)
def test_the_measured_geometry_is_the_cameras(camera):
    found = measured(bare(camera=camera))
    metres, pitch = 12 * DT, math.radians(camera.pitch_deg)
    assert found.horizon == pytest.approx(camera.horizon_row * 60 / camera.height, abs=4)
    turn_px = FULL_LOCK * metres * camera.focal_px * 80 / camera.width / math.cos(pitch)
    assert found.slide == pytest.approx(-turn_px, rel=0.25)
    rows_at_one_metre = (
        camera.focal_px * 60 / camera.height * camera.height_m / math.cos(pitch) ** 2
    )
    assert found.stride == pytest.approx(metres / rows_at_one_metre, rel=0.3)
    assert found.bottom == 60


def test_a_bonnet_a_skewed_camera_and_late_reversed_steering_are_all_measured():
    drive = bare("novice", 60).part(0, 400)

    def frame(i):
        skewed = drive.frame(i)[:, :84].copy()
        return cv2.ellipse(skewed, (42, 72), (50, 12), 0, 0, 360, (200, 30, 30), -1)

    found = measured(replace(drive, frame=frame, steering=-np.roll(drive.steering, -4)))
    assert found.bottom == pytest.approx(50, abs=1.5)
    assert found.column == pytest.approx(47.5 * 80 / 84, abs=3)
    assert found.slide > 5
    assert 4 <= found.lag <= 6


def test_a_shifted_view_is_what_the_camera_sees_from_there():
    world, camera = World(Course(seed=5)), Camera()
    here = world.frame()
    world.shove(-0.8)
    there = world.frame()[35:, 20:76].astype(int)
    geometry = Geometry(horizon=(camera.horizon_row + 0.5) * 60 / 72 - 0.5)
    shear = 0.8 * math.cos(math.radians(camera.pitch_deg)) / camera.height_m
    view = redraw(here[np.newaxis], np.array([[shear * geometry.aim_row, 0, 0]]), geometry)[0]
    assert np.abs(view[35:, 20:76] - there).mean() < 0.4 * np.abs(here[35:, 20:76] - there).mean()


def test_the_edges_of_a_view_do_not_give_away_which_way_it_was_moved():
    # Every frame shows the same slanting stripes, so only a filled-in wedge could tell.
    stripes = (128 + 90 * np.sin(np.add.outer(np.arange(60), np.arange(80)))).astype(np.uint8)
    wall = replace(stills([0] * 40), frame=lambda i: np.dstack([stripes] * 3))
    film, rng = finish(footage.read([wall], (80, 60))), np.random.default_rng(0)
    geometry, settings = Geometry(slide=-6), Settings(mirror=False)
    drawn = finish(practice.draw(film, geometry, EdgeRetina(), settings, rng))
    other_slant = drawn.X.reshape(-1, 8, 12, 6)[..., 4:].sum(axis=(1, 3))
    left_less_right = other_slant[:, :2].sum(axis=1) - other_slant[:, -2:].sum(axis=1)
    assert np.polyfit(drawn.steering, left_less_right, 1)[0] == pytest.approx(0, abs=3)


def test_path_labels_spread_a_tap_over_the_way_to_it_but_not_across_a_break():
    tap, geometry = np.eye(12)[6], Geometry(stride=1)
    labels = geometry.path_labels(tap, np.zeros(12, int))
    assert labels[1:8] == pytest.approx(np.array([0, 1, 3, 5, 7, 9, 0]) / 25)
    assert not geometry.path_labels(tap, np.repeat([0, 1], 6))[:6].any()


def test_a_novices_net_recovers_beside_verges_that_it_never_saw_and_says_so(tmp_path):
    novices_net().save(tmp_path / "model.npz")
    model = alvinn.load_model(tmp_path / "model.npz")
    assert worst_offset_m(model) < 0.55
    assert worst_offset_m(model, landscape="chalk") < 0.55
    assert outcome.facts(model)["will_drive"] is True
    assert "Likely to drive" in outcome.in_words(model)[-1]
    picture = report.picture(model)
    row = np.all(picture == report.HORIZON, axis=2).sum(axis=1).argmax()
    assert row / len(picture) == pytest.approx(Camera().horizon_row / 72, abs=0.05)


def test_without_views_it_does_not_recover_and_says_so():
    model = alvinn.train(bare("novice", 60), views=False)
    assert worst_offset_m(model) > 0.65
    assert "Not likely to drive" in report.sentences(model)[-1]
    assert "--no-views" in report.sentences(model)[-1]


def picture(bend, seed=0, tape=(230, 230, 230)):
    """Tape on a floor, leaning the way to steer."""
    frame = np.full((36, 48, 3), 90, np.uint8)
    cv2.line(frame, (24, 35), (round(24 + 22 * bend), 10), tape, 2)
    return frame + np.random.default_rng(seed).integers(0, 6, frame.shape, np.uint8)


def stills(bends, labels=None, **drawing):
    """Pictures that do not follow each other."""
    labels = np.array(bends if labels is None else labels, float)
    breaks = np.arange(len(labels))
    return Recording(
        Path("tape"), "table", labels, breaks, lambda i: picture(bends[i], i, **drawing)
    )


BENDS = np.random.default_rng(0).uniform(-0.8, 0.8, 90)


def test_stills_keep_their_labels_and_teach_the_throttle_even_if_only_colour_shows_the_tape():
    tape = (37, 90, 196)
    model = alvinn.train(replace(stills(BENDS, tape=tape), throttle=0.6 - np.abs(BENDS) / 2))
    for bend in -0.6, 0, 0.3:
        answer = model.predict(cv2.resize(picture(bend, 999, tape), (96, 72)))
        assert answer.steering == pytest.approx(bend, abs=0.1)
        assert answer.throttle == pytest.approx(0.6 - abs(bend) / 2, abs=0.06)
    assert "no views were added" in report.sentences(model)[1]


def test_views_are_dropped_where_the_picture_moves_but_not_as_from_a_car():
    bends = 0.8 * np.sin(np.arange(120) / 3.7)
    model = alvinn.train(replace(stills(bends), stretch=np.zeros(120, int)))
    assert model.notes["geometry"]["slide"] is None, model.notes
    assert model.predict(picture(0.5)).steering == pytest.approx(0.5, abs=0.1)


def test_it_stops_mirroring_when_the_mirror_lies():
    model = alvinn.train(stills(BENDS, np.abs(BENDS)), holdout=0.2, **SMALL)
    assert model.notes["mirror"] is False
    assert model.notes["holdout_rmse"] < 0.12


def test_labels_that_ignore_the_pictures_are_found_out():
    drive = bare(seconds=10)
    shuffled = replace(drive, steering=np.random.default_rng(0).permutation(drive.steering))
    facts = outcome.facts(alvinn.train(shuffled, **SMALL))
    assert facts["geometry"]["slide"] is None
    assert not facts["will_drive"] and not facts["better_than_constant"]


def test_side_cameras_teach_recovery_where_no_views_can_be_drawn():
    straight = replace(stills([0] * 12), side_frames=lambda i: (picture(0.5), picture(-0.5)))
    model = alvinn.train(straight)
    assert model.predict(picture(0.5)).steering == pytest.approx(0.2, abs=0.08)
    assert alvinn.train(straight, views=False, mirror=False, steps=50).notes["examples"] == 12


def test_going_on_learns_the_new_and_keeps_the_old_with_its_throttle():
    first = alvinn.train(
        replace(stills(BENDS[:29] / 2 - 0.4), throttle=np.full(29, 0.3)), mirror=False
    )
    assert first.predict(picture(0.6)).steering < 0.1
    model = alvinn.train(stills(BENDS[:29] / 2 + 0.4), start=first, mirror=False)
    for bend in -0.6, 0.6:
        assert model.predict(picture(bend)).steering == pytest.approx(bend, abs=0.12)
    assert model.predict(picture(0.6)).throttle == pytest.approx(0.3, abs=0.01)


@pytest.mark.parametrize("name", ["camera", "road"])
def test_a_version_1_model_goes_on(name):
    start = alvinn.load_model(Path(__file__).parent.parent / f"pilot/version1/{name}.npz")
    model = alvinn.train(stills(BENDS[:29]).resized(start.frame_size), start=start)
    assert model.retina == start.retina
    assert model.predict(picture(0.5)).steering == pytest.approx(0.5, abs=0.15)


@pytest.mark.parametrize(("frames", "outputs"), [(1, 30), (2, 1), (30, 30)])
def test_tiny_recordings_of_nothing_but_zeros_steer_straight(frames, outputs):
    still = replace(stills([0] * frames), stretch=np.zeros(frames, int), throttle=np.zeros(frames))
    model = alvinn.train(still, hidden=4, outputs=outputs)
    assert model.predict(picture(0)).steering == pytest.approx(0, abs=0.005)
    assert list(model.codes) == ["steering"]


def test_explicit_settings_are_kept_or_refused(monkeypatch):
    lambdas = []

    def students(theta, layers, X, Y, lam):
        lambdas.append(lam)
        return net.cost_and_gradient(theta, layers, X, Y, lam)

    asked = {"hidden": (5, 3), "outputs": 7, "retina": "4x5", "lam": 0.25, "steps": 20}
    model = alvinn.train(stills(BENDS[:20]), optimiser="lbfgs", cost=students, **asked)
    assert model.layers == (4 * 5 * 6, 5, 3, 7)
    assert lambdas[-1] == 0.25
    with pytest.raises(AlvinnError, match="--bands"):
        alvinn.train(stills(BENDS[:20]), bands="grey")


def test_the_seed_fixes_the_model():
    a, b, c = (alvinn.train(stills(BENDS[:20]), seed=s, steps=30).theta for s in (1, 1, 2))
    assert np.array_equal(a, b)
    assert not np.array_equal(a, c)


def test_a_recording_too_long_for_memory_is_kept_as_unbroken_runs(monkeypatch):
    monkeypatch.setattr(footage, "MOST_BYTES", 2 * footage.RUN * 8 * 6 * 3)
    kept = finish(footage.read([bare("novice", 60)], (8, 6)))
    assert np.bincount(kept.stretch).tolist() == [footage.RUN] * 2


def test_held_out_blocks_cover_everything_and_stand_apart_from_what_is_learned():
    film, every = finish(footage.read([bare()], (8, 6))), np.arange(300)
    folds = [film.fold(number) for number in range(footage.FOLDS)]
    assert sum(held.astype(int) for _, held in folds).tolist() == [1] * 300
    for known, held in folds:
        assert np.abs(every[known] - every[held, np.newaxis]).min() == footage.GUARD + 1
