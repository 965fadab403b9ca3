"""The stage: its keys, its layout at every size, its command, and whatever a room throws at it."""

import itertools
import random

import numpy as np
import pygame
import pytest
from PIL import Image

from alvinn.cli.main import main
from alvinn.lessons import SCENES
from alvinn.ui.app import Show, Window
from alvinn.ui.lecture.stage import Lecture


@pytest.fixture(autouse=True)
def no_display_and_a_scratch_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.chdir(tmp_path)


def press(window, *keys):
    for key in keys:
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            window.handle(pygame.Event(kind, key=ord(key) if isinstance(key, str) else key))


def mouse(window, kind, place):
    scale = window.draw().scale
    window.handle(pygame.Event(kind, pos=(place[0] * scale, place[1] * scale), button=1))


def pixels(window):
    window.draw()
    return pygame.surfarray.array3d(window.surface)


def test_a_clicker_goes_through_every_scene_and_back():
    lecture = Lecture()
    window, numbers = Window(lecture, Show()), []
    for key in [pygame.K_PAGEDOWN] * 11 + [pygame.K_PAGEUP] * 11:
        press(window, key)
        numbers.append(lecture.number)
    assert numbers == [*range(1, 11), 10, *range(9, -1, -1), 0]
    press(window, *[pygame.K_RIGHT] * 12)
    assert SCENES[lecture.number] == "driving"  # where the arrows steer
    press(window, "4", pygame.K_LEFT)
    assert SCENES[lecture.number] == "backprop"


def test_pause_step_blank_and_reset():
    lecture = Lecture("initialisation")
    window = Window(lecture, Show())
    first = pixels(window)
    press(window, "p")
    lecture.update(1)
    assert lecture.scene.ticks == 0
    press(window, "n", "p", "b")
    lecture.update(1)
    assert lecture.scene.ticks == 4 and not pixels(window).any()
    press(window, ".")
    assert not np.array_equal(pixels(window), first)
    press(window, "r")
    assert np.array_equal(pixels(window), first)


def test_the_mouse_works_sliders_choices_and_buttons():
    lecture = Lecture("cost")
    window, scene = Window(lecture, Show(size=(1920, 1080))), lecture.scene
    window.draw()
    slider, few, *_ = lecture._spots[5:]
    mouse(window, pygame.MOUSEBUTTONDOWN, slider.box.at(0.01, 0.5))
    assert scene.lam.value == 0
    mouse(window, pygame.MOUSEMOTION, slider.box.at(2, -3))
    mouse(window, pygame.MOUSEBUTTONUP, (0, 0))
    mouse(window, pygame.MOUSEMOTION, slider.box.centre)
    assert scene.lam.value == 10
    mouse(window, pygame.MOUSEBUTTONDOWN, few.box.at(0.1, 0.5))
    assert len(scene.pupils[0].Y) == 50
    mouse(window, pygame.MOUSEBUTTONDOWN, lecture._spots[4].box.centre)
    assert SCENES[lecture.number] == "backprop"


def test_a_key_held_while_leaving_a_scene_is_let_go():
    lecture = Lecture("driving")
    window, person = Window(lecture, Show()), lecture.scene.session.person
    window.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_LEFT))
    press(window, "4")
    window.handle(pygame.Event(pygame.KEYUP, key=pygame.K_LEFT))
    assert person.held == 0


@pytest.mark.parametrize("name", [name for name in SCENES if name != "gradient-check"])
def test_the_picture_does_not_depend_on_the_frame_rate(name):  # gradient-check shows a stopwatch
    pictures = []
    for rate in (10, 75):
        lecture = Lecture(name)
        for _ in range(round(1.2 * rate)):
            lecture.update(1 / rate)
        pictures.append(pixels(Window(lecture, Show(size=(960, 720)))))
        lecture.close()
    assert np.array_equal(*pictures)


def assert_legible(window):
    canvas = window.draw()
    lines = [line for line in canvas.written if line.text]
    for line in lines:
        assert line.size >= 15, line
        assert canvas.area.holds(line.box[:2]), line
        assert canvas.area.holds((line.box.right, line.box.bottom)), line
    for a, b in itertools.combinations(lines, 2):
        across = min(a.box.right, b.box.right) - max(a.box.x, b.box.x)
        down = min(a.box.bottom, b.box.bottom) - max(a.box.y, b.box.y)
        assert across <= 1 or down <= 3, (a, b)  # a line's box has some air above and below


STATES = {  # the keys that lead from each state to the next
    "network": ["k", "k", "g"],
    "cost": [[pygame.K_DOWN] * 2, [pygame.K_UP] * 6],
    "backprop": ["n"] * 8,
    "unrolling": ["u", "l", "l"],
    "gradient-check": ["g", [pygame.K_DOWN] * 7, "ggw"],
    "initialisation": ["u", [pygame.K_UP] * 2],
    "training": ["lluu", [pygame.K_UP] * 2],
    "recovery": ["", "", "xkk", ""],
    "driving": ["", " ", "ccc", " "],
    "junction": ["ccc", " "],
    "challenge": ["", "\r", "\r", *[""] * 5, "v"],
}


@pytest.mark.parametrize("name", SCENES)
def test_nothing_is_clipped_overlapping_or_small(name):
    lecture = Lecture(name)
    sizes = (1024, 768), (1280, 720), (1920, 1080), (3840, 2160)
    smallest, *larger = (Window(lecture, Show(size=size)) for size in sizes)
    assert_legible(smallest)
    for keys in STATES[name]:
        press(smallest, *keys)
        lecture.update(1)
        assert_legible(smallest)
    for window in larger:
        assert_legible(window)
    press(smallest, "h")
    assert_legible(smallest)
    lecture.close()


def test_ten_thousand_random_events_raise_nothing():
    rng, lecture = random.Random(0), Lecture()
    window, seen = Window(lecture, Show()), set()
    keys = [*range(8, 128), pygame.K_PAGEUP, pygame.K_PAGEDOWN, pygame.K_END, pygame.K_F1]
    keys += [pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_RETURN] * 4
    sizes = (1, 1), (320, 900), (1400, 240), (1024, 768)
    clicks = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION
    for count in range(10_000):
        luck, (width, height) = rng.random(), window.surface.get_size()
        if luck < 0.55:
            event = pygame.Event(rng.choice([pygame.KEYDOWN, pygame.KEYUP]), key=rng.choice(keys))
        elif luck < 0.99:
            place = rng.randint(-20, width + 20), rng.randint(-20, height + 20)
            event = pygame.Event(rng.choice(clicks), pos=place, button=rng.choice([1, 1, 1, 3, 4]))
        else:
            event = pygame.Event(
                pygame.VIDEORESIZE, dict(zip("wh", rng.choice(sizes), strict=True))
            )
        window.handle(event)
        if count % 10 == 0:
            lecture.update(rng.uniform(0, 0.08))
        if count % 50 == 0:
            window.draw()
            seen.add(lecture.number)
    lecture.close()
    assert len(seen) == len(SCENES)


def run(*arguments):
    with pytest.raises(SystemExit) as ending:
        main(["lecture", *arguments])
    return ending.value.code


def test_the_command_lists_the_scenes_and_explains_mistakes(capsys):
    assert run("--list") == 0
    assert capsys.readouterr().out.splitlines() == [
        *("network", "cost", "backprop", "unrolling", "gradient-check", "initialisation"),
        *("training", "recovery", "driving", "junction", "challenge"),
    ]
    assert "No scene is called 'costs'. Try network, cost," in run("costs")
    assert "seed must be 0 or more" in run("--seed", "-1")
    assert "Add --screenshot or --video" in run("cost")


def test_the_command_saves_a_picture_and_a_film_with_no_display():
    saving = "--screenshot", "u.png", "--video", "u.gif", "--seconds", "0.5"
    assert run("unrolling", *saving, "--size", "640x480", "--light") == 0
    with Image.open("u.png") as still, Image.open("u.gif") as film:
        assert still.size == (640, 480) and min(still.getpixel((0, 0))) > 200
        assert film.n_frames == 5


def test_an_unattended_scene_works_its_own_controls_until_someone_presses_a_key():
    alone, attended = (Lecture("unrolling", unattended=True) for _ in range(2))
    press(Window(attended, Show()), pygame.K_UP)
    for lecture in (alone, attended):
        lecture.update(6)
    assert (alone.scene.unrolls.name, attended.scene.unrolls.name) == ("reshape", "unroll")
