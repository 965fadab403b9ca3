"""alvinn.lecture: the whole lecture, live."""

import gc
from collections.abc import Sequence
from importlib import import_module
from numbers import Integral
from typing import TYPE_CHECKING, Unpack

from alvinn.api.options import WindowOptions, checked, show_from
from alvinn.errors import AlvinnError

if TYPE_CHECKING:
    from alvinn.ui.lecture.stage import Lecture


@checked
def lecture(
    scene: str | Sequence[str] = (),
    *,
    step: int | None = None,
    bare: bool = False,
    seed: int = 0,
    **options: Unpack[WindowOptions],
) -> "Lecture":
    """Teach the lecture in a window, or in a notebook's cell.

    One `scene` is where to start, and several are a running order. `step` is the first scene's
    step to open at, from 1. `bare` draws only the figure. A screenshot or video steps through the
    scene by itself, unless given a `step`.
    """
    from alvinn.lessons.programme import Programme
    from alvinn.ui.app import can_interact, run
    from alvinn.ui.lecture.stage import Lecture

    names = [scene] if isinstance(scene, str) else scene
    whole = isinstance(seed, Integral) and isinstance(step, Integral | None)
    if not (whole and isinstance(names, Sequence)):
        raise AlvinnError("A scene is a name, such as 'cost'. The seed and step are whole numbers.")
    show = show_from(options)
    saving = bool(show.screenshot or show.video)
    programme = Programme(
        [str(name).lower() for name in names],
        int(seed),
        saving and step is None,
        1 if step is None else step,
    )
    if not saving and can_interact(show):
        prepare(programme.seed)
    elif not (saving or show.seconds):
        raise AlvinnError("There is no display to lecture on. Add --screenshot or --video.")
    screen = Lecture(programme, bare)
    run(screen, show)
    return screen


def prepare(seed: int) -> None:
    """Do the slow things before the window opens, so that no scene has to do them on stage."""
    from alvinn.lessons import hidden_layer, material
    from alvinn.ui import lettering

    material.material(seed)
    hidden_layer.lesson(seed, hidden_layer.BOTH)
    import_module("scipy.optimize")
    lettering.formula("J", 20, (0, 0, 0), (100, 100))
    gc.freeze()  # or each full collection would search those libraries, and drop four frames
