"""alvinn.inspect: what is in a recording or a model, and what is wrong with it."""

import zipfile
from dataclasses import asdict
from pathlib import Path
from typing import Unpack

from alvinn.api.describing import model_facts, model_in_words, recording_in_words
from alvinn.api.findings import Findings
from alvinn.api.options import ReadingOptions, as_path, checked, reading_from
from alvinn.errors import warn
from alvinn.files import check_outputs, check_suffix, keep
from alvinn.pilot.model import Model
from alvinn.pilot.model_file import load_model
from alvinn.recordings.opening import open_recordings
from alvinn.recordings.recording import Recording
from alvinn.recordings.summary import summarise


@checked
def inspect(
    source: str | Path | Recording | Model,
    *,
    plot: str | Path | None = None,
    overwrite: bool = False,
    **options: Unpack[ReadingOptions],
) -> Findings:
    """Describe a recording or a model. `plot` saves a sheet of pictures and charts too."""
    sheet = None if plot is None else as_path(plot)
    if sheet:
        from alvinn.ui import plots  # matplotlib is slow to import

        check_suffix(sheet, *plots.SUFFIXES)
        inputs = [as_path(source)] if isinstance(source, str | Path) else []
        check_outputs(sheet, inputs=inputs, overwrite=overwrite)
    subject = opened(source, options)
    if isinstance(subject, Model):
        facts, words = model_facts(subject), model_in_words(subject)
    else:
        summary = summarise(subject)
        facts, words = asdict(summary), recording_in_words(subject, summary)
    if sheet:
        figure = plots.sheet(subject)
        warn(f"Saved {keep(sheet, lambda at: plots.save(figure, at, overwrite), overwrite)}.")
    return Findings(lambda: facts, lambda: words)


def opened(source: str | Path | Recording | Model, options: ReadingOptions) -> Recording | Model:
    if isinstance(source, Recording | Model):
        return source
    path = as_path(source)
    if is_model(path):
        return load_model(path)
    return open_recordings([path], **reading_from(options))[0]


def is_model(path: Path) -> bool:
    """A model is a zip file with a header, whatever it was named. A broken .npz was likely one."""
    try:
        with zipfile.ZipFile(path if path.is_file() else "") as archive:
            return "header.npy" in archive.namelist()
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        return path.suffix == ".npz" and not path.is_dir()
