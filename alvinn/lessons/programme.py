"""A running order of scenes, and the place that the lecture has reached in it."""

from collections.abc import Sequence

from alvinn.errors import AlvinnError
from alvinn.lessons import SCENES, open_scene
from alvinn.lessons.scene import TICKS_PER_SECOND, AtTheWheel, Scene

SECOND_DIGIT_S = 1.0  # within which 1 and then 2 means 12


class Programme:
    """One name is where the whole lecture starts, and several are a running order of their own.

    While `unattended`, the first scene steps through its own cues.
    """

    def __init__(
        self, names: Sequence[str] = (), seed: int = 0, unattended: bool = False, step: int = 1
    ) -> None:
        for name in names:
            if name not in SCENES:
                raise AlvinnError(f"No scene is called {name!r}. Try {', '.join(SCENES)}.")
        if seed < 0:
            raise AlvinnError("The seed must be 0 or more.")
        self.names = tuple(names) if len(names) > 1 else SCENES
        self.number = self.names.index(names[0]) if names else 0
        self.seed, self.unattended = seed, unattended
        self._opened: dict[str, Scene] = {}  # a scene is as it was left when one comes back to it
        self._farewells: list[str] = []
        self._unused_ticks, self._ticks_in_cue, self._one_s = 0.0, 0, 0.0
        cues = self.scene.cues
        if not 1 <= step <= len(cues):
            raise AlvinnError(f"The {self.name} scene has steps 1 to {len(cues)}.")
        self.scene.place.select(step - 1)

    @property
    def name(self) -> str:
        return self.names[self.number]

    @property
    def scene(self) -> Scene:
        if self.name not in self._opened:
            self._opened[self.name] = open_scene(self.name, self.seed)
        return self._opened[self.name]

    @property
    def seconds(self) -> float:
        """How long the scene needs with nobody there: for all its cues, or to settle on this."""
        cues = self.scene.cues
        return sum(
            cue.seconds for cue in cues[: None if self.unattended else self.scene.place.index + 1]
        )

    def go(self, number: int) -> bool:
        if 0 <= number < len(self.names):
            self.number = number
        return self.number == number

    def turn(self, way: int) -> None:
        """A clicker's press: 1 for forward and -1 for back, a cue at a time."""
        place = self.scene.place
        if 0 <= place.index + way < len(place.values):
            place.select(place.index + way)
        elif self.go(self.number + way):
            self.scene.place.select(0 if way > 0 else len(self.scene.cues))

    def press(self, key: str) -> bool:
        """Whether the key was one that moves the lecture."""
        scene, after_one, self._one_s = self.scene, self._one_s > 0, 0.0
        steered = isinstance(scene, AtTheWheel) and scene.steered
        ways = {"PgDn": 1, "PgUp": -1} | ({} if steered else {"→": 1, "←": -1})
        jumps = {"[": self.number - 1, "]": self.number + 1, "Home": 0, "End": len(self.names) - 1}
        if key in ways:
            self.turn(ways[key])
        elif key in jumps:
            self.go(jumps[key])
        elif key.isdecimal():
            if not (after_one and self.go(9 + int(key))):
                self.go((int(key) - 1) % 10)
                self._one_s = SECOND_DIGIT_S * (key == "1")
        elif key == "R":
            self._farewells += self._opened.pop(self.name).close()
        else:
            return False
        return True

    def advance(self, seconds: float) -> None:
        self._one_s -= seconds
        self._unused_ticks += seconds * TICKS_PER_SECOND
        while self._unused_ticks > 1 - 1e-6:
            self._unused_ticks -= 1
            self.scene.tick()
            self._ticks_in_cue += 1
            place = self.scene.place
            due = self._ticks_in_cue >= self.scene.cues[place.index].seconds * TICKS_PER_SECOND
            if self.unattended and due:
                self._ticks_in_cue = 0
                place.select(place.index + 1)

    def close(self) -> str:
        """One line that says where people's work was saved."""
        said = [words for scene in self._opened.values() for words in scene.close()]
        return " ".join(dict.fromkeys([*self._farewells, *said]))
