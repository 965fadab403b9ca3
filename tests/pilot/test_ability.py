from dataclasses import replace

import numpy as np
import pytest

import alvinn
from alvinn.driving.drive import Drive, record_in_memory, scripted_samples
from alvinn.driving.evaluation import evaluate
from alvinn.learning.live import LiveLearner
from alvinn.learning.settings import Settings
from alvinn.learning.views import View
from alvinn.pilot.arbiter import UNSURE, Arbiter
from alvinn.pilot.confidence import Memory, remember, thumbnail
from alvinn.pilot.model_file import load_bundled
from alvinn.pilot.nudges import SHIFT_M, TURN_DEG, Nudges, slides
from alvinn.pilot.road_retina import RoadRetina
from alvinn_sim.camera import Camera
from alvinn_sim.world import Course, World


def frames(seconds=4, **course):
    recording = record_in_memory(Course(**course), "teacher", seconds)
    return [recording.frame(i) for i in range(len(recording))]


@pytest.mark.parametrize("camera", [Camera(), Camera(120, 80, 100, 1.5, 15)])
@pytest.mark.parametrize("retina", [RoadRetina(), RoadRetina(rows=20, columns=40, bands="colour")])
def test_sliding_the_retina_matches_really_moving_the_camera(camera, retina):
    frame = World(Course(seed=3, camera=camera)).frame()
    inputs = retina(frame)
    still, *slid = Nudges(retina.shape, slides(camera, retina), len(inputs)).views(inputs)
    assert np.array_equal(still, inputs)
    for side, nudged in zip((1, -1), slid, strict=True):
        moved = retina(View(camera, side * SHIFT_M, side * TURN_DEG).redraw(frame))
        assert np.linalg.norm(nudged - moved) < 0.6 * np.linalg.norm(inputs - moved)


@pytest.mark.parametrize("scene", [{"weather": "snow"}, {"landscape": "desert"}])
def test_a_net_drives_on_where_it_can_however_strange_it_looks(teacher_model, scene):
    prediction = teacher_model.predict(World(Course(seed=5, **scene)).frame())
    assert prediction.likeness() < 0.3
    assert UNSURE < prediction.confidence < 0.9
    assert evaluate([teacher_model], Course(seed=5, **scene), 0.4).interventions == 0


def test_a_net_brakes_at_once_where_it_would_leave_the_road(teacher_model):
    course = Course(seed=5, landscape="chalk")
    assert evaluate([replace(teacher_model, memory=None)], course, 0.1).interventions > 5
    score = evaluate([teacher_model], course, 0.2)
    assert score.stops >= 0.9 * score.interventions > 5


def test_a_net_one_second_old_is_not_confident_though_the_road_is_familiar():
    drive = Drive(Course(seed=4))
    learner = LiveLearner(drive.rig("teacher"), 12.0, Settings())
    for sample in scripted_samples(drive, "teacher", 1):
        learner.observe(sample)
    assert learner.model.predict(drive.frame).confidence < 0.1


def test_a_racing_net_does_not_doubt_its_own_line():
    assert evaluate([load_bundled("circuit")], Course("circuit", seed=6), 0.8).stops == 0


def test_the_test_survives_saving(teacher_model, tmp_path):
    teacher_model.save(tmp_path / "model.npz")
    loaded = alvinn.load_model(tmp_path / "model.npz")
    for frame in frames(1, landscape="chalk") + frames(1, weather="snow"):
        expected = teacher_model.predict(frame).confidence
        assert loaded.predict(frame).confidence == pytest.approx(expected, abs=1e-4)


@pytest.fixture(scope="module")
def town():
    return remember(frames(20, landscape="town", seed=1), np.random.default_rng(0))


def at_home(memory, shown):
    return np.mean([memory.likeness(memory.glance(frame)) >= UNSURE for frame in shown])


def test_a_place_is_known_on_another_street_in_another_light_and_nowhere_else(town):
    street = frames(landscape="town", seed=2)
    assert at_home(town, street) > 0.95
    assert at_home(town, [(frame * [0.7, 0.66, 0.62]).astype(np.uint8) for frame in street]) > 0.95
    # The same road in the same part of the picture, as in another room with the same track.
    for other in ("meadow", "chalk", "floor"):
        assert at_home(town, frames(landscape=other, seed=1)) == 0


def test_going_on_from_a_version_1_memory_keeps_both_places(town):
    desert = frames(10, landscape="desert")
    both = town.beside(Memory(np.array([thumbnail(frame) for frame in desert])))
    assert at_home(both, desert + frames(landscape="town", seed=1)) > 0.95


def test_a_real_cameras_net_leaves_home_only_in_a_simulator(teacher_model, teacher_drive):
    meadow = [teacher_drive.frame(i) for i in range(len(teacher_drive))]
    memory = remember(meadow, np.random.default_rng(0), due=0.07)
    model = replace(teacher_model, memory=memory)
    on_a_car, roaming = Arbiter([model]), Arbiter([model], roaming=True)
    for frame in frames(1, landscape="desert"):
        on_a_car(frame), roaming(frame)
    assert (on_a_car.lost, roaming.lost) == (True, False)


def test_a_racing_net_still_brakes_at_once_when_it_is_blinded():
    world, arbiter = World(Course("circuit", seed=6)), Arbiter([load_bundled("circuit")])
    for world.covered in (0,) * 10 + (1,) * 4:
        world.step(arbiter(world.frame()), arbiter.speed_mps)
    assert arbiter.lost


def test_a_net_taught_at_two_speeds_is_trusted_at_both(teacher_drive):
    fast = Course("highway", seed=2, speed_mps=31)
    model = alvinn.train([teacher_drive, record_in_memory(fast, "teacher", 8)])
    for course in (Course(seed=8), replace(fast, seed=8)):
        assert evaluate([model], course, 0.3).interventions == 0


def test_a_retina_too_coarse_to_nudge_still_drives(teacher_drive):
    model = alvinn.train([teacher_drive], retina="4x4")
    assert evaluate([model], Course(seed=8), 0.2).interventions == 0
    assert model.predict(np.zeros((72, 96, 3), np.uint8)).confidence < 1e-6
