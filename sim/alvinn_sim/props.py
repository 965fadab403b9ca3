"""What stands by the road, as polygons: cut-outs that always face the camera, and buildings."""

import numpy as np

from alvinn_sim import scenery
from alvinn_sim.arrays import Floats
from alvinn_sim.camera import Camera
from alvinn_sim.dressing import BLOCK
from alvinn_sim.lighting import Lighting
from alvinn_sim.outlook import Outlook
from alvinn_sim.solids import SHIFT, Polygon, polygons

NEAREST_M, WIDEST_M, WIDEST_BUILDING_M = 1.5, 3.0, 9.0
THINNEST_PX = np.array([0.4, 0.4, 5, 12])  # for each part: thinner than this, it is left out


class Props:
    """The parts of an outlook's props, from far to near, coloured for one position of the car."""

    def __init__(
        self, camera: Camera, outlook: Outlook, to_car: Floats, lighting: Lighting, fine: bool
    ) -> None:
        self._camera = camera
        self._shift = SHIFT if fine else 0
        right, ahead = to_car[:2] @ outlook.feet
        distance = ahead + camera.behind_m
        order = np.argsort(-distance)[: np.count_nonzero(distance > 0)]
        order = order[outlook.shapes[order] != BLOCK]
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

    def polygons(self, to_picture: Floats) -> list[Polygon]:
        width, slack = self._camera.width, WIDEST_M * self._camera.focal_px
        feet = to_picture @ self._feet
        scale = (1 << self._shift) / np.maximum(feet[2], NEAREST_M)
        corners = (self._cut_outs + feet[:2, np.newaxis]) * scale + 0.5
        outlines = np.ascontiguousarray(corners.T, dtype=np.int32)
        return [
            (depth, outline, colour)
            for outline, colour, (x, _, depth) in zip(
                outlines, self._colours, feet.T.tolist(), strict=True
            )
            if depth > NEAREST_M and -slack < x < width * depth + slack
        ]


class Walls:
    """The faces of an outlook's buildings, coloured for one position of the car."""

    def __init__(
        self, camera: Camera, outlook: Outlook, to_car: Floats, lighting: Lighting
    ) -> None:
        _, places, corners, colours, glows = zip(*outlook.buildings, strict=True)
        counts = [len(each) for each in colours]
        right, ahead = to_car[:2, :2] @ np.transpose(places) + to_car[:2, 2:]
        distance = np.maximum(ahead + camera.behind_m, 0)
        gain, veil = (np.repeat(each, counts, 0) for each in lighting.at(right, ahead, distance))
        self._colours = np.concatenate(colours) * gain + veil
        self._colours += np.concatenate(glows) * lighting.weather.headlights
        self._corners, self._places = np.concatenate(corners), np.repeat(places, counts, 0)
        self._camera = camera

    def polygons(self, view: Floats, fine: bool) -> list[Polygon]:
        x, _, depths = view[:, :2] @ self._places.T + view[:, 3:]
        half_width = self._camera.width / 2
        beyond_px = np.abs(x - half_width * depths) - half_width * depths
        near = np.flatnonzero(beyond_px < WIDEST_BUILDING_M * self._camera.focal_px)
        return polygons(self._corners[near], self._colours[near], depths[near], view, fine)
