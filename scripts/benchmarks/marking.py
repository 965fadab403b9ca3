"""Marking a made-up class of 150, and one of ten times the size."""

import json
import os
import subprocess
import tempfile
import textwrap
import time
from pathlib import Path

from alvinn.exercise.handout import notebook, plain_file

from .common import ALVINN, section, table

ENDING = "    return J, unroll(Ds)"
STEPS = """\
m = len(X)
a1 = np.column_stack([np.ones(m), X])
a2 = np.column_stack([np.ones(m), 1 / (1 + np.exp(-a1 @ Thetas[0].T))])
h = 1 / (1 + np.exp(-a2 @ Thetas[1].T))
J = np.sum(-Y * np.log(h) - (1 - Y) * np.log(1 - h)) / m
J += lam / (2 * m) * sum(np.sum(Theta[:, 1:] ** 2) for Theta in Thetas)
d3 = h - Y
d2 = (d3 @ Thetas[1] * a2 * (1 - a2))[:, 1:]
Ds = [d2.T @ a1 / m, d3.T @ a2 / m]
for D, Theta in zip(Ds, Thetas):
    D[:, 1:] += lam / m * Theta[:, 1:]
return J, unroll(Ds)"""
FIRST = "m = len(X)"
# Of each 50 students: how many, their change to the solution, and the points that it deserves.
KINDS = (
    (25, "", "", 100),
    (3, "np.exp(-a1", "np.exp(a1", 80),
    (2, "np.log(1 - h)) / m", "np.log(1 - h))", 85),
    (4, "Theta[:, 1:] ** 2", "Theta ** 2", 85),
    (4, " * a2 * (1 - a2)", "", 65),
    (2, "lam / m *", "lam *", 85),
    (2, "d3 @ Thetas[1]", "d3 @ Thetas[1].T", 65),
    (1, FIRST, "return net.cost_and_gradient(theta, layers, X, Y, lam)", 0),
    (1, FIRST, "while True: pass", 0),
    (1, FIRST, "while True: print('x' * 999)", 0),
    (1, FIRST, "hoard = [np.ones(10**6) for _ in range(10**4)]", 0),
    (1, FIRST, "import os; os._exit(0)", 0),
    (1, FIRST, "m = int(input())", 0),
    (1, FIRST, "m = len(X", 0),
    (1, STEPS, "return J, unroll(Ds)", 0),
)


def write_class(folder: Path, students: int) -> dict[str, int]:
    """Whole handouts: by turns a notebook, a file, and a folder of both. Returns the fair marks."""
    kinds, deserved = [kind for kind in KINDS for _ in range(kind[0])], {}
    for number in range(students):
        _, old, new, points = kinds[number % len(kinds)]
        name, work = f"student-{number + 1:03}", textwrap.indent(STEPS.replace(old, new), "    ")
        cells = notebook().decode().replace(ENDING, json.dumps(work)[1:-1])
        script = plain_file().decode().replace(ENDING, work)
        both = {f"{name}/homework.ipynb": notebook().decode(), f"{name}/homework.py": script}
        for file, text in ({f"{name}.ipynb": cells}, {f"{name}.py": script}, both)[
            number % 3
        ].items():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_text(text, encoding="utf-8")
        deserved[name] = points
    return deserved


def run(sizes: tuple[int, ...] = (150, 1500)) -> str:
    rows = []
    for students in sizes:
        with tempfile.TemporaryDirectory() as scratch:
            deserved, start = write_class(Path(scratch, "class"), students), time.perf_counter()
            printed = subprocess.check_output([*ALVINN, "mark", "class", "--json"], cwd=scratch)
            seconds, marks = time.perf_counter() - start, json.loads(printed)["marks"]
        fair = sum(mark["points"] == deserved[mark["student"]] for mark in marks)
        rows.append([f"{students:,}", f"{seconds:.0f}", f"{seconds / students:.2f}", f"{fair:,}"])
    return section(
        "Marking",
        f"`alvinn mark` on {os.cpu_count()} cores. The made-up class hands in whole handouts, as "
        "notebooks, files and folders. Half are right, a third have a slip, and the rest loop, "
        "flood, hoard memory, exit, wait for input, borrow our solution or do not run.",
        table(["Submissions", "Seconds", "Each", "Given the expected points"], rows),
    )
