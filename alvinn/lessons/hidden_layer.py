"""Why a hidden layer: a road may be darker than its verge, or lighter.

The retina knows only brightness, so one road's picture is the other's negative. A net with no
hidden layer is a template for each output, and what matches a picture is opposed to its negative.
"""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from alvinn.lessons.dials import Button, Dial, counts
from alvinn.lessons.duel import Duel
from alvinn.lessons.material import LAYERS, Labelled, redrawn, some_views, unseen_course, watched
from alvinn.lessons.pupil import Pupil, random_start
from alvinn.lessons.scene import Cue, Job
from alvinn.pilot.road_retina import RoadRetina
from alvinn.progress import finish
from alvinn_sim.world import Course

GREY = RoadRetina(bands="grey")
DARK, PALE = BOTH = "desert", "chalk"
LESSON_S, SPELL_S = 14, 4  # in each landscape
STEPS, ALPHA, DECAY = 2500, 0.1, 1.5e-4  # the decay is lambda / m


@lru_cache(maxsize=4)
def lesson(seed: int, landscapes: tuple[str, ...]) -> Labelled:
    """The teacher's drive in each landscape, with shifted and mirrored views, all shuffled.

    It is the same road in each, so that nothing but light and dark tells them apart.
    """
    rng = np.random.default_rng(seed)
    if len(landscapes) == 1:
        moments = watched(Course(seed=seed, landscape=landscapes[0]), LESSON_S)[::2]
        seen = finish(redrawn(moments, some_views(len(moments), rng), GREY))
        mirrored = seen.X.reshape(-1, *GREY.shape)[:, :, ::-1].reshape(seen.X.shape)
        parts = [seen, Labelled(mirrored, -seen.steering)]
    else:
        parts = [lesson(seed, (one,)) for one in landscapes]
    X, steering = map(np.concatenate, zip(*parts, strict=True))
    order = rng.permutation(len(X))
    return Labelled(X[order], steering[order])


class HiddenLayer(Duel):
    title = "Why a hidden layer?"

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        lesson(seed, BOTH)
        self._shallow: dict[tuple[str, ...], Pupil] = {}
        self.units = units = Dial(
            "Hidden units",
            "U",
            counts(0, 1, 2, 4, 16),
            4,
            self.start,
            about="How many units the hidden layer has. The net learns again.",
        )
        self.taught = Dial(
            "Taught on",
            "L",
            {"dark": (DARK,), "both": BOTH},
            (DARK,),
            self.start,
            about="Dark is a road darker than its verge. Both adds a pale road on dark ground.",
        )
        roads = {"dark": (DARK,), "pale": (PALE,), "both": BOTH}
        self.road = road = Dial(
            "Driving on",
            "D",
            roads,
            (DARK,),
            self.line_up,
            about="The road that the cars are tried on. Both changes every 4 seconds.",
        )
        self.inputs = [units, self.taught, road, Button("Shove", "X", self.shove)]
        self.script(
            Cue("Taught on a dark road, both nets drive. So why have a hidden layer?", seconds=9),
            Cue(
                "To this retina, a pale road is the dark one's negative.",
                {road: (PALE,)},
                seconds=4,
            ),
            Cue(
                "So teach them both roads. Which net can learn that?",
                {self.taught: BOTH, road: BOTH},
                seconds=4,
            ),
            Cue("No one template fits both a picture and its negative.", {}, "both", seconds=9),
            Cue("One hidden unit is still one template.", {units: 1}, seconds=9),
            Cue(
                "With sixteen, look for pictures that are each other's negatives.",
                {units: 16},
                seconds=9,
            ),
            Cue(
                "Hidden units find their own features. Backprop trains them.",
                {units: 4},
                seconds=14,
            ),
        )
        self.start()

    @property
    def held(self) -> bool:
        return self.taught.value == BOTH and not self.shows("both")

    @property
    def course(self) -> Course:
        return replace(unseen_course(self.seed), landscape=self.road.value[0])

    def teach(self) -> Job:
        units, examples = self.units.value, lesson(self.seed, self.taught.value)
        self.names = "No hidden layer", f"{units} hidden unit{'s' * (units != 1)}"
        key = self.taught.value
        if key not in self._shallow:  # it need not learn again for each choice of its rival
            self._shallow[key] = self._pupil(examples, 0)
        self.pupils = [self._shallow[key], self._pupil(examples, units)]
        yield None

    def _pupil(self, examples: Labelled, units: int) -> Pupil:
        layers, lam = (LAYERS[0], *[units] * bool(units), LAYERS[-1]), DECAY * len(examples.X)
        start = random_start(layers, self.seed)
        return Pupil(start, examples, STEPS, lam, layers, retina=GREY, alpha=ALPHA)

    def tick(self) -> None:
        super().tick()
        for car in self.cars:
            world, landscapes = car.drive.world, self.road.value
            world.itinerary.name = landscapes[int(world.time_s // SPELL_S) % len(landscapes)]
