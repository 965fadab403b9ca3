"""Any screen, in a cell's output. It travels over the notebook's own connection to its kernel.

The cell ends at once, since a kernel may hear the browser only between cells. From then on the
browser asks for each picture: see widget.js.
"""

import atexit
import threading
import time
import traceback
from pathlib import Path
from typing import Any

import anywidget
import cv2
import numpy as np
import pygame
import traitlets

from alvinn.errors import AlvinnError
from alvinn.ui.app import Window
from alvinn.ui.notebook.events import translated

JPEG_QUALITY, LEAST_WIDTH = 75, 640

_drawing = threading.RLock()  # JupyterLab sends a widget's messages to a thread of their own


class ScreenWidget(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("widget.js").read_text(encoding="utf-8")

    title = traitlets.Unicode().tag(sync=True)
    still = traitlets.Bytes().tag(sync=True)  # what is shown while it is not running
    words = traitlets.Unicode().tag(sync=True)  # under the picture, at the end
    over = traitlets.Bool().tag(sync=True)

    def __init__(self, window: Window) -> None:
        self._window: Window | None = window
        super().__init__(title=window.screen.title, still=_picture(window))
        self.on_msg(self._hear)
        atexit.register(self.end)

    def __repr__(self) -> str:
        return f"<{self.title}: run this cell in a notebook to see it>"

    def _hear(self, _: object, request: dict[str, Any], __: object) -> None:
        with _drawing:
            if request.get("gone"):
                self.end()
                self.close()
            elif self._window:
                try:
                    self._answer(self._window, request)
                except AlvinnError as error:  # raised here, it would reach no cell
                    self.end(f"Error: {error}")
                except Exception:
                    self.end(traceback.format_exc())

    def _answer(self, window: Window, request: dict[str, Any]) -> None:
        started = time.perf_counter()
        for sent in request["events"]:
            for event in translated(sent, window.surface.get_size(), window.screen.typing):
                window.handle(event)
        if request["seconds"] and not window.over:
            window.advance(request["seconds"])
        _resize(window, request["pixels"])
        picture = _picture(window)
        answer = {
            "view": request["view"],
            "number": request["number"],
            "typing": window.screen.typing,
            "work_ms": 1000 * (time.perf_counter() - started),
        }
        self.send(answer, [picture])
        if request["still"] or window.over:
            self.still = picture
        if window.over:
            self.end()

    def end(self, trouble: str = "") -> None:
        """Close the screen, which saves a person's work, and say where that went."""
        with _drawing:
            window, self._window = self._window, None
            if window:
                atexit.unregister(self.end)
                try:
                    window.screen.close()
                except (AlvinnError, OSError) as error:
                    trouble = f"{trouble}\nError: {error}"
                ending = window.screen.farewell or "Ended. Run the cell to start again."
                self.words, self.over = f"{trouble}\n{ending}".strip(), True


def _resize(window: Window, pixels: float) -> None:
    """Draw no more pixels across than the page wants, in the shape that was asked for."""
    width, height = window.show.size
    share = min(1.0, max(pixels, LEAST_WIDTH) / width)
    if (size := (round(width * share), round(height * share))) != window.surface.get_size():
        window.handle(pygame.Event(pygame.VIDEORESIZE, w=size[0], h=size[1]))


def _picture(window: Window) -> bytes:
    surface = window.draw().surface
    pixels = np.frombuffer(surface.get_buffer().raw, np.uint8).reshape(surface.get_height(), -1, 4)
    _, jpeg = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])
    return jpeg.tobytes()
