"""The bundled CarRacing pilot on tracks that it was neither trained nor tuned on."""

from importlib.metadata import version

from alvinn.interop.carracing import load_pilot
from alvinn.interop.carracing.scoring import scoring
from alvinn.progress import finish

from .common import section, table


def run() -> str:
    results = {
        "Bundled pilot, from pixels": finish(scoring(load_pilot().model, 100)),
        "Scripted teacher, which knows the track": finish(scoring(None, 20)),
    }
    rows = [
        [
            driver,
            f"0 to {scores.episodes - 1}",
            *(f"{n:.1f}" for n in (scores.mean_score, scores.score_sd, scores.min_score)),
            f"{scores.laps_finished} of {scores.episodes}",
        ]
        for driver, scores in results.items()
    ]
    return section(
        "Scores",
        f"In the unmodified `CarRacing-v3` of Gymnasium {version('gymnasium')}, on seeds used for "
        "neither training nor tuning: `alvinn carracing --episodes 100`, and `--teacher`.",
        table(["Driver", "Seeds", "Mean score", "SD", "Lowest", "Laps with every tile"], rows),
    )
