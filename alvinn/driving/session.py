"""A live run: someone drives, the net learns or waits, and the wheel passes between them."""

from collections import deque
from collections.abc import Sequence
from pathlib import Path

from alvinn.driving.drive import Drive, Rules
from alvinn.driving.drivers import NetDriver, ScriptedDriver
from alvinn.driving.loop import Driver
from alvinn.driving.person import DEVICES, Person
from alvinn.learning.live import LiveLearner
from alvinn.learning.settings import Settings
from alvinn.pilot.model import Model
from alvinn.recordings.recording import Sample
from alvinn.recordings.writer import RecordingWriter
from alvinn_sim.car import DT, STEPS_PER_SECOND
from alvinn_sim.world import Course

UNSAVED_S = 600  # so much of a drive that is not being recorded can still be saved afterwards
CATCH_UP = 8  # frames written in a step while saving it


class Session:
    """With `models`, they start at the wheel. Without, a new net learns on the fly from `driver`,
    and if that is scripted and `automatic` is set, takes over as soon as it is ready.
    """

    def __init__(
        self,
        course: Course,
        driver: str,
        models: Sequence[tuple[str, Model]] = (),
        automatic: bool = True,
    ) -> None:
        self.drive = Drive(course)
        self.world = self.drive.world
        self.driver_name = driver
        self.person = Person(self.world.car)
        self._hands: Driver = (
            self.person if driver in DEVICES else ScriptedDriver(driver, self.world)
        )
        self._automatic = automatic and driver not in DEVICES
        self.names = [name for name, _ in models] or ["net"]
        self.learner: LiveLearner | None = None
        if models:
            self._net = NetDriver([model for _, model in models])
        else:
            settings = Settings(seed=course.seed)
            self.learner = LiveLearner(self.drive.rig(driver), course.speed_mps, settings)
            self._net = NetDriver([self.learner.model])
        self.arbiter = self._net.arbiter
        self.arbiter(self.drive.frame)
        self.net_steers = bool(models)
        self.steering = 0.0  # as last asked for, by whoever has the wheel
        self.seen = self.drive.frame  # the frame that the arbiter's predictions are about
        self.ready_after_s: float | None = None
        self.writer: RecordingWriter | None = None
        self._unwritten: deque[Sample] = deque(maxlen=UNSAVED_S * STEPS_PER_SECOND)
        self._unused_s = 0.0

    @property
    def models(self) -> list[Model]:
        return self.arbiter.models

    @property
    def person_steers(self) -> bool:
        return not self.net_steers and self._hands is self.person

    @property
    def can_hand_over(self) -> bool:
        return self.learner is None or self.learner.buffer.size > 0

    @property
    def lag(self) -> float:
        """How far a smooth picture should be behind the latest step, as a share of one."""
        return 1 - self._unused_s / DT

    def advance(self, seconds: float) -> None:
        """Let so much time pass, in whole steps. What is left over is kept for next time."""
        self._unused_s += seconds
        if self._unused_s < DT - 1e-9 and self.learner:
            self.learner.practise()  # in the pictures between steps, so that none is late
        while self._unused_s >= DT - 1e-9:
            self._unused_s -= DT
            self.step()

    def step(self) -> None:
        self.seen = self.drive.frame
        if self.net_steers:
            self.steering = self.drive.step(self._net, Rules.SHOWN).steering
        else:
            sample = self.drive.step(self._hands, Rules.FREE)
            self.steering = sample.steering
            self._unwritten.append(sample)
            if self.learner:
                self._learn(self.learner, sample)
        if not self.net_steers or not self.arbiter.predictions:
            self.arbiter(self.seen)  # the net has an opinion even when nobody acts on it
        self._write(CATCH_UP)

    def _learn(self, learner: LiveLearner, sample: Sample) -> None:
        learner.observe(sample)
        self.arbiter.models[0] = learner.model
        if learner.readiness.ready and self.ready_after_s is None:
            self.ready_after_s = self.world.time_s
            if self._automatic:
                self.hand_over()

    def hand_over(self) -> None:
        if self.can_hand_over and not self.net_steers:
            self.net_steers = True
            self.drive.stretch += 1

    def take_wheel(self) -> None:
        """The person takes over, from the net or from a scripted driver."""
        if not self.person_steers:
            self.net_steers, self._hands, self._automatic = False, self.person, False
            self.person.reset()

    def erase(self, seconds: float) -> None:
        """Drop the end of the drive from the recording, and from what the net has learned."""
        count = round(seconds * STEPS_PER_SECOND)
        if self.learner:
            self.learner.forget(count)
            self.arbiter.models[0] = self.learner.model
        while count and self._unwritten:
            self._unwritten.pop()
            count -= 1
        if self.writer:
            self.writer.erase(count)
        self.drive.stretch += 1

    def record_to(self, folder: Path) -> RecordingWriter:
        """Record the drive so far, and from now on. The net's own driving is never recorded."""
        self.writer = RecordingWriter(folder, self.drive.rig(self.driver_name))
        return self.writer

    def _write(self, most: int) -> None:
        if self.writer:
            for _ in range(min(most, len(self._unwritten))):
                self.writer.append(self._unwritten.popleft())

    def close(self) -> None:
        if self.writer:
            with self.writer:
                self._write(len(self._unwritten))
