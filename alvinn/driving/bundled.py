"""The models that come with the package, one for each kind of course."""

from alvinn.pilot.model import Model
from alvinn.pilot.model_file import load_bundled
from alvinn_sim.kinds import JUNCTION_KINDS


def bundled_for(
    road: str, landscape: str = "meadow", traffic: str = "none"
) -> list[tuple[str, Model]]:
    """(name, model) for each kind of road that can turn up on this course."""
    names = [kind.name for kind in JUNCTION_KINDS] if road == "junction" else [road]
    return [(name, load_bundled(bundled_name(name, landscape, traffic))) for name in names]


def bundled_name(kind: str, landscape: str, traffic: str) -> str:
    return kind + "-traffic" * (traffic != "none") + "-anywhere" * (landscape != "meadow")
