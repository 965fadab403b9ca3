"""The simulator's two kinds of array."""

import numpy as np
from numpy.typing import NDArray

Frame = NDArray[np.uint8]
"""A picture: rows x columns x RGB."""

Floats = NDArray[np.float64]
