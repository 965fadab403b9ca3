"""The stage: its keys, its layout at every size, its command, and whatever a room throws at it."""

import itertools
import random

import numpy as np
import pygame
import pytest
from PIL import Image

import alvinn
from alvinn.cli.main import main
from alvinn.errors import AlvinnError
from alvinn.lessons import SCENES, contest
from alvinn.lessons.programme import Programme
from alvinn.ui.app import Show, Window
from alvinn.ui.lecture.stage import Lecture


@pytest.fixture(autouse=True)
def no_display_and_a_scratch_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(contest, "RACE_S", 1)


def press(window, *keys):
    for key in keys:
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            window.handle(pygame.Event(kind, key=ord(key) if isinstance(key, str) else key))


def stage(*names, bare=False, size=(1024, 768), **more):
    lecture = Lecture(Programme(names, **more), bare)
    return lecture, lecture.programme, Window(lecture, Show(size=size))


def mouse(window, kind, place):
    scale = window.draw().scale
    window.handle(pygame.Event(kind, pos=(place[0] * scale, place[1] * scale), button=1))


def click(window, words):
    """On these words, or on whatever is explained by words that start so."""
    canvas = window.draw()
    boxes = [line.box for line in canvas.written if line.text == words]
    boxes += [box for box, tip in canvas.explained if tip.startswith(words)]
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        mouse(window, kind, boxes[0].centre)


def reads(window):
    return [line.text for line in window.draw().written]


def pixels(window):
    window.draw()
    return pygame.surfarray.array3d(window.surface)


@pytest.mark.parametrize(
    ("on", "back"), [(pygame.K_PAGEDOWN, pygame.K_PAGEUP), (pygame.K_RIGHT, pygame.K_LEFT)]
)
def test_a_clickers_two_keys_visit_every_step_and_come_back_through_the_same_settings(on, back):
    _, programme, window = stage()

    def state():
        scene = programme.scene
        dials = [getattr(each, "name", "") for each in scene.inputs if each.label != "Element"]
        return programme.name, scene.place.index, scene.caption, dials

    forward = [state()]
    while not (programme.name == SCENES[-1] and programme.scene.concluded):
        press(window, on)
        forward.append(state())
    assert tuple(dict.fromkeys(name for name, *_ in forward)) == SCENES
    assert [step for name, step, *_ in forward if name == "backprop"] == list(range(10))
    assert all(caption for _, _, caption, _ in forward)
    for expected in reversed(forward):
        assert state() == expected
        press(window, back)
    assert programme.close() == ""


def test_several_names_are_a_running_order_and_digits_jump():
    _, programme, window = stage("unrolling", "backprop", step=6)
    press(window, pygame.K_PAGEDOWN)
    assert programme.name == "backprop"
    lecture, programme, window = stage("unrolling")
    press(window, "1", "1")
    assert programme.name == "descent"
    press(window, "1")
    lecture.update(1.1)
    press(window, "4", "]")
    assert programme.name == "algorithm"


def test_a_caption_goes_when_the_dials_no_longer_match_it_and_the_next_step_sets_them_again():
    _, programme, window = stage("intuition", step=2)
    caption = programme.scene.caption
    press(window, pygame.K_UP)
    assert caption not in reads(window)
    press(window, pygame.K_PAGEDOWN, pygame.K_PAGEUP)
    assert caption in reads(window)


def test_pause_step_blank_and_reset():
    lecture, programme, window = stage("initialisation")
    first = pixels(window)
    press(window, pygame.K_PAGEDOWN, "p")
    lecture.update(1)
    assert programme.scene.ticks == 0
    press(window, "n", "p", "b")
    lecture.update(1)
    assert programme.scene.ticks == 4 and not pixels(window).any()
    press(window, ".")
    assert not np.array_equal(pixels(window), first)
    press(window, "r")
    assert np.array_equal(pixels(window), first)


def test_the_mouse_works_sliders_choices_buttons_and_hidden_units():
    lecture, programme, window = stage("cost", size=(1920, 1080))
    scene = programme.scene
    window.draw()
    slider = next(each.box for each in lecture.spots if each.drags)
    mouse(window, pygame.MOUSEBUTTONDOWN, slider.centre)
    assert scene.lam.value == 0.3
    mouse(window, pygame.MOUSEMOTION, slider.at(2, -3))
    mouse(window, pygame.MOUSEBUTTONUP, (0, 0))
    mouse(window, pygame.MOUSEMOTION, slider.centre)
    assert scene.lam.value == 10
    click(window, "50")
    assert len(scene.pupils[0].Y) == 50
    click(window, "◀")
    click(window, "Hidden unit 3's")
    click(window, "Silence it")
    assert programme.scene.pupils[1].silenced == {2} and "Wake it" in reads(window)


def test_the_arrows_steer_once_someone_has_the_wheel_and_a_held_key_is_let_go_on_leaving():
    _, programme, window = stage("driving")
    session = programme.scene.session
    press(window, "a")
    window.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_RIGHT))
    assert session.person.steering_keys.held == 1 and programme.scene.place.index == 0
    press(window, "4")
    window.handle(pygame.Event(pygame.KEYUP, key=pygame.K_RIGHT))
    assert session.person.steering_keys.held == 0


def test_a_volunteers_name_may_hold_the_stages_own_keys():
    lecture, programme, window = stage("challenge")
    press(window, "v")
    for letter in "Qbf 1rx":
        press(window, letter.lower())
        window.handle(pygame.Event(pygame.TEXTINPUT, text=letter))
    press(window, pygame.K_BACKSPACE)
    assert_legible(window)
    press(window, pygame.K_RETURN)
    assert programme.scene.name == "Qbf 1r" and not (
        lecture.done or lecture.blank or lecture.typing
    )
    lecture.update(0.5)
    press(window, "w", pygame.K_RETURN)
    assert programme.scene.session.world.forecast.name == "clear"
    lecture.update(1)
    assert "2. Qbf 1r" in reads(window)
    assert_legible(window)


def test_a_covered_camera_looks_covered():
    _, _, window = stage("junction", step=2)
    clear = pixels(window)[100:400, 150:300].mean()
    press(window, pygame.K_PAGEDOWN)
    assert pixels(window)[100:400, 150:300].mean() < clear / 2


def test_backprop_reveals_one_layer_at_a_step_and_calls_no_slope_a_bias():
    _, _, window = stage("backprop")
    shown = []
    for _ in range(7):
        shown.append(tuple(sum(line.startswith(s) for line in reads(window)) for s in ("a ", "δ ")))
        press(window, pygame.K_PAGEDOWN)
    assert shown == [(0, 0), (2, 0), (4, 0), (5, 0), (5, 1), (5, 3), (5, 5)]
    words = reads(window)
    assert words.count("+1") == 3 and {"L = 4 layers", "s₄ = K = 1", "slopes ∂J/∂Θ⁽¹⁾"} <= {*words}
    assert not any("bias" in line for line in words)


@pytest.mark.parametrize("name", ["network", "descent", "junction"])
def test_the_picture_does_not_depend_on_the_frame_rate(name):
    pictures = []
    for rate in (10, 75):
        lecture, _, window = stage(name, step=2)
        for _ in range(round(0.6 * rate)):
            lecture.update(1 / rate)
        pictures.append(pixels(window))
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


@pytest.mark.parametrize("name", SCENES)
def test_every_step_is_legible_and_explained_and_only_the_last_concludes(name):
    lecture, programme, window = stage(name)
    scene = programme.scene
    for step in range(len(scene.cues)):
        scene.place.select(step)
        lecture.update(0.1)
        assert_legible(window)
        assert (scene.cues[-1].words in reads(window)) == (step == len(scene.cues) - 1)
    assert len(window.draw().explained) > 2
    assert_legible(Window(lecture, Show(size=(1280, 720))))
    press(window, "h")
    assert_legible(window)

    bare = Window(Lecture(programme, bare=True), Show(size=(1024, 768)))
    assert_legible(bare)
    furniture = {scene.title, scene.caption, "help", "Pause", *(each.keys for each in scene.inputs)}
    assert not (furniture - {"L", "K", "D", "A"}) & {*reads(bare)}
    assert not any("Space" in line for line in reads(bare))


def test_ten_thousand_random_events_raise_nothing():
    lecture, programme, window = stage()
    rng, seen = random.Random(0), set()
    keys = [*range(8, 128), pygame.K_PAGEUP, pygame.K_PAGEDOWN, pygame.K_END, pygame.K_F1]
    keys += [pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN, pygame.K_RETURN] * 4
    keys += [ord("]")] * 12 + [pygame.K_PAGEDOWN] * 8
    sizes = (1, 1), (320, 900), (1400, 240), (1024, 768)
    clicks = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION
    for count in range(10_000):
        luck, (width, height) = rng.random(), window.surface.get_size()
        if luck < 0.55:
            event = pygame.Event(rng.choice([pygame.KEYDOWN, pygame.KEYUP]), key=rng.choice(keys))
        elif luck < 0.57:
            event = pygame.Event(
                pygame.TEXTINPUT, text=rng.choice(["é", "\0", "../", "😀", "x" * 99])
            )
        elif luck < 0.99:
            place = rng.randint(-20, width + 20), rng.randint(-20, height + 20)
            event = pygame.Event(rng.choice(clicks), pos=place, button=rng.choice([1, 1, 1, 3, 4]))
        else:
            event = pygame.Event(
                pygame.VIDEORESIZE, dict(zip("wh", rng.choice(sizes), strict=True))
            )
        window.handle(event)
        seen.add(programme.name)
        if count % 20 == 0:
            lecture.update(rng.uniform(0, 0.06))
        if count % 100 == 0:
            window.draw()
    lecture.close()
    assert len(seen) == len(SCENES)


def run(*arguments):
    with pytest.raises(SystemExit) as ending:
        main(["lecture", *arguments])
    return ending.value.code


def test_the_command_lists_the_scenes_and_explains_mistakes(capsys):
    assert run("--list") == 0
    assert capsys.readouterr().out.splitlines() == [
        *("network", "hidden-layer", "cost", "backprop", "algorithm", "intuition", "unrolling"),
        *("gradient-check", "initialisation", "training", "descent", "recovery", "driving"),
        *("junction", "challenge"),
    ]
    assert "No scene is called 'costs'. Try network, hidden-layer," in run("costs")
    assert "seed must be 0 or more" in run("--seed", "-1")
    assert "has steps 1 to 6" in run("unrolling", "--step", "0")
    assert "Add --screenshot or --video" in run("cost")


def test_the_command_saves_a_picture_and_a_film_with_no_display():
    saving = (
        "--screenshot",
        "u.png",
        "--video",
        "u.gif",
        "--seconds",
        "0.5",
        "--step",
        "2",
        "--bare",
    )
    assert run("unrolling", *saving, "--size", "640x480", "--light") == 0
    with Image.open("u.png") as still, Image.open("u.gif") as film:
        assert still.size == (640, 480) and min(still.getpixel((0, 0))) > 200
        assert film.n_frames == 5


def test_a_picture_from_python_is_of_the_conclusion_unless_given_a_step():
    assert alvinn.lecture("intuition", screenshot="a.png").programme.scene.concluded
    shown = alvinn.lecture("intuition", step=2, screenshot="b.png")
    assert repr(shown) == "<Lecture: intuition, step 2 of 8>"
    with pytest.raises(AlvinnError, match="Did you mean 'bare'"):
        alvinn.lecture("cost", bar=True)
    with pytest.raises(AlvinnError, match="whole numbers"):
        alvinn.lecture("cost", seed=1.5)


def test_a_key_takes_an_unattended_scene_out_of_its_own_hands():
    lecture, programme, window = stage("unrolling", unattended=True)
    press(window, pygame.K_UP)
    lecture.update(6)
    assert programme.scene.place.index == 0
