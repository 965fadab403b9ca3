import math

import numpy as np
import pytest

from alvinn import Model
from alvinn.net import unroll
from alvinn.pilot.attention import Attention
from alvinn.pilot.camera_retina import CameraRetina
from alvinn.pilot.edge_retina import EdgeRetina
from alvinn.pilot.output_code import OutputCode
from alvinn.pilot.road_retina import RoadRetina


@pytest.mark.parametrize(
    "retina", [RoadRetina(), RoadRetina(bands="colour"), CameraRetina(), EdgeRetina()]
)
def test_the_map_shows_the_mark_that_moves_the_steering_and_which_way(retina):
    plain = np.full((72, 96, 3), 110, np.uint8)
    one, both = plain.copy(), plain.copy()
    one[48:56, 16:24] = both[48:56, 16:24] = both[28:36, 70:78] = (190, 120, 190)
    for sign in (1, -1):  # a net that cares for the first mark alone
        weights = sign * np.append(0, retina(one) - retina(plain))[np.newaxis]
        layers, codes = (math.prod(retina.shape), 1), {"steering": OutputCode(1)}
        model = Model((96, 72), retina, codes, layers, unroll([weights]))
        assert sign * (model.predict(both).steering - model.predict(plain).steering) > 0
        pull = Attention(model)(model.predict(both))
        peak = np.unravel_index(np.argmax(sign * pull), pull.shape)
        assert np.divide(peak, pull.shape) == pytest.approx((52 / 72, 20 / 96), abs=0.09)
        assert (sign * pull).max() == 1
        assert np.abs(pull[: len(pull) // 2]).max() < 0.1
