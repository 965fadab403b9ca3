"""A pilot driving track after track in real time, with what an audience wants to see."""

from alvinn.arrays import Frame
from alvinn.interop.carracing import senses
from alvinn.interop.carracing.pilot import SPEED, STEERING, Pilot, split
from alvinn.interop.carracing.race import Race
from alvinn.net import Array, roll


class Exhibition:
    codes = STEERING, SPEED
    retina_shape = senses.ROWS, senses.COLUMNS, 1

    def __init__(self, pilot: Pilot, seed: int) -> None:
        self.pilot, self.Thetas = pilot, roll(pilot.theta, pilot.layers)
        self.scores: list[float] = []  # of the episodes that ran to their end
        self._owed_s = 0.0
        self.start(seed)

    def start(self, seed: int) -> None:
        self.seed, self._race = seed, Race(seed)
        self.pilot.reset()

    def advance(self, seconds: float) -> None:
        self._owed_s += seconds
        while self._owed_s >= 1 / senses.STEPS_PER_S:
            self._owed_s -= 1 / senses.STEPS_PER_S
            self._race.step(self.pilot(self.observation))
            if self._race.over:
                self.scores.append(round(self.score, 6))
                self.start(self.seed + 1)

    @property
    def observation(self) -> Frame:
        return self._race.observation

    @property
    def score(self) -> float:
        return self._race.score

    @property
    def speed_m_s(self) -> float:
        return senses.read_speed_m_s(self.observation)

    def picture(self) -> Frame:
        return self._race.picture()

    def activity(self) -> tuple[Array, Array, Array, Array]:
        """The retina, the first hidden layer, the steering units and the speed units."""
        a = self.pilot.activations(self.observation)
        return a[0], a[1], *split(a[-1])
