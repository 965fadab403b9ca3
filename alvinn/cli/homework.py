"""alvinn homework: the handout, or the autograder that marks it."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from alvinn.cli import options as o
from alvinn.cli.output import report
from alvinn.files import quoted


def homework(
    folder: Annotated[Path, Argument(help="Where to write it.")],
    gradescope: Annotated[
        bool, Option("--gradescope", help="Write a Gradescope autograder for it instead.")
    ] = False,
    as_json: o.Json = False,
) -> None:
    """Write the backprop homework, as a notebook and as a plain file."""
    from alvinn.api.homework import homework

    handout = homework(folder, gradescope=gradescope)
    advice = "Upload it to Gradescope. It holds the solution, so do not hand it out."
    if not gradescope:
        notebook, plain = map(quoted, handout.files)
        advice = f"Work in either one:\n  jupyter lab {notebook}\n  python {plain}"
    report(as_json, handout.report(), f"{handout}\n{advice}")
