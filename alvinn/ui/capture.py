"""Saving what a window shows, as a still, a GIF or an H.264 video."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pygame
from PIL import Image

from alvinn.errors import require_extra
from alvinn.files import whole_file

FRAME_RATES = {".mp4": 30, ".gif": 10}
GIF_WIDTH, MAX_GIF_S = 960, 120  # Pillow holds all of a GIF in memory

AddFrame = Callable[[pygame.Surface], None]


def _image(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def save_still(surface: pygame.Surface, path: Path, overwrite: bool = False) -> None:
    with whole_file(path, overwrite) as scratch:
        _image(surface).save(scratch, compress_level=3)


@contextmanager
def filming(path: Path, size: tuple[int, int], overwrite: bool) -> Iterator[AddFrame]:
    film = _gif if path.suffix.lower() == ".gif" else _mp4
    with whole_file(path, overwrite) as scratch, film(scratch, size) as add:
        yield add


@contextmanager
def _gif(path: Path, size: tuple[int, int]) -> Iterator[AddFrame]:
    width = min(GIF_WIDTH, size[0])
    small = width, round(size[1] * width / size[0])
    frames: list[Image.Image] = []

    def add(surface: pygame.Surface) -> None:
        image = _image(surface).resize(small, Image.Resampling.HAMMING)
        frames.append(image.quantize(255, Image.Quantize.FASTOCTREE))

    yield add
    delay_ms = 1000 // FRAME_RATES[".gif"]
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=delay_ms, loop=0)


@contextmanager
def _mp4(path: Path, size: tuple[int, int]) -> Iterator[AddFrame]:
    require_extra("video", "av")
    import av

    with av.open(str(path), "w", options={"movflags": "+faststart"}) as container:
        quality = {"crf": "20", "preset": "veryfast"}
        stream = container.add_stream("libx264", FRAME_RATES[".mp4"], quality)
        assert isinstance(stream, av.VideoStream)
        # Slide programs play only this pixel format, and it needs even sides.
        codec = stream.codec_context
        codec.pix_fmt, codec.width, codec.height = "yuv420p", size[0] & ~1, size[1] & ~1
        yield lambda surface: container.mux(
            stream.encode(av.VideoFrame.from_image(_image(surface)))
        )
        container.mux(stream.encode(None))
