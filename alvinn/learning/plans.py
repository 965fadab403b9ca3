"""How large a net, and how much training, each kind of course needs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from alvinn.learning.labels import HOPELESS
from alvinn.learning.views import MAX_SHIFT_M
from alvinn.recordings.recording import Rig


@dataclass(frozen=True)
class Plan:
    """The defaults are the lecture's video: keeping to a lane across a meadow."""

    bands: str = "road"  # of the retina
    hidden: int = 4
    alpha: float = 0.06  # Adam's learning rate
    decay: float = 2e-3  # lambda / m: strong enough that the net cannot memorise a driver's weaving
    steps: int = 2400
    frames: int = 1000  # the most to learn from; neighbouring frames are near copies
    examples: int = 15_000  # the most to draw from them
    buffer: int = 8000  # the examples kept while learning on the fly
    lesson_s: float = 7.5  # the least driving after which a net is called ready
    shift_m: float = MAX_SHIFT_M  # the furthest view
    hopeless: float = HOPELESS
    speed: bool = False  # whether the net learns speed too
    scan: bool = False  # and has a retina for the range finder


def plan_for(rigs: Sequence[Rig]) -> Plan:
    plan = Plan()
    if any(rig.landscape != "meadow" for rig in rigs):
        plan = replace(
            plan,
            bands="contrast",
            hidden=32,
            alpha=0.02,
            decay=1e-4,
            steps=6000,
            frames=3000,
            examples=40_000,
        )
    if any(rig.free for rig in rigs):
        plan = replace(
            plan,
            speed=True,
            hidden=32,
            alpha=0.02,
            decay=1e-4,
            steps=6000,
            frames=5000,
            examples=40_000,
            hopeless=1.1,
        )
    if any(rig.traffic != "none" for rig in rigs):
        plan = replace(plan, scan=True)
    return plan


def course_of(rig: Rig | None) -> dict[str, object]:
    """For a model's notes: the keywords of the Course that it learned."""
    names = "road", "weather", "landscape", "traffic", "speed_mps", "seed"
    return {name: value for name in names if (value := getattr(rig, name, None)) is not None}
