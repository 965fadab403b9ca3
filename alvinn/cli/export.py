"""alvinn export: a model to ONNX, or a recording to a Donkeycar tub."""

from itertools import count
from pathlib import Path
from typing import Annotated

from typer import Argument

from alvinn.cli import options as o
from alvinn.cli.output import progress_bar, report, warn, warn_of_damage
from alvinn.errors import AlvinnError, require_extra


def export(
    source: Annotated[Path, Argument(help="A model, or a recording in any supported format.")],
    out: Annotated[Path, Argument(help="NAME.onnx for a model; a new folder for a recording.")],
    steering_range: o.SteeringRange = None,
    overwrite: o.Overwrite = False,
    as_json: o.Json = False,
) -> None:
    """Export a model to ONNX, or a recording to a Donkeycar tub."""
    if out.suffix.lower() == ".onnx":
        _model_to_onnx(source, out, overwrite, as_json)
    elif source.suffix == ".npz":
        raise AlvinnError(f"A model is exported to ONNX. Give a name ending in .onnx, not {out}.")
    elif overwrite and out.exists():
        raise AlvinnError(f"A tub is never written over {out}. Choose a new folder.")
    else:
        _recording_to_tub(source, out, steering_range, as_json)


def _model_to_onnx(source: Path, out: Path, overwrite: bool, as_json: bool) -> None:
    if source.is_dir():
        raise AlvinnError(f"{source} is a folder, not a model. Make one with `alvinn train`.")
    require_extra("onnx", "onnx")
    from alvinn.interop.onnx_export import export_onnx
    from alvinn.pilot.model_file import load_model

    model = load_model(source)
    export_onnx(model, out, overwrite)
    width, height = model.frame_size
    facts = {"format": "onnx", "out": str(out), "frame_size": model.frame_size}
    words = f"Saved {out}: from `frame` (uint8, n x {height} x {width} x RGB) to `steering`."
    report(as_json, facts, words)


def _recording_to_tub(
    source: Path, out: Path, steering_range: tuple[float, float] | None, as_json: bool
) -> None:
    from alvinn.interop.tub_export import export_tub
    from alvinn.recordings.opening import open_recording

    recording, done = open_recording(source, steering_range), count(1)
    warn_of_damage(recording)
    with progress_bar() as update:
        export_tub(recording, out, lambda: update("Exporting", next(done) / len(recording)))
    warn("Only frames and steering are exported: the tub's throttle is 0 throughout.")
    facts = {"format": "tub", "out": str(out), "frames": len(recording)}
    report(as_json, facts, f"Saved {len(recording)} frames in the tub {out}.")
