"""PilotNet and our net, from the same recordings, on the same roads. It needs PyTorch."""

import alvinn
from alvinn.driving.drive import Drive, Rules
from alvinn.driving.drivers import NetDriver
from alvinn.driving.loop import Driver

from . import bare_tubs, other_simulator, pilotnet
from .common import DRIVING_SEED, section, table

KM, METADRIVE_KM = 2.5, 1


def driven(driver: Driver, number: int) -> str:
    drive = Drive(bare_tubs.course(number, DRIVING_SEED))
    while drive.score.metres < 1000 * KM:
        drive.step(driver, Rules.SCORED)
    return f"{drive.score.interventions} ({drive.score.offset_rms_m:.2f} m)"


def tub_row(driver: str, number: int) -> list[object]:
    tub = bare_tubs.tub(driver, number)
    ours = alvinn.train(tub)
    theirs = pilotnet.train_to_drive(tub, ours.notes["mirror"])
    name = "The {}: {}, {}".format(driver, *bare_tubs.PLACES[number])
    return [name, KM, driven(theirs, number), driven(NetDriver([ours]), number)]


def metadrive_row(driver: str) -> list[object]:
    ours = other_simulator.learned(driver)
    theirs = pilotnet.train_to_drive(other_simulator.recorded(driver), ours.notes["mirror"])
    both: tuple[Driver, Driver] = theirs, other_simulator.Steersman(ours)
    cells = (other_simulator.driven(net, METADRIVE_KM) for net in both)
    return [f"The {driver}: MetaDrive", METADRIVE_KM, *cells]


def run() -> str:
    rows = [tub_row("teacher", 0), tub_row("novice", 0), metadrive_row("tapper")]
    return section(
        "PilotNet at the wheel",
        "NVIDIA's convolutional net, given the usual augmentation: sideways shifts of up to 15% "
        "of the width with up to 0.2 of steering added, brightness from 0.5 to 1.2, and mirror "
        "images where ours uses them. Its crop is the best of 0, 25%, 40% and 55% from the top in "
        f"trials of {pilotnet.CHECK_EVERY} batches. It then trains for {pilotnet.STEPS:,} batches "
        f"of {pilotnet.BATCH}, and its best checkpoint drives. One seed each. Cells give "
        "interventions, and the RMS offset.",
        table(("Learned from", "km", "PilotNet", "Ours"), rows),
    )
