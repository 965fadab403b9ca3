"""Going on from a stored model, without forgetting what it knew.

A net that sees only the new road soon loses the old one. So it also rehearses: each model keeps a
few hundred of its inputs, and is taught to answer those as it did before.
"""

from collections.abc import Mapping

import cv2
import numpy as np

from alvinn import net
from alvinn.arrays import Array
from alvinn.errors import AlvinnError
from alvinn.pilot.model import Model
from alvinn.pilot.output_code import OutputCode, split, targets

KEEPSAKES = 400
REHEARSED = 0.7  # old examples for each new one


def keepsakes(X: Array, rng: np.random.Generator) -> Array:
    """The inputs for a new model to keep."""
    return X[rng.permutation(len(X))[:KEEPSAKES]]


class Rehearsal:
    """X and Y that say what `start` knows, for a net with so many inputs and these outputs.

    A group of outputs that it does not have is taught the value `unlearned`.
    """

    def __init__(
        self, start: Model, inputs: int, codes: Mapping[str, OutputCode], unlearned: float = 0.0
    ) -> None:
        X = _from_scenes(start) if start.keepsakes is None else start.keepsakes
        groups = split(start.codes, net.forward(start.Thetas, X)[-1])
        labels = {name: np.full(len(X), unlearned) for name in codes}
        labels |= {name: code.decode_rows(groups[name]) for name, code in start.codes.items()}
        self.X, self.Y = np.pad(X, ((0, 0), (0, inputs - X.shape[1]))), targets(codes, labels)
        self._gave_way_at = np.full(len(X), np.inf)  # the frame that took each one's place
        among_themselves = _distances(self.X, self.X)
        np.fill_diagonal(among_themselves, np.inf)
        self._nearest = among_themselves.min(axis=1)

    def give_way(self, X: Array, source: int = 0) -> None:
        """Where a new example is as like an old one as any other old one is, the new one wins.

        Otherwise rehearsal would go on teaching the very mistake that is being corrected.
        """
        near = _distances(self.X, X).min(axis=1) < self._nearest
        self._gave_way_at[near] = np.minimum(self._gave_way_at[near], source)

    def forget(self, first_source: int) -> None:
        """Bring back those that gave way to this frame or a later one."""
        self._gave_way_at[self._gave_way_at >= first_source] = np.inf

    def draw(self, beside: int, rng: np.random.Generator) -> tuple[Array, Array]:
        """The old examples to show with so many new ones."""
        rows = rng.integers(len(self.X), size=round(beside * REHEARSED))
        rows = rows[np.isinf(self._gave_way_at[rows])]
        return self.X[rows], self.Y[rows]

    def mixed_with(self, X: Array, Y: Array, rng: np.random.Generator) -> tuple[Array, Array]:
        """New and old examples, shuffled together."""
        self.give_way(X[rng.permutation(len(X))[: 5 * KEEPSAKES]])
        old_X, old_Y = self.draw(len(X), rng)
        order = rng.permutation(len(X) + len(old_X))
        return np.vstack([X, old_X])[order], np.vstack([Y, old_Y])[order]


def _distances(A: Array, B: Array) -> Array:
    """Squared, from each row of A to each row of B."""
    return np.asarray((A * A).sum(axis=1)[:, np.newaxis] + (B * B).sum(axis=1) - 2 * A @ B.T)


def _from_scenes(start: Model) -> Array:
    """A version 1 model kept no inputs, but it has thumbnails of the lower two thirds of frames."""
    if start.memory is None:
        raise AlvinnError("This model keeps nothing of what it learned from. Train a new one.")
    (width, height), inputs = start.frame_size, []
    for scene in start.memory.scenes:
        ground = cv2.resize(scene, (width, height - height // 3), interpolation=cv2.INTER_CUBIC)
        frame = cv2.copyMakeBorder(ground, height // 3, 0, 0, 0, cv2.BORDER_REPLICATE)
        inputs.append(start.retina(np.asarray(frame, np.uint8)))
    return np.array(inputs)


def carried(
    start: Model, layers: net.Layers, codes: Mapping[str, OutputCode], rng: np.random.Generator
) -> Array:
    """The weights of `start`, in a net that may have more units. New units begin with no say."""
    old = start.layers[:-1]
    if len(layers) != len(start.layers) or any(np.less(layers[:-1], old)):
        hidden = ",".join(map(str, old[1:])) or "0"
        raise AlvinnError(
            f"A net that goes on can gain hidden units, but not lose them or change its depth. "
            f"This one has --hidden {hidden}."
        )
    theta = net.random_weights(layers, rng).astype(np.float32)
    *hidden_Thetas, last = net.roll(theta, layers)
    for Theta, before in zip(hidden_Thetas, start.Thetas, strict=False):
        Theta[: len(before)] = 0
        Theta[: len(before), : before.shape[1]] = before
    last[:] = 0
    known = split(start.codes, start.Thetas[-1].T)
    for name, units in split(codes, last.T).items():
        if name in known:  # each output takes after the old one that stood for the nearest value
            gaps = np.abs(codes[name].values[:, np.newaxis] - start.codes[name].values)
            units[: len(known[name])] = known[name][:, gaps.argmin(axis=1)]
    return theta
