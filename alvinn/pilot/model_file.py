"""Opening a model file, and checking that its parts fit. docs/models.md describes the format."""

import math
from dataclasses import replace
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alvinn.errors import AlvinnError
from alvinn.net import unroll
from alvinn.pilot.archive import DAMAGE, FORMAT, read_archive
from alvinn.pilot.camera_retina import CameraRetina
from alvinn.pilot.confidence import Memory
from alvinn.pilot.edge_retina import EdgeRetina
from alvinn.pilot.migrations import PILOT_FORMAT, upgraded
from alvinn.pilot.model import Model
from alvinn.pilot.output_code import OutputCode
from alvinn.pilot.overhead_retina import OverheadRetina
from alvinn.pilot.range_retina import RangeRetina
from alvinn.pilot.retina import Retina
from alvinn.pilot.road_retina import RoadRetina

MAX_SIDE_PX = 8192
MAX_WEIGHT = 1e15  # sums of larger ones could overflow float32
BUNDLED = Path(__file__).parent.parent / "pretrained"
RETINAS: dict[str, type[Retina]] = {
    retina.kind: retina for retina in (RoadRetina, EdgeRetina, CameraRetina, OverheadRetina)
}


def load_model(path: str | PathLike[str]) -> Model:
    """Open a model file. It holds only numbers and text, so opening it runs no code."""
    header, arrays = read_archive(Path(path), (FORMAT, PILOT_FORMAT))
    try:
        return replace(_assemble(upgraded(header, arrays), arrays), path=Path(path))
    except (*DAMAGE, AttributeError) as error:
        raise AlvinnError(
            f"{path} is damaged: its settings and weights do not fit together. Train it again."
        ) from error


def load_bundled(name: str) -> Model:
    """The bundled model for one kind of course."""
    return load_model(BUNDLED / f"{name}.npz")


def _assemble(header: dict[str, Any], arrays: dict[str, NDArray[Any]]) -> Model:
    retina = RETINAS[header["retina"].pop("kind")](**header["retina"])
    ranges = RangeRetina(**header["range_retina"]) if header.get("range_retina") else None
    codes = {name: OutputCode(**code) for name, code in header["outputs"].items()}
    memory = Memory.from_stored(header["memory"], arrays) if header.get("memory") else None
    layers, (width, height) = tuple(header["layers"]), header["frame_size"]
    Thetas = [arrays[f"Theta{l}"] for l in range(1, len(layers))]
    curve, keepsakes = arrays.get("curve", np.zeros(0)), arrays.get("keepsakes")
    snapshot = arrays.get("snapshot")
    inputs = math.prod(retina.shape) + (math.prod(ranges.shape) if ranges else 0)
    units = [code.units for code in codes.values()]
    if not (
        all(type(n) is int and n > 0 for n in (*layers, *units, width, height))
        and max(width, height) <= MAX_SIDE_PX
        and list(codes)[:1] == ["steering"]
        and set(codes) <= {"steering", "speed", "throttle"}
        and (layers[0], layers[-1]) == (inputs, sum(units))
        and [T.shape for T in Thetas] == [(b, a + 1) for a, b in pairwise(layers)]
        and all(np.abs(Theta, dtype=float).max() < MAX_WEIGHT for Theta in Thetas)
        and curve.ndim == 1
        and (snapshot is None or (snapshot.dtype == np.uint8 and snapshot.shape[2:] == (3,)))
        and (snapshot is None or snapshot.size > 0)
        and (keepsakes is None or (keepsakes.shape[1:] == (inputs,) and keepsakes.dtype == np.int8))
        and (keepsakes is None or (len(keepsakes) and 0 < header["keepsake_step"] < 1e6))
    ):
        raise ValueError("inconsistent model")
    if keepsakes is not None:
        keepsakes = keepsakes * np.float32(header["keepsake_step"])
    theta, notes = unroll(Thetas).astype(np.float32), {**header["notes"]}
    return Model(
        (width, height),
        retina,
        codes,
        layers,
        theta,
        memory,
        curve,
        notes,
        ranges,
        keepsakes,
        snapshot,
    )
