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
REHEARSED = 0.4  # the share of the examples


def keepsakes(X: Array, rng: np.random.Generator) -> Array:
    """The inputs for a new model to keep."""
    return X[rng.permutation(len(X))[:KEEPSAKES]]


def rehearsal(
    start: Model, inputs: int, codes: Mapping[str, OutputCode], unlearned: float = 0.0
) -> tuple[Array, Array]:
    """X and Y that say what `start` knows, for a net with so many inputs and these outputs.

    A group of outputs that it does not have is taught the value `unlearned`.
    """
    X = _from_scenes(start) if start.keepsakes is None else start.keepsakes
    groups = split(start.codes, net.forward(start.Thetas, X)[-1])
    labels = {name: np.full(len(X), unlearned) for name in codes}
    labels |= {name: code.decode_rows(groups[name]) for name, code in start.codes.items()}
    return np.pad(X, ((0, 0), (0, inputs - X.shape[1]))), targets(codes, labels)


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
