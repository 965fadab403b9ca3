"""From one frame and its aim to training examples: the same for batch and on-the-fly learning."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from alvinn.arrays import Array, Floats, Frame
from alvinn.errors import AlvinnError
from alvinn.learning.going_on import rehearsal
from alvinn.learning.labels import Aims, look_aheads_m, path_aims, steering_for, wheel_aims
from alvinn.learning.noise import patterns, spoil
from alvinn.learning.plans import Plan
from alvinn.learning.settings import Settings
from alvinn.learning.views import (
    MAX_TURN_DEG,
    POSES,
    numbered_view,
    random_views,
    seen_from,
    views_for,
)
from alvinn.net import forward, roll
from alvinn.pilot.confidence import Memory, thumbnail
from alvinn.pilot.model import Model
from alvinn.pilot.output_code import OutputCode, targets
from alvinn.pilot.range_retina import RangeRetina
from alvinn.pilot.road_retina import RoadRetina
from alvinn.recordings.recording import Recording
from alvinn_sim import range_finder
from alvinn_sim.camera import Camera
from alvinn_sim.car import DEFAULT_SPEED
from alvinn_sim.kinds import KINDS

DECAY = Plan.decay
SPEED = OutputCode(units=24, low=0.0, high=46.0, hill=2.5)  # m/s


class Glimpse(NamedTuple):
    """A view for the model to remember, and the net's inputs for it."""

    thumbnail: Frame
    inputs: Array


@dataclass(frozen=True)
class Recipe:
    """How frames from the simulator's camera become examples, and the net that they suit."""

    camera: Camera
    ahead_m: float  # the nearest that the driver aims
    settings: Settings
    plan: Plan = Plan()  # noqa: RUF009 (it is frozen)
    start: Model | None = None  # a net to go on from, which keeps all that it has

    @cached_property
    def retina(self) -> RoadRetina:
        retina = self.start.retina if self.start else RoadRetina()
        assert isinstance(retina, RoadRetina)
        rows, columns = self.settings.retina or (retina.rows, retina.columns)
        # The "road" band gives way wherever the plan needs more; the others serve anywhere.
        bands = self.settings.bands or (self.plan.bands if retina.bands == "road" else retina.bands)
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
        furthest = self.plan.shift_m + self.ahead_m * math.sin(math.radians(MAX_TURN_DEG))
        span = min(1.0, 1.5 * float(steering_for(np.array([furthest, self.ahead_m]))))
        span, units = 1.25 if self.plan.speed else span, self.settings.outputs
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
    def rehearsal(self) -> tuple[Array, Array] | None:
        """X and Y that hold what the net that it goes on from knew."""
        if self.start is None:
            return None
        return rehearsal(self.start, self.layers[0], self.codes, DEFAULT_SPEED)

    def steering(self, outputs: Array) -> Array:
        """What each row of outputs says."""
        return self.code.decode_rows(outputs[:, : self.code.units])

    def warm_up(self) -> None:
        """Work out the views and the noise now, or the first seconds of a drive would stutter."""
        for number in range(POSES):
            numbered_view(self.camera, number)
        views_for(self.camera, self.retina, self.plan.shift_m)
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

    def aims(self, recording: Recording) -> Aims:
        assert recording.rig and recording.odometry
        ahead_m = look_aheads_m(recording.odometry.speed_mps)
        if not self.settings.path_labels:
            return wheel_aims(recording.steering, ahead_m)
        dt = 1 / recording.rig.frames_per_second
        return path_aims(recording.odometry, recording.stretch, dt, ahead_m, self.plan.hopeless)

    def mirrors(self, road: str, traffic: str = "none") -> bool:
        """In a mirror a two-lane road, or any with traffic, has the cars on the wrong side."""
        symmetric = road in KINDS and KINDS[road].symmetric
        return self.settings.mirror and symmetric and traffic == "none"

    def examples(
        self,
        frame: Frame,
        aim: Floats,
        views: int,
        mirror: bool,
        rng: np.random.Generator,
        scan: Array | None = None,
    ) -> tuple[Array, Array]:
        """Inputs and their steering: the frame itself, then so many views of it."""
        numbers = 1 + rng.integers(POSES, size=1 + views * self.settings.views)
        numbers[0] = 0
        drawer = views_for(self.camera, self.retina, self.plan.shift_m)
        small, poses = drawer.draw(self.retina.band(frame), numbers), drawer.poses[numbers]
        steering = steering_for(seen_from(poses, aim[np.newaxis])[:, 0])
        if mirror:
            flip = rng.random(len(small)) < 0.5
            small[flip], steering[flip] = small[flip, :, ::-1], -steering[flip]
        if self.settings.noise:
            spoil(small, rng)
            if self.retina.bands != "road":  # the next road may be darker where this is lighter
                small *= rng.choice(np.array([-1, 1], np.float32), (len(small), 1, 1, 1))
        X = self.retina.normalise(small).reshape(len(small), -1)
        if self.range_retina:
            points = np.zeros((0, 2)) if scan is None else range_finder.points(scan)
            maps = self.range_retina.draw(seen_from(poses, points))
            X = np.hstack([X, maps.reshape(len(X), -1)])
        return X, steering

    def targets(self, steering: Array, speed_mps: float) -> Array:
        """Y for one frame's examples. A view changes the steering, but not the speed."""
        return targets(
            self.codes, {"steering": steering, "speed": np.full(len(steering), speed_mps)}
        )

    def glimpse(self, frame: Frame, mirror: bool, rng: np.random.Generator) -> Glimpse:
        view = random_views(self.camera, 1, rng)[0].redraw(frame)
        if mirror and rng.random() < 0.5:
            view = np.ascontiguousarray(view[:, ::-1])
        inputs = self.retina(view)
        if self.range_retina:
            inputs = np.concatenate([inputs, self.range_retina(None)])
        return Glimpse(thumbnail(view), inputs)

    def memory(self, glimpses: Sequence[Glimpse], theta: Array) -> Memory:
        """The scenes, and how the net with these weights steers on each."""
        thumbnails, inputs = map(np.array, zip(*glimpses, strict=True))
        outputs = forward(roll(theta, self.layers), inputs)[-1]
        steering = self.code.share(self.steering(outputs)).astype(np.float32)
        memory = Memory(thumbnails, steering=steering)
        return memory.beside(self.start.memory) if self.start and self.start.memory else memory
