"""Which pixels move the steering: backprop carried one layer further, to the retina."""

import math

import numpy as np

from alvinn.net import Array, deltas
from alvinn.pilot.model import Model, Prediction


def saliency(model: Model, prediction: Prediction) -> Array:
    """d steering / d input for each input from the camera, by the outputs' centre of mass."""
    h, code = prediction.outputs, model.code
    if code.units == 1:
        by_output = np.full(1, code.high - code.low)
    else:
        total = max(float(h.sum()), 1e-12)
        by_output = (code.values - h @ code.values / total) / total
    h = prediction.activations[-1]
    by_output = np.pad(by_output, (0, len(h) - code.units))  # other groups do not steer
    # `deltas` starts from h - y, so this y makes it start from d steering / d z instead.
    y = h - by_output * h * (1 - h)
    first_delta = deltas(model.Thetas, prediction.activations, y)[0]
    slopes: Array = first_delta @ model.Thetas[0][:, 1 : 1 + math.prod(model.retina.shape)]
    return slopes
