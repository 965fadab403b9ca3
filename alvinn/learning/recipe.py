"""The retinas, layers and outputs of a net for the simulator, from its plan and the settings."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from alvinn.arrays import Array
from alvinn.errors import AlvinnError
from alvinn.learning.going_on import Rehearsal
from alvinn.learning.labels import Aims, look_aheads_m, path_aims, steering_for, wheel_aims
from alvinn.learning.noise import patterns
from alvinn.learning.plans import Plan
from alvinn.learning.settings import Settings
from alvinn.learning.views import POSES, Views, numbered_view, views_for
from alvinn.pilot.confidence import Memory
from alvinn.pilot.model import Model
from alvinn.pilot.output_code import OutputCode
from alvinn.pilot.range_retina import RangeRetina
from alvinn.pilot.road_retina import RoadRetina
from alvinn.recordings.recording import Recording, Rig
from alvinn_sim.camera import Camera
from alvinn_sim.car import DEFAULT_SPEED
from alvinn_sim.kinds import KINDS

SPEED = OutputCode(units=24, low=0.0, high=46.0, hill=2.5)  # m/s


@dataclass(frozen=True)
class Recipe:
    """The settings overrule the plan, and a net that goes on keeps all that it has."""

    camera: Camera
    ahead_m: float  # the nearest that the driver aims
    settings: Settings
    plan: Plan = Plan()  # noqa: RUF009 (it is frozen)
    start: Model | None = None  # a net to go on from

    @cached_property
    def retina(self) -> RoadRetina:
        retina = self.start.retina if self.start else self.plan.retina
        if not isinstance(retina, RoadRetina):
            raise AlvinnError(
                "This model learned from a camera that it had to measure, so it cannot learn on "
                "the fly. Record a drive, then use `alvinn train --from`."
            )
        rows, columns = self.settings.retina or (retina.rows, retina.columns)
        # The "road" band gives way wherever the plan needs more; the others serve anywhere.
        bands = (
            self.settings.bands or (self.plan.retina if retina.bands == "road" else retina).bands
        )
        chosen = replace(retina, rows=rows, columns=columns, bands=bands)
        if self.start and chosen.shape != retina.shape:
            raise AlvinnError("A net that goes on keeps its retina. Drop --retina and --bands.")
        return chosen

    @cached_property
    def range_retina(self) -> RangeRetina | None:
        kept = self.start.range_retina if self.start else None
        return kept or (RangeRetina() if self.plan.scan and self.settings.scan else None)

    @cached_property
    def code(self) -> OutputCode:
        """The outputs span the widest view's steering and a bend on top, and no more."""
        reach, units = self.plan.reach, self.settings.outputs
        furthest = reach.shift_m + self.ahead_m * math.sin(math.radians(reach.turn_deg))
        span = min(1.0, 1.5 * float(steering_for(np.array([furthest, self.ahead_m]))))
        if self.plan.racing:  # hairpins need full lock, and a hill there needs its far side
            span = 1.25
        if self.start:
            span = max(span, self.start.code.high)
            units = self.start.code.units if units == Settings.outputs else units
        return OutputCode(units, -span, span, hill=max(0.7, 10 * (units / 30) ** 2))

    @cached_property
    def codes(self) -> dict[str, OutputCode]:
        speed = {"speed": SPEED} if self.plan.speed else {}
        return {**(self.start.codes if self.start else {}), "steering": self.code} | speed

    @cached_property
    def layers(self) -> tuple[int, ...]:
        hidden = self.settings.hidden
        if hidden is None:
            before = self.start.layers[1:-1] if self.start else (0,)
            hidden = tuple(max(units, self.plan.hidden) for units in before)
        inputs = sum(math.prod(r.shape) for r in (self.retina, self.range_retina) if r)
        return inputs, *hidden, sum(code.units for code in self.codes.values())

    @cached_property
    def views(self) -> Views:
        return views_for(self.camera, self.retina, self.plan.reach)

    def rehearsal(self) -> Rehearsal | None:
        """What the net that it goes on from knew. A speed that it never learned is the usual."""
        if self.start is None:
            return None
        return Rehearsal(self.start, self.layers[0], self.codes, DEFAULT_SPEED)

    def steering(self, outputs: Array) -> Array:
        """What each row of outputs says."""
        return self.code.decode_rows(outputs[:, : self.code.units])

    def warm_up(self) -> None:
        """Work out the views and the noise now, or the first seconds of a drive would stutter."""
        for number in range(POSES):
            numbered_view(self.camera, number)
        views_for(self.camera, self.retina, self.plan.reach)
        patterns(*self.retina.shape[:2])

    def model(
        self,
        theta: Array,
        memory: Memory | None,
        curve: Array,
        notes: dict[str, Any],
        keepsakes: Array | None = None,
    ) -> Model:
        size, notes = (self.camera.width, self.camera.height), {**notes, "ahead_m": self.ahead_m}
        retina, ranges = self.retina, self.range_retina
        return Model(
            size, retina, self.codes, self.layers, theta, memory, curve, notes, ranges, keepsakes
        )

    def aims(self, recording: Recording, shared_m: float | None = None) -> Aims:
        """Each frame looks as far ahead as its speed needs, unless they share one distance."""
        assert recording.rig and recording.odometry
        ahead_m = shared_m or look_aheads_m(recording.odometry.speed_mps)
        if not self.settings.path_labels:
            return wheel_aims(recording.steering, ahead_m)
        dt = 1 / recording.rig.frames_per_second
        return path_aims(recording.odometry, recording.stretch, dt, ahead_m, self.plan.hopeless)

    def mirrors(self, rig: Rig) -> bool:
        """In a mirror a two-lane road, or any with traffic, has the cars on the wrong side."""
        symmetric = rig.road in KINDS and KINDS[rig.road].symmetric
        return self.settings.mirror and symmetric and rig.traffic == "none"
