"""What the scenes with a cockpit share: anyone can take the wheel."""

import pygame

from alvinn.driving.session import Session
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.cockpit import Cockpit
from alvinn.ui.lecture.scene import TICKS_PER_SECOND, Scene
from alvinn.ui.widgets.inputs import NOWHERE, Button, is_click
from alvinn.ui.widgets.keys import Keys


class AtTheWheel(Scene):
    steers = True

    def __init__(self, seed: int, session: Session) -> None:
        super().__init__(seed)
        self.cockpit = Cockpit(session)
        self._body = NOWHERE

    @property
    def session(self) -> Session:
        return self.cockpit.session

    def cockpit_button(self, label: str, key: int) -> Button:
        """A button for one of the cockpit's own keys."""
        return Button(
            label, key, lambda: self.cockpit.handle(pygame.Event(pygame.KEYDOWN, key=key))
        )

    def handle(self, event: pygame.Event) -> bool:
        # A click that just misses a button must not snatch the wheel.
        if not super().handle(event) and (not is_click(event) or self._body.holds(event.pos)):
            self.cockpit.handle(event)
        return True

    def keys(self) -> Keys:
        return [*super().keys(), *self.cockpit.keys()]

    def work(self) -> None:
        self.cockpit.update(1 / TICKS_PER_SECOND)

    def draw(self, canvas: Canvas, box: Box) -> None:
        self._body = box
        self.cockpit.draw_in(canvas, box, 16)

    def close(self) -> None:
        self.cockpit.close()
