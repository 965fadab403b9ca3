from dataclasses import replace

import cv2
import numpy as np
import pytest

from alvinn import AlvinnError, net
from alvinn.driving.drive import record_in_memory
from alvinn.pilot.arbiter import Arbiter
from alvinn.pilot.output_code import OutputCode
from alvinn.pilot.retina import averaging_matrix
from alvinn.pilot.saliency import saliency
from alvinn_sim.world import Course, World


def test_targets_are_alvinns_gaussian_hill():
    code = OutputCode()
    assert code.encode(code.values[10:11])[0, 7:14] == pytest.approx(
        np.exp(-(np.arange(-3, 4) ** 2) / 10), abs=1e-5
    )


@pytest.mark.parametrize("code", [OutputCode(), OutputCode(1), OutputCode(readout="mean")])
def test_the_readout_is_finer_than_one_unit(code):
    steering = np.random.default_rng(0).uniform(-0.6, 0.6, 100)
    assert code.decode_rows(code.encode(steering)) == pytest.approx(steering, abs=0.1 * 2 / 29)


def test_a_second_hill_does_not_pull_the_peak_readout():
    code = OutputCode()
    main, other = code.encode(np.array([-0.5, 0.7]))
    assert code.decode(main + 0.6 * other) == pytest.approx(-0.5, abs=0.01)


def test_shrinking_by_matrices_matches_opencv():
    picture = np.random.default_rng(0).random((50, 96), dtype=np.float32)
    ours = averaging_matrix(50, 0, 50, 30) @ picture @ averaging_matrix(96, 0, 96, 32).T
    assert ours == pytest.approx(cv2.resize(picture, (32, 30), interpolation=cv2.INTER_AREA), 1e-4)


def test_saliency_is_the_numerical_slope_of_the_steering(teacher_model, teacher_drive):
    model = replace(teacher_model, codes={"steering": replace(teacher_model.code, readout="mean")})
    prediction = model.predict(teacher_drive.frame(40))

    def steering(inputs):
        return model.code.decode(net.forward(model.Thetas, inputs)[-1])

    slopes = net.numerical_gradient(steering, prediction.activations[0].astype(float))
    assert saliency(model, prediction) == pytest.approx(slopes, abs=1e-5)


def test_a_prediction_depends_on_its_frame_alone(teacher_model, teacher_drive):
    first = teacher_model.predict(teacher_drive.frame(9))
    teacher_model.predict(teacher_drive.frame(90))
    again = teacher_model.predict(teacher_drive.frame(9))
    assert (first.steering, first.confidence) == (again.steering, again.confidence)
    assert first.outputs.shape == (30,)


def test_each_model_is_surest_of_its_own_road(bundled_models):
    drives = {
        road: record_in_memory(Course(road, seed=21), "teacher", 8) for road in bundled_models
    }
    for name, model in bundled_models.items():
        sure = {
            road: [model.predict(drive.frame(i)).confidence for i in range(0, len(drive), 4)]
            for road, drive in drives.items()
        }
        assert min(sure.pop(name)) > np.max(list(sure.values()))


def test_blank_and_noisy_frames_get_no_confidence(teacher_model):
    rng = np.random.default_rng(0)
    blanks = [np.full((72, 96, 3), rng.integers(0, 256, 3), np.uint8) for _ in range(20)]
    for frame in [*blanks, *rng.integers(0, 256, (20, 72, 96, 3), dtype=np.uint8)]:
        assert teacher_model.predict(frame).confidence == 0


def test_far_off_the_road_there_is_little_confidence(teacher_model):
    world = World(Course(seed=2))
    world.shove(right_m=7)
    assert teacher_model.predict(world.frame()).confidence < 0.4


def test_frames_from_another_camera_are_refused(teacher_model):
    with pytest.raises(AlvinnError, match=r"96x72 camera.*320x160"):
        teacher_model.predict(np.zeros((160, 320, 3), np.uint8))
    with pytest.raises(AlvinnError, match="uint8"):
        teacher_model.predict(np.zeros((72, 96, 3)))


def test_two_equally_good_nets_do_not_flicker(teacher_model, bundled_models, teacher_drive):
    arbiter, leaders = Arbiter([teacher_model, bundled_models["one-lane"]]), []
    for i in range(len(teacher_drive)):
        arbiter(teacher_drive.frame(i))
        leaders.append(arbiter.leader)
    assert np.count_nonzero(np.diff(leaders)) <= 1
