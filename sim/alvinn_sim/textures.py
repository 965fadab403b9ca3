"""The fixed patterns that pictures are made from: ground grain, the sky all round, and noise."""

import math
from functools import cache, lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from alvinn_sim.arrays import Frame
from alvinn_sim.camera import Camera

TILE_M, TILE_PX = 32, 512
SKY_PX, SKY_ROWS = 2048, 160
PATTERNS = {"grass": 1, "ripples": 1, "leaves": 1, "slabs": 2, "planks": 2}  # and each one's zoom

Levels = NDArray[np.float32]


def _smooth_noise(rng: np.random.Generator, cells: int, width: int, height: int) -> Frame:
    """Blotches round mid-grey, `cells` of them across, that join up at the edges."""
    rows = max(2, round(cells * height / width))
    coarse = np.pad(rng.normal(128, 32, (rows, cells)).clip(0, 255), 2, mode="wrap")
    shrink = np.array([[cells / width, 0, 1.5], [0, rows / height, 1.5]])
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    fine = cv2.warpAffine(coarse.astype(np.uint8), shrink, (width, height), flags=flags)
    return np.asarray(fine, dtype=np.uint8)


def _clouds_of_noise(seed: int, width: int, height: int, strengths: dict[int, float]) -> Levels:
    rng, total = np.random.default_rng(seed), np.zeros((height, width), np.float32)
    for cells, strength in strengths.items():
        total += strength / 32 * (_smooth_noise(rng, cells, width, height) - np.float32(128))
    return total


def _joints(across: int, along: int, stagger: float, variety: float) -> Levels:
    """Slabs or planks of so many pixels, each of its own shade, with dark joints between."""
    y, x = np.ogrid[:TILE_PX, :TILE_PX]
    y = (y + (x // across * stagger * along).astype(int)) % TILE_PX
    shades = np.random.default_rng(8).normal(6, variety, (TILE_PX // along, TILE_PX // across))
    joint = (x % across == 0) | (y % along == 0)
    return np.asarray(np.where(joint, -64, shades[y // along, x // across]), np.float32)


@cache
def _tile(pattern: str) -> Levels:
    """Levels round 0, which join up at the edges."""
    if pattern == "grass":
        return _clouds_of_noise(1, TILE_PX, TILE_PX, {8: 11, 32: 9, 128: 9, 512: 13})
    grass = _tile("grass")
    if pattern == "ripples":
        wander = _clouds_of_noise(9, TILE_PX, TILE_PX, {12: 3})
        across = np.arange(TILE_PX, dtype=np.float32) * np.float32(math.tau / TILE_PX)
        ripples = np.sin(14 * across + 30 * across[:, np.newaxis] + wander)
        return np.asarray(0.7 * grass + 15 * ripples)
    if pattern == "leaves":
        return 0.8 * grass + _clouds_of_noise(10, TILE_PX, TILE_PX, {200: 26})
    if pattern == "slabs":
        return 0.35 * grass + _joints(16, 16, 0, 9)
    streaks = cv2.resize(grass[:32], (TILE_PX, TILE_PX))
    return np.asarray(0.5 * streaks + _joints(8, 64, 0.375, 17), np.float32)


@cache
def ground_grain(pattern: str, every: int) -> Frame:
    """Grey patches and speckle round 128: three by three copies of one seamless tile.

    A small camera takes only `every` so many pixels of it, which then fit the processor's cache.
    """
    return np.tile((128 + _tile(pattern)[::every, ::every]).clip(0, 255).astype(np.uint8), (3, 3))


def _ridge(seed: int, mean: float, swing: float) -> Levels:
    return mean + swing * _clouds_of_noise(seed, SKY_PX, 1, {13: 1, 37: 0.45, 110: 0.12})


def _roofs(seed: int, count: int, low: float, high: float) -> Levels:
    rng = np.random.default_rng(seed)
    starts = np.sort(rng.integers(0, SKY_PX, count))
    heights = low + (high - low) * rng.random(count, np.float32) ** 2
    return heights[starts.searchsorted(np.arange(SKY_PX)) % count]


def _skyline(name: str, up: Levels) -> tuple[Levels, Levels]:
    """How far inside the near things, and the far, each place in the sky is."""
    if name == "room":  # near is the woodwork, and far is the wall round the windows
        aside = np.abs(np.arange(SKY_PX, dtype=np.float32) % 256 - 128) * (math.tau / SKY_PX)
        above = np.abs(up - 0.15)
        outside = np.maximum(aside - 0.13, above - 0.075)
        bars = np.minimum(0.003 - np.minimum(aside, above), -outside)
        return np.maximum(np.maximum(0.006 - np.abs(outside), bars), 0.022 - up), outside
    if name == "roofs":
        return _roofs(2, 190, 0.015, 0.06) - up, _roofs(3, 170, 0.04, 0.15) - up
    if name == "mesas":
        return _ridge(2, 0.008, 0.005) - up, _ridge(3, 0.02, 0.085).clip(0.014, 0.075) - up
    return _ridge(2, 0.018, 0.011) - up, _ridge(3, 0.055, 0.022) - up


@cache
def _puffs() -> Levels:
    noise = _clouds_of_noise(4, 512, 320, {14: 1, 36: 0.5, 90: 0.22})
    puffs = cv2.resize(noise, (SKY_PX, SKY_ROWS), interpolation=cv2.INTER_CUBIC)
    return np.asarray(np.clip(puffs * 0.9 - 0.45, 0, 0.9), np.float32)


@lru_cache(maxsize=24)
def panorama(camera: Camera, rows: int, skyline: str) -> Frame:
    """The sky all the way round, and one view more. The four bands say how much of each pixel is
    zenith, cloud, far hill and near hill; the rest is horizon. Weather supplies the colours.
    """
    top = max(0.05, camera.horizon_row / camera.focal_px)
    up = np.linspace(top, 0, SKY_ROWS, dtype=np.float32)[:, np.newaxis]  # tangent of the elevation
    near, far = (np.clip(by * SKY_ROWS / top / 1.5 + 0.5, 0, 1) for by in _skyline(skyline, up))
    far = far * (1 - near)
    cloud = _puffs() * np.clip(up * 9 - 0.4, 0, 1) * (1 - near - far)
    zenith = np.clip(up * 2.6, 0, 1) ** 0.75 * (1 - near - far - cloud)
    shares = cv2.merge([(band * 255).astype(np.uint8) for band in (zenith, cloud, far, near)])
    around = round(math.tau * camera.focal_px)
    sky = cv2.resize(shares, (around, rows), interpolation=cv2.INTER_LINEAR)
    return np.concatenate([sky, sky[:, : camera.width]], axis=1, dtype=np.uint8)


@lru_cache(maxsize=16)
def sensor_noise(size: int, deviation: float) -> tuple[Frame, Frame]:
    """Gaussian noise, long enough for each frame to take its own `size` values.

    It comes as a part to add and a part to subtract, because bytes have no sign.
    """
    noise = np.random.default_rng(5).standard_normal(size + 50_000, dtype=np.float32) * deviation
    return (0.5 + noise).clip(0).astype(np.uint8), (0.5 - noise).clip(0).astype(np.uint8)
