"""alvinn inspect: what is in a recording or a model, and what is wrong with it."""

import zipfile
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from alvinn.cli import options as o
from alvinn.cli.output import report, warn

OTHER_ZIPS = (".zip", ".xlsx", ".ods")


def inspect(
    path: Annotated[Path, Argument(help="A recording in any supported format, or a model.")],
    plot: Annotated[
        Path | None, Option(help="Save a sheet of pictures and charts (.png, .pdf or .svg).")
    ] = None,
    steering_range: o.SteeringRange = None,
    overwrite: o.Overwrite = False,
    as_json: o.Json = False,
) -> None:
    """Show what is in a recording or a model, and what will hurt training."""
    from alvinn.cli.describing import model_facts, model_in_words, recording_in_words
    from alvinn.pilot.model_file import load_model
    from alvinn.recordings.opening import open_recording
    from alvinn.recordings.summary import summarise

    if plot:
        from alvinn.ui import plots  # matplotlib is slow to import

        plots.check_plot_path(plot, overwrite)
    title = path.resolve().name
    if _is_model(path):
        model = load_model(path)
        facts, words = model_facts(model), model_in_words(model)
        sheet = plots.model_sheet(model, title) if plot else None
    else:
        recording = open_recording(path, steering_range)
        summary = summarise(recording)
        facts, words = asdict(summary), recording_in_words(recording, summary)
        sheet = plots.recording_sheet(recording, title) if plot else None
    if plot and sheet:
        plots.save_plot(sheet, plot, overwrite)
    report(as_json, facts, words)
    if plot:
        warn(f"Saved {plot}.")


def _is_model(path: Path) -> bool:
    """A model is a zip file, whatever it was named."""
    if not path.is_file():
        return path.suffix == ".npz" and not path.exists()
    return path.suffix == ".npz" or (path.suffix not in OTHER_ZIPS and zipfile.is_zipfile(path))
