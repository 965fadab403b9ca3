from itertools import combinations
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from PIL import Image

import alvinn
from alvinn.driving.bundled import bundled_for
from alvinn.driving.keeper import NetKeeper
from alvinn.driving.person import past_dead_zone
from alvinn.driving.session import Session
from alvinn.learning.settings import Settings
from alvinn.ui.app import Show, Window, run
from alvinn.ui.cockpit import Cockpit
from alvinn_sim.laps import Lap
from alvinn_sim.world import Course


def cockpit(driver="keys", road=None, size=(1280, 720), course=None):
    course = course or Course(road or "one-lane")
    session = Session(course, driver, bundled_for(road) if road else ())
    return Window(Cockpit(session), Show(size=size)), session


def tap(window, key):
    window.handle(pygame.Event(pygame.KEYDOWN, key=key))
    window.handle(pygame.Event(pygame.KEYUP, key=key))


def shown(window):
    return " | ".join(line.text for line in window.draw().written)


def test_space_hands_over_and_the_briefest_tap_takes_the_wheel_back():
    window, session = cockpit(road="one-lane")
    window.screen.update(0.5)
    assert "The net is steering" in shown(window)
    tap(window, pygame.K_LEFT)
    window.screen.update(0.07)
    assert "You are steering" in shown(window)
    assert session.steering < -0.02
    tap(window, pygame.K_SPACE)
    assert session.net_steers


def test_the_mouse_steers_in_proportion_at_any_window_size():
    window, session = cockpit("mouse", size=(2560, 1440))
    window.draw()
    x = 2 * (window.screen.controls.middle_x + 130)
    window.handle(pygame.Event(pygame.MOUSEMOTION, pos=(x, 300)))
    assert session.person.axis == pytest.approx(0.5)


def test_on_a_retina_screen_every_pixel_is_drawn_and_the_mouse_moves_in_points():
    window, session = cockpit("mouse")
    pixels = pygame.Surface((1920, 1440))
    window._real = SimpleNamespace(size=(960, 720), get_surface=lambda: pixels, flip=lambda: None)
    assert window.draw().scale == 2
    window.handle(pygame.Event(pygame.MOUSEMOTION, pos=(window.screen.controls.middle_x + 130, 9)))
    assert session.person.axis == pytest.approx(0.5)


def test_a_resting_stick_does_nothing_and_unplugging_lets_go():
    assert [past_dead_zone(a) for a in (-1, -0.1, 0.56, 1)] == pytest.approx([-1, 0, 0.5, 1])
    window, session = cockpit(road="one-lane")
    window.handle(pygame.Event(pygame.JOYAXISMOTION, axis=0, value=0.08))
    assert session.net_steers
    window.handle(pygame.Event(pygame.JOYAXISMOTION, axis=0, value=1.0))
    window.screen.update(0.1)
    assert session.person_steers and session.steering > 0.3
    window.handle(pygame.Event(pygame.JOYDEVICEREMOVED, instance_id=0))
    window.screen.update(0.8)
    assert session.steering == 0


def test_weather_speed_pause_shove_and_cover_keys():
    window, session = cockpit(road="one-lane")
    for key in (pygame.K_w, pygame.K_DOWN, pygame.K_p, pygame.K_x):
        tap(window, key)
    window.screen.update(1)
    world = session.world
    assert (world.forecast.name, world.cruise_mps, world.steps) == ("shadows", 10, 0)
    assert abs(world.offset_m) == pytest.approx(0.9)
    for key in (pygame.K_p, pygame.K_c, pygame.K_c, pygame.K_c):
        tap(window, key)
    window.screen.update(2)
    assert "take the wheel" in shown(window)
    assert world.car.speed_mps == 0


def test_the_car_waits_while_the_help_hides_the_road():
    window, session = cockpit(road="one-lane")
    for steps in (0, 3):
        tap(window, pygame.K_h)
        window.advance(0.2)
        assert session.world.steps == steps


def test_saving_twice_keeps_both_models_and_the_whole_drive(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    window, session = cockpit("teacher")
    for seconds in (1.4, 0.6):
        window.screen.update(seconds)
        tap(window, pygame.K_s)
    assert "REC  30 frames on disk" in shown(window)
    session.close()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["drive", "model-2.npz", "model.npz"]
    assert len(alvinn.open_recording("drive")) == 30
    assert alvinn.load_model("model.npz").layers == (960, 4, 30)


def test_saving_never_takes_the_name_that_was_asked_for():
    window, session = cockpit("teacher")
    session.tuition.keeper, session.tuition.wanted = NetKeeper(Path("model.npz"), asked=True), True
    window.screen.update(1.4)
    tap(window, pygame.K_s)
    window.screen.update(0.2)
    session.close()
    assert [alvinn.load_model(f"{n}.npz").notes["frames"] for n in ("model-2", "model")] == [21, 24]


@pytest.mark.parametrize(
    ("key", "place", "steers", "weather", "quits"),
    [
        ("ф", "A", -1, "clear", False),  # Russian
        ("ц", "W", 0, "shadows", False),
        ("й", "Q", 0, "clear", True),
        ("ㅇ", "D", 1, "clear", False),  # Korean
        ("\0", "W", 0, "shadows", False),  # an input method that reports no letter
        ("q", "A", -1, "clear", False),  # AZERTY
        ("a", "Q", -1, "clear", False),
        ("w", "Z", 0, "shadows", False),
    ],
)
def test_letter_keys_work_on_other_layouts(key, place, steers, weather, quits):
    window, session = cockpit()
    scancode = getattr(pygame, f"KSCAN_{place}")
    window.handle(pygame.Event(pygame.KEYDOWN, key=ord(key), scancode=scancode))
    assert session.person.steering_keys.held == steers
    assert (session.world.forecast.name, window.over) == (weather, quits)
    window.handle(pygame.Event(pygame.WINDOWFOCUSLOST))
    assert session.person.steering_keys.held == 0


@pytest.mark.parametrize(
    ("press", "gains"),
    [
        (pygame.Event(pygame.KEYDOWN, key=pygame.K_UP), 1),
        (pygame.Event(pygame.KEYDOWN, key=pygame.K_DOWN), -1),
        (pygame.Event(pygame.CONTROLLERAXISMOTION, axis=5, value=32767), 1),
        (pygame.Event(pygame.CONTROLLERAXISMOTION, axis=4, value=32767), -1),
        (pygame.Event(pygame.JOYAXISMOTION, axis=1, value=-1.0), 1),
        (pygame.Event(pygame.JOYAXISMOTION, axis=1, value=0.3), 0),
    ],
)
def test_pedals_set_the_speed_where_the_driver_chooses_it(press, gains):
    window, session = cockpit(course=Course("two-lane", traffic="parked"))
    window.handle(press)
    window.screen.update(0.6)
    assert np.sign(round(session.world.car.speed_mps - 12)) == gains


def test_a_best_lap_is_shown_and_comes_back_as_a_ghost():
    window, session = cockpit("teacher", course=Course("circuit"))
    world = session.world
    world.laps.bests["you"] = Lap(61.257, [world.road.pose_at(9 + m) for m in range(9)])
    assert "Best, you  1:01.26" in shown(window)
    with_ghost = pygame.surfarray.array3d(window.surface)[300:550, 100:400]
    for _ in range(2):  # to the net's, of which there is none
        tap(window, pygame.K_g)
    window.draw()
    assert (with_ghost != pygame.surfarray.array3d(window.surface)[300:550, 100:400]).mean() > 0.02


def test_a_collision_and_discarded_driving_are_told():
    window, session = cockpit(course=Course("two-lane", traffic="parked"))
    session.world.car.pose = session.world.traffic.cars[0].pose.moved(ahead=-4.3)
    session.world.along_m = session.world.traffic.cars[0].along_m - 4.3
    window.screen.update(0.2)
    assert "Hit a car" in shown(window)
    session.drive.shove(right_m=3)
    window.screen.update(0.2)
    assert "Off the road: not learning" in shown(window)


def test_pointing_explains_and_clicking_enlarges_or_silences_without_taking_the_wheel():
    window, session = cockpit(road="one-lane")

    def at(words):
        return next(line.box.centre for line in window.draw().written if words in line.text)

    def click(place):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            window.handle(pygame.Event(kind, pos=place, button=1))

    window.handle(pygame.Event(pygame.MOUSEMOTION, pos=at("it recalls")))
    assert "remembered scene" in shown(window)
    click((300, 300))
    click(next(box.centre for box, words in window.draw().explained if "unit 3:" in words))
    assert "Hidden unit 3 of 4" in shown(window)
    click(at("Silence it"))
    tap(window, pygame.K_1)
    assert session.silenced == [{0, 2}] and session.net_steers
    assert "Wake it" in shown(window)


def test_a_covered_camera_looks_covered():
    window, _ = cockpit(road="one-lane")
    clear = pygame.surfarray.array3d(window.draw().surface)
    tap(window, pygame.K_c)
    covered = pygame.surfarray.array3d(window.draw().surface)
    assert covered[20:200, 70:180].std() < clear[20:200, 70:180].std() / 4
    assert np.array_equal(covered[230:800, 70:300], clear[230:800, 70:300])


@pytest.mark.parametrize("hidden", [(), (1,), (40, 8, 3)])
def test_any_net_can_be_shown(hidden):
    settings = Settings(hidden=hidden, retina=(10, 12), bands="colour")
    session = Session(Course("two-lane", traffic="moving"), "teacher", settings=settings)
    window = Window(Cockpit(session), Show())
    window.screen.update(0.2)
    assert {"range", "speed"} <= set(shown(window).split(" | "))
    window.screen.dashboard.units.chosen = 0
    assert ("band 3" if hidden else "No hidden layer") in shown(window)


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720), (3840, 2160)])
@pytest.mark.parametrize("road", [None, "junction"])
def test_no_words_overlap_or_leave_the_window(size, road):
    window, _ = cockpit("keys", road, size, None if road else Course("circuit", traffic="moving"))
    window.screen.update(0.2)
    canvas = window.draw()
    rects = [canvas.rect(line.box).inflate(-2, -2) for line in canvas.written]
    assert all(canvas.surface.get_rect().contains(rect) for rect in rects)
    assert not any(a.colliderect(b) for a, b in combinations(rects, 2))
    assert min(line.size for line in canvas.written) >= 13


def test_random_input_raises_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng, (window, session) = np.random.default_rng(0), cockpit()
    keys = [*map(ord, "adwxzcep thlugs19"), pygame.K_UP, pygame.K_DOWN, pygame.K_ESCAPE]
    for event in range(300):
        kind = pygame.KEYDOWN if rng.random() < 0.5 else pygame.KEYUP
        window.handle(pygame.Event(kind, key=int(rng.choice(keys))))
        window.screen.update(0.04)
        if event % 30 == 0:
            width, height = rng.integers(1, 1500, 2).tolist()
            window.handle(pygame.Event(pygame.VIDEORESIZE, w=width, h=height))
            window.draw()
    assert session.world.steps > 10


def test_a_run_with_no_display_saves_a_still_a_gif_and_h264(tmp_path):
    av = pytest.importorskip("av")
    for name in ("run.gif", "run.mp4"):
        show = Show(tmp_path / "end.png", tmp_path / name, 0.5, (641, 361), overwrite=True)
        run(cockpit("teacher")[0].screen, show)
    assert Image.open(tmp_path / "end.png").size == (641, 361)
    assert Image.open(tmp_path / "run.gif").n_frames == 5
    with av.open(str(tmp_path / "run.mp4")) as video:
        assert video.streams.video[0].codec_context.name == "h264"
        assert len(list(video.decode(video=0))) == 15
