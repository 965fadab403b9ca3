"""The fixed patterns that pictures are made from: ground grain, the sky all round, and noise."""

import math
from functools import cache, lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from alvinn_sim.arrays import Frame
from alvinn_sim.camera import Camera

TILE_M, TILE_PX = 32, 512


def _smooth_noise(rng: np.random.Generator, cells: int, width: int, height: int) -> Frame:
    """Blotches round mid-grey, `cells` of them across, that join up at the edges."""
    rows = max(2, round(cells * height / width))
    coarse = np.pad(rng.normal(128, 32, (rows, cells)).clip(0, 255), 2, mode="wrap")
    shrink = np.array([[cells / width, 0, 1.5], [0, rows / height, 1.5]])
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    fine = cv2.warpAffine(coarse.astype(np.uint8), shrink, (width, height), flags=flags)
    return np.asarray(fine, dtype=np.uint8)


def _clouds_of_noise(
    seed: int, width: int, height: int, strengths: dict[int, float]
) -> NDArray[np.float32]:
    rng, total = np.random.default_rng(seed), np.zeros((height, width), np.float32)
    for cells, strength in strengths.items():
        total += strength / 32 * (_smooth_noise(rng, cells, width, height) - np.float32(128))
    return total


@cache
def ground_grain(every: int) -> Frame:
    """Grey patches and speckle round 128: three by three copies of one seamless tile.

    A small camera takes only `every` so many pixels of it, which then fit the processor's cache.
    """
    tile = _clouds_of_noise(1, TILE_PX, TILE_PX, {8: 11, 32: 9, 128: 9, 512: 13})
    return np.tile((128 + tile[::every, ::every]).clip(0, 255).astype(np.uint8), (3, 3))


@lru_cache(maxsize=8)
def panorama(camera: Camera, rows: int) -> Frame:
    """The sky all the way round, and one view more. The four bands say how much of each pixel is
    zenith, cloud, far hill and near hill; the rest is horizon. Weather supplies the colours.
    """
    around, width, height = round(math.tau * camera.focal_px), 2048, 160
    top = max(0.05, camera.horizon_row / camera.focal_px)
    up = np.linspace(top, 0, height, dtype=np.float32)[:, np.newaxis]  # tangent of the elevation

    def hills(seed: int, mean: float, swing: float) -> NDArray[np.float32]:
        ridge = mean + swing * _clouds_of_noise(seed, width, 1, {13: 1, 37: 0.45, 110: 0.12})
        return np.clip((ridge - up) * height / top / 1.5 + 0.5, 0, 1)

    near = hills(2, 0.018, 0.011)
    far = hills(3, 0.055, 0.022) * (1 - near)
    puffs = cv2.resize(
        _clouds_of_noise(4, 512, 320, {14: 1, 36: 0.5, 90: 0.22}),
        (width, height),
        interpolation=cv2.INTER_CUBIC,
    )
    cloud = np.clip(puffs * 0.9 - 0.45, 0, 0.9) * np.clip(up * 9 - 0.4, 0, 1) * (1 - near - far)
    zenith = np.clip(up * 2.6, 0, 1) ** 0.75 * (1 - near - far - cloud)
    shares = (np.dstack([zenith, cloud, far, near]) * 255).astype(np.uint8)
    sky = cv2.resize(shares, (around, rows), interpolation=cv2.INTER_LINEAR)
    return np.concatenate([sky, sky[:, : camera.width]], axis=1).astype(np.uint8)


@lru_cache(maxsize=16)
def sensor_noise(size: int, deviation: float) -> tuple[Frame, Frame]:
    """Gaussian noise, long enough for each frame to take its own `size` values.

    It comes as a part to add and a part to subtract, because bytes have no sign.
    """
    noise = np.random.default_rng(5).standard_normal(size + 50_000, dtype=np.float32) * deviation
    return (0.5 + noise).clip(0).astype(np.uint8), (0.5 - noise).clip(0).astype(np.uint8)
