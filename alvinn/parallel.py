"""Running one job for each of many seeds, on every core, with the same results as on one."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from threading import Thread
from types import ModuleType
from typing import TypeVar

MAX_WORKERS = 60  # Windows can wait on no more

Seed = TypeVar("Seed")  # or whatever else tells one job from another
Result = TypeVar("Result")


def for_each_seed(
    job: Callable[[Seed], Result], seeds: Sequence[Seed], workers: int | None = None
) -> Iterator[Result]:
    """job(seed) for each seed in order, on `workers` processes: by default one for each core."""
    workers = min(workers or os.cpu_count() or 1, len(seeds), MAX_WORKERS)
    if workers <= 1:
        yield from map(job, seeds)
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _become_worker)
    script, others = sys.modules["__main__"], set(multiprocessing.active_children())
    try:
        # Each worker would run the user's script again, and few guard theirs against that.
        if getattr(job, "func", job).__module__ != "__main__":
            sys.modules["__main__"] = ModuleType("__main__")
        try:
            results = deque(pool.submit(job, seed) for seed in seeds)
        finally:
            sys.modules["__main__"] = script
        while results:
            yield results.popleft().result()
    except BaseException:  # stopped early: nobody wants the jobs in hand
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        raise
    finally:
        pool.shutdown()


def _become_worker() -> None:
    def end_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the user once, from the parent
    Thread(target=end_with_parent, daemon=True).start()
