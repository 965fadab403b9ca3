"""Older files, brought up to today's model format. Each has a fixture in the tests."""

from typing import Any

from numpy.typing import NDArray

from alvinn.pilot.archive import FORMAT
from alvinn.pilot.nudges import owed
from alvinn_sim.car import look_ahead_m

PILOT_FORMAT = "alvinn-carracing-pilot"


def upgraded(header: dict[str, Any], arrays: dict[str, NDArray[Any]]) -> dict[str, Any]:
    """The header as format 2 has it."""
    if (header["format"], header["version"]) == (FORMAT, 1):
        memory: dict[str, Any] = {"camera": None, "due": 0.0, "spread": 1.0}
        if "scene_steering" in arrays:  # only the simulator's models had it
            width, height = header["frame_size"]
            memory["camera"] = {"width": width, "height": height}
            memory["due"] = owed(header["notes"].get("ahead_m", look_ahead_m(0)))
        return header | {"outputs": {"steering": header["code"]}, "memory": memory}
    if (header["format"], header["version"]) == (PILOT_FORMAT, 1):
        # It held only its weights: the rest was the same for every pilot.
        return header | {
            "frame_size": [96, 96],
            "retina": {"kind": "overhead"},
            "outputs": {
                "steering": {"units": 30, "low": -0.5, "high": 0.5, "hill": 4.0},
                "speed": {"units": 15, "low": 40.0, "high": 125.0, "hill": 3.0},
            },
            "layers": [960, *(len(arrays[f"Theta{l + 1}"]) for l in range(len(arrays)))],
            "notes": {},
        }
    return header
