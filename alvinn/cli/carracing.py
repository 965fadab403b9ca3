"""alvinn carracing: show, score or train a pilot for Gymnasium's CarRacing-v3."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from alvinn.cli import options as o
from alvinn.cli.output import counted, report, result_of
from alvinn.errors import AlvinnError, require_extra

if TYPE_CHECKING:
    from alvinn.interop.carracing import Pilot
    from alvinn.ui.app import Show


def carracing(
    pilot: Annotated[
        Path | None, Argument(help="A pilot file.", show_default="the bundled pilot")
    ] = None,
    episodes: Annotated[
        int | None, Option(help="Score this many tracks, from --seed on, with no window.")
    ] = None,
    teacher: Annotated[
        bool, Option("--teacher", help="With --episodes: score the scripted teacher instead.")
    ] = False,
    out: Annotated[
        Path | None, Option(help="Record the teacher, train a pilot and write it here.")
    ] = None,
    laps: Annotated[
        int | None, Option(help="With --out: laps to record.", show_default="20")
    ] = None,
    hidden: Annotated[
        int | None, Option(help="With --out: hidden units.", show_default="12")
    ] = None,
    seed: o.Seed = 0,
    workers: Annotated[
        int | None, Option(min=1, max=60, help="Processes to use.", show_default="every core")
    ] = None,
    screenshot: o.Screenshot = None,
    video: o.Video = None,
    seconds: o.Seconds = None,
    size: o.Size = o.DEFAULT_SIZE,
    light: o.Light = False,
    overwrite: o.Overwrite = False,
    as_json: o.Json = False,
) -> None:
    """Watch a net drive Gymnasium's CarRacing. Score it with --episodes; train one with --out."""
    scoring, showing = episodes is not None, episodes is None and out is None
    if out and (pilot or scoring):
        raise AlvinnError("--out trains a new pilot. Show or score it in a second command.")
    if not out and (laps, hidden) != (None, None):
        raise AlvinnError("--laps and --hidden are for training. Add --out FILE.")
    if teacher and (pilot or not scoring):
        raise AlvinnError("--teacher needs --episodes, and no pilot file.")
    if not showing and (screenshot, video, seconds) != (None, None, None):
        raise AlvinnError("Scoring and training have no window. Drop the window's options.")
    require_extra("gym", "gymnasium", "Box2D")

    from alvinn.interop.carracing import load_pilot

    if out:
        _train(out, laps, hidden, seed, workers, overwrite, as_json)
    elif episodes is not None:
        _score(None if teacher else load_pilot(pilot), episodes, seed, workers, as_json)
    else:
        show = o.show_from(screenshot, video, seconds, size, light, overwrite)
        _show(load_pilot(pilot), seed, show, as_json)


def _train(
    out: Path,
    laps: int | None,
    hidden: int | None,
    seed: int,
    workers: int | None,
    overwrite: bool,
    as_json: bool,
) -> None:
    from alvinn.files import check_writable
    from alvinn.interop.carracing import save_pilot
    from alvinn.interop.carracing.training import Lesson, train_pilot

    laps = Lesson.laps if laps is None else laps
    lesson = Lesson(laps, Lesson.hidden if hidden is None else (hidden,), seed)
    check_writable(out, overwrite)
    pilot = result_of(train_pilot(lesson, workers))
    save_pilot(pilot, out, overwrite)
    shape = "-".join(map(str, pilot.layers))
    words = f"Saved a {shape} pilot. Watch it with: alvinn carracing {out}"
    report(as_json, {"out": str(out), "laps": laps, "layers": pilot.layers}, words)


def _score(
    pilot: "Pilot | None", episodes: int, seed: int, workers: int | None, as_json: bool
) -> None:
    from alvinn.interop.carracing.scoring import play_many, summarise

    facts = summarise(list(counted(play_many(pilot, episodes, seed, workers), episodes, "Racing")))
    words = (
        "Mean score {mean_score:.1f}, from {min_score:.1f} to {max_score:.1f}; solved is 900. "
        "Laps with every tile: {laps_finished} of {episodes}."
    )
    report(as_json, facts, words.format(**facts))


def _show(pilot: "Pilot", seed: int, show: "Show", as_json: bool) -> None:
    from alvinn.interop.carracing.exhibition import Exhibition
    from alvinn.ui.app import run
    from alvinn.ui.carracing_view import CarRacingView

    exhibition = Exhibition(pilot, seed)
    run(CarRacingView(exhibition), show)
    scores = ", ".join(f"{score:.1f}" for score in exhibition.scores)
    words = f"Scores: {scores}; solved is 900." if scores else "Stopped before the end of a lap."
    report(as_json, {"scores": exhibition.scores}, words)
