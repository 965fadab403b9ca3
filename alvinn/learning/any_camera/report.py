"""What training measured of a camera, and whether the net will drive: in words and on a frame."""

from typing import Any

import cv2
import numpy as np

from alvinn.arrays import Frame
from alvinn.learning.any_camera.geometry import Geometry
from alvinn.learning.any_camera.road_test import FEWEST_RUNS, passed
from alvinn.pilot.edge_retina import HEIGHT, WIDTH
from alvinn.pilot.model import Model

SHORT = 600  # frames
PICTURE_WIDTH = 640
HORIZON, BONNET, PATH = (255, 214, 64), (255, 110, 110), (80, 230, 255)


def geometry_of(model: Model) -> Geometry | None:
    """None for a model of the simulator's own camera, or from before cameras were measured."""
    try:
        return Geometry(**model.notes["geometry"])
    except (KeyError, TypeError):
        return None


def will_drive(model: Model) -> bool:
    """False also where it could not be tested."""
    return passed(*_road_test(model.notes))


def sentences(model: Model) -> list[str]:
    if not (geometry := geometry_of(model)):
        return []
    runs, recovered = _road_test(model.notes)
    lines = [_camera(geometry), _steering(geometry)]
    tested = f"started off course on held-out frames, it recovered in {recovered} of {runs} runs"
    if will_drive(model):
        return [*lines, f"Likely to drive: {tested}."]
    advice = _advice(model.notes, geometry)
    if runs < FEWEST_RUNS:
        return [*lines, f"It may not drive, and could not be tested. {advice}"]
    return [*lines, f"Not likely to drive: {tested}. {advice}"]


def picture(model: Model) -> Frame | None:
    """One of the frames that it learned from, with what was measured drawn on it."""
    return None if model.snapshot is None else overlay(model, model.snapshot)


def overlay(model: Model, frame: Frame) -> Frame:
    """An enlarged frame with the horizon, any bonnet, and the paths of three steady steerings."""
    height = round(PICTURE_WIDTH * frame.shape[0] / frame.shape[1])
    drawn = np.asarray(cv2.resize(frame, (PICTURE_WIDTH, height)), np.uint8)
    if not (geometry := geometry_of(model)):
        return drawn

    def line(columns: Any, rows: Any, colour: tuple[int, int, int], label: str) -> None:
        places = np.column_stack(np.broadcast_arrays(columns, rows)) + 0.5
        points = np.round(places * (PICTURE_WIDTH / WIDTH, height / HEIGHT)).astype(np.int32)
        cv2.polylines(drawn, [points], False, colour, 2, cv2.LINE_AA)
        (width, _), _ = cv2.getTextSize(label, cv2.FONT_HERSHEY_SIMPLEX, 0.5, 1)
        x, y = np.clip(points[0] - (width // 2, 10), (6, 18), (PICTURE_WIDTH, height)).tolist()
        cv2.rectangle(drawn, (x - 3, y - 14), (x + width + 3, y + 5), (20, 20, 20), cv2.FILLED)
        cv2.putText(drawn, label, (x, y), cv2.FONT_HERSHEY_SIMPLEX, 0.5, colour, 1, cv2.LINE_AA)

    name = "horizon" if geometry.horizon_seen else "horizon, assumed"
    line(
        [0, WIDTH], geometry.horizon, HORIZON, name + ", above the picture" * (geometry.horizon < 0)
    )
    if geometry.bottom < HEIGHT:
        line([0, WIDTH], geometry.bottom - 0.5, BONNET, "bonnet")
    if geometry.slide:
        below = np.linspace(0.6 * geometry.aim_row, geometry.ground - 1, 30)
        hardest = float(geometry.steering_towards(np.array(12.0)))
        for steering in -hardest, 0.0, hardest:
            aside = 12 * steering / hardest * geometry.aim_row / below
            line(
                geometry.column + aside, geometry.horizon + below, PATH, f"steering {steering:.2f}"
            )
    return drawn


def _road_test(notes: dict[str, Any]) -> tuple[int, int]:
    return notes.get("road_test_runs", 0), notes.get("road_test_recovered", 0)


def _camera(geometry: Geometry) -> str:
    share = (geometry.horizon + 0.5) / HEIGHT
    place = f"{share:.0%} of the way down" if share >= 0 else f"{-share:.0%} above"
    words = f"The horizon is {place} the picture"
    if not geometry.horizon_seen:
        words = f"No horizon was found, so it is taken to be {place} the picture"
    if geometry.bottom < HEIGHT:
        words += f", and the lowest {1 - geometry.bottom / HEIGHT:.0%} is the car itself"
    return f"{words}."


def _steering(geometry: Geometry) -> str:
    if not geometry.slide:
        return "The picture was not seen to turn with the steering, so no views were added."
    way = "left" if geometry.slide < 0 else "right (so positive steering turns this car left)"
    return (
        f"Steering 1 slides the picture {abs(geometry.slide) / WIDTH:.1%} of its width a frame "
        f"to the {way}, {geometry.lag:g} frames late. "
        f"The net aims {geometry.ahead:.0f} frames ahead."
    )


def _advice(notes: dict[str, Any], geometry: Geometry) -> str:
    options = {"alpha": "--alpha", "lam": "--lambda", "steps": "--steps", "hidden": "--hidden"}
    changed = [option for name, option in options.items() if name in notes]
    changed += [f"--no-{name}" for name in ("views", "noise") if not notes.get(name, True)]
    if not geometry.slide:
        return (
            "Record an unbroken drive with bends both ways, at 5 or more frames a second, and "
            "check that the right column is read as the steering."
        )
    if changed:
        return f"Try it without {' and '.join(changed)}."
    if notes.get("frames", 0) < SHORT:
        return "Record at least a minute, with no breaks."
    if not geometry.horizon_seen:
        return "Mark the road's edges more clearly, or tilt the camera so that it sees both."
    return "Record more laps in both directions, at one speed, keeping to one line."
