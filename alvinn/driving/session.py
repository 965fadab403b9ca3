"""A live run: someone drives, a net learns from them, and the wheel passes between the two."""

import atexit
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from alvinn.driving.drive import Drive, Fault, Rules
from alvinn.driving.drivers import NetDriver, ScriptedDriver
from alvinn.driving.keeper import DriveKeeper, NetKeeper, whereabouts
from alvinn.driving.loop import Driver
from alvinn.driving.person import DEVICES, Person
from alvinn.driving.tuition import Tuition
from alvinn.errors import AlvinnError
from alvinn.learning.live import LiveLearner
from alvinn.learning.settings import Settings
from alvinn.net import roll
from alvinn.pilot.model import Model
from alvinn_sim.car import DT, STEPS_PER_SECOND
from alvinn_sim.world import Course


def corrected_name(name: str) -> str:
    return f"{re.sub(r'-corrected(-[0-9]+)?$', '', name)}-corrected.npz"


def _plain(name: str) -> str:
    """Safe in a file's name on any system."""
    return re.sub(r"[^\w-]+", "-", name).strip("-")[:40]


def _without(model: Model, units: set[int]) -> Model:
    """A copy in which nothing listens to these units of the first hidden layer."""
    if not units:
        return model
    theta = model.theta.copy()
    roll(theta, model.layers)[1][:, [1 + unit for unit in units]] = 0
    return replace(model, theta=theta)


class Session:
    """With `models`, they start at the wheel, and the leading one learns from whoever takes it.

    Without, one net learns from `driver`: a new one, or `start`. If the driver is scripted and
    `automatic` is set, the net takes over as soon as it is ready.

    From the moment that a person has the wheel, their drive and their net are kept on disk, under
    free names that begin with `label`. A script's are not, unless asked for.
    """

    def __init__(
        self,
        course: Course,
        driver: str,
        models: Sequence[tuple[str, Model]] = (),
        automatic: bool = True,
        label: str = "",
        start: Model | None = None,
        settings: Settings | None = None,
    ) -> None:
        self.drive = Drive(course)
        self.world = self.drive.world
        self.driver_name = driver
        self.person = Person(self.world.car, pedals=course.free)
        self._hands: Driver = (
            self.person if driver in DEVICES else ScriptedDriver(driver, self.world)
        )
        self.automatic = automatic and driver not in DEVICES
        self.correcting = self.net_steers = bool(models)
        rig, prefix = self.drive.rig(driver), f"{_plain(label)}-".lstrip("-")

        def enrol(model: Model | None) -> LiveLearner:
            return LiveLearner(rig, course.speed_mps, settings or Settings(seed=course.seed), model)

        self.keeper = DriveKeeper(rig, Path(f"{prefix}drive"))
        self.names = [name for name, _ in models] or ["net"]
        self.tuitions = [
            Tuition(enrol, model, NetKeeper(Path(prefix + corrected_name(_plain(name)))))
            for name, model in models
        ] or [Tuition(enrol, start, NetKeeper(Path(f"{prefix}model.npz")))]
        self.silenced: list[set[int]] = [set() for _ in self.tuitions]
        self._net = NetDriver(self.models)
        self.arbiter = self._net.arbiter
        self.seen = self.drive.senses()  # what the arbiter's predictions are about
        self.arbiter(self.seen.frame, self.seen.scan)
        self.pupil = self.arbiter.leader  # the net that learns
        self.tuition.begin()  # now, since the first takes longer than a picture may
        if start and self.tuition.refusal:
            raise AlvinnError(self.tuition.refusal)
        self._can_drive = bool(models or start)
        self.steering = 0.0  # as last asked for, by whoever has the wheel
        self.ready_after_s: float | None = None
        self.mishap: Fault | None = None  # what the car was last put back for, until it is shown
        self.keeping = True  # off where there is only a picture of a person's seat, and no person
        self.farewell = ""  # where things were saved, once closed
        self.closed = False
        self._unused_s = 0.0
        self._spell_step = 0  # when the hands last took the wheel

    @property
    def models(self) -> list[Model]:
        """Whole, whatever is silenced."""
        return [tuition.model for tuition in self.tuitions]

    @property
    def tuition(self) -> Tuition:
        return self.tuitions[self.pupil]

    @property
    def learner(self) -> LiveLearner:
        return self.tuition.begin()

    @property
    def person_steers(self) -> bool:
        return not self.net_steers and self._hands is self.person

    @property
    def at_the_wheel(self) -> str:
        return "net" if self.net_steers else "you" if self.person_steers else self.driver_name

    @property
    def can_hand_over(self) -> bool:
        return self._can_drive or self.tuition.learned

    @property
    def not_learning(self) -> str:
        """Why the driving is being discarded just now, if it is."""
        why = self.learner.discarding
        why = "this net needs `alvinn train --from`" if self.tuition.refusal else why
        return f"{why.capitalize()}: not learning" if why and not self.net_steers else ""

    @property
    def lag(self) -> float:
        """How far a smooth picture should be behind the latest step, as a share of one."""
        return 1 - self._unused_s / DT

    def advance(self, seconds: float) -> None:
        """Let so much time pass, in whole steps. What is left over is kept for next time."""
        self._unused_s += seconds
        if self._unused_s < DT - 1e-9:
            self.learner.practise()  # in the pictures between steps, so that none is late
        while self._unused_s >= DT - 1e-9:
            self._unused_s -= DT
            self.step()

    def step(self) -> None:
        drive, self.seen, stretch = self.drive, self.drive.senses(), self.drive.stretch
        if self.world.laps:
            self.world.laps.by = self.at_the_wheel
        if self.net_steers:
            self.steering = drive.step(self._net, Rules.SHOWN).steering
        else:
            if self.person_steers and self.keeping:
                self._keep_their_work()
            self._follow_landscape()
            sample = drive.step(self._hands, Rules.FREE)
            self.steering = sample.steering
            self.keeper.add(sample)
            self.tuition.add(self.world.steps, sample)
        if drive.stretch != stretch:
            self.mishap = drive.fault
        self.keeper.write()
        self.tuition.study()
        self._seat(self.pupil)
        if not self.net_steers or not self.arbiter.predictions:
            self.arbiter(
                self.seen.frame, self.seen.scan
            )  # it has an opinion even when not steering
        if self.ready_after_s is None and not self.correcting and self.learner.readiness.ready:
            self.ready_after_s = self.world.time_s
            if self.automatic:
                self.hand_over()

    def _follow_landscape(self) -> None:
        """A drive through several landscapes needs more of a net, now and in later training."""
        if self.world.itinerary.name != self.world.course.landscape:
            mixed = replace(self.keeper.rig, landscape="mixed")
            self.keeper.describe(mixed)
            if self.learner.rig.landscape != "mixed":
                self.learner.follow(mixed)

    def _keep_their_work(self) -> None:
        if not self.keeper.wanted:
            self.tuition.forgo_undo()
            self.keeper.begin(self.driver_name if self.driver_name in DEVICES else "keys")
        if not self.tuition.wanted:
            self.tuition.wanted = True
            atexit.unregister(self.close)
            atexit.register(self.close)  # for a notebook whose kernel is shut down

    def _seat(self, number: int) -> None:
        model, arbiter = self.tuitions[number].model, self.arbiter
        if model.layers != arbiter.models[number].layers:  # it has grown, or that was erased
            self.silenced[number].clear()
            if arbiter.predictions:
                arbiter.predictions[number] = model.predict(self.seen.frame, self.seen.scan)
        arbiter.models[number] = _without(model, self.silenced[number])

    def silence(self, number: int, unit: int) -> None:
        """Silence a hidden unit of one of the nets, or wake it. Only the driving is changed."""
        self.silenced[number] ^= {unit}
        self._seat(number)

    def hand_over(self) -> None:
        if self.can_hand_over and not self.net_steers:
            self.net_steers = True
            self.drive.hand_over()

    def take_wheel(self) -> None:
        """The person takes over, from the net or from a scripted driver."""
        if self.person_steers:
            return
        self.net_steers, self._hands, self.automatic = False, self.person, False
        self.person.reset()
        self.drive.stretch += 1
        self._spell_step = self.world.steps
        if self.arbiter.leader != self.pupil:
            self.tuition.study(most=10**6)
            self.tuition.forgo_undo()
            self.pupil = self.arbiter.leader

    def erase(self, seconds: float) -> float:
        """Drop what was just driven, from the recording and from the net. Returns the seconds.

        It never reaches past the start of this turn at the wheel. Once the net is driving, it
        reaches only so many seconds back from now.
        """
        most = round(seconds * STEPS_PER_SECOND)
        since = max(self._spell_step, self.world.steps - most if self.net_steers else 0)
        if count := self.tuition.erase(most, since + 1):
            self.keeper.erase(count)
            self._seat(self.pupil)
            self.drive.stretch += 1
        return count * DT

    def undo_erase(self) -> float:
        if count := self.tuition.undo_erase(self.world.steps):
            self.keeper.undo_erase()
            self.drive.stretch += 1
        return count * DT

    def close(self) -> None:
        if self.closed:
            return
        self.closed = True
        atexit.unregister(self.close)
        try:
            self.keeper.close()
        finally:
            for tuition in self.tuitions:
                tuition.close()
            self.farewell = whereabouts(self.keeper, [t.keeper for t in self.tuitions])
