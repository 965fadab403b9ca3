"""Drawing trees, bushes and posts, as cut-outs that always face the camera."""

import cv2
import numpy as np

from alvinn_sim import scenery
from alvinn_sim.arrays import Floats, Frame
from alvinn_sim.camera import Camera
from alvinn_sim.lighting import Lighting
from alvinn_sim.outlook import Outlook

SHIFT = 4  # OpenCV takes corners as integers with this many binary places
NEAREST_M, WIDEST_M = 1.5, 3.0
THINNEST_PX = np.array([0.4, 0.4, 5, 12])  # for each part: thinner than this, it is left out


class Props:
    """The parts of an outlook's props, from far to near, coloured for one position of the car."""

    def __init__(
        self, camera: Camera, outlook: Outlook, to_car: Floats, lighting: Lighting, fine: bool
    ) -> None:
        self._camera = camera
        self._style, self._shift = (cv2.LINE_AA, SHIFT) if fine else (cv2.LINE_8, 0)
        right, ahead = to_car[:2] @ outlook.feet
        distance = ahead + camera.behind_m
        order = np.argsort(-distance)[: np.count_nonzero(distance > 0)]
        sizes = outlook.heights[order] * camera.focal_px
        widths = scenery.WIDTHS[outlook.shapes[order]] * (sizes / distance[order])[:, np.newaxis]
        rank, part = np.nonzero((widths > THINNEST_PX)[:, : 4 if fine else 2])
        prop = order[rank]
        shape = outlook.shapes[prop]

        self._feet = outlook.feet[:, prop]
        # x or y, corner, part: NumPy is quickest with the long axis last.
        self._cut_outs = (scenery.OUTLINES[shape, part] * (1, -1)).T * sizes[rank]
        gain, veil = lighting.at(right[prop], ahead[prop], distance[prop])
        self._colours = (lighting.prop_colours[shape, part] * gain + veil).tolist()

    def draw(self, frame: Frame, to_picture: Floats) -> None:
        width, slack = self._camera.width, WIDEST_M * self._camera.focal_px
        feet = to_picture @ self._feet
        scale = (1 << self._shift) / np.maximum(feet[2], NEAREST_M)
        corners = (self._cut_outs + feet[:2, np.newaxis]) * scale + 0.5
        outlines = np.ascontiguousarray(corners.T, dtype=np.int32)
        for outline, colour, (x, _, depth) in zip(
            outlines, self._colours, feet.T.tolist(), strict=True
        ):
            if depth > NEAREST_M and -slack < x < width * depth + slack:
                cv2.fillConvexPoly(frame, outline, colour, self._style, self._shift)
