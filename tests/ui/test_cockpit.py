from itertools import combinations

import av
import numpy as np
import pygame
import pytest
from PIL import Image

import alvinn
from alvinn.driving.bundled import bundled_for
from alvinn.driving.person import past_dead_zone
from alvinn.driving.session import Session
from alvinn.ui.app import Show, Window, run
from alvinn.ui.cockpit import Cockpit
from alvinn_sim.world import Course


def cockpit(driver="keys", road=None, size=(1280, 720)):
    session = Session(Course(road or "one-lane"), driver, bundled_for(road) if road else ())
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


def test_saving_twice_keeps_both_models_and_the_whole_drive(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    window, session = cockpit("teacher")
    for _ in range(2):
        window.screen.update(1)
        tap(window, pygame.K_s)
    assert "REC  30 frames on disk" in shown(window)
    session.close()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["drive", "model-2.npz", "model.npz"]
    assert len(alvinn.open_recording("drive")) == 30
    assert alvinn.load_model("model.npz").layers == (960, 4, 30)


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720), (3840, 2160)])
@pytest.mark.parametrize("road", [None, "junction"])
def test_no_words_overlap_or_leave_the_window(size, road):
    window, _ = cockpit("teacher" if road is None else "keys", road, size)
    window.screen.update(1)
    canvas = window.draw()
    rects = [canvas.rect(line.box).inflate(-2, -2) for line in canvas.written]
    assert all(canvas.surface.get_rect().contains(rect) for rect in rects)
    assert not any(a.colliderect(b) for a, b in combinations(rects, 2))
    assert min(line.size for line in canvas.written) >= 13


def test_random_input_raises_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rng, (window, session) = np.random.default_rng(0), cockpit()
    keys = [*map(ord, "adwxzcep th"), pygame.K_UP, pygame.K_DOWN, pygame.K_ESCAPE]
    for event in range(600):
        kind = pygame.KEYDOWN if rng.random() < 0.5 else pygame.KEYUP
        window.handle(pygame.Event(kind, key=int(rng.choice(keys))))
        window.screen.update(0.04)
        if event % 30 == 0:
            width, height = rng.integers(1, 1500, 2).tolist()
            window.handle(pygame.Event(pygame.VIDEORESIZE, w=width, h=height))
            window.draw()
    assert session.world.steps > 50


def test_a_run_with_no_display_saves_a_still_a_gif_and_h264(tmp_path):
    for name in ("run.gif", "run.mp4"):
        show = Show(tmp_path / "end.png", tmp_path / name, 0.5, (641, 361), overwrite=True)
        run(cockpit("teacher")[0].screen, show)
    assert Image.open(tmp_path / "end.png").size == (641, 361)
    assert Image.open(tmp_path / "run.gif").n_frames == 5
    with av.open(str(tmp_path / "run.mp4")) as video:
        assert video.streams.video[0].codec_context.name == "h264"
        assert len(list(video.decode(video=0))) == 15
