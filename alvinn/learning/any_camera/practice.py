"""The examples drawn from the footage, and training one net on them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from alvinn import net
from alvinn.arrays import Array, Floats, Indexes, Mask
from alvinn.learning.any_camera.footage import Footage
from alvinn.learning.any_camera.geometry import Geometry
from alvinn.learning.any_camera.redrawing import (
    WIDEST,
    PoolingRetina,
    look,
    patched,
    random_poses,
    redraw,
)
from alvinn.learning.fitting import fit
from alvinn.learning.settings import Settings
from alvinn.learning.trainer import BATCH
from alvinn.progress import Progress, Work

VIEWS, MOST_VIEWS_EACH = 12_000, 20  # mirror images are extra
AT_ONCE = 32  # frames; more would not stay in the processor's cache
SIDE_STEERING = 0.2  # the left camera sees a car too far left, which should steer right
INPUT_SPREAD = 0.4  # small enough that the hidden units do not start saturated
ALPHA = 0.003
NOISE_ROWS = 8 * BATCH


class Caution(NamedTuple):
    noise: float  # added to the inputs, against their own spread
    decay: float  # lambda / m


@dataclass(frozen=True)
class Practice:
    """A row for each example."""

    X: Array
    steering: Floats
    moment: Indexes  # the frame that it was drawn from
    mirrored: Mask
    reach: Floats  # how far its pose is from the driver's, as a share of the widest


def draw(
    footage: Footage,
    geometry: Geometry,
    retina: PoolingRetina,
    settings: Settings,
    rng: np.random.Generator,
) -> Work[Practice]:
    """Shuffled examples. If mirroring is allowed, a half of them are mirror images."""
    labels, viewing = footage.steering, settings.views and geometry.slide is not None
    if settings.path_labels and geometry.slide:
        labels = geometry.path_labels(labels, footage.stretch)
    sided = settings.views and not viewing and any(r.side_frames(i) for r, i in footage.sources[:9])
    each = MOST_VIEWS_EACH if viewing else 3 if sided else 1
    count = min(VIEWS, each * len(footage))
    moment = np.arange(count) * len(footage) // count
    side = (np.arange(count) % 3 - 1) * sided
    mirrored = np.repeat([False, True][: 1 + settings.mirror], count)
    order = rng.permutation(len(mirrored))
    moment, side, mirrored = moment[order % count], side[order % count], mirrored[order]
    poses = random_poses(len(order), rng) * viewing

    others = look(retina, footage.frames[footage.spread(256)])
    X = np.empty((len(order), others.shape[1]), np.float32)
    for start in range(0, len(X), AT_ONCE):
        part = slice(start, start + AT_ONCE)
        frames = footage.frames[moment[part]]
        for row in np.flatnonzero(side[part]):
            recording, index = footage.sources[moment[start + row]]
            if pair := recording.side_frames(index):
                frames[row] = pair[int(side[start + row] > 0)]
            else:
                side[start + row] = 0
        frames[mirrored[part]] = frames[mirrored[part], :, ::-1]
        inputs = look(retina, redraw(frames, poses[part], geometry))
        strangers = others[rng.integers(len(others), size=len(inputs))]
        X[part] = patched(inputs, strangers, poses[part], geometry, retina)
        yield Progress("Drawing views", start / len(X))

    steering = (labels[moment] - SIDE_STEERING * side) * np.where(mirrored, -1, 1)
    steering += geometry.steering_towards(poses.sum(axis=1))
    return Practice(X, steering, moment, mirrored, np.linalg.norm(poses / WIDEST, axis=1))


def learn(
    X: Array,
    Y: Array,
    layers: net.Layers,
    caution: Caution,
    settings: Settings,
    steps: int,
    start: Array | None = None,
) -> Work[tuple[Array, Array]]:
    """Theta and the learning curve, from the weights `start` or else from random ones."""
    rng = np.random.default_rng(settings.seed)
    centre = X[:2000].mean(axis=0)
    X = X - centre
    gain = INPUT_SPREAD / max(float(X[:2000].std()), 0.01)
    X *= gain

    if start is None:
        theta = net.random_weights(layers, rng)
        # Start the outputs near their averages, so that the first steps go on the pictures.
        usual = np.clip(Y.mean(axis=0), 0.01, 0.99)
        net.roll(theta, layers)[-1][:, 0] = np.log(usual / (1 - usual))
    else:
        theta = _for_inputs(start, layers, -gain * centre, 1 / gain)
    spoil = _noise_adder(caution.noise * INPUT_SPREAD, layers[0], rng) if settings.noise else None
    lam = caution.decay * len(X)
    theta, curve = yield from fit(
        theta, layers, X, Y, settings, steps=steps, alpha=ALPHA, lam=lam, spoil=spoil
    )
    return _for_inputs(theta, layers, centre, gain), curve


def _for_inputs(theta: Array, layers: net.Layers, centre: Array, gain: float) -> Array:
    """Weights that answer x as these answer (x - centre) * gain."""
    theta = theta.copy()
    first = net.roll(theta, layers)[0]
    first[:, 1:] *= gain
    first[:, 0] -= first[:, 1:] @ centre
    return theta


def _noise_adder(spread: float, inputs: int, rng: np.random.Generator) -> Callable[[Array], Array]:
    """Fresh noise would cost more than the learning, so each batch takes a slice of one table."""
    table = spread * rng.standard_normal((NOISE_ROWS + BATCH) * inputs, np.float32)

    def add_noise(X: Array) -> Array:
        start = rng.integers(NOISE_ROWS * inputs)
        return X + table[start : start + X.size].reshape(X.shape)

    return add_noise
