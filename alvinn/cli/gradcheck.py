"""alvinn gradcheck: our backprop, or a student's, beside the numerical gradient."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from alvinn.cli import options as o
from alvinn.cli.output import report
from alvinn.errors import AlvinnError
from alvinn.files import quoted


def gradcheck(
    cost: Annotated[
        list[str] | None,
        Option(metavar="FILE.py:FUNCTION", help="Your own cost and gradient. May be repeated."),
    ] = None,
    starter: Annotated[
        Path | None,
        Option(metavar="FILE.py", help="Make a new file in which to write your own."),
    ] = None,
    as_json: o.Json = False,
) -> None:
    """Check backprop against the numerical gradient: ours, or yours."""
    from alvinn.api.gradcheck import gradcheck

    if starter:
        if cost:
            raise AlvinnError("Give --starter or --cost, not both.")
        path = gradcheck(starter=starter)
        command = f"alvinn gradcheck --cost {quoted(f'{path}:cost_and_gradient')}"
        report(as_json, {"starter": str(path)}, f"Wrote {path}. Fill it in, then run:\n{command}")
        return
    if cost and len(cost) > 1:
        verdicts = gradcheck(cost)
        report(as_json, verdicts.report(), str(verdicts))
        raise Exit(0 if verdicts.passed else 1)

    verdict = gradcheck(cost).checks[0] if cost else gradcheck()
    words = "\n".join(verdict.ticks()) if verdict.error else str(verdict)
    if not cost:
        words += "\nTo write your own: alvinn homework my-homework"
    elif verdict.passed:
        words += f"\nNext: alvinn train RECORDING --cost {quoted(cost[0])}"
    if as_json or not verdict.error or any(step.right for step in verdict.steps):
        report(as_json, verdict.report(), words)
    if verdict.error:
        raise AlvinnError(verdict.error)
    raise Exit(0 if verdict.passed else 1)
