"""alvinn train: from recordings to a model."""

import time
from pathlib import Path
from typing import Annotated, cast

from typer import Argument, Option

from alvinn.cli import options as o
from alvinn.cli.output import report, warn, warn_of_damage
from alvinn.errors import AlvinnError
from alvinn.progress import with_bar

_SWITCHES = "What training adds"


def train(
    recordings: Annotated[list[Path], Argument(help="In any supported format.")],
    out: Annotated[Path, Option(help="The model file to write.")] = Path("model.npz"),
    hidden: Annotated[
        str | None,
        Option(help="Units in each hidden layer, such as 4 or 16,16.", show_default="4, or chosen"),
    ] = None,
    outputs: Annotated[int, Option(help="K, the number of output units.")] = 30,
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
    cost: o.CostOption = None,
    steering_range: o.SteeringRange = None,
    overwrite: o.Overwrite = False,
    as_json: o.Json = False,
) -> None:
    """Train a net to steer as the recordings do."""
    from alvinn.exercise.student import load_checked_cost
    from alvinn.files import check_writable
    from alvinn.learning.assessment import advice, no_better_than_constant
    from alvinn.learning.settings import Optimiser, Settings
    from alvinn.learning.training import training
    from alvinn.recordings.opening import open_recording

    started = time.perf_counter()
    check_writable(out, overwrite)
    settings = Settings(
        seed=seed,
        hidden=None if hidden is None else _units(hidden),
        outputs=outputs,
        lam=lam,
        alpha=alpha,
        optimiser=cast(Optimiser, optimiser.lower()),
        steps=steps,
        views=views,
        mirror=mirror,
        balance=balance,
        path_labels=path_labels,
        noise=noise,
        cost_function=load_checked_cost(cost) if cost else None,
    )
    opened = [open_recording(path, steering_range) for path in recordings]
    for recording in opened:
        warn_of_damage(recording)
    model = with_bar(training(opened, settings, holdout))
    model.save(out, overwrite)

    notes, seconds = model.notes, round(time.perf_counter() - started, 3)
    facts = {
        "model": str(out),
        "frames": notes["frames"],
        "seconds": seconds,
        "layers": model.layers,
    }
    shape = "-".join(map(str, model.layers))
    words = f"Trained a {shape} net on {notes['frames']} frames in {seconds:.1f} s. Saved {out}."
    part = "holdout" if holdout else "validation"
    if f"{part}_rmse" in notes:
        rmse, constant = notes[f"{part}_rmse"], notes[f"{part}_constant_rmse"]
        useless = no_better_than_constant(rmse, constant)
        facts |= {f"{part}_rmse": rmse, f"{part}_constant_rmse": constant}
        facts["better_than_constant"] = not useless
        words += f"\nOn the {part} frames: RMSE {rmse:.3f}; a constant scores {constant:.3f}."
        if useless:
            warn(
                f"Warning: on the {part} frames this model is no better than a constant. "
                + advice(opened[0])
            )
    if opened[0].rig:
        words += f"\nNext: alvinn drive {out} --road {opened[0].rig.road}"
    report(as_json, facts, words)


def _units(text: str) -> tuple[int, ...]:
    try:
        return () if text == "0" else tuple(int(part) for part in text.split(","))
    except ValueError as error:
        raise AlvinnError(
            f"Give --hidden as a number or a list, such as 16,16, not {text!r}."
        ) from error
