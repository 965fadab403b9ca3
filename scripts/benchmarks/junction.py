"""Three nets sharing the wheel on roads that keep changing kind."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from alvinn.driving.bundled import bundled_for
from alvinn.driving.drive import Drive, Rules
from alvinn.driving.drivers import NetDriver
from alvinn.driving.evaluation import LEG_KM
from alvinn.driving.score import Score
from alvinn.parallel import for_each_seed
from alvinn.pilot.model import Model
from alvinn_sim.kinds import JUNCTION_KINDS
from alvinn_sim.world import Course

from .common import DRIVING_SEED, SCORE_COLUMNS, cells, driven, learned, section, table

KM, CHANGE_M = 50, 20
NAMES = [kind.name for kind in JUNCTION_KINDS]


def run() -> str:
    teams = {
        "All three, bundled": [model for _, model in bundled_for("junction")],
        "All three, from 30 s of the teacher each": [learned("teacher", 30, n) for n in NAMES],
        "All three, from 60 s of the novice each": [learned("novice", 60, n) for n in NAMES],
    }
    rows = []
    for name, models in teams.items():
        legs = list(for_each_seed(partial(_leg, models), range(round(KM / LEG_KM))))
        score, counts = (
            sum((s for s, _ in legs), Score()),
            sum((c for _, c in legs), Counter[str]()),
        )
        right = f"{100 * counts['right'] / counts['settled']:.2f}%"
        rows.append([name, *cells(score), counts["changes"], counts["handovers"], right])
    for name, model in bundled_for("junction"):
        rows.append(
            [f"Bundled {name} alone", *cells(driven([model], KM / 5, "junction")), "", "", ""]
        )
    return section(
        "The junction road",
        f"Clear weather. The last column counts frames more than {CHANGE_M} m from a change.",
        table(["Nets", *SCORE_COLUMNS, "Changes of kind", "Handovers", "Right net"], rows),
    )


def _leg(models: Sequence[Model], leg: int) -> tuple[Score, Counter[str]]:
    drive, driver = Drive(Course("junction", seed=DRIVING_SEED, leg=leg)), NetDriver(models)
    world, counts = drive.world, Counter[str]()
    while drive.score.metres < 1000 * LEG_KM:
        kind, leader = world.kind, driver.arbiter.leader
        drive.step(driver, Rules.SCORED)
        counts["changes"] += world.kind != kind
        counts["handovers"] += driver.arbiter.leader != leader
        here = world.road.section_at(world.along_m)
        if here.start_m + CHANGE_M < world.along_m < here.end_m - CHANGE_M:
            counts["settled"] += 1
            counts["right"] += NAMES[driver.arbiter.leader] == world.kind
    return drive.score, counts
