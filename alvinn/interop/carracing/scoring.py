"""CarRacing's own score: 1000 for touching every tile of the track, less 0.1 for each step."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean, pstdev
from typing import Any

from alvinn.errors import AlvinnError
from alvinn.interop.carracing.controls import action
from alvinn.interop.carracing.pilot import Pilot
from alvinn.interop.carracing.race import Race
from alvinn.interop.carracing.senses import read_speed_m_s
from alvinn.interop.carracing.teacher import Teacher
from alvinn.parallel import for_each_seed

MAX_EPISODES = 10_000


@dataclass(frozen=True)
class Episode:
    seed: int
    score: float
    lap_finished: bool


def play(pilot: Pilot | None, seed: int) -> Episode:
    """One episode, driven by the pilot, or by the teacher if there is none."""
    race = Race(seed)
    if pilot is None:
        teacher = Teacher(race.centre_line)
        while not race.over:
            race.step(action(teacher(race.pose), read_speed_m_s(race.observation)))
    else:
        pilot.reset()
        while not race.over:
            race.step(pilot(race.observation))
    return Episode(seed, round(race.score, 6), race.lap_finished)


def play_many(
    pilot: Pilot | None, episodes: int, seed: int = 0, workers: int | None = None
) -> Iterator[Episode]:
    """The tracks seed, seed + 1, ..., in that order however many workers share them."""
    if not 1 <= episodes <= MAX_EPISODES:
        raise AlvinnError(f"Score 1 to {MAX_EPISODES:,} episodes, not {episodes}.")
    return for_each_seed(partial(play, pilot), range(seed, seed + episodes), workers)


def summarise(episodes: Sequence[Episode]) -> dict[str, Any]:
    scores = [episode.score for episode in episodes]
    return {
        "episodes": len(episodes),
        "first_seed": episodes[0].seed,
        "mean_score": fmean(scores),
        "score_sd": pstdev(scores),
        "min_score": min(scores),
        "max_score": max(scores),
        "laps_finished": sum(episode.lap_finished for episode in episodes),
        "scores": scores,
    }
