"""Bringing a camera's frames to another size, alike for reading, training and driving."""

import math

import cv2
import numpy as np

from alvinn.arrays import Frame

Size = tuple[int, int]  # width, height


def same_shape(size: tuple[int, ...], other: tuple[int, ...], within: float = 0.02) -> bool:
    """Whether their proportions differ by no more than this share."""
    return min(size) > 0 and math.isclose(size[0] * other[1], size[1] * other[0], rel_tol=within)


def resize(frame: Frame, size: Size) -> Frame:
    if frame.shape[1::-1] == size:
        return frame
    return np.asarray(cv2.resize(frame, size, interpolation=cv2.INTER_AREA), np.uint8)
