"""alvinn gradcheck: our backprop, or a student's, beside the numerical gradient."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from alvinn.cli import options as o
from alvinn.cli.output import report
from alvinn.errors import AlvinnError

if TYPE_CHECKING:
    from alvinn.exercise.check import Trial, Verdict

ROWS_EACH = 3


def gradcheck(
    cost: o.CostOption = None,
    starter: Annotated[
        Path | None,
        Option(metavar="FILE.py", help="Make a new file in which to write your own."),
    ] = None,
    as_json: o.Json = False,
) -> None:
    """Check backprop against the numerical gradient: ours, or yours."""
    from alvinn.exercise.check import examine
    from alvinn.exercise.code import load_cost
    from alvinn.exercise.student import write_starter
    from alvinn.net import cost_and_gradient

    if starter:
        if cost is not None:
            raise AlvinnError("Give --starter or --cost, not both.")
        write_starter(starter)
        words = f"Wrote {starter}. Fill it in, then run:\n"
        words += f"alvinn gradcheck --cost {starter}:cost_and_gradient"
        report(as_json, {"starter": str(starter)}, words)
        return

    try:
        verdict = examine(cost_and_gradient if cost is None else load_cost(cost))
    except AlvinnError as error:
        if as_json:  # a marking script gets an object for every submission
            facts = {"passed": False, "relative_difference": None, "faults": [str(error)]}
            report(as_json, {**facts, "unhandled": {}}, "")
        raise
    report(
        as_json,
        {
            "passed": not verdict.faults,
            "relative_difference": verdict.worst.check.relative_difference,
            "faults": verdict.faults,
            "unhandled": verdict.unhandled,
        },
        "\n".join([*_table(verdict.worst), "", *_conclusion(verdict, cost)]),
    )
    if verdict.faults:
        raise Exit(1)


def _table(trial: "Trial") -> list[str]:
    """From each layer's bias and weights, the entries that agree least."""
    import numpy as np

    from alvinn.exercise.diagnosis import PARTS
    from alvinn.net import roll

    check, shape = trial.check, "-".join(map(str, trial.layers))
    lines = [f"A {shape} net at lambda {trial.lam:g}, where the two agreed least:", ""]
    lines.append(f"{'':12}{'backprop':>16}{'numerical':>16}")
    matrices = roll(check.backprop, trial.layers), roll(check.numerical, trial.layers)
    for layer, (D, slopes) in enumerate(zip(*matrices, strict=True), start=1):
        for cut in PARTS.values():
            gaps = np.full(D.shape, -1.0)
            gaps[cut] = np.abs(D - slopes)[cut]
            for entry in np.argsort(-gaps, axis=None)[: min(ROWS_EACH, D[cut].size)]:
                row, column = divmod(int(entry), D.shape[1])
                ours, measured = D[row, column], slopes[row, column]
                mark = "" if np.isclose(ours, measured, atol=1e-6) else "  differs"
                lines.append(f"Theta{layer}[{row}, {column}]{ours:16.10f}{measured:16.10f}{mark}")
    return [*lines, "", f"Relative difference: {check.relative_difference:.1e}"]


def _conclusion(verdict: "Verdict", cost: str | None) -> list[str]:
    consistent = verdict.worst.check.passed
    if verdict.faults:
        why = " The gradient agrees with your J, but that J is not the lecture's cost."
        return [f"Failed.{why if consistent else ''}", *(f"- {f}" for f in verdict.faults)]
    if cost is None:
        return ["Passed. To write your own: alvinn gradcheck --starter my_cost.py"]
    lines = ["Passed: J and its gradient are the lecture's."]
    if not consistent:
        lines.append("J is a little rough, which blurs its slope. Is it rounded, or in float32?")
    lines += [
        f"Not handled, and optional: {kind}. {why}" for kind, why in verdict.unhandled.items()
    ]
    return [*lines, f"Next: alvinn train RECORDING --cost {cost}"]
