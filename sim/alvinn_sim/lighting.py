"""One landscape in one weather, for one camera: worked out once and reused for every frame."""

import cv2
import numpy as np

from alvinn_sim import scenery, textures
from alvinn_sim.arrays import Floats, Frame
from alvinn_sim.camera import Camera
from alvinn_sim.kinds import Colour, Surface
from alvinn_sim.landscapes import ROADWAYS, Landscape
from alvinn_sim.weather import Weather

SNOW = np.array([236.0, 240.0, 248.0])
BEAM = np.array([1.3, 1.24, 1.05])  # the headlights' colour, at their brightest
DRIFTS = np.outer((0.88, 1.07), SNOW)
SLUSH = 150  # the grey level of a pale road in snow, once wheels have been over it
HILLS_M = 220  # the ground ends here, at the foot of the near hills
WALL_M = 70  # a room's walls are as hazy as things this far away
SKY_MARGIN_PX = 160
UNIT = 128  # the grey level that stands for "times one" in a picture of gains


def beam_strength(right: Floats | float, ahead: Floats | float) -> Floats:
    """How much headlight reaches a place, from 0 to 1."""
    reach = np.maximum(ahead, 0)
    across = right / (1.9 + 0.33 * reach)
    return np.asarray(
        np.exp(-across * across) * np.minimum(reach / 2.5, 1) / (1 + (reach / 19) ** 2)
    )


class Lighting:
    """Lit ground = its own colour x `gain` + `veil`, where both depend on the distance."""

    def __init__(self, camera: Camera, top: int, weather: Weather, landscape: Landscape) -> None:
        self.weather, self.landscape = weather, landscape
        self._snow = snow = weather.snow * landscape.snow
        self._light, self._horizon = np.array(weather.light), np.array(weather.horizon)
        self._darkest = min(weather.light)
        size = camera.width, camera.height - top

        # Light changes slowly across the picture, so a coarse grid of columns will do.
        columns = (np.arange(24) + 0.5) * camera.width / 24 - 0.5
        u, v = np.meshgrid(columns, np.arange(top, camera.height))
        ground = np.asarray(np.dstack([u, v, np.ones_like(u)]) @ camera.to_ground.T, np.float64)
        right, ahead = ground[..., 0] / ground[..., 2], ground[..., 1] / ground[..., 2]
        gain, veil = self.at(right, ahead, np.minimum(ahead + camera.behind_m, HILLS_M))
        self.gain, self.veil = _picture(gain * UNIT, size), _picture(veil, size)

        bare = np.array(landscape.ground)
        lush, dry = bare + snow * (DRIFTS - bare)
        slope = (dry - lush) / 256
        self.verge = np.column_stack([np.diag(slope), lush])  # the grain's grey -> RGB

        cover = snow * scenery.SNOW_COVER[..., np.newaxis]
        self.prop_colours = scenery.COLOURS + cover * (SNOW - scenery.COLOURS)

        def hill(colour: Colour, distance_m: float) -> Floats:
            lit = (colour + 0.7 * snow * (SNOW - colour)) * self._light
            return np.asarray((lit - self._horizon) * np.exp(-weather.haze * distance_m))

        sky = [weather.zenith - self._horizon, weather.cloud - self._horizon]
        far, near = landscape.hills
        far_m, near_m = (WALL_M, WALL_M) if landscape.skyline == "room" else (2 * HILLS_M, HILLS_M)
        shares = np.column_stack([*sky, hill(far, far_m), hill(near, near_m)]) / 255
        self._to_sky = np.column_stack([shares, self._horizon])  # the panorama's bands -> RGB
        self._camera, self._panorama = camera, textures.panorama(camera, top, landscape.skyline)
        self._sky_start, self._sky = 0, self._panorama[:, :0, :3]
        self._surfaces: dict[Surface, Colour] = {}

    def sky(self, heading: float) -> Frame:
        """The sky ahead. A little to each side is coloured too, to last a few frames."""
        width = self._camera.width
        start = round(heading * self._camera.focal_px) % (self._panorama.shape[1] - width)
        if not 0 <= start - self._sky_start <= self._sky.shape[1] - width:
            self._sky_start = max(0, start - SKY_MARGIN_PX)
            shares = self._panorama[:, self._sky_start : start + width + SKY_MARGIN_PX]
            self._sky = np.asarray(cv2.transform(shares, self._to_sky), np.uint8)
        start -= self._sky_start
        return self._sky[:, start : start + width]

    def at(
        self,
        right: Floats | float,
        ahead: Floats | float,
        distance: Floats | float,
        least: float = 0.0,
    ) -> tuple[Floats, Floats]:
        """The gain and veil for things at these places, each with RGB as a last axis."""
        clarity = np.asarray(np.exp(-self.weather.haze * distance))[..., np.newaxis]
        light = np.maximum(self._light, least) if least > self._darkest else self._light
        if self.weather.headlights:
            beam = self.weather.headlights * beam_strength(right, ahead)
            light = light + beam[..., np.newaxis] * BEAM
        return light * clarity, self._horizon * (1 - clarity)

    def colour(self, surface: Surface) -> Colour:
        """A road surface's own colour, wet or snowy as may be."""
        if surface not in self._surfaces:
            dry = np.array(self.landscape.colour(surface))
            if surface in ROADWAYS:
                dry = dry * (1 - self._snow * max(0.0, 1 - SLUSH / dry.mean()))
            wet = dry * (1 - self.weather.rain * surface.wet)
            red, green, blue = (wet + self._snow * surface.snow * (SNOW - wet)).tolist()
            self._surfaces[surface] = red, green, blue
        return self._surfaces[surface]


def _picture(values: Floats, size: tuple[int, int]) -> Frame:
    return np.asarray(cv2.resize(values.round().clip(0, 255).astype(np.uint8), size), np.uint8)
