"""The lecture's video: the net watches a driver, learns, and is handed the wheel."""

from functools import partial

from alvinn.driving.session import Session
from alvinn.lessons.duel import shove
from alvinn.lessons.scene import AtTheWheel, Cue
from alvinn_sim.world import Course


class Driving(AtTheWheel):
    title = "Watch, learn, drive"
    cockpit_keys = {"Space": "Hand over or take back", "X": "Shove", "W": "Weather", "C": "Cover"}  # noqa: RUF012

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.script(
            Cue(
                "A new net: every output is half on. It is about to watch a driver.",
                action=self._start,
                seconds=1,
            ),
            Cue(
                "It learns as it watches. Compare its strip with the driver's.",
                {},
                "driving",
                self._watch,
                seconds=10,
            ),
            Cue(
                "Once it is ready, it takes the wheel. What if we shove the car?",
                action=self._drive,
            ),
            Cue("Shoved. And if it rains?", action=self._shove, seconds=3),
            Cue("It has never seen rain.", action=partial(self._drive, "rain"), seconds=3),
            Cue(
                "Nobody programmed this steering: backprop learned it.",
                action=self._drive,
            ),
        )
        self._start()

    def _start(self) -> None:
        self.begin(Session(Course(seed=self.seed), "teacher", automatic=False))
        self._wanted = False  # the net is to take over, as soon as it is ready

    def _watch(self) -> None:
        if self.session.net_steers:
            self._start()
        self._wanted = False

    def _drive(self, weather: str = "clear") -> None:
        self._wanted, self.session.world.forecast.name = True, weather

    def _shove(self) -> None:
        self._drive()
        shove(self.session.drive)

    def tick(self) -> None:
        super().tick()
        if self._wanted and self.session.ready_after_s is not None:
            self._wanted = False
            self.session.hand_over()
