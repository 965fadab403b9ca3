"""Three ways to measure confidence, compared; and how soon a blinded car stops."""

from collections.abc import Callable
from itertools import permutations

import numpy as np
from scipy.stats import mannwhitneyu

from alvinn import net
from alvinn.arrays import Floats, Frame
from alvinn.driving.drive import Drive, Rules, record_in_memory
from alvinn.driving.drivers import NetDriver, ScriptedDriver
from alvinn.pilot.model import Model, Prediction
from alvinn_sim.car import DT
from alvinn_sim.kinds import JUNCTION_KINDS, KINDS
from alvinn_sim.world import Course

from .common import DRIVING_SEED, learned, section, table

METHODS = ("Our confidence", "Linear rebuild of the retina", "Sharpness of the hill")
WINDOW, JUNCTION_FRAMES, TRIALS = 75, 25_000, 30  # a window is 60 m each side of a change
Measure = Callable[[Frame], list[float]]


def run() -> str:
    measures = {road: _measure(road) for road in KINDS}
    return section(
        "Confidence",
        "Each net learned from 30 s of the teacher. AUROC for telling its own road from each other "
        "kind, on 500 frames of each from five unseen roads; the worst of the three is shown. "
        "The rebuild stands in for ALVINN's method: it is a linear fit from the finished net's "
        "hidden units, where ALVINN trained extra outputs along with the net.",
        table(["Net", *METHODS], _separation(measures)),
        "Correlation of low confidence with the net's steering error against the teacher, who "
        "drives, over 60 m each side of every change between two kinds in 20 km.",
        table(["Net", "Other road", "Mean error there", *METHODS], _correlation(measures)),
        f"Time from the camera's failure to a standstill from 12 m/s, in {TRIALS} trials each with "
        "the three junction nets.",
        table(["Camera", "Slowest, s"], _stopping()),
    )


def _measure(road: str) -> Measure:
    """A function from a frame to the net's steering and its three confidences."""
    model = learned("teacher", 30, road)
    X = model.keepsakes
    assert X is not None
    # ALVINN trained extra sigmoid outputs to rebuild the retina from the hidden units. These are
    # a linear stand-in, fitted by least squares after training.
    hidden = net.forward(model.Thetas, X)[1]
    rebuild = np.linalg.lstsq(np.column_stack([np.ones(len(X)), hidden]), X)[0].T

    def measure(frame: Frame) -> list[float]:
        p: Prediction = model.predict(frame)
        rebuilt = net.weighted_input(rebuild, p.activations[1])
        misfit = np.sum((p.outputs - model.code.encode(np.array([p.steering]))) ** 2)
        return [p.steering, p.confidence, np.corrcoef(rebuilt, p.activations[0])[0, 1], -misfit]

    return measure


def _separation(measures: dict[str, Measure]) -> list[list[str]]:
    def frames(road: str) -> list[Frame]:
        courses = (Course(road, seed=DRIVING_SEED + n) for n in range(5))
        drives = (record_in_memory(course, "teacher", 40) for course in courses)
        return [drive.frame(i) for drive in drives for i in range(0, 600, 6)]

    seen, rows = {road: frames(road) for road in KINDS}, []
    for road, measure in measures.items():
        sure = {kind: np.array([measure(f)[1:] for f in seen[kind]]) for kind in KINDS}
        own = sure.pop(road)
        areas = [mannwhitneyu(own, other).statistic / len(own) ** 2 for other in sure.values()]
        rows.append([road, *(f"{area:.3f}" for area in np.array(areas).min(axis=0))])
    return rows


def _correlation(measures: dict[str, Measure]) -> list[list[str]]:
    names = [kind.name for kind in JUNCTION_KINDS]
    drive = Drive(Course("junction", seed=DRIVING_SEED))
    teacher, kinds = ScriptedDriver("teacher", drive.world), []
    traces: dict[str, list[list[float]]] = {name: [] for name in names}
    for _ in range(JUNCTION_FRAMES):
        kinds.append(drive.world.kind)
        sample = drive.step(teacher, Rules.FREE)
        for name in names:
            steering, *sure = measures[name](sample.frame)
            traces[name].append([abs(steering - sample.steering), *sure])

    rows = []
    for own, other in permutations(names, 2):
        changes = [i for i in range(1, len(kinds)) if {kinds[i - 1], kinds[i]} == {own, other}]
        near = [j for i in changes for j in range(i - WINDOW, min(i + WINDOW, len(kinds)))]
        trace: Floats = np.array(traces[own])[near]
        error = trace[np.array(kinds)[near] == other, 0].mean()
        correlations = -np.asarray(np.corrcoef(trace.T))[0, 1:]
        rows.append([own, other, f"{error:.3f}", *(f"{r:.2f}" for r in correlations)])
    return rows


def _stopping() -> list[list[str]]:
    models: list[Model] = [learned("teacher", 30, kind.name) for kind in JUNCTION_KINDS]
    rng = np.random.default_rng(DRIVING_SEED)
    faults: dict[str, Callable[[Frame], Frame]] = {
        "black": lambda frame: frame * 0,
        "white": lambda frame: np.full_like(frame, 255),
        "pure noise": lambda frame: rng.integers(0, 256, frame.shape, dtype=np.uint8),
        "covered": lambda frame: frame,
    }
    rows = []
    for name, fault in faults.items():
        slowest = 0
        for trial in range(TRIALS):
            drive, driver = Drive(Course("junction", seed=DRIVING_SEED + trial)), NetDriver(models)
            for _ in range(20 + 15 * trial):
                drive.step(driver, Rules.FREE)
            drive.world.covered, start = float(name == "covered"), drive.world.steps
            while drive.world.car.speed_mps > 0 and drive.world.steps < start + 150:
                drive.frame = fault(drive.frame)
                drive.step(driver, Rules.FREE)
            slowest = max(slowest, drive.world.steps - start)
        rows.append([name, f"{slowest * DT:.2f}"])
    return rows
