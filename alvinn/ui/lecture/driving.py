"""Draws the `driving` scene, which is the cockpit itself."""

from alvinn.lessons.driving import Driving
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.cockpit import Cockpit


def draw(canvas: Canvas, scene: Driving, box: Box, cockpit: Cockpit) -> None:
    cockpit.draw_in(canvas, box, 16)
