"""Running one job for each of many seeds, on every core, with the same results as on one."""

import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from signal import SIG_IGN, SIGINT, signal
from typing import TypeVar

MAX_WORKERS = 60  # Windows can wait on no more

Result = TypeVar("Result")


def for_each_seed(
    job: Callable[[int], Result], seeds: Sequence[int], workers: int | None = None
) -> Iterator[Result]:
    """job(seed) for each seed in order, on `workers` processes: by default one for each core."""
    workers = min(workers or os.cpu_count() or 1, len(seeds), MAX_WORKERS)
    if workers <= 1:
        yield from map(job, seeds)
        return
    # Workers ignore Ctrl-C, so that it reaches the user once, from this process.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, context, signal, (SIGINT, SIG_IGN))
    try:
        yield from pool.map(job, seeds)
    finally:
        pool.shutdown(cancel_futures=True)
