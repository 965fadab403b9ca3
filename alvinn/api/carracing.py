"""Show, score or train a pilot for Gymnasium's CarRacing-v3."""

from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

from alvinn.api.options import WindowOptions, as_path, checked, show_from
from alvinn.errors import AlvinnError
from alvinn.files import check_outputs, keep, quoted
from alvinn.interop.carracing.pilot import load_pilot
from alvinn.interop.carracing.scoring import TrackScores, scoring
from alvinn.interop.carracing.training import pilot_training
from alvinn.learning.settings import Settings
from alvinn.pilot.model import Model
from alvinn.progress import with_bar

LAPS, HIDDEN = 20, 12  # as for the bundled pilot


@dataclass(frozen=True)
class SavedPilot:
    out: str
    laps: int
    layers: tuple[int, ...]

    def __str__(self) -> str:
        shape = "-".join(map(str, self.layers))
        return f"Saved a {shape} pilot. Watch it with: alvinn carracing {quoted(self.out)}"


@dataclass(frozen=True)
class WatchedLaps:
    scores: list[float]  # in a notebook it grows as the car drives on

    def __str__(self) -> str:
        scores = ", ".join(f"{score:.1f}" for score in self.scores)
        return f"Scores: {scores}; solved is 900." if scores else "Stopped before the end of a lap."


@checked
def carracing(
    pilot: Model | str | Path | None = None,
    *,
    episodes: int | None = None,
    teacher: bool = False,
    out: str | Path | None = None,
    laps: int | None = None,
    hidden: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    **options: Unpack[WindowOptions],
) -> WatchedLaps | TrackScores | SavedPilot:
    """Watch a pilot, by default the bundled one. `episodes` scores it, and `out` trains one."""
    if out and (pilot or episodes is not None):
        raise AlvinnError("--out trains a new pilot. Show or score it in a second command.")
    if not out and (laps, hidden) != (None, None):
        raise AlvinnError("--laps and --hidden are for training. Add --out FILE.")
    if teacher and (pilot or episodes is None):
        raise AlvinnError("--teacher needs --episodes, and no pilot file.")
    if (out or episodes is not None) and any(map(options.get, ("screenshot", "video", "seconds"))):
        raise AlvinnError("Scoring and training have no window. Drop the window's options.")
    settings = Settings(seed=seed, hidden=(HIDDEN if hidden is None else hidden,))

    if out:
        laps, overwrite = LAPS if laps is None else laps, options.get("overwrite", False)
        check_outputs(as_path(out), overwrite=overwrite)
        model = with_bar(pilot_training(laps, settings, workers))
        where = keep(as_path(out), lambda path: model.save(path, overwrite), overwrite)
        return SavedPilot(str(where), laps, model.layers)
    driver = load_pilot(pilot if pilot is None or isinstance(pilot, Model) else as_path(pilot))
    if episodes is not None:
        return with_bar(scoring(None if teacher else driver.model, episodes, seed, workers))

    from alvinn.ui.app import run
    from alvinn.ui.carracing_view import CarRacingView

    show = show_from(options)
    run(view := CarRacingView(driver, seed), show)
    return WatchedLaps(view.scores)
