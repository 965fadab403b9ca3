"""Drawing trees, bushes and posts, as cut-outs that always face the camera."""

import cv2
import numpy as np

from alvinn_sim.camera import Camera, Floats, Frame
from alvinn_sim.lighting import Lighting
from alvinn_sim.outlook import Outlook

SHIFT = 4  # OpenCV takes corners as integers with this many binary places
NEAREST_M, WIDEST_M = 1.5, 3.0


class Props:
    """An outlook's props, ordered from far to near and coloured for one position of the car."""

    def __init__(
        self, camera: Camera, outlook: Outlook, to_car: Floats, lighting: Lighting, fine: bool
    ) -> None:
        self._camera, self._style = camera, cv2.LINE_AA if fine else cv2.LINE_8
        right, ahead = to_car[:2] @ outlook.feet
        distance = ahead + camera.behind_m
        order = np.argsort(-distance)[: np.count_nonzero(distance > 0)]
        parts = 4 if fine else 2
        self._feet = outlook.feet[:, order].T * (1 << SHIFT)
        pixels = camera.focal_px * (1 << SHIFT)
        cut_outs = outlook.outlines[order, :parts] * (pixels, -pixels)
        self._cut_outs = cut_outs.view(np.complex128)[..., 0]  # x + iy: one sum moves both

        gain, veil = lighting.at(right[order], ahead[order], distance[order])
        own = lighting.prop_colours[outlook.shapes[order], :parts]
        self._colours = (own * gain[:, np.newaxis] + veil[:, np.newaxis]).tolist()

    def draw(self, frame: Frame, to_picture: Floats) -> None:
        width, slack = self._camera.width, WIDEST_M * self._camera.focal_px * (1 << SHIFT)
        feet = self._feet @ to_picture.T
        scale = (1 << SHIFT) / np.maximum(feet[:, 2:], 1)
        places = feet[:, :2].copy().view(np.complex128)
        corners = ((self._cut_outs + places[:, np.newaxis]) * scale[:, np.newaxis])[..., np.newaxis]
        outlines = corners.view(np.float64).astype(np.int32)
        for number, (x, _, depth) in enumerate(feet.tolist()):
            if depth > NEAREST_M * (1 << SHIFT) and -slack < x < width * depth + slack:
                for part, colour in enumerate(self._colours[number]):
                    cv2.fillPoly(frame, [outlines[number, part]], colour, self._style, SHIFT)
