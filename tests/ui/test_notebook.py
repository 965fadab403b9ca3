"""The widget, with this file in the browser's place."""

from pathlib import Path

import cv2
import numpy as np
import pygame
import pytest

import alvinn
from alvinn.errors import AlvinnError
from alvinn.ui.app import Screen, Show, Window

pytest.importorskip("anywidget")


class Page:
    def __init__(self, widget):
        self.widget, self.pictures = widget, []
        widget.send = lambda answer, buffers: self.pictures.append(buffers[0])

    def ask(self, *events, seconds=0.03, pixels=640):
        request = {"view": 0, "number": 0, "seconds": seconds, "pixels": pixels, "still": False}
        self.widget._handle_custom_msg(request | {"events": events}, [])
        return self.pictures and cv2.imdecode(np.frombuffer(self.pictures[-1], np.uint8), 1)


def key(name, code=None, kind="keydown"):
    return {"type": kind, "key": name, "code": code or name}


@pytest.fixture
def pages(monkeypatch):
    """Each widget that is displayed."""
    shown = []
    monkeypatch.setattr("alvinn.ui.app.in_notebook", lambda: True)
    monkeypatch.setattr("IPython.display.display", lambda widget: shown.append(Page(widget)))
    yield shown
    for page in shown:
        page.widget.end()


class Witness(Screen):
    def __init__(self):
        self.events, self.seconds, self.closed = [], 0.0, 0

    def update(self, seconds):
        self.seconds += seconds
        if self.seconds > 1:
            raise AlvinnError("The disk is full.")

    def draw(self, canvas):
        canvas.fill(canvas.area, (255, 0, 0))

    def handle(self, event):
        self.events.append(event)

    def close(self):
        self.closed += 1


@pytest.fixture
def witness(pages):
    alvinn.ui.notebook.embed(Window(screen := Witness(), Show()))
    return screen


def test_the_picture_has_the_screens_colours_and_fits_the_page(pages, witness):
    assert pages[0].ask(pixels=800).shape == (450, 800, 3)
    picture = pages[0].ask(pixels=4000)
    assert picture.shape == (720, 1280, 3)
    assert picture[9, 9] == pytest.approx((0, 0, 255), abs=4)  # OpenCV has blue first
    assert witness.seconds == pytest.approx(0.06)


def test_keys_and_the_mouse_arrive_as_in_a_window(pages, witness):
    pages[0].ask(pixels=640)
    pages[0].ask(
        key("ArrowLeft"),
        key("ц", "KeyW"),  # Russian
        key("q", "KeyA"),  # AZERTY: this steers, and must not quit
        {"type": "down", "x": 0.25, "y": 0.5, "button": 0},
    )
    *keys, click = witness.events
    assert [event.key for event in keys] == [pygame.K_LEFT, pygame.K_w, pygame.K_a]
    assert (click.type, click.button, click.pos) == (pygame.MOUSEBUTTONDOWN, 1, (320, 360))
    witness.typing = True
    pages[0].ask(key("Q", "KeyQ"))
    assert (witness.events[-1].text, witness.closed) == ("Q", 0)


def test_an_error_is_shown_and_the_screen_is_closed_once(pages, witness):
    pages[0].ask(seconds=2)
    pages[0].ask(key("q", "KeyQ"))
    assert (witness.closed, pages[0].widget.over) == (1, True)
    assert pages[0].widget.words.startswith("Error: The disk is full.")


def test_a_lesson_by_keys_gives_a_model_at_once_and_is_saved_when_the_cell_is_cleared(pages):
    lesson, other = alvinn.demo(driver="keys"), alvinn.demo(driver="keys")
    assert lesson.model is None
    for name in ("ArrowLeft", "ArrowRight") * 6:
        pages[0].ask(key(name), seconds=0.1)
        pages[0].ask(key(name, kind="keyup"), seconds=0.2)
    assert lesson.model.layers[0] == 960
    assert other.model is None
    pages[0].widget._handle_custom_msg({"gone": True}, [])
    assert np.array_equal(alvinn.load_model("model.npz").theta, lesson.model.theta)
    assert len(alvinn.open_recording(Path("drive"))) > 30


def test_a_lecture_scene_answers_the_clicker(pages):
    alvinn.lecture("backprop")
    before = pages[0].ask(seconds=0)
    assert np.array_equal(before, pages[0].ask(seconds=0))
    assert not np.array_equal(before, pages[0].ask(key("PageDown"), seconds=0))
