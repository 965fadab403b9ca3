"""Checking an image without decoding it, and decoding it."""

import io
import re
import warnings
import zlib

import cv2
import numpy as np
import simplejpeg
from PIL import Image

from alvinn.arrays import Frame
from alvinn.recordings.limits import MAX_IMAGE_SIDE

Size = tuple[int, int]  # width, height
SUFFIXES = (".jpg", ".jpeg", ".png", ".bmp", ".webp", ".ppm", ".pgm")
PNG_HEADER_BYTES = 33
JPEG_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7]")  # FF 00 is data; FF D0 to D7 are restarts
JPEG_END = b"\xff\xd9"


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
        if not (self._header and data.startswith(self._header) and self._is_whole(data)):
            self._size = _size_by_decoding(data)
            self._header = _header(data)
        return self._size

    def _is_whole(self, data: bytes) -> bool:
        if data.startswith(b"\x89PNG"):
            return _checksums_agree(data)
        marker = JPEG_MARKER.search(data, len(self._header))
        return marker is not None and marker[0] == JPEG_END


def decode(data: bytes) -> Frame:
    """RGB, whether the file is grey, colour or has transparency."""
    if data.startswith(b"\xff\xd8"):  # the same pixels as OpenCV's, in two thirds of the time
        try:
            return np.asarray(simplejpeg.decode_jpeg(data, strict=False), np.uint8)
        except ValueError:
            raise UnusableImage("damaged image") from None
    flags = cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION
    picture = cv2.imdecode(np.frombuffer(data, np.uint8), flags)
    if picture is None:
        raise UnusableImage("damaged image")
    return np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB), np.uint8)


def _size_by_decoding(data: bytes) -> Size:
    """Pillow goes first: it tells the size before taking memory, and notices a missing end."""
    if data.startswith(b"\x89PNG") and not _checksums_agree(data):
        raise UnusableImage("damaged image")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=("JPEG", "PNG", "BMP", "WEBP", "PPM")) as image,
        ):
            if max(image.size) > MAX_IMAGE_SIDE:
                raise UnusableImage("image too large")
            image.load()
        height, width, _ = decode(data).shape
    except Image.DecompressionBombError:
        raise UnusableImage("image too large") from None
    except (OSError, ValueError, SyntaxError, cv2.error):
        raise UnusableImage("damaged image") from None
    return width, height


def _header(data: bytes) -> bytes:
    """Everything before the pixels of a PNG or JPEG; nothing for other formats."""
    if data.startswith(b"\x89PNG"):
        return data[:PNG_HEADER_BYTES]
    at = 2
    while data.startswith(b"\xff\xd8") and data[at : at + 1] == b"\xff":
        starts_scan = data[at + 1 : at + 2] == b"\xda"
        at += 2 + int.from_bytes(data[at + 2 : at + 4])
        if starts_scan:
            return data[:at]
    return b""


def _checksums_agree(png: bytes) -> bool:
    """A PNG is a run of chunks: length, kind, contents, checksum."""
    at, view = 8, memoryview(png)
    while (end := at + 8 + int.from_bytes(view[at : at + 4])) + 4 <= len(png):
        if zlib.crc32(view[at + 4 : end]) != int.from_bytes(view[end : end + 4]):
            return False
        if png.startswith(b"IEND", at + 4):
            return True
        at = end + 4
    return False
