"""alvinn.compare: a ranked table of models, each alone on the same unseen roads."""

from pathlib import Path
from typing import Unpack

from alvinn.api.models import Rivals, field_of
from alvinn.api.options import UNSEEN_SEED, CourseOptions, as_path, checked, course_from
from alvinn.driving.comparison import Comparison, ranking
from alvinn.driving.evaluation import legs_m, workers_for
from alvinn.errors import AlvinnError, warn
from alvinn.files import check_outputs, keep, whole_file
from alvinn.progress import with_bar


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

    A model that is damaged, or that learned from another camera, is named and sits out.
    `out` saves the table as CSV.
    """
    course, path = course_from(options, seed=UNSEEN_SEED), None if out is None else as_path(out)
    legs_m(course, km)
    if path and path.suffix.lower() != ".csv":
        raise AlvinnError(f"{path} must end in .csv.")
    check_outputs(path, inputs=[course.circuit_file], overwrite=overwrite)
    field, sat_out = field_of(models, course)
    workers = workers or workers_for(km * len(field))
    comparison = Comparison(with_bar(ranking(field, course, km, workers)), sat_out)

    def save(place: Path) -> None:
        with whole_file(place, overwrite) as scratch:
            scratch.write_text(comparison.csv(), "utf-8-sig", "backslashreplace")

    if path:
        warn(f"Saved the table as {keep(path, save, overwrite)}.")
    return comparison
