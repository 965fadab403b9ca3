"""The bundled CarRacing pilot on tracks that it was neither trained nor tuned on."""

from collections.abc import Sequence
from importlib.metadata import version

from alvinn.interop.carracing import load_pilot
from alvinn.interop.carracing.scoring import Episode, play_many, summarise

EPISODES, TEACHER_EPISODES = 100, 20


def run() -> str:
    pilot = load_pilot()
    ours = list(play_many(pilot, EPISODES))
    teachers = list(play_many(None, TEACHER_EPISODES))
    shape = "-".join(map(str, pilot.layers))
    return "\n".join(
        [
            "## CarRacing",
            "",
            f"The bundled {shape} pilot in the unmodified `CarRacing-v3` of Gymnasium "
            f"{version('gymnasium')}, on seeds used for neither training nor tuning: "
            f"`alvinn carracing --episodes {EPISODES}`, and `--teacher` for the last row.",
            "",
            "| Driver | Seeds | Mean score | Target | SD | Lowest | Laps with every tile |",
            "|---|---|---|---|---|---|---|",
            _row("Pilot, from pixels", ours, "at least 920"),
            _row("Pilot, on the teacher's tracks", ours[:TEACHER_EPISODES]),
            _row("Scripted teacher, which knows the track", teachers),
            "",
            '"Solved" is 900. The best published scores that we found are 906 and 914, by '
            "reward-driven learning on v0. Ours is imitation of a teacher that knows the track, "
            "which is an easier problem, and its pedals are worked by a scripted cruise control.",
            "",
        ]
    )


def _row(driver: str, episodes: Sequence[Episode], target: str = "") -> str:
    summary = summarise(episodes)
    return (
        f"| {driver} | {episodes[0].seed} to {episodes[-1].seed} | {summary['mean_score']:.1f} "
        f"| {target} | {summary['score_sd']:.1f} | {summary['min_score']:.1f} "
        f"| {summary['laps_finished']} of {len(episodes)} |"
    )
