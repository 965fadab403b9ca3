"""The lecture's scenes as state and steps, with no pygame and no threads. ui/lecture draws them."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from alvinn.lessons.scene import Scene

SCENES = (
    "network",
    "hidden-layer",
    "cost",
    "backprop",
    "algorithm",
    "intuition",
    "unrolling",
    "gradient-check",
    "initialisation",
    "training",
    "descent",
    "recovery",
    "driving",
    "junction",
    "challenge",
)


def open_scene(name: str, seed: int) -> "Scene":
    """Each is the last class in the module of its name."""
    module = import_module(f"alvinn.lessons.{name.replace('-', '_')}")
    *_, kind = (each for each in vars(module).values() if isinstance(each, type))
    scene: Scene = kind(seed)
    return scene
