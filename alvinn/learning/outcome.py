"""How well a training went, in words. It is read from the model's notes."""

from typing import Any

from alvinn.learning.any_camera import report
from alvinn.learning.assessment import no_better_than_constant
from alvinn.pilot.model import Model

USELESS = 0.85  # an error above this share of a constant's, on the very examples that it learned
TESTS = {
    "fit": "On its own examples",
    "validation": "On the validation frames",
    "holdout": "On the holdout frames",
}


def errors(model: Model) -> dict[str, float]:
    """Each steering error that training measured, and a constant's on the same examples."""
    keys = [f"{test}{whose}_rmse" for test in TESTS for whose in ("", "_constant")]
    return {key: model.notes[key] for key in keys if key in model.notes}


def learned_something(model: Model) -> bool:
    notes = model.notes
    fits = notes.get("fit_rmse", 0) < USELESS * notes.get("fit_constant_rmse", 1)
    return bool(fits and notes.get("driver_steered", True))


def facts(model: Model) -> dict[str, object]:
    found: dict[str, object] = {**errors(model), "learned": learned_something(model)}
    if report.geometry_of(model):
        found |= {"will_drive": report.will_drive(model), "geometry": model.notes["geometry"]}
    return found | ({"better_than_constant": not _no_better(model)} if _unseen(model) else {})


def _unseen(model: Model) -> str | None:
    """The fairest test that training made."""
    return next((test for test in ("holdout", "validation") if f"{test}_rmse" in model.notes), None)


def _no_better(model: Model) -> bool:
    test, notes = _unseen(model), model.notes
    return bool(test) and no_better_than_constant(
        notes[f"{test}_rmse"], notes[f"{test}_constant_rmse"]
    )


def in_words(model: Model) -> list[str]:
    measured, author = errors(model), model.notes.get("cost_function")
    scores = [
        f"{words}: steering RMSE {measured[f'{test}_rmse']:.3f}; "
        f"a constant scores {measured[f'{test}_constant_rmse']:.3f}."
        for test, words in TESTS.items()
        if f"{test}_rmse" in measured
    ]
    if _no_better(model) and report.will_drive(model):
        scores.append("That says little: the net is taught the path driven, not each twitch.")
    return [f"Every gradient came from {author}."] * bool(author) + scores + report.sentences(model)


def warnings(model: Model) -> list[str]:
    found = []
    if not model.notes.get("driver_steered", True):
        found.append(
            "The driver hardly ever steered, so the net has learned nothing. Record a drive."
        )
    elif not learned_something(model):
        found.append(
            "This net has learned nothing useful: it fits its own examples hardly better than a "
            f"constant does. {_likely_cause(model.notes)}"
        )
    elif _no_better(model) and not report.will_drive(model):
        advice = "`alvinn inspect` on the recording may show why."
        if "course" in model.notes:  # the net is meant to steer better than a shaky driver
            advice = "A shaky driver's wheel is a poor yardstick: let `alvinn evaluate` drive it."
        found.append(f"On the {_unseen(model)} frames it is no better than a constant. {advice}")
    return found


def _likely_cause(notes: dict[str, Any]) -> str:
    names = {"alpha": "alpha", "lam": "lambda", "steps": "steps", "hidden": "hidden"}
    if given := [f"--{option}" for name, option in names.items() if name in notes]:
        return f"Try it without {' and '.join(given)}."
    return "`alvinn inspect` on the recording may show why."
