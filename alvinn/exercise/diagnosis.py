"""Where a cost function goes wrong, in plain words.

Its answer at lambda 0 is the data term alone, and what a larger lambda adds is the penalty alone.
So the two are judged apart, for J and for each layer's bias and weights.
"""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from alvinn import net
from alvinn.exercise import bugs
from alvinn.exercise.bugs import RIGHT, Problem
from alvinn.net import Array, CostFunction

LAMBDA = 3.0
CLOSE = 1e-6  # lets through a tiny constant inside the logarithm, which is a common guard
PARTS = {"bias": np.s_[:, :1], "weights": np.s_[:, 1:]}


def diagnose(cost_function: CostFunction, problem: Problem) -> list[str]:
    """A sentence for each fault, and none for a function that gives the lecture's answers."""
    (J, gradient), (J_penalised, gradient_penalised) = (
        cost_function(problem.theta, problem.layers, problem.X, problem.Y, lam)
        for lam in (0.0, LAMBDA)
    )
    factors, costs = bugs.wrong_factors(problem), bugs.data_costs(problem)
    misread = bugs.misread_costs(problem)
    cause = _cause(J, costs | misread, factors)
    faults = []
    if cause != RIGHT:
        faults.append(
            f"J is not the lecture's cost: at lambda 0 it is {J:.6g}, not {costs[RIGHT]:.6g}. "
            f"{_sentence(cause or 'check forward propagation, then the sum')}"
        )
        if cause is None or cause in misread:  # all else rests on forward propagation
            return faults

    added, penalties = J_penalised - J, bugs.penalties(problem, LAMBDA)
    if (cause := _cause(added, penalties, factors)) != RIGHT:
        faults.append(
            f"The penalty in J is wrong: at lambda {LAMBDA:g} it is {added:.6g}, not "
            f"{penalties[RIGHT]:.6g}. "
            f"{_sentence(cause or 'it is lambda/(2m) times the sum of the squared weights')}"
        )
    return [
        *faults,
        *_by_layer("The gradient", gradient, bugs.data_gradients(problem), problem),
        *_by_layer(
            "The penalty's gradient",
            gradient_penalised - gradient,
            bugs.penalty_gradients(problem, LAMBDA),
            problem,
        ),
    ]


def _by_layer(
    term: str, gradient: Array, suspects: Mapping[str, list[Array]], problem: Problem
) -> list[str]:
    """Places that are wrong for the same reason share a sentence."""
    factors, places = bugs.wrong_factors(problem), defaultdict[str | None, list[str]](list)
    for layer, D in enumerate(net.roll(gradient, problem.layers)):
        here = {bug: Ds[layer] for bug, Ds in suspects.items()}
        whole, parts = _cause(D, here, factors), defaultdict[str | None, list[str]](list)
        for part, cut in PARTS.items():
            cause = _cause(D[cut], {bug: E[cut] for bug, E in here.items()}, factors)
            if cause != RIGHT:
                parts[whole or cause].append(part)  # one bug that explains both is likelier
        for cause, names in parts.items():
            places[cause].append(f"layer {layer + 1}'s {' and '.join(names)} (Theta{layer + 1})")
    return [
        f"{term} is wrong for {', and '.join(where)}. {_sentence(cause) if cause else ''}".strip()
        for cause, where in places.items()
    ]


def _cause(
    theirs: Array | float, suspects: Mapping[str, Array | float], factors: Mapping[str, float]
) -> str | None:
    """The simplest account of their numbers: RIGHT, one or two bugs, or None if nothing fits."""
    pairs = [(bug, slip) for bug in suspects for slip in factors]
    for bug, slip in sorted(pairs, key=lambda pair: sum(map(bool, pair))):
        if np.allclose(theirs, factors[slip] * suspects[bug], rtol=CLOSE, atol=CLOSE):
            return "; also, ".join(filter(None, (bug, slip)))
    return None


def _sentence(words: str) -> str:
    return f"{words if words.startswith('theta') else words[0].upper() + words[1:]}."
