"""Many models, each alone on the same roads, ranked."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from html import escape
from typing import Any

from alvinn.driving.evaluation import drive_leg, legs_m
from alvinn.driving.score import Score
from alvinn.errors import AlvinnError
from alvinn.parallel import for_each_seed
from alvinn.pilot.model import Model
from alvinn.progress import Work, collect
from alvinn.spreadsheet import csv_text
from alvinn_sim.world import Course

MAX_TOTAL_KM = 100_000


@dataclass(frozen=True)
class Ranked:
    """A score with a name and a rank. The score's attributes are its own too."""

    rank: int  # equal scores share one
    name: str
    score: Score

    def report(self) -> dict[str, Any]:
        return {"rank": self.rank, "name": self.name, **self.score.report()}

    def __getattr__(self, key: str) -> Any:
        return getattr(object.__getattribute__(self, "score"), key)

    def __getitem__(self, key: str) -> Any:
        return self.report()[key]


@dataclass(frozen=True, repr=False)
class Comparison:
    models: list[Ranked]  # best first
    sat_out: Mapping[str, str]  # the reason, for each name

    def report(self) -> dict[str, Any]:
        return {
            "models": [model.report() for model in self.models],
            "sat_out": [{"name": name, "reason": why} for name, why in self.sat_out.items()],
        }

    def csv(self) -> str:
        header = [*self.models[0].report(), "sat_out"]
        rows = [model.report() for model in self.models] + [
            {"name": name, "sat_out": why} for name, why in self.sat_out.items()
        ]
        return csv_text(header, ([row.get(key) for key in header] for row in rows))

    def table(self) -> list[list[str]]:
        """A heading, then a row for each model, in the columns that matter on this course."""
        scores = [model.score for model in self.models]
        columns = {
            "Interventions": [str(s.interventions) for s in scores],
            "Stops": [str(s.stops) for s in scores],
            "Collisions": [str(s.collisions) for s in scores if s.cars_met],
            "Autonomy": [f"{s.autonomy_percent:.1f}%" for s in scores],
            "m/s": [f"{s.speed_mps:.2f}" for s in scores],
            "Lap, s": [f"{s.lap_s:.2f}" for s in scores if s.lap_s],
            "Offset, m": [f"{s.offset_rms_m:.3f}" for s in scores if not s.free],
        }
        shown = {title: cells for title, cells in columns.items() if len(cells) == len(scores)}
        return [["", "Model", *shown]] + [
            [str(model.rank), model.name, *cells]
            for model, *cells in zip(self.models, *shown.values(), strict=True)
        ]

    def __repr__(self) -> str:
        best, out = self.models[0], f", {len(self.sat_out)} sat out" if self.sat_out else ""
        return f"<Comparison of {len(self.models)} over {best.km:.2f} km{out}: {best.name} leads>"

    def _repr_html_(self) -> str:
        heading, *rows = ([escape(cell) for cell in row] for row in self.table())
        lines = [f"<th>{'</th><th>'.join(heading)}</th>"]
        lines += [f"<td>{'</td><td>'.join(row)}</td>" for row in rows]
        out = "".join(f"<p>{escape(name)} sat out.</p>" for name in self.sat_out)
        return f"<table><tr>{'</tr><tr>'.join(lines)}</tr></table>{out}"


def ranking(
    field: Mapping[str, Model], course: Course, km: float, workers: int | None = 1
) -> Work[list[Ranked]]:
    """Fewest interventions first. Then the quickest, or in a lane the nearest to its centre."""
    legs = legs_m(course, km)
    if km * len(field) > MAX_TOTAL_KM:
        raise AlvinnError(
            f"The models may drive {MAX_TOTAL_KM:,} km between them. Give a shorter --km."
        )
    jobs = [(model, leg, metres) for leg, metres in enumerate(legs) for model in field.values()]
    driven = for_each_seed(partial(_drive, course), jobs, workers)
    scores = yield from collect(driven, len(jobs), "Driving")
    totals = {name: sum(scores[i :: len(field)], Score()) for i, name in enumerate(field)}
    order = sorted(totals, key=lambda name: _merit(totals[name]))
    ranks = shared_ranks([_merit(totals[name]) for name in order])
    return [Ranked(rank, name, totals[name]) for rank, name in zip(ranks, order, strict=True)]


def shared_ranks(results: Iterable[object]) -> list[int]:
    """1, 2, 3 and so on for results in order, but equal ones share a rank. None equals nothing."""
    first: dict[object, int] = {}
    return [n if r is None else first.setdefault(r, n) for n, r in enumerate(results, 1)]


def _drive(course: Course, job: tuple[Model, int, float]) -> Score:
    model, leg, metres = job
    # A copy, so that what its memory works out for driving is let go afterwards.
    model = replace(model, memory=model.memory and replace(model.memory))
    return drive_leg([model], course, (leg, metres))


def _merit(score: Score) -> tuple[int, float]:
    return score.interventions, -score.speed_mps if score.free else score.offset_rms_m
