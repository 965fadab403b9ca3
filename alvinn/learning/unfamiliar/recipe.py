"""Training one net on some of the examples, to a given recipe."""

from collections.abc import Callable, Generator
from dataclasses import dataclass

import numpy as np

from alvinn import net
from alvinn.learning.fitting import fit
from alvinn.learning.settings import Settings
from alvinn.learning.trainer import BATCH
from alvinn.learning.unfamiliar.examples import Examples
from alvinn.learning.unfamiliar.moments import Indexes, Moments
from alvinn.net import Array
from alvinn.pilot.output_code import OutputCode
from alvinn.progress import Progress

INPUT_SPREAD = 0.4  # small enough that the hidden units do not start saturated
ALPHA = 0.003
NOISE_ROWS = 8 * BATCH

# Each level of caution: the noise on the inputs, against their own spread; and lambda / m.
CAUTION = ((0.3, 1e-5), (0.8, 1e-4), (1.5, 5e-4), (2.5, 2e-3), (3.0, 8e-3))


@dataclass(frozen=True)
class Recipe:
    hidden: tuple[int, ...]
    code: OutputCode
    caution: int  # which level of CAUTION
    mirror: bool
    smooth: bool  # learn from the smoothed labels


@dataclass(frozen=True)
class Trained:
    layers: tuple[int, ...]
    theta: Array
    curve: Array
    lam: float
    noise: float


def train_net(
    moments: Moments,
    examples: Examples,
    rows: Indexes,
    recipe: Recipe,
    settings: Settings,
    steps: int,
) -> Generator[Progress, None, Trained]:
    rng = np.random.default_rng(settings.seed)
    X, steering = _shuffled(moments, examples, rows, recipe, rng)
    Y = recipe.code.encode(steering)
    centre = X.mean(axis=0, dtype=np.float64).astype(np.float32)
    X -= centre
    gain = INPUT_SPREAD / max(float(X[:2000].std()), 0.01)
    X *= gain

    layers = (X.shape[1], *recipe.hidden, recipe.code.units)
    theta = net.random_weights(layers, rng)
    # Start the outputs near their averages, so that the first steps go on the pictures.
    usual = np.clip(Y.mean(axis=0), 0.01, 0.99)
    net.roll(theta, layers)[-1][:, 0] = np.log(usual / (1 - usual))

    noise, decay = CAUTION[recipe.caution]
    noise = noise if settings.noise else 0.0
    lam = decay * len(X) if settings.lam is None else settings.lam
    spoil = _noise_adder(noise * INPUT_SPREAD, layers[0], rng) if noise else None
    theta, curve = yield from fit(
        theta, layers, X, Y, settings, steps=steps, alpha=ALPHA, lam=lam, spoil=spoil
    )

    # Fold the centring and the gain into Theta(1), so that the net takes the retina as it is.
    first = net.roll(theta, layers)[0]
    first[:, 1:] *= gain
    first[:, 0] -= first[:, 1:] @ centre
    return Trained(layers, theta, curve, lam, noise)


def _shuffled(
    moments: Moments, examples: Examples, rows: Indexes, recipe: Recipe, rng: np.random.Generator
) -> tuple[Array, Array]:
    """The inputs and steering of `rows`, and of their mirror images, in a random order."""
    order = rng.permutation(len(rows) * (2 if recipe.mirror else 1))
    mirrored, rows = order >= len(rows), rows[order % len(rows)]
    labels = moments.smoothed if recipe.smooth else moments.steering
    steering = labels[examples.moment[rows]] + examples.correction[rows]
    X = examples.inputs[rows]
    X[mirrored] = X[mirrored].take(examples.retina.mirror_order(), axis=1)
    return X, np.where(mirrored, -steering, steering)


def _noise_adder(spread: float, inputs: int, rng: np.random.Generator) -> Callable[[Array], Array]:
    """Fresh noise would cost more than the learning, so each batch takes a slice of one table."""
    table = spread * rng.standard_normal((NOISE_ROWS + BATCH) * inputs, np.float32)

    def add_noise(X: Array) -> Array:
        start = rng.integers(NOISE_ROWS * inputs)
        return X + table[start : start + X.size].reshape(X.shape)

    return add_noise
