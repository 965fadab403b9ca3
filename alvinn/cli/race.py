"""alvinn race: a class's nets on one circuit, for the projector."""

from typing import Annotated, Unpack

from typer import Option

from alvinn.api.options import CourseAndWindow
from alvinn.cli.models import RivalPaths, print_table
from alvinn.cli.options import Json
from alvinn.cli.output import report


def race(
    models: RivalPaths,
    laps: Annotated[int | None, Option(help="Of the circuit.", show_default="1")] = None,
    km: Annotated[float | None, Option(help="A distance, in place of laps.")] = None,
    as_json: Json = False,
    **options: Unpack[CourseAndWindow],
) -> None:
    """Race models on the projector, with heats and a podium. Here --road is circuit by default."""
    from alvinn.api.race import race

    result = race(models, laps=laps, km=km, **options)
    if as_json:
        report(True, result.report(), "")
        return
    rows = [["", "Model", "Round", "Time, s", "Interventions"]]
    for row in result.models:
        time = f"{row['time_s']:.2f}" if row["time_s"] else f"at {1000 * row['km']:.0f} m"
        rows.append([str(row["rank"]), row["name"], row["round"], time, str(row["interventions"])])
    print_table(rows)
    if not result.finished:
        print("The race was stopped early: these are the standings so far.")
