"""Saving what a window shows, as a still, a GIF or an H.264 video."""

import shutil
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from alvinn.errors import warn
from alvinn.files import keep, whole_file

FRAME_RATES = {".mp4": 30, ".gif": 10}
GIF_WIDTH, MAX_GIF_S = 960, 120  # Pillow holds all of a GIF in memory

AddFrame = Callable[[pygame.Surface], None]


def _image(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def save_still(surface: pygame.Surface, path: Path, overwrite: bool = False) -> None:
    def save(place: Path) -> None:
        with whole_file(place, overwrite) as scratch:
            _image(surface).save(scratch, compress_level=3)

    keep(path, save, overwrite)


@contextmanager
def filming(path: Path, size: tuple[int, int], overwrite: bool) -> Iterator[AddFrame]:
    """Whatever was filmed is kept, however the block ends."""

    def save(place: Path) -> None:
        with whole_file(place, overwrite) as scratch:
            shutil.copyfile(reel, scratch)

    with TemporaryDirectory() as folder, ExitStack() as ending:
        reel = Path(folder, path.name)
        ending.callback(lambda: reel.exists() and keep(path, save, overwrite))
        yield ending.enter_context((_gif if path.suffix.lower() == ".gif" else _mp4)(reel, size))


@contextmanager
def _gif(path: Path, size: tuple[int, int]) -> Iterator[AddFrame]:
    width = min(GIF_WIDTH, size[0])
    small = width, round(size[1] * width / size[0])
    frames, overflows = deque[Image.Image](maxlen=MAX_GIF_S * FRAME_RATES[".gif"]), count()

    def add(surface: pygame.Surface) -> None:
        image = _image(surface).resize(small, Image.Resampling.HAMMING)
        frames.append(image.quantize(255, Image.Quantize.FASTOCTREE))
        if len(frames) == frames.maxlen and next(overflows) == 1:
            warn(f"A GIF holds only the last {MAX_GIF_S} s. An .mp4 would hold it all.")

    try:
        yield add
    finally:
        if frames:
            first, delay_ms = frames.popleft(), 1000 // FRAME_RATES[".gif"]
            first.save(path, save_all=True, append_images=frames, duration=delay_ms, loop=0)


@contextmanager
def _mp4(path: Path, size: tuple[int, int]) -> Iterator[AddFrame]:
    import av

    with av.open(str(path), "w", options={"movflags": "+faststart"}) as container:
        quality = {"crf": "20", "preset": "veryfast"}
        stream = container.add_stream("libx264", FRAME_RATES[".mp4"], quality)
        assert isinstance(stream, av.VideoStream)
        # Slide programs play only this pixel format, and it needs even sides.
        codec = stream.codec_context
        codec.pix_fmt, codec.width, codec.height = "yuv420p", size[0] & ~1, size[1] & ~1
        try:
            yield lambda surface: container.mux(
                stream.encode(av.VideoFrame.from_image(_image(surface)))
            )
        finally:
            container.mux(stream.encode(None))
