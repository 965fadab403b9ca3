"""From one frame and its aim to training examples: the same for batch and on-the-fly learning."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from alvinn.arrays import Floats, Frame
from alvinn.learning.labels import Aims, path_aims, steering_for, wheel_aims
from alvinn.learning.noise import spoil
from alvinn.learning.settings import Settings
from alvinn.learning.views import MAX_SHIFT_M, MAX_TURN_DEG, random_views
from alvinn.net import Array, forward, roll
from alvinn.pilot.confidence import Memory, thumbnail
from alvinn.pilot.model import Model
from alvinn.pilot.output_code import OutputCode
from alvinn.pilot.road_retina import RoadRetina
from alvinn.recordings.recording import Recording
from alvinn_sim.camera import Camera
from alvinn_sim.kinds import KINDS

HIDDEN = (4,)
ALPHA = 0.06  # Adam's learning rate
DECAY = 2e-3  # lambda / m: strong enough that the net cannot memorise a driver's weaving


class Scene(NamedTuple):
    thumbnail: Frame
    retina: Array


@dataclass(frozen=True)
class Recipe:
    """How frames from the simulator's camera become examples, and the net that they suit."""

    camera: Camera
    ahead_m: float
    settings: Settings
    retina: RoadRetina = RoadRetina()  # noqa: RUF009 (it is frozen)

    @cached_property
    def code(self) -> OutputCode:
        """The outputs span the widest view's steering and a bend on top, and no more."""
        furthest = MAX_SHIFT_M + self.ahead_m * math.sin(math.radians(MAX_TURN_DEG))
        span = min(1.0, 1.5 * float(steering_for(np.array([furthest, self.ahead_m]))))
        units = self.settings.outputs
        return OutputCode(units, -span, span, hill=max(0.7, 10 * (units / 30) ** 2))

    @cached_property
    def layers(self) -> tuple[int, ...]:
        hidden = HIDDEN if self.settings.hidden is None else self.settings.hidden
        return math.prod(self.retina.shape), *hidden, self.code.units

    def model(self, theta: Array, memory: Memory, curve: Array, notes: dict[str, Any]) -> Model:
        size, notes = (self.camera.width, self.camera.height), {**notes, "ahead_m": self.ahead_m}
        return Model(
            size, self.retina, {"steering": self.code}, self.layers, theta, memory, curve, notes
        )

    def aims(self, recording: Recording) -> Aims:
        assert recording.rig and recording.odometry
        if not self.settings.path_labels:
            return wheel_aims(recording.steering, self.ahead_m)
        dt = 1 / recording.rig.frames_per_second
        return path_aims(recording.odometry, recording.stretch, dt, self.ahead_m)

    def mirrors(self, road: str) -> bool:
        """In a mirror a two-lane road has the traffic on the wrong side."""
        return self.settings.mirror and road in KINDS and KINDS[road].symmetric

    def examples(
        self, frame: Frame, aim: Floats, views: int, mirror: bool, rng: np.random.Generator
    ) -> tuple[Array, Array]:
        """Retinas and their steering: the frame itself, then so many views of it."""
        added = random_views(self.camera, views if self.settings.views else 0, rng)
        band = np.asarray(self.retina.band(frame), dtype=np.float32)
        small = self.retina.shrink(np.array([band, *(view.redraw(band) for view in added)]))
        steering = steering_for(np.array([aim, *(view.aim(aim) for view in added)]))
        if mirror:
            flip = rng.random(len(small)) < 0.5
            small[flip], steering[flip] = small[flip, :, ::-1], -steering[flip]
        if self.settings.noise:
            spoil(small, rng)
        return self.retina.normalise(small).reshape(len(small), -1), steering

    def scene(self, frame: Frame, mirror: bool, rng: np.random.Generator) -> Scene:
        """A view of the frame for the model to remember."""
        view = random_views(self.camera, 1, rng)[0].redraw(frame)
        if mirror and rng.random() < 0.5:
            view = np.ascontiguousarray(view[:, ::-1])
        return Scene(thumbnail(view), self.retina(view))

    def memory(self, scenes: Sequence[Scene], theta: Array) -> Memory:
        """The scenes, and how the net with these weights steers on each."""
        thumbnails, retinas = map(np.array, zip(*scenes, strict=True))
        outputs = forward(roll(theta, self.layers), retinas)[-1]
        steering = self.code.share(self.code.decode_rows(outputs)).astype(np.float32)
        return Memory(thumbnails, steering=steering)
