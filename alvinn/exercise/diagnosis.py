"""Which of the five steps a cost function has right, and what is wrong with the rest.

Its answer at lambda 0 is the data term alone, and what a larger lambda adds is the penalty alone.
So the two are judged apart, for J and for each layer's bias and weights. One slip fails one step.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from alvinn import net
from alvinn.arrays import Array, Indexes
from alvinn.exercise import bugs, follow_through
from alvinn.exercise.answers import Answer
from alvinn.exercise.bugs import RIGHT, Problem, cause_of
from alvinn.exercise.code import Question

STEPS = (
    "Forward propagation",
    "The cost",
    "Its penalty",
    "Backpropagation",
    "The penalty's gradient",
)
POINTS = (20, 15, 15, 35, 15)
PARTS = {"bias": np.s_[:, :1], "weights": np.s_[:, 1:]}


@dataclass(frozen=True)
class Finding:
    """How one step stands."""

    state: Literal["right", "wrong", "to do", "unchecked"]
    faults: tuple[str, ...] = ()

    @property
    def right(self) -> bool:
        return self.state == "right"


UNCHECKED = Finding("unchecked")
WAITING = Finding("unchecked", ("This can be checked once forward propagation is right.",))


def questions(p: Problem) -> list[Question]:
    plain, penalised = (Question(p.theta, p.layers, p.X, p.Y, lam) for lam in (0.0, p.lam))
    return [plain, penalised, *follow_through.probes(p)]


@np.errstate(all="ignore")  # their numbers may be huge
def diagnose(problem: Problem, answers: Sequence[Answer]) -> tuple[list[Finding], str]:
    """The five steps, and the error that stopped the function if one did."""
    plain, penalised, *probed = answers
    J, gradient, added_J, added_gradient = plain.J, plain.gradient, None, None
    if J is not None and penalised.J is not None:
        added_J = penalised.J - J
    if gradient is not None and penalised.gradient is not None:
        added_gradient = penalised.gradient - gradient

    forward, slip = _forward(problem, plain, probed)
    orders = [np.arange(len(problem.theta))]
    if (order := bugs.misreadings(problem).get(slip)) is not None:
        # The later steps are judged on the weights as they were read, and put back either way.
        problem, orders = replace(problem, theta=problem.theta[order]), [order, *orders]
    sound = forward.state != "wrong" or order is not None
    backprop, penalty_gradient = max(
        (_gradients(problem, gradient, added_gradient, order) for order in orders),
        key=lambda pair: sum(finding.right for finding in pair),
    )
    cost = _cost(problem, J)
    if not sound and J and cost.state == "wrong":
        cost = _right_if(follow_through.cost_is_sound(problem, J, probed))
    if not sound and gradient is not None and backprop.state == "wrong":
        backprop = _right_if(follow_through.backprop_is_sound(problem, gradient, probed))
    findings = [forward, cost, _penalty(problem, added_J), backprop, penalty_gradient]

    if error := plain.error or penalised.error:  # a wrong number may only be an unfinished one
        findings = [finding if finding.right else UNCHECKED for finding in findings]
        if all(finding.right for finding in findings):
            findings[-1] = UNCHECKED
    return findings, error


def combined(earlier: Sequence[Finding], later: Sequence[Finding], setting: str) -> list[Finding]:
    """Each step's first trouble. `setting` says how the later problem differs."""
    if not earlier:
        return list(later)
    both = [
        old if not old.right else replace(new, faults=tuple(setting + f for f in new.faults))
        for old, new in zip(earlier, later, strict=True)
    ]
    if later[0] == UNCHECKED and not all(finding.right for finding in later[1:]):
        both[0] = earlier[0]  # it was seen to be right, and other slips now hide it
    return both


def _forward(problem: Problem, plain: Answer, probed: Sequence[Answer]) -> tuple[Finding, str]:
    """And its slip, if that is a known one. Their h, J or last D may each show what h was."""
    factors, hs, J = bugs.wrong_factors(problem), bugs.outputs(problem), plain.J
    signs = [cause_of(h, hs, {RIGHT: 1}) for h in plain.outputs]
    if plain.gradient is not None and plain.gradient.any():
        last = {bug: Ds[-1] for bug, Ds in bugs.data_gradients(problem).items() if Ds[-1].any()}
        if cause_of(net.roll(plain.gradient, problem.layers)[-1], last, factors) is not None:
            signs.append(RIGHT)
    if J and cause_of(J, bugs.data_costs(problem), factors) is not None and not any(signs):
        signs.append(RIGHT)
    if RIGHT in signs:
        return Finding("right"), RIGHT
    if J:
        costs = {bug: bugs.cost_of(h, problem.Y) for bug, h in hs.items()}
        signs += [bug for bug, cost in costs.items() if cause_of(J, {bug: cost}, factors)]
    if slip := next(filter(None, signs), ""):
        return Finding("wrong", (f"h is not the lecture's. {_sentence(slip)}",)), slip
    if plain.outputs or (J and follow_through.cost_is_sound(problem, J, probed)):
        advice = "Check each layer: put a 1 before a(l), multiply by Theta(l), take the sigmoid."
        return Finding("wrong", (f"h is not the lecture's. {advice}",)), ""
    if J:
        return UNCHECKED, ""
    return Finding("to do", ("There is no h yet, with a row of K outputs for each example.",)), ""


def _cost(problem: Problem, J: float | None) -> Finding:
    if not J:
        return UNCHECKED if J is None else Finding("to do", ("J is still 0.",))
    costs = bugs.data_costs(problem)
    cause = cause_of(J, costs, bugs.wrong_factors(problem))
    words = f"J is not the lecture's cost: at lambda 0 it is {J:.6g}, not {costs[RIGHT]:.6g}."
    return _finding(cause, words, "check that h is what goes into it, and then the sum")


def _penalty(problem: Problem, added: float | None) -> Finding:
    if not added:
        missing = "The penalty in J is missing: J does not change with lambda."
        return UNCHECKED if added is None else Finding("to do", (missing,))
    penalties = bugs.penalties(problem)
    words = (
        f"The penalty in J is wrong: at lambda {problem.lam:g} it is {added:.6g}, "
        f"not {penalties[RIGHT]:.6g}."
    )
    cause = cause_of(added, penalties, bugs.wrong_factors(problem))
    return _finding(cause, words, "it is lambda/(2m) times the sum of the squared weights")


def _gradients(
    problem: Problem, data: Array | None, added: Array | None, order: Indexes
) -> tuple[Finding, Finding]:
    backprop = penalty = UNCHECKED
    if data is not None:
        backprop = _by_layer("The gradient", data[order], bugs.data_gradients(problem), problem)
        if not data.any():
            backprop = Finding(
                "to do", ("The gradient is all zeros: backpropagation has not filled it in.",)
            )
    if added is not None:
        if any(bugs.ROWS_OUT[1:] in fault for fault in backprop.faults):  # said once is enough
            order = bugs.misreadings(problem)[bugs.ROWS_IN]
        suspects = bugs.penalty_gradients(problem)
        penalty = _by_layer("The penalty's gradient", added[order], suspects, problem)
        if not added.any():
            penalty = Finding(
                "to do", ("It is missing: the gradient does not change with lambda.",)
            )
    return backprop, penalty


def _by_layer(
    term: str, gradient: Array, suspects: Mapping[str, list[Array]], problem: Problem
) -> Finding:
    """Places that are wrong for the same reason share a sentence."""
    factors, places = bugs.wrong_factors(problem), defaultdict[str | None, list[str]](list)
    for layer, D in enumerate(net.roll(gradient, problem.layers)):
        here = {bug: Ds[layer] for bug, Ds in suspects.items()}
        whole, parts = cause_of(D, here, factors), defaultdict[str | None, list[str]](list)
        for part, cut in PARTS.items():
            cause = cause_of(D[cut], {bug: E[cut] for bug, E in here.items()}, factors)
            if cause != RIGHT:
                parts[whole or cause].append(part)  # one bug that explains both is likelier
        for cause, names in parts.items():
            places[cause].append(f"layer {layer + 1}'s {' and '.join(names)} (Theta{layer + 1})")
    faults = tuple(
        f"{term} is wrong for {', and '.join(where)}. {_sentence(cause) if cause else ''}".strip()
        for cause, where in places.items()
    )
    return Finding("wrong" if faults else "right", faults)


def _finding(cause: str | None, words: str, advice: str) -> Finding:
    if cause == RIGHT:
        return Finding("right")
    return Finding("wrong", (f"{words} {_sentence(cause or advice)}",))


def _right_if(sound: bool) -> Finding:
    return Finding("right") if sound else WAITING


def _sentence(words: str) -> str:
    symbol = words.startswith(("theta", "y "))
    return f"{words if symbol else words[0].upper() + words[1:]}."
