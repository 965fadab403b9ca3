"""Ctrl-C, `kill` and a closed terminal, made to wait until work has been put away."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


def stop_signals() -> list[signal.Signals]:
    """Those that this system has, less any that we were told to ignore, as by nohup."""
    names = "SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"
    present = [getattr(signal, name) for name in names if hasattr(signal, name)]
    return [s for s in present if signal.getsignal(s) not in (signal.SIG_IGN, None)]


@contextmanager
def deferred_signals() -> Iterator[list[int]]:
    """Yields the signals that have arrived. The first takes its usual effect after the block."""
    arrived: list[int] = []
    ours = stop_signals() if threading.current_thread() is threading.main_thread() else []
    usual = {s: signal.signal(s, lambda number, _: arrived.append(number)) for s in ours}
    try:
        yield arrived
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
        if arrived:
            signal.raise_signal(arrived[0])
