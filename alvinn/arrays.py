"""Names for the kinds of array that are passed around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating[Any]]
"""Of any precision: the net trains in float32, and is checked in float64."""

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
Mask = NDArray[np.bool_]

Frame = NDArray[np.uint8]
"""A picture: rows x columns x RGB."""
