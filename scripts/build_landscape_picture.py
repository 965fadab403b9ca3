"""Redraw docs/pictures/landscapes.jpg: python scripts/build_landscape_picture.py"""

from pathlib import Path

from PIL import Image, ImageOps

from alvinn_sim.chase import ChaseView
from alvinn_sim.landscapes import NAMED
from alvinn_sim.world import Course, World

WIDTH, HEIGHT, ACROSS = 480, 270, 3


def main() -> None:
    sheet = Image.new("RGB", (ACROSS * WIDTH, len(NAMED) // ACROSS * HEIGHT))
    for number, name in enumerate(NAMED):
        world = World(Course(landscape=name, seed=2))
        world.along_m = 115
        world.put_back()
        picture = Image.fromarray(ChaseView(2 * WIDTH, 2 * HEIGHT).render(world)).reduce(2)
        camera = ImageOps.expand(Image.fromarray(world.frame()), 2, "white")
        picture.paste(camera, (0, HEIGHT - camera.height))
        sheet.paste(picture, (number % ACROSS * WIDTH, number // ACROSS * HEIGHT))
    sheet.save(Path(__file__).parent.parent / "docs" / "pictures" / "landscapes.jpg", quality=88)


if __name__ == "__main__":
    main()
