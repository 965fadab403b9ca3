"""alvinn compare: a ranked table of models, each alone on the same roads."""

from pathlib import Path
from typing import Annotated, Unpack

from typer import Option

from alvinn.api.options import CourseOptions
from alvinn.cli.models import RivalPaths, Workers, print_table
from alvinn.cli.options import Json, Overwrite
from alvinn.cli.output import report
from alvinn.errors import AlvinnError


def compare(
    models: RivalPaths,
    km: Annotated[float, Option(help="How far each drives.")] = 2.5,
    out: Annotated[Path | None, Option(metavar="FILE.csv", help="Also save the table.")] = None,
    overwrite: Overwrite = False,
    workers: Workers = None,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV.")] = False,
    as_json: Json = False,
    **options: Unpack[CourseOptions],
) -> None:
    """Rank models, each alone on the same roads: fewest interventions first.

    Unless given, --road and --traffic are those that most of the models learned.
    """
    from alvinn.api.compare import compare

    if as_csv and as_json:
        raise AlvinnError("Give --csv or --json, not both. --out FILE.csv goes with either.")
    result = compare(models, km, out=out, overwrite=overwrite, workers=workers, **options)
    if as_json or as_csv:
        report(as_json, result.report(), result.csv().rstrip())
    else:
        print_table(result.table())
