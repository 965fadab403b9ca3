"""Rebuild the docs' pictures from the real program: python scripts/build_pictures.py"""

import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path

import av
from PIL import Image

from alvinn import record, train

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
SHEETS = {
    "tour.jpg": (
        "drive --road circuit --landscape desert --seconds 11",
        "drive --road two-lane --traffic moving --landscape town --seconds 5",
        "lecture hidden-layer",
        "race CLASS --landscape meadow --seconds 8",
    ),
    "lecture.jpg": tuple(f"lecture {name}" for name in ("cost", "backprop", "descent", "recovery")),
}
PACES = 0.6, 0.65, 0.7, 0.75, 0.8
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

    (scratch / "class").mkdir()
    lessons = {
        pace: record(driver="teacher", seconds=90, road="circuit", pace=pace) for pace in PACES
    }
    for pace, lesson in lessons.items():
        train(lesson, out=scratch / "class" / f"pace {pace}.npz")
    for name, commands in SHEETS.items():
        sheet = Image.new("RGB", (2 * TILE[0], 2 * TILE[1]))
        for number, command in enumerate(commands):
            words = [scratch / "class" if word == "CLASS" else word for word in command.split()]
            alvinn(*words, "--screenshot", scratch / "tile.png", "--overwrite")
            with Image.open(scratch / "tile.png") as picture:
                tile = picture.resize(TILE, Image.Resampling.LANCZOS)
            sheet.paste(tile, (number % 2 * TILE[0], number // 2 * TILE[1]))
        sheet.save(PICTURES / name, quality=88)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
