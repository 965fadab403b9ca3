"""alvinn.compare: a ranked table of models, each alone on the same unseen roads."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from alvinn.api.models import Rivals, field_of
from alvinn.api.options import (
    UNSEEN_SEED,
    CourseOptions,
    as_path,
    checked,
    course_from,
)
from alvinn.driving.comparison import Comparison, ranking
from alvinn.driving.evaluation import legs_m, workers_for
from alvinn.driving.score import TEACH_IT
from alvinn.errors import warn
from alvinn.files import check_outputs, check_suffix
from alvinn.pilot.model import Model
from alvinn.progress import with_bar
from alvinn.recordings.log import some
from alvinn.spreadsheet import keep_csv
from alvinn_sim.kinds import ROADS
from alvinn_sim.traffic import TRAFFICS

MOST = 0.75


@checked
def compare(
    models: Rivals,
    km: float = 2.5,
    *,
    out: str | Path | None = None,
    overwrite: bool = False,
    workers: int | None = None,
    **options: Unpack[CourseOptions],
) -> Comparison:
    """Rank models: a list of them or of paths, a folder, or a dict of them by name.

    Unless given, the road and the traffic are those that most of the models learned.
    A model that is damaged, or that learned from another camera, is named and sits out.
    `out` saves the table as CSV.
    """
    course, path = course_from(options, seed=UNSEEN_SEED), None if out is None else as_path(out)
    legs_m(course, km)
    check_suffix(path, ".csv")
    check_outputs(path, inputs=[course.circuit_file], overwrite=overwrite)
    field, sat_out = field_of(models, course)
    learned = _learned(field.values())
    if options.get("road") is None and learned:
        [((road, traffic), count)] = learned.most_common(1)
        if count >= MOST * len(field):
            course = replace(course, road=road)
            course = course if options.get("traffic") else replace(course, traffic=traffic)
        elif len(learned) > 1:
            warn("The models learned different courses. Choose one with --road and --traffic.")
    names = ("road", "traffic", "landscape", "weather", "seed")
    warn(f"Each drives {km:g} km: {', '.join(f'{n} {getattr(course, n)}' for n in names)}.")
    workers = workers or workers_for(km * len(field))
    comparison = Comparison(with_bar(ranking(field, course, km, workers)), sat_out)
    if lost := [model.name for model in comparison.models if model.score.kept_stopping]:
        warn(f"These kept stopping, as they cannot drive this course: {some(lost)}. {TEACH_IT}")
    if path:
        warn(f"Saved the table as {keep_csv(comparison.csv(), path, overwrite)}.")
    return comparison


def _learned(models: Collection[Model]) -> Counter[tuple[str, str]]:
    """How many of them learned each road and traffic."""
    taught = [model.notes.get("course") for model in models]
    kinds = ((str(c.get("road")), str(c.get("traffic"))) for c in taught if isinstance(c, dict))
    return Counter(kind for kind in kinds if kind[0] in ROADS and kind[1] in TRAFFICS)
