"""alvinn.race: a class's nets on one circuit, for the projector."""

from typing import Unpack

from alvinn.api.models import Rivals, field_of
from alvinn.api.options import UNSEEN_SEED, CourseAndWindow, checked, course_from, show_from
from alvinn.driving.race import Tournament
from alvinn.errors import AlvinnError

MAX_LAPS, MAX_KM = 100, 100


@checked
def race(
    models: Rivals,
    *,
    laps: int | None = None,
    km: float | None = None,
    **options: Unpack[CourseAndWindow],
) -> Tournament:
    """Race models for some `laps` (one by default) or `km`. The road is a circuit unless given.

    `models` is a list of them or of paths, a folder, or a dict of them by name. One that is
    damaged, or that learned from another camera, is named and sits out.
    """
    from alvinn.ui.app import run
    from alvinn.ui.race import RaceScreen

    options["road"] = options.get("road") or "circuit"
    course, show = course_from(options, seed=UNSEEN_SEED), show_from(options)
    if laps is not None and (km is not None or not course.on_circuit):
        raise AlvinnError("Give --laps on a circuit, or --km on any road, but not both.")
    if laps is not None and laps not in range(1, MAX_LAPS + 1):
        raise AlvinnError(f"A race is 1 to {MAX_LAPS} whole laps.")
    if km is not None and not 0.01 <= km <= MAX_KM:
        raise AlvinnError(f"A race is 0.01 to {MAX_KM} km.")
    field, sat_out = field_of(models, course)
    tournament = Tournament(field, course, sat_out, laps or 1, km)
    run(RaceScreen(tournament), show)
    return tournament
