"""Rebuild the docs' pictures from the real program: python scripts/build_pictures.py"""

import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path

import av
from PIL import Image

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
SCENES = ("cost", "backprop", "recovery", "junction")
GIF_SIZE, TILE = (768, 432), (800, 450)


def alvinn(*words: object) -> None:
    subprocess.run([sys.executable, "-m", "alvinn", *map(str, words)], check=True)


def main(scratch: Path) -> None:
    PICTURES.mkdir(exist_ok=True)
    alvinn("demo", "--seconds", 13, "--video", scratch / "demo.mp4")
    with av.open(str(scratch / "demo.mp4")) as film:
        thirds = islice(film.decode(video=0), 0, None, 3)
        frames = [Image.fromarray(f.to_ndarray(format="rgb24")).resize(GIF_SIZE) for f in thirds]
    # One palette for all the frames lets the GIF store only what changes.
    palette = frames[len(frames) // 3].quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in frames)
    first.save(PICTURES / "demo.gif", save_all=True, append_images=rest, duration=100, loop=0)

    sheet = Image.new("RGB", (2 * TILE[0], 2 * TILE[1]))
    for number, scene in enumerate(SCENES):
        alvinn("lecture", scene, "--screenshot", scratch / f"{scene}.png")
        with Image.open(scratch / f"{scene}.png") as picture:
            sheet.paste(picture.resize(TILE), (number % 2 * TILE[0], number // 2 * TILE[1]))
    sheet.save(PICTURES / "lecture.jpg", quality=88)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
