import cv2
import numpy as np
import pytest

from alvinn.errors import AlvinnError
from alvinn.pilot.camera_retina import COLOURS, CameraRetina
from alvinn.pilot.edge_retina import EdgeRetina


def line(degrees_right_of_upright=0, colour=(220, 220, 220), column=80):
    frame = np.full((120, 160, 3), 90, np.uint8)
    angle = np.radians(degrees_right_of_upright)
    right, up = round(60 * np.sin(angle)), round(60 * np.cos(angle))
    cv2.line(frame, (column - right, 75 + up), (column + right, 75 - up), colour, 3, cv2.LINE_AA)
    return frame


def band_totals(retina, frame):
    return retina(frame).reshape(retina.shape).sum(axis=(0, 1))


@pytest.mark.parametrize("retina", [CameraRetina(), EdgeRetina()])
@pytest.mark.parametrize("band", range(6))
def test_each_band_answers_to_its_own_direction(band, retina):
    assert band_totals(retina, line(30 * band)).argmax() == band


@pytest.mark.parametrize("colour", [(10, 10, 10), (37, 90, 196)])
def test_edges_look_alike_whatever_colours_meet_there(colour):
    retina = EdgeRetina()
    assert np.corrcoef(retina(line(30)), retina(line(30, colour)))[0, 1] > 0.95


def test_a_small_move_or_dimmer_light_hardly_changes_the_inputs():
    def likeness(a, b):
        return np.corrcoef(a.ravel(), b.ravel())[0, 1]

    retina, frame, moved = CameraRetina(), line(), line(column=84)
    assert likeness(frame, moved) < 0.5
    assert likeness(retina(frame), retina(moved)) > 0.85
    assert retina(frame // 2) == pytest.approx(retina(frame), abs=0.05)


def test_colour_edges_find_tape_that_is_as_bright_as_the_floor():
    frame = np.full((120, 160, 3), 90, np.uint8)
    frame[:, 78:82] = 37, 90, 196  # with 16 added: half the floor's red, and twice its blue
    totals = band_totals(CameraRetina(colour="edges"), frame)
    assert totals[:6].max() < 1
    assert totals[6] > 5


def test_what_is_cropped_is_not_seen():
    retina, frame = CameraRetina(top=0.5), line()
    busy = frame.copy()
    busy[:45] = np.random.default_rng(0).integers(0, 256, (45, 160, 3))
    assert np.array_equal(retina(busy), retina(frame))


@pytest.mark.parametrize("colour", COLOURS)
@pytest.mark.parametrize("size", [(120, 160), (161, 333), (1, 1), (5, 900)])
def test_a_frame_of_any_size_gives_the_promised_inputs(colour, size):
    retina = CameraRetina(colour=colour)
    frame = np.random.default_rng(1).integers(0, 256, (*size, 3), np.uint8)
    inputs = retina(frame)
    assert (inputs.dtype, inputs.shape) == (np.float32, (np.prod(retina.shape),))


@pytest.mark.parametrize(
    "fields",
    [{"top": 0.8, "bottom": 0.5}, {"top": np.nan}, {"rows": 10**6}, {"rows": 2.5}, {"colour": "x"}],
)
def test_an_impossible_retina_is_refused(fields):
    with pytest.raises(AlvinnError, match="not a possible retina"):
        CameraRetina(**fields)
