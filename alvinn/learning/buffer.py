"""The examples kept for learning, with no kind of steering allowed to crowd out the others."""

import numpy as np

from alvinn.net import Array
from alvinn.pilot.output_code import OutputCode

BINS = 15


class Buffer:
    """When it is full, a new example replaces one of the commonest steering.

    Without `balance` it replaces any, so a long straight would wash out every bend.
    """

    def __init__(
        self,
        capacity: int,
        inputs: int,
        code: OutputCode,
        balance: bool,
        rng: np.random.Generator,
    ) -> None:
        self.X = np.zeros((capacity, inputs), np.float32)
        self.Y = np.zeros((capacity, code.units), np.float32)
        self.source = np.zeros(capacity, np.int64)  # the frame that each example came from
        self.size = 0
        self._code, self._rng = code, rng
        self._edges = np.linspace(code.low, code.high, BINS + 1)[1:-1] if balance else np.zeros(0)
        self._bin = np.zeros(capacity, np.int64)
        self._rows: list[list[int]] = [[] for _ in range(BINS)]  # the rows in each bin

    def add(self, X: Array, steering: Array, source: int) -> None:
        bins = np.searchsorted(self._edges, steering)
        for x, y, which, luck in zip(
            X, self._code.encode(steering), bins.tolist(), self._rng.random(len(X)), strict=True
        ):
            if self.size < len(self.X):
                row, self.size = self.size, self.size + 1
            else:
                crowd = max(self._rows, key=len)
                row = crowd.pop(int(luck * len(crowd)))
            self._rows[which].append(row)
            self.X[row], self.Y[row], self.source[row], self._bin[row] = x, y, source, which

    def forget(self, first_source: int) -> None:
        """Drop every example from this frame onward."""
        self._keep(np.flatnonzero(self.source[: self.size] < first_source))

    def shuffle(self) -> None:
        self._keep(self._rng.permutation(self.size))

    def _keep(self, rows: np.ndarray[tuple[int, ...], np.dtype[np.intp]]) -> None:
        self.size = len(rows)
        for column in (self.X, self.Y, self.source, self._bin):
            column[: self.size] = column[rows]
        bins = self._bin[: self.size]
        self._rows = [np.flatnonzero(bins == which).tolist() for which in range(BINS)]
