"""alvinn.train: from recordings to a model."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from threadpoolctl import threadpool_limits

from alvinn.api.options import ReadingOptions, as_path, checked
from alvinn.errors import AlvinnError, warn
from alvinn.files import check_outputs, keep
from alvinn.learning import outcome
from alvinn.learning.settings import Optimiser, Settings
from alvinn.learning.training import training
from alvinn.net import CostFunction
from alvinn.pilot.model import Model
from alvinn.pilot.model_file import load_model
from alvinn.progress import with_bar
from alvinn.recordings.opening import open_recordings
from alvinn.recordings.recording import Recording

Source = Recording | str | Path


@checked
def train(
    recordings: Source | Sequence[Source],
    *,
    out: str | Path | None = None,
    start: Model | str | Path | None = None,
    holdout: float = 0.0,
    seed: int = 0,
    hidden: int | str | Sequence[int] | None = None,
    outputs: int = 30,
    retina: str | tuple[int, int] | None = None,
    bands: str | None = None,
    optimiser: Optimiser = "adam",
    lam: float | None = None,
    alpha: float | None = None,
    steps: int | None = None,
    views: bool = True,
    mirror: bool = True,
    balance: bool = True,
    path_labels: bool = True,
    noise: bool = True,
    scan: bool = True,
    cost: CostFunction | str | None = None,
    overwrite: bool = False,
    **reading: Unpack[ReadingOptions],
) -> Model:
    """Learn to drive as the recordings do. docs/training.md explains each keyword.

    `start` is a model to go on from. `holdout=0.2` keeps the last fifth of each recording out of
    all fitting and tuning, and puts the error on it in the model's notes.
    """
    listed: Any = recordings if isinstance(recordings, list | tuple) else [recordings]
    if not all(isinstance(source, Source) for source in listed):
        raise AlvinnError("Training needs recordings, or their paths.")
    sources = [s if isinstance(s, Recording) else as_path(s) for s in listed]
    target = None if out is None else as_path(out)
    origin = as_path(start) if isinstance(start, str | Path) else None
    paths = [s.path if isinstance(s, Recording) else s for s in sources]
    check_outputs(target, inputs=[*paths, origin], overwrite=overwrite)
    if cost is not None:
        from alvinn.exercise.student import load_checked_cost

        cost = load_checked_cost(cost)
    settings = Settings(
        seed=seed,
        hidden=None if hidden is None else _hidden(hidden),
        outputs=outputs,
        retina=None if retina is None else _size(retina),
        bands=bands,
        lam=lam,
        alpha=alpha,
        optimiser=optimiser,
        steps=steps,
        views=views,
        mirror=mirror,
        balance=balance,
        path_labels=path_labels,
        noise=noise,
        scan=scan,
        cost_function=cost,
    )
    before = load_model(as_path(start)) if isinstance(start, str | Path) else start
    opened = open_recordings(sources, **reading)
    for source, recording in zip(sources, opened, strict=True):
        if source is not recording:
            warn("\n".join(recording.moving().account()))

    with threadpool_limits(1, "blas"):  # our matrices are too small to gain from threads
        model = with_bar(training(opened, settings, holdout, before))
    for warning in outcome.warnings(model):
        warn(f"Warning: {warning}")
    if target:
        saved = keep(target, lambda path: model.save(path, overwrite), overwrite)
        return replace(model, path=saved)
    return model


def _hidden(given: int | str | Sequence[int]) -> tuple[int, ...]:
    units = _whole_numbers(given, ",", "Give --hidden as a number or a list, such as 16,16")
    return () if units == (0,) else units


def _size(given: str | tuple[int, int]) -> tuple[int, int]:
    advice = "Give --retina as ROWSxCOLUMNS, such as 15x16"
    if len(size := _whole_numbers(given, "x", advice)) != 2:
        raise AlvinnError(f"{advice}, not {given!r}.")
    return size[0], size[1]


def _whole_numbers(given: object, between: str, advice: str) -> tuple[int, ...]:
    parts = given if isinstance(given, list | tuple) else str(given).lower().split(between)
    try:
        return tuple(int(str(part)) for part in parts)
    except ValueError as error:
        raise AlvinnError(f"{advice}, not {given!r}.") from error
