"""How large a net, and how much training, each kind of course needs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from alvinn.learning.labels import HOPELESS
from alvinn.learning.views import Reach
from alvinn.pilot.model import Model
from alvinn.pilot.road_retina import RoadRetina
from alvinn.recordings.recording import Rig


@dataclass(frozen=True)
class Plan:
    """The defaults are the lecture's video: keeping to a lane across a meadow."""

    retina: RoadRetina = RoadRetina()  # noqa: RUF009 (it is frozen)
    scan: bool = False  # a second retina, for the range finder
    hidden: int = 4
    speed: bool = False  # a second group of outputs
    racing: bool = False  # the bends set that speed

    reach: Reach = Reach()  # noqa: RUF009 (it is a tuple)
    hopeless: float = HOPELESS
    frames: int = 1000  # the most to learn from: neighbouring frames are near copies
    examples: int = 15_000  # the most to draw from them
    buffer: int = 8000  # the examples kept while learning on the fly

    alpha: float = 0.06  # Adam's learning rate
    decay: float = 2e-3  # lambda / m: strong enough that the net cannot memorise a driver's weaving
    steps: int = 2400
    lesson_s: float = 7.5  # the least driving after which a net learning on the fly is ready


# Whatever is harder than the video needs a wider net, more to learn from and a lighter penalty.
WIDE = Plan(
    hidden=32, frames=5000, examples=40_000, buffer=16_000, alpha=0.02, decay=1e-4, steps=6000
)


def plan_for(rigs: Sequence[Rig], start: Model | None = None) -> Plan:
    """For these courses, and whatever the net that it goes on from was made for."""
    landscapes = any(rig.landscape != "meadow" for rig in rigs)
    mixed = any(rig.landscape == "mixed" for rig in rigs)
    traffic = any(rig.traffic != "none" for rig in rigs)
    circuit = any(rig.road == "circuit" for rig in rigs)
    if start:
        landscapes |= getattr(start.retina, "bands", "") in ("contrast", "underfoot")
        traffic |= start.range_retina is not None
        circuit |= start.code.high > 1  # only a racing net's outputs reach past full lock
    plan = WIDE if landscapes or traffic or circuit else Plan()
    if landscapes:
        plan = replace(plan, retina=RoadRetina(bands="contrast"), lesson_s=15)
    if mixed:  # thin lines of tape need units of their own
        plan = replace(plan, hidden=64, examples=60_000, steps=12_000, alpha=0.012)
    if landscapes and (circuit or traffic):
        # Red and white kerbs, and bright cars, would steal the "contrast" band from the road.
        plan = replace(plan, retina=RoadRetina(bands="underfoot"))
        plan = replace(plan, hidden=48, examples=60_000, steps=9000, alpha=WIDE.alpha)
    if traffic:
        plan = replace(plan, scan=True, speed=True, reach=Reach(2.0, 18.0), lesson_s=45)
    if circuit:
        # It must see 50 m, not 22, to brake in time, and many of its rows hold nothing but road.
        plan = replace(plan, retina=replace(plan.retina, top=0.24, faint=0.15))
        # The next circuit's hairpin may be tighter than any that it has seen.
        plan = replace(plan, reach=Reach(3.0, 30.0, 1.4), hopeless=1.1)
        plan = replace(plan, speed=True, racing=True, lesson_s=60 if traffic else 30)
    if mixed:  # long enough to meet every one
        plan = replace(plan, lesson_s=110)
    return plan


def course_of(rig: Rig | None) -> dict[str, object]:
    """For a model's notes: the keywords of the Course that it learned."""
    names = "road", "weather", "landscape", "traffic", "speed_mps", "seed"
    return {name: value for name in names if (value := getattr(rig, name, None)) is not None}
