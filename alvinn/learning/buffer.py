"""The examples kept for learning, with no kind of steering allowed to crowd out the others."""

import numpy as np

from alvinn import net
from alvinn.arrays import Array, Indexes
from alvinn.pilot.output_code import OutputCode

BINS = 15


class Buffer:
    """When it is full, a new example replaces one of the commonest steering.

    Without `balance` it replaces any, so a long straight would wash out every bend.
    """

    def __init__(
        self,
        capacity: int,
        layers: net.Layers,
        code: OutputCode,
        balance: bool,
        rng: np.random.Generator,
    ) -> None:
        self.X = np.zeros((capacity, layers[0]), np.float32)
        self.Y = np.zeros((capacity, layers[-1]), np.float32)
        self.source = np.zeros(capacity, np.int64)  # the frame that each example came from
        self.size = 0
        self._rng = rng
        self._edges = np.linspace(code.low, code.high, BINS + 1)[1:-1] if balance else np.zeros(0)
        self._bin = np.zeros(capacity, np.int64)
        self._rows: list[list[int]] = [[] for _ in range(BINS)]  # the rows in each bin

    def add(self, X: Array, Y: Array, steering: Array, source: int) -> None:
        bins, rows = np.searchsorted(self._edges, steering), []
        for which, luck in zip(bins.tolist(), self._rng.random(len(X)).tolist(), strict=True):
            if self.size < len(self.X):
                row, self.size = self.size, self.size + 1
            else:
                crowd = max(self._rows, key=len)
                row = crowd.pop(int(luck * len(crowd)))
            self._rows[which].append(row)
            rows.append(row)
        self.X[rows], self.Y[rows], self.source[rows], self._bin[rows] = X, Y, source, bins

    def forget(self, first_source: int) -> None:
        """Drop every example from this frame onward."""
        gone = self.source[: self.size] >= first_source
        self.size -= int(gone.sum())
        # Examples from past the new end fill the gaps, so that little is copied.
        self._move(
            np.flatnonzero(gone[: self.size]), self.size + np.flatnonzero(~gone[self.size :])
        )

    def _move(self, gaps: Indexes, rows: Indexes) -> None:
        for column in (self.X, self.Y, self.source, self._bin):
            column[gaps] = column[rows]
        bins = self._bin[: self.size]
        self._rows = [np.flatnonzero(bins == which).tolist() for which in range(BINS)]
