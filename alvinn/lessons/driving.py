"""The lecture's video: the net watches a driver, learns, and is handed the wheel."""

from alvinn.driving.session import Session
from alvinn.lessons.scene import AtTheWheel
from alvinn_sim.world import Course


class Driving(AtTheWheel):
    title = "Watch, learn, drive"
    takeaway = "When its strip matches the driver's, hand over the wheel."
    seconds = 20.0

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.session = Session(Course(seed=seed), "teacher", automatic=False)

    def perform(self) -> None:
        ready_s = self.session.ready_after_s
        if ready_s is not None and self.session.world.time_s > ready_s + 3:
            self.session.hand_over()
