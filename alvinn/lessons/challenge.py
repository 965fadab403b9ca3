"""The challenge: a volunteer drives a circuit for a minute, then their net races the teacher's."""

from collections.abc import Sequence
from functools import partial

from alvinn.driving.bundled import bundled_for
from alvinn.driving.session import Session
from alvinn.lessons.contest import (
    LESSON_S,
    RACE_S,
    Contender,
    Placing,
    Runoff,
    add_to_board,
    race_course,
    read_board,
)
from alvinn.lessons.dials import Button
from alvinn.lessons.scene import TICKS_PER_SECOND, AtTheWheel, Cue
from alvinn_sim.world import Course

STAND_INS = {"novice": "Scripted novice", "straight": "Hands off"}
TEACHER = "Scripted teacher"
HASTE, LONGEST_NAME = 3, 24  # a stand-in's lesson is shown at so many times real speed


class Challenge(AtTheWheel):
    title = "The challenge"
    barred = "W L X Z C"  # everyone gets the same lesson

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.board = read_board(seed)
        self._rival = bundled_for("circuit")[0][1]
        race_course(seed).circuit()  # laying a circuit out is slow the first time
        self._notes: dict[str, None] = {}
        self.inputs = [
            Button("New volunteer", "V", self._ask_name),
            Button("Scripted novice", "O", partial(self._stand_in, "novice")),
            Button("Skip ahead", "Enter", self._skip),
        ]
        whole_s = LESSON_S / HASTE + RACE_S + 1
        self.script(
            Cue(
                "One minute to teach a net. Then it races alone, on a new circuit.",
                action=partial(self._stand_in, "novice"),
                seconds=whole_s,
            ),
            Cue(
                "What does a net learn from someone who never touches the keys?",
                action=partial(self._stand_in, "straight"),
                seconds=LESSON_S / HASTE + 3,
            ),
            Cue("Who can teach it better? Press V, and give your name.", action=self._finish),
            Cue("A net drives as it was taught: better teaching wins."),
        )
        self._begin(STAND_INS["novice"], "novice")

    def _begin(self, name: str, driver: str) -> None:
        self.name, self.volunteer = name, driver not in STAND_INS
        self.race: Runoff | None = None
        self.hurry = False
        self.begin(Session(Course("circuit", seed=self.seed), driver, automatic=False, label=name))

    def _conclude(self) -> None:
        """A volunteer's turn is always counted, however it is cut short."""
        if self.volunteer and self.session.world.steps:
            self.race = self.race or self._line_up()
            while self.race.steps_left:
                self._race(self.race)

    def _stand_in(self, driver: str) -> None:
        if not self.volunteer or (self.race and not self.race.steps_left):
            self._begin(STAND_INS[driver], driver)

    def _finish(self) -> None:
        self.hurry = not self.volunteer

    def _ask_name(self) -> None:
        self.typed = ""
        if self.volunteer:
            self._skip()
        self.hurry = bool(self.race)

    def type(self, text: str) -> None:
        self.typed = "".join(c for c in text if c.isprintable()).lstrip()[:LONGEST_NAME]

    def enter(self) -> None:
        self._conclude()
        number = 1 + sum(each.name not in (TEACHER, *STAND_INS.values()) for each in self.board)
        name, self.typed = (self.typed or "").strip() or f"Volunteer {number}", None
        self._begin(name, "keys")

    def _skip(self) -> None:
        """End the lesson here, or run the rest of the race in fast motion."""
        if self.race:
            self.hurry = True
        elif self.session.world.steps:
            self.race = self._line_up()

    def _line_up(self) -> Runoff:
        self.session.close()
        model, taught = self.session.models[0], self.session.can_hand_over
        return Runoff(
            Contender(self.name, model, self.seed, taught),
            Contender(TEACHER, self._rival, self.seed),
        )

    def press(self, key: str) -> bool:
        return super().press("Enter" if key == "Space" else key)  # the cockpit's "hand over"

    @property
    def steered(self) -> bool:
        return self.volunteer and not self.race

    @property
    def open_to_drivers(self) -> bool:
        return self.steered

    def tick(self) -> None:
        self.ticks += 1
        if self.race:
            hurry = self.hurry or not self.race.cars[0].taught
            for _ in range(3 if hurry else self.car_steps):
                self._race(self.race)
        elif self.typed is None:
            self.advance((1 if self.volunteer else HASTE) / TICKS_PER_SECOND)
            if self.session.world.time_s >= LESSON_S - 1e-6:
                self.race = self._line_up()

    def _race(self, race: Runoff) -> None:
        if race.steps_left:
            race.step()
            if not race.steps_left:
                ours, theirs = (car.placing for car in race.cars)
                self.board += [ours] * (self.volunteer or ours not in self.board)
                self.board += [theirs] * (theirs not in self.board)
                if self.volunteer:
                    self._notes[add_to_board(ours, self.seed)] = None

    def ranking(self) -> list[Placing]:
        """Furthest first."""
        return sorted(self.board, key=lambda each: (-each.metres, each.interventions))

    def close(self) -> Sequence[str]:
        self._conclude()
        return [*super().close(), *self._notes]
