"""Opening a model file, and checking that its parts fit. docs/models.md describes the format."""

import math
from dataclasses import replace
from importlib import import_module
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alvinn.errors import AlvinnError
from alvinn.net import unroll
from alvinn.pilot.archive import DAMAGE, FORMAT, read_archive
from alvinn.pilot.confidence import Memory
from alvinn.pilot.migrations import PILOT_FORMAT, upgraded
from alvinn.pilot.model import Model
from alvinn.pilot.nudges import owed
from alvinn.pilot.output_code import OutputCode
from alvinn.pilot.range_retina import RangeRetina
from alvinn_sim.car import look_ahead_m

MAX_SIDE_PX = 8192
MAX_WEIGHT = 1e15  # sums of larger ones could overflow float32
BUNDLED = Path(__file__).parent.parent / "pretrained"
RETINAS = {
    (kind := path.stem.removesuffix("_retina")): getattr(
        import_module(f"alvinn.pilot.{path.stem}"), f"{kind.title()}Retina"
    )
    for path in Path(__file__).parent.glob("*_retina.py")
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


def _memory(header: dict[str, Any], arrays: dict[str, NDArray[Any]]) -> Memory:
    implied: dict[str, Any] = {"camera": None, "due": 0.0}
    # Version 1 did not store the camera, but only the simulator's models had `scene_steering`.
    if "scene_steering" in arrays or header["memory"].get("camera"):
        width, height = header["frame_size"]
        due = owed(header["notes"].get("ahead_m", look_ahead_m(0)))
        implied = {"camera": {"width": width, "height": height}, "due": due}
    return Memory.from_stored({"spread": 1.0} | implied | header["memory"], arrays)


def _assemble(header: dict[str, Any], arrays: dict[str, NDArray[Any]]) -> Model:
    retina = RETINAS[header["retina"].pop("kind")](**header["retina"])
    ranges = RangeRetina(**header["range_retina"]) if header.get("range_retina") else None
    codes = {name: OutputCode(**code) for name, code in header["outputs"].items()}
    memory = _memory(header, arrays) if header.get("memory") else None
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
