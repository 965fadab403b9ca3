"""What every scene has: things to change, and a script of cues for a clicker to step through.

Its time passes in ticks, so what it shows never depends on the frame rate.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from alvinn.driving.session import Session
from alvinn.lessons.dials import Button, Dial
from alvinn.lessons.pupil import Pupil
from alvinn_sim.car import STEPS_PER_SECOND

TICKS_PER_STEP = 4  # of the simulator
TICKS_PER_SECOND = TICKS_PER_STEP * STEPS_PER_SECOND

Job = Iterator[object]
"""Work that pauses every few milliseconds. It is given one slice in each tick."""


class Cue(NamedTuple):
    """One point that a scene makes. What it sets and reveals holds for the cues after it."""

    words: str
    sets: Mapping[Dial[Any], object] = {}
    reveals: str = ""  # a part of the scene that would have given an answer away
    action: Callable[[], None] = lambda: None  # on arriving, from either side
    seconds: float = 2  # how long it is given when nobody holds the clicker


class Scene:
    title: str
    typed: str | None = None  # the text so far, while the scene is asking for some

    def __init__(self, seed: int) -> None:
        self.seed, self.ticks = seed, 0
        self.inputs: list[Button | Dial[Any]] = []
        self.job: Job = iter(())
        self.tinkered = False  # someone has worked the inputs since the last cue
        self.close_up: tuple[Pupil, int] | None = None  # a hidden unit to be shown large

    def script(self, *cues: Cue) -> None:
        """The last is the conclusion."""
        self.cues = cues
        self._defaults = {dial: dial.value for cue in cues for dial in cue.sets}
        steps = {f"{number + 1} of {len(cues)}": number for number in range(len(cues))}
        self.place = Dial(
            "Step",
            "↓ ↑",
            steps,
            0,
            self._arrive,
            about="This scene's steps, as Page Down and Page Up take them.",
        )

    def _settings(self) -> dict[Dial[Any], object]:
        so_far = self.cues[: self.place.index + 1]
        return self._defaults | {dial: value for cue in so_far for dial, value in cue.sets.items()}

    def _arrive(self) -> None:
        self.tinkered, self.close_up, self.typed = False, None, None
        for dial, value in self._settings().items():
            dial.select(dial.values.index(value))
        self.cues[self.place.index].action()

    @property
    def concluded(self) -> bool:
        return self.place.index == len(self.cues) - 1

    @property
    def caption(self) -> str:
        """The cue's words, unless the dials have been turned away from what they describe."""
        true = self.concluded or all(dial.value == to for dial, to in self._settings().items())
        return self.cues[self.place.index].words if true else ""

    def shows(self, part: str) -> bool:
        """Whoever works the inputs by hand sees everything."""
        return self.tinkered or part in (cue.reveals for cue in self.cues[: self.place.index + 1])

    def tick(self) -> None:
        self.ticks += 1
        next(self.job, None)

    def step(self) -> None:
        """The single step of a paused lecture."""
        for _ in range(TICKS_PER_STEP):
            self.tick()

    @property
    def car_steps(self) -> bool:
        """Whether the simulator is due a step in this tick."""
        return self.ticks % TICKS_PER_STEP == 0

    @property
    def lag(self) -> float:
        """How far a smooth picture should be behind the latest step, as a share of one."""
        return 1 - self.ticks % TICKS_PER_STEP / TICKS_PER_STEP

    def press(self, key: str) -> bool:
        """Whether the key is one of this scene's."""
        found = [each for each in self.inputs if key in each.keys.split()]
        for each in found:
            self.tinker()
            each.press(key)
        return bool(found)

    def tinker(self) -> None:
        self.tinkered = True

    def look_at(self, unit: tuple[Pupil, int] | None) -> None:
        self.close_up = unit

    def type(self, text: str) -> None:
        self.typed = text

    def enter(self) -> None:
        self.typed = None

    def close(self) -> Sequence[str]:
        """Put people's work away, and say where."""
        return ()


class AtTheWheel(Scene):
    """A scene in which anyone can steer."""

    session: Session
    cockpit_keys: Mapping[str, str] = {}  # those that get a button, and its label
    barred = ""  # the cockpit's keys that do nothing here

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._sessions: list[Session] = []

    def begin(self, session: Session) -> None:
        for earlier in self._sessions:
            earlier.close()
        self._sessions = [*(each for each in self._sessions if each.farewell), session]
        self.session = session
        self.advance: Callable[[float], None] = session.advance  # a cockpit puts its own here

    @property
    def open_to_drivers(self) -> bool:
        return True

    @property
    def steered(self) -> bool:
        """Whether the arrow keys belong to a driver now, and not to the clicker."""
        return self.session.person_steers

    def tick(self) -> None:
        super().tick()
        if self.shows("driving") or self.steered:
            self.advance(1 / TICKS_PER_SECOND)

    def close(self) -> Sequence[str]:
        self.session.close()
        return [each.farewell for each in self._sessions if each.farewell]
