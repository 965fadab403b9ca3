"""What the net steers by, as a map over the camera's frame, whatever its retina does."""

import math

import numpy as np

from alvinn.arrays import Array
from alvinn.pilot.model import Model, Prediction
from alvinn.pilot.saliency import saliency

PATCHES = 600  # in the map
LONGEST_SIDE = 160  # of the trial frames: no retina sees finer than this
GREY, SPOT = 110, (200, 150, 190)  # the spot differs in brightness and in both tints


class Attention:
    """Where each cell of the retina looks is found by trial: a spot is shown at each place."""

    def __init__(self, model: Model) -> None:
        self._model, scale = model, min(1, LONGEST_SIDE / max(model.frame_size))
        width, height = (math.ceil(scale * side) for side in model.frame_size)
        side = max(1.0, math.sqrt(width * height / PATCHES))
        self.shape = rows, columns = max(1, int(height / side)), max(1, int(width / side))
        frame = np.full((height, width, 3), GREY, np.uint8)
        self._blank, responses = model.retina(frame), []
        for row, column in np.ndindex(self.shape):
            patch = frame[
                row * height // rows : (row + 1) * height // rows,
                column * width // columns : (column + 1) * width // columns,
            ]
            patch[:] = SPOT
            responses.append(self._by_cell((model.retina(frame) - self._blank) ** 2))
            patch[:] = GREY
        strength = np.sum(responses, axis=1, keepdims=True)
        # A place that the retina hardly sees, such as the sky, gets as little of the credit.
        self._shares = np.array(responses) / np.maximum(strength, strength.mean() / 10 + 1e-20)

    def __call__(self, prediction: Prediction) -> Array:
        """Rows x columns: how hard each place pulls the steering left (to -1) or right (to 1).

        An input's pull is the steering's slope by it, times its difference from a blank frame's.
        """
        seen = prediction.activations[0][: len(self._blank)] - self._blank
        pull: Array = self._shares @ self._by_cell(saliency(self._model, prediction) * seen)
        return pull.reshape(self.shape) / max(float(np.abs(pull).max()), 1e-20)

    def _by_cell(self, inputs: Array) -> Array:
        return np.asarray(inputs.reshape(-1, self._model.retina.shape[2]).sum(axis=1))
