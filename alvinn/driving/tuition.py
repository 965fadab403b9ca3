"""One net's lessons in a live run: what it is shown, what is taken back, and when it is saved."""

from collections import deque
from collections.abc import Callable

from alvinn.driving.keeper import NetKeeper
from alvinn.errors import AlvinnError
from alvinn.learning.live import LiveLearner
from alvinn.pilot.model import Model
from alvinn.recordings.recording import Sample
from alvinn_sim.car import STEPS_PER_SECOND

RECENT_S = 60  # how far back a lesson can be erased, and for how long that can be undone
SAVE_EVERY_S = 5


class Tuition:
    """A stored net stays exactly as it was until it has learned something."""

    def __init__(
        self, enrol: Callable[[Model | None], LiveLearner], start: Model | None, keeper: NetKeeper
    ) -> None:
        self._enrol, self._start, self.keeper = enrol, start, keeper
        self.learner: LiveLearner | None = None
        self.refusal = ""  # why this net cannot learn on the fly
        self.model = start or self.begin().model
        self.wanted = False  # on disk
        self._unsaved = 0  # samples
        self._recent: deque[tuple[int, Sample]] = deque(maxlen=RECENT_S * STEPS_PER_SECOND)
        self._erasures: list[list[tuple[int, Sample]]] = []
        self._owed: deque[Sample] = deque()  # not yet shown to the learner

    def begin(self) -> LiveLearner:
        if self.learner is None:
            try:
                self.learner = self._enrol(self._start)
            except AlvinnError as error:  # it can still drive, and this learner's work goes unused
                self.refusal, self.learner = str(error), self._enrol(None)
        return self.learner

    @property
    def learned(self) -> bool:
        learner = self.learner  # one that has grown starts afresh from what it had learned
        return bool(
            learner
            and not self.refusal
            and (learner.learned or learner.recipe.start is not self._start)
        )

    def add(self, step: int, sample: Sample) -> None:
        self._recent.append((step, sample))
        self._owed.append(sample)

    def study(self, most: int = 2) -> None:
        """More than one sample is owed only after an undo, which is then caught up gradually."""
        for _ in range(min(most, len(self._owed))):
            self.begin().observe(self._owed.popleft())
            self._changed()
        if self.wanted and self._unsaved >= STEPS_PER_SECOND * SAVE_EVERY_S and self.learned:
            self.keeper.save_soon(self.model)
            self._unsaved = 0

    def _changed(self) -> None:
        if not self.refusal:
            self._unsaved += 1
            self.model = self.begin().model

    def snapshot(self, say: Callable[[str], None]) -> None:
        self.keeper.snapshot(self.model, say)
        self._unsaved = 0

    def erase(self, most: int, since_step: int) -> int:
        """Unlearn up to so many of the latest samples, none from before that step."""
        count = min(most, sum(step >= since_step for step, _ in self._recent))
        if count:
            self._erasures.append(self._take_back(count))
        return count

    def undo_erase(self, now_step: int) -> int:
        """Learn the latest erased samples again, and those that followed them, in order."""
        if not self._erasures or now_step - self._erasures[-1][-1][0] > RECENT_S * STEPS_PER_SECOND:
            return 0
        erased = self._erasures.pop()
        later = self._take_back(sum(step > erased[-1][0] for step, _ in self._recent))
        for step, sample in erased + later:
            self.add(step, sample)
        return len(erased)

    def forgo_undo(self) -> None:
        self._erasures.clear()

    def _take_back(self, count: int) -> list[tuple[int, Sample]]:
        unseen = min(count, len(self._owed))
        for _ in range(unseen):
            self._owed.pop()
        if count > unseen:
            self.begin().forget(count - unseen)
            self._changed()
        return [self._recent.pop() for _ in range(count)][::-1]

    def close(self) -> None:
        self.study(len(self._owed))
        self.keeper.wait()
        if self.wanted and (
            self.keeper.saved or self.keeper.trouble or (self.learned and self._unsaved)
        ):
            self.keeper.save(self.model)
