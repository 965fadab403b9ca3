"""Learning from MetaDrive's camera, recorded as a table, and driving its other maps."""

import tempfile
from functools import cache
from pathlib import Path

import alvinn
from alvinn.driving import loop
from alvinn.driving.loop import Control, Driver, Senses
from alvinn.learning.any_camera.report import will_drive
from alvinn.pilot.model import Model
from alvinn.recordings.recording import Recording

from . import metadrive_world
from .common import DRIVING_SEED, RECORDING_SEED, section, table

KM, BLACK_KM = 10, 1
FIRST_MAP = DRIVING_SEED + 2000
SECONDS = {"follower": 60, "tapper": 180}
_FOLDER = tempfile.TemporaryDirectory()


class Steersman:
    """The net's steering alone: MetaDrive works the pedals, so it cannot stop."""

    def __init__(self, model: Model) -> None:
        self._model = model

    def control(self, senses: Senses) -> Control:
        return Control(self._model.predict(senses.frame).steering)

    def reset(self) -> None:
        pass


@cache
def recorded(driver: str) -> Recording:
    folder = Path(_FOLDER.name) / driver
    metadrive_world.record(folder, driver, SECONDS[driver], RECORDING_SEED)
    return alvinn.open_recording(folder)


@cache
def learned(driver: str) -> Model:
    return alvinn.train(recorded(driver))


def driven(driver: Driver, km: float, verges: str = "green") -> str:
    with metadrive_world.opened(FIRST_MAP, km, verges) as world:
        for _ in loop.steps(world, driver):
            pass
        return f"{world.departures} ({world.offset_rms_m:.2f} m)"


def run() -> str:
    rows = []
    for driver, seconds in SECONDS.items():
        net, verdict = Steersman(learned(driver)), will_drive(learned(driver))
        cells = driven(net, KM), driven(net, BLACK_KM, "black")
        rows.append([f"{seconds} s of the {driver}", "likely" if verdict else "unlikely", *cells])
    return section(
        "MetaDrive",
        "Version 0.3.0.1, with its 160x120 camera at 10 frames a second, recorded as a table of "
        "image and steering with no clock. The maps have bends and straights, three lanes each way "
        "and no traffic; the car starts each in a random lane. The follower is MetaDrive's own. "
        "The tapper is scripted: it is 0.2 s late, and its wheel is straight or at a quarter lock. "
        f"Maps from seed {RECORDING_SEED} are recorded, and maps from {FIRST_MAP} are driven. "
        "Cells give departures of 1 m from the lane centre, and the RMS offset.",
        table(("Learned from", "Verdict", f"{KM} km", f"{BLACK_KM} km beside black verges"), rows),
    )
