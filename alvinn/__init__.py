"""Watch a neural network learn to drive.

>>> recording = alvinn.open_recording("drive")
>>> model = alvinn.train([recording], seed=0)
>>> model.predict(recording.frame(0)).steering
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from alvinn.api.train import train
    from alvinn.errors import AlvinnError
    from alvinn.pilot.model import Model, Prediction
    from alvinn.pilot.model_file import load_model
    from alvinn.recordings.opening import open_recording
    from alvinn.recordings.recording import Recording

__all__ = [
    "AlvinnError",
    "Model",
    "Prediction",
    "Recording",
    "load_model",
    "open_recording",
    "train",
]

# Each name is imported on first use, so that `alvinn --help` does not wait for NumPy and OpenCV.
_HOMES = {
    "AlvinnError": "errors",
    "Model": "pilot.model",
    "Prediction": "pilot.model",
    "Recording": "recordings.recording",
    "load_model": "pilot.model_file",
    "open_recording": "recordings.opening",
    "train": "api.train",
} | {
    name: f"api.{name}"
    for name in (
        "demo",
        "record",
        "drive",
        "evaluate",
        "inspect",
        "replay",
        "lecture",
        "gradcheck",
        "carracing",
        "export",
        "compare",
        "race",
        "homework",
        "mark",
        "udacity",
    )
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'alvinn' has no attribute {name!r}")
    return getattr(import_module(f"alvinn.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
