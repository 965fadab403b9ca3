"""Our own drives, exported as tubs so that nothing is known of the camera, then driven for real."""

import tempfile
from functools import cache
from pathlib import Path

import alvinn
from alvinn.driving.drive import record_in_memory
from alvinn.driving.evaluation import evaluate
from alvinn.driving.score import Score
from alvinn.interop.tub_export import export_tub
from alvinn.learning.any_camera.report import will_drive
from alvinn.pilot.model import Model
from alvinn.recordings.recording import Recording
from alvinn_sim.camera import Camera
from alvinn_sim.course import Course

from .common import DRIVING_SEED, RECORDING_SEED, section, table

KM = 20
SECONDS = {"teacher": 60, "novice": 120}
PLACES = (
    ("one-lane", "meadow", Camera()),
    ("two-lane", "desert", Camera()),
    ("dirt", "autumn", Camera(160, 120, 100, 1.4, 12)),
    ("highway", "meadow", Camera(128, 72, 90, 1.8, 10)),
    ("one-lane", "town", Camera(96, 72, 65, 3.0, 25)),
    ("two-lane", "chalk", Camera(160, 120, 115, 2.0, 22)),
    ("one-lane", "floor", Camera(96, 72, 85, 2.0, 18)),
    ("dirt", "meadow", Camera(96, 72, 60, 1.8, 8)),
    ("two-lane", "meadow", Camera(128, 64, 75, 1.2, 10)),
    ("highway", "desert", Camera(96, 72, 95, 2.8, 32)),
)
_FOLDER = tempfile.TemporaryDirectory()


def course(number: int, seed: int) -> Course:
    road, landscape, camera = PLACES[number]
    return Course(road, seed=seed + number, camera=camera, landscape=landscape)


@cache
def tub(driver: str, number: int) -> Recording:
    path = Path(_FOLDER.name) / f"{driver}-{number}"
    export_tub(record_in_memory(course(number, RECORDING_SEED), driver, SECONDS[driver]), path)
    return alvinn.open_recording(path)


@cache
def outcome(driver: str, number: int) -> tuple[Model, Score]:
    model = alvinn.train(tub(driver, number))
    return model, evaluate([model], course(number, DRIVING_SEED), KM)


def describe(number: int) -> str:
    road, landscape, c = PLACES[number]
    lens = f"{c.width}x{c.height}, {c.field_of_view_deg:g}°, {c.height_m:g} m, {c.pitch_deg:g}°"
    return f"{road}, {landscape} | {lens}"


def _cell(model: Model, score: Score) -> str:
    stops = f", {score.stops} of them stops" * bool(score.stops)
    doubt = "" if will_drive(model) else "; judged unlikely"
    return f"{score.interventions}{stops} ({score.offset_rms_m:.2f} m{doubt})"


def run() -> str:
    rows = [
        [describe(number), *(_cell(*outcome(driver, number)) for driver in SECONDS)]
        for number in range(len(PLACES))
    ]
    columns = ["Road", "Camera: size, view, height, pitch"]
    columns += [f"{seconds} s of the {driver}" for driver, seconds in SECONDS.items()]
    return section(
        "Our own drives as bare tubs",
        f"Each row has its own recording seed, from {RECORDING_SEED}. A scripted drive is exported "
        f"as a tub, trained on with default settings, and driven for {KM} km of other roads (seeds "
        f"from {DRIVING_SEED}). Cells give interventions, and the RMS offset from the lane centre.",
        table(columns, rows),
    )
