"""A pilot on disk. docs/carracing.md describes the format."""

from itertools import pairwise
from os import PathLike
from pathlib import Path

import numpy as np

from alvinn.errors import AlvinnError
from alvinn.interop.carracing.pilot import INPUTS, OUTPUTS, Pilot
from alvinn.net import roll, unroll
from alvinn.pilot.archive import read_archive, write_archive
from alvinn.pilot.model_file import BUNDLED

FORMAT = "alvinn-carracing-pilot"
MAX_WEIGHT = 1e15  # sums of larger ones could overflow float32


def save_pilot(pilot: Pilot, path: str | PathLike[str], overwrite: bool = False) -> None:
    Thetas = roll(pilot.theta, pilot.layers)
    arrays = {f"Theta{number}": Theta for number, Theta in enumerate(Thetas, start=1)}
    write_archive(Path(path), {"format": FORMAT, "version": 1}, arrays, overwrite)


def load_pilot(path: str | PathLike[str] | None = None) -> Pilot:
    """Open a pilot file, or by default the bundled pilot. Opening one runs no code."""
    path = BUNDLED / "carracing.npz" if path is None else Path(path)
    if not path.is_file():
        raise AlvinnError(f"{path} is not a file. Make a pilot with `alvinn carracing --out FILE`.")
    _, arrays = read_archive(path, (FORMAT,))
    # A missing layer is read as an empty one, which fails the check of shapes.
    Thetas = [arrays.get(f"Theta{n + 1}", np.empty(0)) for n in range(len(arrays))]
    layers = (INPUTS, *(len(np.atleast_1d(Theta)) for Theta in Thetas))
    if not (
        layers[-1] == OUTPUTS
        and [Theta.shape for Theta in Thetas] == [(b, a + 1) for a, b in pairwise(layers)]
        and all(Theta.size and np.abs(Theta, dtype=float).max() < MAX_WEIGHT for Theta in Thetas)
    ):
        raise AlvinnError(f"{path} is damaged: its weights do not fit together. Train it again.")
    return Pilot(layers, unroll(Thetas).astype(np.float32))
