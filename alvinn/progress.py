"""Long work is a generator: it yields how far it has got, and returns its result."""

import sys
import time
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from html import escape
from importlib import import_module
from typing import NamedTuple, TypeVar

CELL_UPDATE_S = 0.2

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


def finish(work: Work[Result], show: Callable[[Progress], object] = lambda _: None) -> Result:
    """Do the work: in silence, unless given something to `show` each report."""
    with closing(work):
        try:
            while True:
                show(next(work))
        except StopIteration as finished:
            result: Result = finished.value
            return result


def with_bar(work: Work[Result]) -> Result:
    """Do the work, with a progress bar if a terminal or a notebook is there to show one."""
    if in_notebook():
        return _with_bar_in_cell(work)
    if not sys.stderr.isatty():
        return finish(work)
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
    ) as bar:
        task = bar.add_task("", total=1)
        return finish(work, lambda p: bar.update(task, description=p.stage, completed=p.fraction))


def in_notebook() -> bool:
    """Whether this is a notebook's kernel. Spyder's console is a kernel too, but shows no HTML."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return hasattr(shell, "kernel") and "spyder_kernels" not in sys.modules


def _with_bar_in_cell(work: Work[Result]) -> Result:
    """In plain HTML, which needs no extension and leaves nothing behind in a saved notebook."""
    display, shown_at = import_module("IPython.display").display, 0.0
    bar = display({"text/html": ""}, raw=True, display_id=True)

    def show(progress: Progress) -> None:
        nonlocal shown_at
        if time.monotonic() - shown_at > CELL_UPDATE_S:
            html = f'<progress value="{progress.fraction:.3f}"></progress> {escape(progress.stage)}'
            bar.update({"text/html": html}, raw=True)
            shown_at = time.monotonic()

    try:
        return finish(work, show)
    finally:
        bar.update({"text/html": ""}, raw=True)
