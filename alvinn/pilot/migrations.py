"""Older files, brought up to today's model format. Each has a fixture in the tests."""

from typing import Any

from numpy.typing import NDArray

from alvinn.pilot.archive import FORMAT

PILOT_FORMAT = "alvinn-carracing-pilot"


def upgraded(header: dict[str, Any], arrays: dict[str, NDArray[Any]]) -> dict[str, Any]:
    """The header as format 2 has it."""
    if (header["format"], header["version"]) == (FORMAT, 1):
        memory = {"usual": header["usual_correlation"]}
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
