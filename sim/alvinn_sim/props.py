"""What stands by the road, as polygons: cut-outs that always face the camera, and buildings."""

import numpy as np

from alvinn_sim import scenery
from alvinn_sim.arrays import Floats
from alvinn_sim.dressing import Building
from alvinn_sim.lighting import Lighting
from alvinn_sim.outlook import Outlook
from alvinn_sim.solids import SHIFT, Polygon, Viewpoint

NEAREST_M, WIDEST_M, WIDEST_BUILDING_M = 1.5, 3.0, 8.0
THINNEST_PX = np.array([0.4, 0.4, 5, 12])  # for each part: thinner than this, it is left out
_WIDTHS = np.ptp(scenery.OUTLINES[..., 0], axis=-1)
_WIDTHS[scenery.BLOCK] = 0  # it only casts a shadow
_UPRIGHT = np.moveaxis(scenery.OUTLINES * (1, -1), (3, 2), (0, 1))  # rows run down


class Props:
    """The parts of an outlook's props, from far to near, coloured for one position of the car."""

    def __init__(
        self, outlook: Outlook, view: Viewpoint, to_car: Floats, lighting: Lighting
    ) -> None:
        camera = view.camera
        right, ahead = to_car[:2].dot(outlook.feet)
        distance = ahead + camera.behind_m
        order = (-distance).argsort()[: np.count_nonzero(distance > 0)]
        sizes = outlook.heights[order] * camera.focal_px
        widths = _WIDTHS[outlook.shapes[order]] * (sizes / distance[order])[:, np.newaxis]
        rank, part = (widths > THINNEST_PX)[:, : 4 if view.fine else 2].nonzero()
        prop, sizes = order[rank], sizes[rank]
        shape = outlook.shapes[prop]

        self._feet, self._scale = outlook.feet[:, prop], 1 << SHIFT if view.fine else 1
        # x or y, corner, part: NumPy is quickest with the long axis last.
        self._cut_outs = np.ascontiguousarray(_UPRIGHT[:, :, shape, part]) * sizes
        self._outlines = np.empty((len(prop), scenery.CORNERS, 2), np.int32)
        gain, veil = lighting.at(right[prop], ahead[prop], distance[prop])
        colours = (lighting.prop_colours[shape, part] * gain + veil).tolist()
        self._parts = list(zip(self._outlines, colours, strict=True))

    def polygons(self, view: Viewpoint) -> list[Polygon]:
        feet = view.ground.dot(self._feet)
        corners = self._cut_outs + feet[:2, np.newaxis]
        corners *= self._scale / np.maximum(feet[2], NEAREST_M)
        corners += 0.5
        self._outlines.T[:] = corners
        width, slack = view.camera.width, WIDEST_M * view.camera.focal_px
        xs, depths = feet[::2].tolist()
        return [
            (depth, outline, colour)
            for (outline, colour), x, depth in zip(self._parts, xs, depths, strict=True)
            if depth > NEAREST_M and -slack < x < width * depth + slack
        ]


class Walls:
    """The faces of buildings that can be seen from one position of the car, coloured for it."""

    def __init__(
        self, buildings: list[Building], view: Viewpoint, to_car: Floats, lighting: Lighting
    ) -> None:
        _, places, corners, planes, colours, glows = zip(*buildings, strict=True)
        owner = np.repeat(np.arange(len(buildings)), [len(each) for each in planes])
        feet = np.array([(x, y, 1) for x, y in places]).T
        right, ahead = to_car[:2].dot(feet)
        distance = np.maximum(ahead + view.camera.behind_m, 0)
        x, y, height = view.eye
        least = view.least_facing(np.hypot(right, distance), 10)
        aside = (
            np.abs(right) - WIDEST_BUILDING_M > distance * view.camera.width / view.camera.focal_px
        )
        least = np.where(aside, np.inf, least)[owner]
        faces = (np.concatenate(planes).dot((x, y, 1, height)) > least).nonzero()[0]
        owner = owner[faces]
        gain, veil = lighting.at(right, ahead, distance)
        lit = np.concatenate(colours)[faces] * gain[owner] + veil[owner]
        if lighting.weather.headlights:
            lit += np.concatenate(glows)[faces] * lighting.weather.headlights
        self._corners, self._colours = np.concatenate(corners)[faces], lit.tolist()
        self._feet, self._starts = feet, owner.searchsorted(np.arange(len(buildings) + 1)).tolist()

    def polygons(self, view: Viewpoint) -> list[Polygon]:
        width, slack = view.camera.width, WIDEST_BUILDING_M * view.camera.focal_px
        outlines, colours = view.outlines(self._corners), self._colours
        xs, depths = view.ground[::2].dot(self._feet).tolist()
        return [
            (depth, outlines[face], colours[face])
            for x, depth, start, stop in zip(
                xs, depths, self._starts, self._starts[1:], strict=False
            )
            if -slack < x < width * depth + slack
            for face in range(start, stop)
        ]
