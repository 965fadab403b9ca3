"""alvinn.export: a model to ONNX, or a recording to a Donkeycar tub."""

from pathlib import Path
from typing import Any, Unpack

from alvinn.api.findings import Findings
from alvinn.api.inspect import is_model, opened
from alvinn.api.options import ReadingOptions, as_path, checked
from alvinn.errors import AlvinnError, require_extra, warn
from alvinn.files import check_outputs
from alvinn.interop.tub_export import exporting, throttle_of
from alvinn.pilot.model import Model
from alvinn.progress import with_bar
from alvinn.recordings.recording import Recording


@checked
def export(
    source: str | Path | Model | Recording,
    out: str | Path,
    *,
    overwrite: bool = False,
    **options: Unpack[ReadingOptions],
) -> Findings:
    """Save a model as `out`.onnx, or a recording as a tub in the new folder `out`."""
    out, path = as_path(out), as_path(source) if isinstance(source, str | Path) else None
    of_model = is_model(path) if path else isinstance(source, Model)
    if of_model and out.suffix.lower() != ".onnx":
        raise AlvinnError(f"A model is exported to ONNX. Give a name ending in .onnx, not {out}.")
    if not of_model and out.suffix.lower() == ".onnx":
        raise AlvinnError(f"{path or 'That'} is not a model. Make one with `alvinn train`.")
    if not of_model and out.exists():
        raise AlvinnError(f"{out} already exists, and a tub is never written over. Rename it.")
    check_outputs(out, inputs=[path], overwrite=overwrite)
    subject = opened(source, options)
    facts, words = (
        _to_onnx(subject, out, overwrite) if isinstance(subject, Model) else _to_tub(subject, out)
    )
    return Findings(lambda: facts, lambda: words)


def _to_onnx(model: Model, out: Path, overwrite: bool) -> tuple[dict[str, Any], str]:
    require_extra("onnx", "onnx")
    from alvinn.interop.onnx_export import export_onnx

    export_onnx(model, out, overwrite)
    (width, height), outputs = model.frame_size, " and ".join(f"`{name}`" for name in model.codes)
    inputs = f"`frame` (uint8, n x {height} x {width} x RGB)"
    facts = {"format": "onnx", "out": str(out), "frame_size": model.frame_size}
    return facts, f"Saved {out}: from {inputs} to {outputs}."


def _to_tub(recording: Recording, out: Path) -> tuple[dict[str, Any], str]:
    if out.resolve().is_relative_to(recording.path.resolve()) and recording.origin:
        raise AlvinnError(f"{out} is inside the recording, which would then hold each frame twice.")
    warn("\n".join(recording.account()))
    with_bar(exporting(recording, out))
    if throttle_of(recording) is None:
        warn("This recording has no throttle, so the tub's is 0 throughout.")
    if recording.scan or recording.side_frames(0):
        warn(f"The {'range scans' if recording.scan else 'side cameras'} are left out.")
    facts = {"format": "tub", "out": str(out), "frames": len(recording)}
    return facts, f"Saved {len(recording):,} frames in the tub {out}."
