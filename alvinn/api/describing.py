"""Recordings and models in words, with charts in plain ASCII so that any terminal shows them."""

import json
import textwrap
from dataclasses import asdict
from typing import Any

import numpy as np

from alvinn.arrays import Floats
from alvinn.learning.any_camera import report
from alvinn.pilot.model import Model
from alvinn.recordings.recording import Recording
from alvinn.recordings.summary import Summary, envelope, steering_reach

LINE, CHART_COLUMNS, CHART_ROWS, BINS = 80, 68, 9, 11


def recording_in_words(recording: Recording, summary: Summary) -> str:
    steering, rig, reach = summary.steering, recording.rig, steering_reach(recording)
    length = "" if summary.seconds is None else f", {summary.seconds:,.1f} s by its clock"
    extras = {"side cameras": summary.side_cameras, "throttle": summary.throttle}
    extras["range scans"] = summary.scans
    skipped = ", ".join(f"{count:,} {reason}" for reason, count in summary.skipped.items())
    rows = {
        "Format": summary.format,
        "Read as": summary.read_as or summary.format,
        "Frames": f"{summary.frames:,} usable{length}",
        "Skipped": skipped or "none",
        "Breaks": f"{summary.stretches - 1:,}",
        "Camera": f"{summary.width}x{summary.height}",
        "Steering": f"{steering.left_share:.0%} left, {steering.straight_share:.0%} straight, "
        f"{steering.right_share:.0%} right; mean {steering.mean:+z.3f}, "
        f"deviation {steering.deviation:.3f}",
    }
    if any(extras.values()):
        rows["Also has"] = ", ".join(name for name in extras if extras[name])
    if rig:
        made = ("road", "weather", "landscape", "traffic", "speed_mps", "driver", "seed")
        rows["Made with"] = _pairs({name: getattr(rig, name) for name in made})
    sections = [
        _table(rows),
        "How often each steering is used (negative is left)\n" + _bars(recording.steering, reach),
        "Steering through the drive\n" + _trace(recording.steering, -reach, reach),
        _bullets("Notes", summary.notes),
        _bullets("What will hurt training", summary.warnings)
        or "Nothing was found that will hurt training.",
    ]
    return "\n\n".join(filter(None, sections))


def model_facts(model: Model) -> dict[str, Any]:
    ranges = model.range_retina
    return {
        "format": "alvinn-model",
        "layers": model.layers,
        "weights": model.theta.size,
        "frame_size": model.frame_size,
        "retina": {"kind": model.retina.kind, "shape": model.retina.shape, **asdict(model.retina)},
        "range_retina": ranges and {"shape": ranges.shape, **asdict(ranges)},
        "code": asdict(model.code),
        "groups": {name: asdict(code) for name, code in model.codes.items()},
        "will_drive": report.will_drive(model) if report.geometry_of(model) else None,
        "verdict": report.sentences(model),
        "training": model.notes,
        "curve": model.curve.tolist(),
    }


def model_in_words(model: Model) -> str:
    facts, curve = model_facts(model), model.curve.astype(float)
    words = _table(
        {
            "Net": f"{'-'.join(map(str, model.layers))}, {model.theta.size:,} weights",
            "Camera": "{}x{}".format(*model.frame_size),
            "Retina": _pairs(facts["retina"]),
            "Range scan": _pairs(facts["range_retina"] or {}),
            **{name.title(): _pairs(code) for name, code in facts["groups"].items()},
            "Training": _pairs(model.notes) or "not recorded",
        }
    )
    if facts["verdict"]:
        words += "\n\n" + _bullets("The camera, and whether the net will drive", facts["verdict"])
    if len(curve):
        words += f"\n\nCost J above its floor, from {curve[0]:.3g} to {curve[-1]:.3g}\n"
        words += _trace(curve, 0, curve.max() or 1)
    return words


def _bars(steering: Floats, reach: float) -> str:
    counts, edges = np.histogram(steering, BINS, (-reach, reach))
    lengths = np.ceil(counts / counts.max() * (CHART_COLUMNS - 10)).astype(int)
    bins = zip((edges[:-1] + edges[1:]) / 2, lengths, counts, strict=True)
    return "\n".join(f"{mid:z7.2f} |{'#' * length} {count:,}" for mid, length, count in bins)


def _trace(values: Floats, low: float, high: float) -> str:
    """Each column is filled from the least to the greatest of its share of the values."""
    _, *bounds = envelope(values, CHART_COLUMNS)
    least, most = np.round((np.array(bounds) - low) / (high - low) * (CHART_ROWS - 1))
    lines = []
    for row in reversed(range(CHART_ROWS)):
        label = f"{low + (high - low) * row / (CHART_ROWS - 1):z.2f}" if row % 4 == 0 else ""
        marks = "".join(np.where((least <= row) & (row <= most), "#", " "))
        lines.append(f"{label:>7} |{marks}".rstrip())
    return "\n".join(lines)


def _table(rows: dict[str, str]) -> str:
    return "\n".join(_wrap(f"{name:<11}", text) for name, text in rows.items() if text)


def _bullets(title: str, items: list[str]) -> str:
    return "\n".join([title, *(_wrap("- ", item) for item in items)]) if items else ""


def _wrap(lead: str, text: str) -> str:
    return textwrap.fill(
        text, LINE, initial_indent=lead, subsequent_indent=" " * len(lead), break_on_hyphens=False
    )


def _pairs(values: dict[str, Any]) -> str:
    """Through JSON, so that text from a stranger's file cannot send codes to the terminal."""

    def shown(value: object) -> str:
        if isinstance(value, float):
            return f"{value:.3g}"
        return json.dumps(value, separators=(",", ":")).strip('"')[:LINE]

    return "  ".join(
        _pairs(value) if isinstance(value, dict) else f"{shown(name)}={shown(value)}"
        for name, value in values.items()
    )
