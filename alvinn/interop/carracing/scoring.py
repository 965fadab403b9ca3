"""CarRacing's own score, over many tracks."""

from dataclasses import dataclass, field
from functools import partial
from statistics import fmean, pstdev

from alvinn.driving import loop
from alvinn.errors import AlvinnError
from alvinn.interop.carracing.pilot import CarRacingDriver
from alvinn.interop.carracing.teacher import TrackTeacher
from alvinn.interop.carracing.world import CarRacing
from alvinn.parallel import for_each_seed
from alvinn.pilot.model import Model
from alvinn.progress import Work, collect

MAX_EPISODES = 10_000


@dataclass(frozen=True)
class TrackScores:
    episodes: int
    first_seed: int
    mean_score: float
    score_sd: float
    min_score: float
    max_score: float
    laps_finished: int
    scores: list[float] = field(repr=False)

    def __str__(self) -> str:
        return (
            f"Mean score {self.mean_score:.1f}, from {self.min_score:.1f} to {self.max_score:.1f}; "
            f"solved is 900. Laps with every tile: {self.laps_finished} of {self.episodes}."
        )


def play(model: Model | None, seed: int) -> tuple[float, bool]:
    """One episode's score, and whether it touched every tile. With no model, the teacher drives."""
    world = CarRacing(seed)
    for _ in loop.steps(world, CarRacingDriver(model) if model else TrackTeacher(world)):
        pass
    return round(world.score, 6), world.lap_finished


def scoring(
    model: Model | None, episodes: int, seed: int = 0, workers: int | None = None
) -> Work[TrackScores]:
    if not 1 <= episodes <= MAX_EPISODES:
        raise AlvinnError(f"Score 1 to {MAX_EPISODES:,} episodes, not {episodes}.")
    playing = for_each_seed(partial(play, model), range(seed, seed + episodes), workers)
    scores, finished = zip(*(yield from collect(playing, episodes, "Racing")), strict=True)
    spread = pstdev(scores), min(scores), max(scores)
    return TrackScores(episodes, seed, fmean(scores), *spread, sum(finished), list(scores))
