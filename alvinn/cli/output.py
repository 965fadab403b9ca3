"""Results go to stdout; progress and warnings go to stderr."""

import json
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from alvinn.errors import warn

if TYPE_CHECKING:
    from alvinn.api.outing import Outing
    from alvinn.driving.score import Score
    from alvinn.progress import Progress
    from alvinn.recordings.recording import Recording

T = TypeVar("T")


def report(as_json: bool, facts: Mapping[str, object], words: str) -> None:
    print(json.dumps(facts) if as_json else words)


def report_outing(as_json: bool, outing: "Outing") -> None:
    report(as_json, outing.report(), str(outing))
    if as_json and outing.saved:
        warn(outing.saved)


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float], None]]:
    """Yields a function of (words, fraction done). The bar is shown only in a terminal."""
    from rich import progress
    from rich.console import Console

    columns = progress.TextColumn("{task.description}", markup=False), progress.BarColumn()
    with progress.Progress(
        *columns,
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    ) as bar:
        task = bar.add_task("", total=1)
        yield lambda words, fraction: bar.update(task, description=words, completed=fraction)


def counted(items: Iterable[T], total: float, words: str) -> Iterator[T]:
    """The same items, with a progress bar."""
    with progress_bar() as update:
        update(words, 0)
        for done, item in enumerate(items, start=1):
            update(words, done / total)
            yield item


def result_of(work: "Generator[Progress, None, T]") -> T:
    """What a generator of progress reports returns, with a progress bar."""
    with progress_bar() as update:
        while True:
            try:
                progress = next(work)
            except StopIteration as finished:
                result: T = finished.value
                return result
            update(progress.stage, progress.fraction)


def warn_of_damage(recording: "Recording") -> None:
    if recording.skipped:
        reasons = ", ".join(f"{count} {reason}" for reason, count in recording.skipped.items())
        warn(f"{recording.path}: skipped {reasons}.")
    for note in recording.notes:
        warn(f"{recording.path}: {note}")


def score_in_words(score: "Score") -> str:
    stops = f" ({score.stops} of them stops)" if score.stops else ""
    return (
        f"{score.metres / 1000:.2f} km, {score.interventions} "
        f"intervention{'' if score.interventions == 1 else 's'}{stops}, "
        f"{score.autonomy_percent:.1f}% autonomy. "
        f"Offset from the lane centre: {score.offset_rms_m:.3f} m RMS, "
        f"{score.offset_max_m:.2f} m at most."
    )
