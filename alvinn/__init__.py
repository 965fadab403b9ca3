"""Watch a neural network learn to drive. Each command is a function here.

>>> recording = alvinn.record(driver="teacher", seconds=10)
>>> model = alvinn.train(recording)
>>> alvinn.evaluate(model, km=2)
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from alvinn.api.carracing import carracing
    from alvinn.api.compare import compare
    from alvinn.api.demo import demo
    from alvinn.api.drive import drive
    from alvinn.api.evaluate import evaluate
    from alvinn.api.export import export
    from alvinn.api.gradcheck import gradcheck
    from alvinn.api.homework import homework
    from alvinn.api.inspect import inspect
    from alvinn.api.lecture import lecture
    from alvinn.api.mark import mark
    from alvinn.api.race import race
    from alvinn.api.record import record
    from alvinn.api.replay import replay
    from alvinn.api.train import train
    from alvinn.api.udacity import udacity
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
    "carracing",
    "compare",
    "demo",
    "drive",
    "evaluate",
    "export",
    "gradcheck",
    "homework",
    "inspect",
    "lecture",
    "load_model",
    "mark",
    "open_recording",
    "race",
    "record",
    "replay",
    "train",
    "udacity",
]

# Each name is imported on first use, so that `alvinn --help` does not wait for NumPy and OpenCV.
# Those not listed here are the commands, each in alvinn/api.
_HOMES = {
    "AlvinnError": "errors",
    "Model": "pilot.model",
    "Prediction": "pilot.model",
    "Recording": "recordings.recording",
    "load_model": "pilot.model_file",
    "open_recording": "recordings.opening",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'alvinn' has no attribute {name!r}")
    return getattr(import_module(f"alvinn.{_HOMES.get(name, f'api.{name}')}"), name)


def __dir__() -> list[str]:
    return __all__


if "IPython" in sys.modules:  # models, recordings and scores then show themselves
    import_module("alvinn.ui.notebook.displays").register()
