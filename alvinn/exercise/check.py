"""Examining a cost function on small nets, from the course's own case to the extensions."""

from alvinn import net
from alvinn.errors import AlvinnError
from alvinn.exercise.answers import ask
from alvinn.exercise.bugs import Problem
from alvinn.exercise.code import StudentCost
from alvinn.exercise.diagnosis import Finding, combined, diagnose, questions
from alvinn.exercise.verdict import Agreement, Verdict

# Within a net no two sizes are equal, with or without the bias, so no transpose goes unnoticed.
EXAMPLES, LAMBDA = 11, 3.0
USUAL: tuple[int, ...] = (3, 5, 7)
EXTENSIONS = ((3, 5, 7, 2), (3, 5), (3, 5, 1))
SOFT = "With targets between 0 and 1, as in driving: "


def kind_of_net(layers: net.Layers) -> str:
    if len(layers) == 3:
        return "one hidden layer" if layers[-1] > 1 else "a single output"
    return "more than one hidden layer" if len(layers) > 3 else "no hidden layer"


def examine(theirs: StudentCost) -> Verdict:
    """The extensions are tried only once the usual net is right, and may raise errors."""
    cases = [("", USUAL, False), (SOFT, USUAL, True)]
    cases += [(f"With {kind_of_net(layers)}: ", layers, True) for layers in EXTENSIONS]
    steps, error = list[Finding](), ""
    agreements, unhandled = list[Agreement](), dict[str, str]()
    for setting, layers, soft in cases:
        if error or (layers != USUAL and not all(step.right for step in steps)):
            break
        p = Problem.drawn(layers, EXAMPLES, soft, LAMBDA)
        found, trouble = diagnose(p, [ask(theirs, question) for question in questions(p)])
        try:
            for lam in () if trouble or found[3].state == "to do" else (0.0, LAMBDA):
                check = net.check_gradient(p.theta, layers, p.X, p.Y, lam, theirs)
                agreements.append(Agreement(layers, lam, check))
        except AlvinnError as later:
            trouble = str(later)
        if trouble and layers != USUAL:
            unhandled[kind_of_net(layers)] = trouble
        else:
            steps, error = combined(steps, found, setting), trouble and setting + trouble
    worst = max(agreements, key=lambda a: a.check.relative_difference, default=None)
    return Verdict(str(theirs), steps, error, worst, unhandled)
