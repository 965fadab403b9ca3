"""The sheets of `alvinn inspect` and of notebooks. Drawn without pyplot, they need no display."""

import io
import warnings
from pathlib import Path

import cv2
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import CenteredNorm
from matplotlib.figure import Figure, SubFigure
from matplotlib.ticker import MaxNLocator

from alvinn.files import whole_file
from alvinn.learning.any_camera import report
from alvinn.pilot.model import Model
from alvinn.pilot.output_code import split
from alvinn.recordings.recording import Recording
from alvinn.recordings.summary import envelope, spread, steering_reach

SUFFIXES = (".png", ".pdf", ".svg", ".jpg")
BLUE, ORANGE, GREY = "#0072b2", "#e69f00", "#999999"  # told apart by colour-blind readers too
AXES = {"steering": "left    steering    right", "speed": "speed, m/s", "throttle": "throttle"}
SHEET_COLUMNS, SHEET_FRAMES, THUMBNAIL_PIXELS = 6, 18, 320
TRACE_POINTS, MARKED_BREAKS = 2000, 60
UNIT_COLUMNS, MOST_UNITS = 8, 32


def sheet(subject: Recording | Model) -> Figure:
    title = subject.path.resolve().name if subject.path else ""
    if isinstance(subject, Model):
        return _model_sheet(subject, title or "-".join(map(str, subject.layers)))
    return _recording_sheet(subject, title)


def save(figure: Figure, path: Path, overwrite: bool = False) -> None:
    with whole_file(path, overwrite) as scratch:
        scratch.write_bytes(_encoded(figure, path.suffix[1:].lower(), dpi=110))


def png(subject: Recording | Model) -> bytes:
    """Its sheet, at a size for a notebook."""
    return _encoded(sheet(subject), "png", dpi=75)


def _encoded(figure: Figure, kind: str, dpi: int) -> bytes:
    file = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a file name in a script the font lacks
        figure.savefig(file, format=kind, dpi=dpi)
    return file.getvalue()


def _recording_sheet(recording: Recording, title: str) -> Figure:
    """The steering's histogram and trace, over frames from all through the drive."""
    shown, (height, width, _) = spread(recording, SHEET_FRAMES), recording.frame(0).shape
    rows = -(-len(shown) // SHEET_COLUMNS)
    figure, top, bottom = _sheet(title, 3, rows * (2 * min(height / width, 1.5) + 0.35))
    reach = steering_reach(recording)
    histogram, trace = top.subplots(1, 2, width_ratios=(1, 2.5))
    histogram.hist(recording.steering, bins=31, range=(-reach, reach), color=BLUE)
    _label(histogram, "How often each steering is used", "left    steering    right", "frames")
    _draw_trace(trace, recording, reach)

    for place, index in enumerate(shown):
        axes, steering = (
            bottom.add_subplot(rows, SHEET_COLUMNS, place + 1),
            recording.steering[index],
        )
        size = min(width, THUMBNAIL_PIXELS), min(height, THUMBNAIL_PIXELS)
        picture = cv2.resize(recording.frame(index), size, interpolation=cv2.INTER_AREA)
        axes.imshow(picture, extent=(-1, 1, 0, 2 * height / width))
        rise = 0.12 * height / width
        for colour, thickness in (("black", 7), (ORANGE, 4)):
            axes.plot([0, steering], [rise, rise], color=colour, linewidth=thickness)
        axes.plot(0, rise, "|", color="white", markersize=10)
        axes.set_xlim(-1, 1)
        axes.set_title(f"frame {index:,}: {steering:+.2f}", fontsize=9)
        axes.set_axis_off()
    return figure


def _model_sheet(model: Model, title: str) -> Figure:
    """The learning curve and the output weights, over what each first-layer unit looks for."""
    (height, width, bands), ranges = model.retina.shape, model.range_retina
    weights, by_range = np.split(model.Thetas[0][:MOST_UNITS, 1:], [height * width * bands], axis=1)
    columns = UNIT_COLUMNS if len(weights) > 4 else 4
    rows, tall = -(-len(weights) // columns), min(height / width, 1.5) + (0.35 if ranges else 0)
    figure, top, bottom = _sheet(title, 3, rows * (12 / columns * tall + 0.3) + 0.4)
    estimate = report.picture(model)
    widths = [1] * (1 + len(model.codes)) + [2] * (estimate is not None)
    curve, *panels = top.subplots(1, len(widths), width_ratios=widths)
    if estimate is not None:
        (axes := panels.pop()).imshow(estimate)
        axes.set(title="The camera, as estimated", xticks=[], yticks=[])
    _draw_curve(curve, model)
    for axes, (name, last) in zip(
        panels, split(model.codes, model.Thetas[-1][:, 1:].T).items(), strict=True
    ):
        code, reach = model.codes[name], float(np.abs(last).max()) or 1
        edges = (code.low, code.high, len(last) + 0.5, 0.5)
        image = axes.imshow(last, "RdBu_r", vmin=-reach, vmax=reach, aspect="auto", extent=edges)
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
        top.colorbar(image, ax=axes, label="weight")
        voter = "unit" if len(model.Thetas) > 1 else "input"
        _label(axes, f"Each {voter}'s votes", AXES[name], voter)

    heading = "Weights from the retina: white excites, black inhibits"
    if bands > 1:
        heading = f"Weights from the retina: the strongest of each cell's {bands} bands"
    if model.layers[1] > len(weights):
        heading += f" (the first {len(weights)} of {model.layers[1]} units)"
    bottom.suptitle(heading + (". Beneath each: from the range scan" if ranges else ""))
    for unit, cells in enumerate(weights.reshape(-1, height, width, bands)):
        picture = np.take_along_axis(cells, np.abs(cells).argmax(axis=2)[..., None], 2)[..., 0]
        reach = float(np.percentile(np.abs(picture), 99)) or 1
        axes = bottom.add_subplot(rows, columns, unit + 1)
        axes.imshow(picture, "gray", CenteredNorm(0, reach), extent=(0, 1, 0, height / width))
        if ranges:
            scan = by_range[unit].reshape(ranges.shape[:2])
            axes.imshow(scan, "gray", CenteredNorm(), extent=(0, 1, -0.35, -0.03))
            axes.set_ylim(-0.35, height / width)
        axes.set_title(f"unit {unit + 1}", fontsize=9)
        axes.set_axis_off()
    return figure


def _draw_trace(axes: Axes, recording: Recording, reach: float) -> None:
    starts, lows, highs = envelope(recording.steering, TRACE_POINTS)
    axes.plot(np.repeat(starts, 2), np.ravel([lows, highs], order="F"), color=BLUE, linewidth=0.7)
    breaks, title = np.flatnonzero(np.diff(recording.stretch)) + 0.5, "Steering through the drive"
    if 0 < len(breaks) <= MARKED_BREAKS:
        axes.vlines(breaks, -1, 1, colors=GREY, linestyles="dotted")
        title += " (dotted: a break)"
    axes.set_ylim(-1.05 * reach, 1.05 * reach)
    _label(axes, title, "frame", "left    steering    right")


def _draw_curve(axes: Axes, model: Model) -> None:
    if len(model.curve):
        axes.plot(np.linspace(0, 100, len(model.curve)), model.curve, color=BLUE)
        if model.curve.max() > 10 * model.curve.min() > 0:
            axes.set_yscale("log")
    else:
        axes.text(0.5, 0.5, "This model has no learning curve.", ha="center")
    _label(axes, "Learning curve", "% of training", "cost J above its floor")


def _sheet(
    title: str, top_inches: float, bottom_inches: float
) -> tuple[Figure, SubFigure, SubFigure]:
    figure = Figure(figsize=(13, top_inches + bottom_inches + 0.4), layout="constrained")
    figure.suptitle(title, fontsize=14, fontweight="bold", parse_math=False)  # it has a file name
    grid = figure.add_gridspec(2, height_ratios=(top_inches, bottom_inches))
    return figure, figure.add_subfigure(grid[0]), figure.add_subfigure(grid[1])


def _label(axes: Axes, title: str, across: str, up: str) -> None:
    axes.set(title=title, xlabel=across, ylabel=up)
    axes.spines[["top", "right"]].set_visible(False)
