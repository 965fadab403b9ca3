"""The models that come with the package, one for each kind of road."""

from alvinn.pilot.model import Model
from alvinn.pilot.model_file import load_bundled
from alvinn_sim.kinds import JUNCTION_KINDS


def bundled_for(road: str) -> list[tuple[str, Model]]:
    """(name, model) for each kind of road that can turn up on this one."""
    names = [kind.name for kind in JUNCTION_KINDS] if road == "junction" else [road]
    return [(name, load_bundled(name)) for name in names]
