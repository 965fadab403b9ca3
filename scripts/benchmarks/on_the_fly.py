"""How soon a net that learns on the fly is ready, and whether it really is."""

from functools import partial

from alvinn.driving.score import Score
from alvinn.driving.session import Session
from alvinn.parallel import for_each_seed
from alvinn_sim.world import Course

from .common import SCORE_COLUMNS, cells, section, table

SEEDS = range(3000, 3010)


def run() -> str:
    rows = []
    for driver in ("teacher", "novice"):
        times, after = zip(*for_each_seed(partial(_lesson, driver), SEEDS), strict=True)
        worst = max(score.interventions for score in after)
        span = f"{min(times):.1f} to {max(times):.1f}"
        rows.append([driver, span, *cells(sum(after, Score())), worst])
    return section(
        "Learning on the fly",
        f"{len(SEEDS)} seeds for each driver. The net takes over when its gauge says ready, "
        "and drives the next 10 km. The gauge never fills in under 7.5 s, however good the net.",
        table(["Driver", "Ready after, s", *SCORE_COLUMNS, "Most in one run"], rows),
    )


def _lesson(driver: str, seed: int) -> tuple[float, Score]:
    session = Session(Course(seed=seed), driver)
    while session.drive.score.metres < 10_000 and session.world.time_s < 1000:
        session.step()
    return session.ready_after_s or float("inf"), session.drive.score
