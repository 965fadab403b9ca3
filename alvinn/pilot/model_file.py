"""A model on disk. docs/models.md describes the format."""

import math
from dataclasses import asdict
from itertools import pairwise
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alvinn.errors import AlvinnError
from alvinn.net import unroll
from alvinn.pilot.archive import DAMAGE, read_archive, write_archive
from alvinn.pilot.camera_retina import CameraRetina
from alvinn.pilot.confidence import COLUMNS, ROWS, SCENES, Memory
from alvinn.pilot.model import Model
from alvinn.pilot.output_code import OutputCode
from alvinn.pilot.road_retina import RoadRetina

FORMAT = "alvinn-model"
RETINAS: dict[str, type[RoadRetina] | type[CameraRetina]] = {
    "road": RoadRetina,
    "camera": CameraRetina,
}
MAX_SIDE_PX = 8192
BUNDLED = Path(__file__).parent.parent / "pretrained"


def write_model(model: Model, path: Path, overwrite: bool) -> None:
    retina = model.retina
    assert isinstance(retina, RoadRetina | CameraRetina)
    kind = next(name for name, sort in RETINAS.items() if isinstance(retina, sort))
    header = {
        "frame_size": model.frame_size,
        "retina": {"kind": kind, **asdict(retina)},
        "code": asdict(model.code),
        "layers": model.layers,
        "usual_correlation": model.memory.usual,
        "notes": model.notes,
    }
    weights = {f"Theta{number}": Theta for number, Theta in enumerate(model.Thetas, start=1)}
    arrays = {**weights, "scenes": model.memory.scenes, "curve": model.curve}
    if model.memory.steering is not None:
        arrays["scene_steering"] = model.memory.steering
    write_archive(path, FORMAT, header, arrays, overwrite)


def load_model(path: str | PathLike[str]) -> Model:
    """Open a model file. It holds only numbers and text, so opening it runs no code."""
    header, arrays = read_archive(Path(path), FORMAT)
    try:
        return _assemble(header, arrays)
    except (*DAMAGE, AttributeError) as error:
        raise AlvinnError(
            f"{path} is damaged: its settings and weights do not fit together. Train it again."
        ) from error


def load_bundled(name: str) -> Model:
    """The bundled model for one kind of road."""
    return load_model(BUNDLED / f"{name}.npz")


def _assemble(header: dict[str, Any], arrays: dict[str, NDArray[Any]]) -> Model:
    retina = RETINAS[header["retina"].pop("kind")](**header["retina"])
    code, layers = OutputCode(**header["code"]), tuple(header["layers"])
    width, height = header["frame_size"]
    Thetas = [arrays[f"Theta{number}"] for number in range(1, len(layers))]
    scenes, usual, curve = arrays["scenes"], header["usual_correlation"], arrays["curve"]
    steering = arrays.get("scene_steering")
    if not (
        all(type(n) is int and n > 0 for n in (*layers, width, height, code.units))
        and max(width, height) <= MAX_SIDE_PX
        and (layers[0], layers[-1]) == (math.prod(retina.shape), code.units)
        and [T.shape for T in Thetas] == [(b, a + 1) for a, b in pairwise(layers)]
        and all(np.abs(Theta).max() < 1e15 for Theta in Thetas)
        and scenes.dtype == np.uint8
        and scenes.shape[1:] == (ROWS, COLUMNS, 3)
        and 1 <= len(scenes) <= 10 * SCENES
        and (steering is None or (steering.shape == scenes.shape[:1] and abs(steering).max() < 2))
        and 0.01 < usual <= 1
        and curve.ndim == 1
    ):
        raise ValueError("inconsistent model")
    theta, memory = unroll(Thetas).astype(np.float32), Memory(scenes, usual, steering)
    return Model((width, height), retina, code, layers, theta, memory, curve, {**header["notes"]})
