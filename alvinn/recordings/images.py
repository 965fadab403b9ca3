"""Checking an image without decoding it, and decoding it. OpenCV is the only decoder."""

import io
import warnings
from functools import cache

import cv2
import numpy as np
from PIL import Image

from alvinn.arrays import Frame
from alvinn.frames import Size
from alvinn.recordings.limits import MAX_IMAGE_SIDE

SUFFIXES = (".jpg", ".jpeg", ".png", ".bmp", ".webp", ".ppm", ".pgm")
JPEG_START, JPEG_END = b"\xff\xd8", b"\xff\xd9"
PNG_START, PNG_END = b"\x89PNG", b"IEND\xae\x42\x60\x82"
PNG_HEADER_BYTES = 33
NOT_AN_IMAGE = (OSError, ValueError, SyntaxError, IndexError)  # as Pillow says it
READ_SHRUNK = {
    1: cv2.IMREAD_COLOR,
    2: cv2.IMREAD_REDUCED_COLOR_2,
    4: cv2.IMREAD_REDUCED_COLOR_4,
    8: cv2.IMREAD_REDUCED_COLOR_8,
}


class UnusableImage(Exception):
    """The message is the reason for which the frame is skipped."""


class ImageChecker:
    """One camera gives every file the same header, so only the first needs a trial decoding.

    For the rest it is enough that the data after the header is whole.
    """

    def __init__(self) -> None:
        self._header, self._size = b"", (0, 0)

    def size(self, data: bytes) -> Size:
        if not data:
            raise UnusableImage("empty image")
        known = self._header and data.startswith(self._header)
        header, size = (self._header, self._size) if known else _read_header(data)
        if data.startswith(JPEG_START):
            whole = data.rfind(JPEG_END) > len(header)  # a thumbnail in the header has an end too
        else:
            whole = not data.startswith(PNG_START) or _checksums_agree(data)
        if not whole:
            raise UnusableImage("damaged image")
        if not known:
            decode(data, shrink=8)
            self._header, self._size = header, size
        return size


def is_image(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def decode(data: bytes, shrink: int = 1) -> Frame:
    """RGB, from grey or colour. A JPEG can be decoded at 1/2, 1/4 or 1/8 size for less work."""
    flags = READ_SHRUNK[shrink if data.startswith(JPEG_START) else 1]
    try:
        picture = cv2.imdecode(np.frombuffer(data, np.uint8), flags | cv2.IMREAD_IGNORE_ORIENTATION)
    except cv2.error:
        picture = None
    if picture is None:
        raise UnusableImage("damaged image")
    return np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB), np.uint8)


@cache
def shrinkage(stored: Size, wanted: Size) -> int:
    """The most that `decode` may shrink a picture by, leaving whole pixels and enough of them."""
    sides = list(zip(stored, wanted, strict=True))
    return max(n for n in READ_SHRUNK if n == 1 or all(a % n == 0 and a >= n * b for a, b in sides))


def _read_header(data: bytes) -> tuple[bytes, Size]:
    """What comes before a JPEG's or PNG's pixels, and the size, found before memory is taken."""
    file = io.BytesIO(data)
    try:
        with warnings.catch_warnings(action="ignore"):
            size = Image.open(file, formats=("JPEG", "PNG", "BMP", "WEBP", "PPM")).size
    except Image.DecompressionBombError:
        raise UnusableImage("image too large") from None
    except NOT_AN_IMAGE:
        raise UnusableImage("damaged image") from None
    if max(size) > MAX_IMAGE_SIDE:
        raise UnusableImage("image too large")
    if data.startswith(JPEG_START):
        return data[: file.tell()], size
    return data[:PNG_HEADER_BYTES] if data.startswith(PNG_START) else b"", size


def _checksums_agree(png: bytes) -> bool:
    try:
        Image.open(io.BytesIO(png), formats=["PNG"]).verify()
    except NOT_AN_IMAGE:
        return False
    return png.rfind(PNG_END) > 0  # Pillow stops short of the last checksum
