"""Long work is a generator: it yields how far it has got, and returns its result."""

import sys
from collections.abc import Generator, Iterable
from contextlib import closing
from typing import NamedTuple, TypeVar

Result = TypeVar("Result")


class Progress(NamedTuple):
    stage: str  # words for a progress bar
    fraction: float  # of this stage, 0 to 1


Work = Generator[Progress, None, Result]


def collect(items: Iterable[Result], total: float, stage: str) -> Work[list[Result]]:
    """The items as a list, with a report after each."""
    done: list[Result] = []
    yield Progress(stage, 0)
    for item in items:
        done.append(item)
        yield Progress(stage, len(done) / total)
    return done


def finish(work: Work[Result]) -> Result:
    """Do the work in silence."""
    try:
        while True:
            next(work)
    except StopIteration as finished:
        result: Result = finished.value
        return result


def with_bar(work: Work[Result]) -> Result:
    """Do the work, with a progress bar if a terminal or a notebook is there to show one."""
    if not (sys.stderr.isatty() or "ipykernel" in sys.modules):
        return finish(work)
    from rich import progress
    from rich.console import Console

    with (
        closing(work),
        progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
        ) as bar,
    ):
        task = bar.add_task("", total=1)
        try:
            while True:
                stage, fraction = next(work)
                bar.update(task, description=stage, completed=fraction)
        except StopIteration as finished:
            result: Result = finished.value
            return result
