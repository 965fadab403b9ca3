"""The ground's speckle and patches, as one camera sees them from a moving car."""

import math
from functools import lru_cache

import cv2
import numpy as np

from alvinn_sim import textures
from alvinn_sim.arrays import Frame
from alvinn_sim.camera import Camera
from alvinn_sim.car import Pose
from alvinn_sim.lighting import UNIT


class Grain:
    """A `large` camera gets broad patches too, and works at half size, which looks the same."""

    def __init__(self, camera: Camera, top: int, large: bool, pattern: str) -> None:
        step = 2 if large else 1
        self._full_size = camera.width, camera.height - top
        self._size = width, height = camera.width // step, (camera.height - top) // step
        self._to_ground = camera.to_ground @ np.array([[step, 0, 0], [0, step, top], [0, 0, 1]])
        self._flags = cv2.WARP_INVERSE_MAP | (cv2.INTER_LINEAR if large else cv2.INTER_NEAREST)

        # Each layer fades with distance, before it is too fine for the pixels and would shimmer.
        distance = 1 / (self._to_ground[2, 1] * np.arange(height) + self._to_ground[2, 2])
        self._layers = []
        layers = (pattern, textures.PATTERNS[pattern], 1.0), ("grass", 9, 0.6)
        for name, zoom, strength in layers[:step]:
            fade = np.clip(1.35 - distance / (17 * zoom), 0, 1) * strength
            fades = np.repeat((fade * UNIT).astype(np.uint8)[:, np.newaxis], width, axis=1)
            tiles = textures.ground_grain(name, 1 if large else 2 // zoom)
            self._layers.append((tiles, textures.TILE_M * zoom, fades, UNIT - fades))

    def under(self, pose: Pose) -> Frame:
        """Grey levels round 128, for each pixel below the horizon."""
        cos, sin, layers = math.cos(pose.heading), math.sin(pose.heading), []
        for tiles, tile_m, fades, greys in self._layers:
            x, y = pose.x % tile_m + tile_m, pose.y % tile_m + tile_m  # in the middle copy
            rows = cos, sin, x, -sin, cos, y, 0.0, 0.0, 3 * tile_m / len(tiles)
            to_tile = np.array(rows).reshape(3, 3).dot(self._to_ground)
            grain = cv2.warpPerspective(
                tiles, to_tile, self._size, None, self._flags, cv2.BORDER_CONSTANT, (128,)
            )
            layers.append(cv2.add(cv2.multiply(grain, fades, grain, 1 / UNIT), greys, grain))
        total = layers[0]
        if len(layers) > 1:
            total = cv2.resize(cv2.addWeighted(total, 1, layers[1], 1, -128), self._full_size)
        return np.asarray(cv2.cvtColor(total, cv2.COLOR_GRAY2RGB), dtype=np.uint8)


grain_for = lru_cache(maxsize=32)(Grain)
