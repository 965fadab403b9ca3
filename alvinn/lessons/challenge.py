"""The challenge: a volunteer drives for a minute, then their net races the teacher's."""

from alvinn.driving.score import Score
from alvinn.driving.session import Session
from alvinn.lessons.contest import LESSON_S, RACE_S, Entry, Runoff
from alvinn.lessons.dials import Button
from alvinn.lessons.scene import TICKS_PER_SECOND, AtTheWheel
from alvinn_sim.car import DT
from alvinn_sim.world import Course

NOVICE, NOVICE_SPEED = "Scripted novice", 2  # times real time
COUNTDOWN_S, BOARD_ROWS = 3, 5


class Challenge(AtTheWheel):
    """Until someone volunteers, the scripted novice stands in, in fast motion."""

    title = "The challenge"
    takeaway = "Your net learns from your driving. Can it beat the teacher's?"
    seconds = LESSON_S / NOVICE_SPEED + RACE_S + 2

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.board: dict[str, Entry] = {}
        self._volunteers = 0
        self.inputs = [
            Button("New volunteer", "V", self._volunteer),
            Button("Scripted novice", "O", self._stand_in),
            Button("Skip ahead", "Enter", self._skip),
        ]
        self._stand_in()

    def _begin(self, name: str, driver: str, countdown_s: int) -> None:
        self.name, self.countdown = name, countdown_s * TICKS_PER_SECOND
        self.session = Session(Course(seed=self.seed), driver, automatic=False)
        self.own = Score()
        self.race: Runoff | None = None
        self.hurry = False

    def _stand_in(self) -> None:
        self._begin(NOVICE, "novice", 0)

    def _volunteer(self) -> None:
        self._volunteers += 1
        self._begin(f"Volunteer {self._volunteers}", "keys", COUNTDOWN_S)

    def _skip(self) -> None:
        """End the lesson here, or run the rest of the race in fast motion."""
        if self.race:
            self.hurry = True
        elif self.session.can_hand_over:
            self.race = Runoff(self.name, self.session.models[0], self.own, self.seed)

    def tick(self) -> None:
        self.ticks += 1
        if self.race:
            if self.car_steps or self.hurry:
                self.race.step()
            if not self.race.seconds_left:
                self.board |= {entry.name: entry for entry in self.race.entries}
        elif self.countdown:
            self.countdown -= 1
        else:
            self._teach()

    def _teach(self) -> None:
        world, steps = self.session.world, self.session.world.steps
        self.session.advance((NOVICE_SPEED if self.name == NOVICE else 1) / TICKS_PER_SECOND)
        if world.steps > steps:
            self.own.count(world.car.speed_mps * DT, DT, world.offset_m)
        if world.time_s >= LESSON_S - 1e-6:
            self._skip()

    def ranking(self) -> list[Entry]:
        """Fewest interventions first, then nearest the centre. A race in progress is included."""
        racing = {entry.name: entry for entry in self.race.entries} if self.race else {}
        return sorted((self.board | racing).values(), key=lambda entry: entry.rank)
