"""alvinn train: from recordings to a model."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Unpack, cast

from typer import Argument, Option

from alvinn.api.options import ReadingOptions, course_words
from alvinn.cli import options as o
from alvinn.cli.output import report

if TYPE_CHECKING:
    from alvinn.pilot.model import Model

_SWITCHES = "What training adds"


def train(
    recordings: Annotated[list[Path], Argument(help="In any supported format.")],
    out: Annotated[Path, Option(help="The model file to write.")] = Path("model.npz"),
    start: Annotated[
        Path | None, Option("--from", metavar="MODEL", help="Go on learning from this model.")
    ] = None,
    hidden: Annotated[
        str | None,
        Option(help="Units in each hidden layer, such as 4 or 16,16.", show_default="chosen"),
    ] = None,
    outputs: Annotated[int, Option(help="K, the number of output units.")] = 30,
    retina: Annotated[
        str | None, Option(metavar="ROWSxCOLUMNS", help="Its size.", show_default="30x32")
    ] = None,
    bands: Annotated[
        str | None,
        Option(help="road, contrast, underfoot, grey or colour.", show_default="chosen"),
    ] = None,
    holdout: Annotated[
        float, Option(help="Keep this share at the end of each recording out, and score on it.")
    ] = 0.0,
    seed: o.Seed = 0,
    optimiser: Annotated[str, Option(help="adam, descent, lbfgs or cg.")] = "adam",
    lam: Annotated[float | None, Option("--lambda", help="Regularisation.")] = None,
    alpha: Annotated[float | None, Option(help="The learning rate.")] = None,
    steps: Annotated[int | None, Option(help="Steps of the optimiser.")] = None,
    views: Annotated[
        bool, Option(help="Shifted and rotated views, or side cameras.", rich_help_panel=_SWITCHES)
    ] = True,
    mirror: Annotated[
        bool, Option(help="Mirror images, where the road allows.", rich_help_panel=_SWITCHES)
    ] = True,
    balance: Annotated[
        bool, Option(help="Thin out the commonest steering.", rich_help_panel=_SWITCHES)
    ] = True,
    path_labels: Annotated[
        bool, Option(help="Label from the path driven, not the wheel.", rich_help_panel=_SWITCHES)
    ] = True,
    noise: Annotated[
        bool, Option(help="False shadows and patches on the retina.", rich_help_panel=_SWITCHES)
    ] = True,
    scan: Annotated[
        bool, Option(help="In traffic, a retina for the range finder.", rich_help_panel=_SWITCHES)
    ] = True,
    cost: o.CostOption = None,
    overwrite: o.Overwrite = False,
    as_json: o.Json = False,
    **reading: Unpack[ReadingOptions],
) -> None:
    """Train a net to drive as the recordings do."""
    from alvinn.api.train import train as train_model
    from alvinn.learning import outcome

    started = time.perf_counter()
    model = train_model(
        recordings,
        out=out,
        start=start,
        holdout=holdout,
        seed=seed,
        hidden=hidden,
        outputs=outputs,
        retina=retina,
        bands=bands and bands.lower(),
        optimiser=cast(Any, optimiser.lower()),
        lam=lam,
        alpha=alpha,
        steps=steps,
        views=views,
        mirror=mirror,
        balance=balance,
        path_labels=path_labels,
        noise=noise,
        scan=scan,
        cost=cost,
        overwrite=overwrite,
        **reading,
    )
    frames, seconds = model.notes["frames"], round(time.perf_counter() - started, 3)
    learned, shape = outcome.learned_something(model), "-".join(map(str, model.layers))
    facts = {"model": str(model.path), "frames": frames, "seconds": seconds, "layers": model.layers}
    words = [
        f"Trained a {shape} net on {frames} frames in {seconds:.1f} s"
        f"{'' if learned else ', but it has learned nothing'}. Saved {model.path}.",
        *outcome.in_words(model),
        *(_next_step(model) if learned else ()),
    ]
    report(as_json, facts | outcome.facts(model), "\n".join(words))


def _next_step(model: "Model") -> list[str]:
    from alvinn.files import quoted
    from alvinn_sim.course import Course

    try:
        course = Course(**model.notes["course"])
    except (KeyError, ValueError):  # it is not one of the simulator's
        return []
    return [f"Next: alvinn drive {quoted(str(model.path))}{course_words(course)}"]
