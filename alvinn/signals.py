"""Ctrl-C, `kill` and a closed terminal, made to wait until work has been put away."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

_KILLS = "SIGTERM", "SIGHUP", "SIGBREAK"


@contextmanager
def _handled(names: tuple[str, ...], handler: Callable[[int], None]) -> Iterator[None]:
    """Signals that we were told to ignore, as by nohup, stay ignored."""
    usual = {}
    if threading.current_thread() is threading.main_thread():
        for number in (getattr(signal, name) for name in names if hasattr(signal, name)):
            if signal.getsignal(number) not in (signal.SIG_IGN, None):
                usual[number] = signal.signal(number, lambda arrived, _: handler(arrived))
    try:
        yield
    finally:
        for number, before in usual.items():
            signal.signal(number, before)


def orderly_exit() -> AbstractContextManager[None]:
    """A kill unwinds the program as Ctrl-C does, so that no worker or scratch file is left."""
    return _handled(_KILLS, lambda number: sys.exit(128 + number))


@contextmanager
def deferred_signals() -> Iterator[list[int]]:
    """Yields the signals that have arrived. The first takes its usual effect after the block."""
    arrived: list[int] = []
    with _handled(("SIGINT", *_KILLS), arrived.append):
        yield arrived
    if arrived:
        signal.raise_signal(arrived[0])
