import json
import re
import runpy
import subprocess
import sys
import textwrap
import zipfile

import pytest

import alvinn
from alvinn import AlvinnError

STEPS = """\
m = len(X)
a = [np.column_stack([np.ones(m), X])]
for Theta in Thetas:
    h = 1 / (1 + np.exp(-a[-1] @ Theta.T))
    a.append(np.column_stack([np.ones(m), h]))
J = np.sum(-Y * np.log(h) - (1 - Y) * np.log(1 - h)) / m
J += lam / (2 * m) * sum(np.sum(Theta[:, 1:] ** 2) for Theta in Thetas)
delta = h - Y
for l in reversed(range(len(Thetas))):
    Ds[l] = delta.T @ a[l] / m
    Ds[l][:, 1:] += lam / m * Thetas[l][:, 1:]
    delta = (delta @ Thetas[l] * a[l] * (1 - a[l]))[:, 1:]
return J, unroll(Ds)"""


def solved(text):
    text = text.replace('__author__ = ""', '__author__ = "student-001"')
    return text.replace("    return J, unroll(Ds)", textwrap.indent(STEPS, "    "))


def test_a_solved_notebook_runs_from_top_to_bottom_and_gets_full_marks(tmp_path):
    nbclient, nbformat = pytest.importorskip("nbclient"), pytest.importorskip("nbformat")
    pytest.importorskip("anywidget")
    path, _ = alvinn.homework(tmp_path / "class" / "student-001").files
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    for cell in notebook.cells:
        cell.source = solved(cell.source)
    updates = []

    class Watching(nbclient.NotebookClient):
        def process_message(self, message, cell, index):
            updates.append(message["content"].get("data", {}).get("text/html", ""))
            return super().process_message(message, cell, index)

    Watching(notebook, timeout=300).execute()
    assert any(update.startswith("<progress") for update in updates)
    nbformat.write(notebook, path)

    def shown(source, kind):
        (cell,) = (c for c in notebook.cells if c.cell_type == "code" and source in c.source)
        found = (
            o.get("text") if kind == o.get("name") else o.get("data", {}).get(kind)
            for o in cell.outputs
        )
        return "".join(map(str, filter(None, found)))

    assert shown("def cost_and_gradient", "text/html").count("✓") == 5
    assert shown("novice_drive = ", "image/png")
    assert shown("model = alvinn.train", "image/png")
    assert shown("alvinn.drive(", "application/vnd.jupyter.widget-view+json")
    assert ", 0 interventions" in shown("evaluate(model", "text/plain")
    assert "100.0%" in shown("evaluate(model", "text/html")
    assert "student-001" in shown("model.notes", "stdout")
    # Each experiment shows what its question takes for granted.
    zeros, random = map(float, re.findall(r"\d+\.\d+", shown("zero_weights", "stdout")))
    assert random < zeros
    mishaps = [int(n) for n in re.findall(r"(\d+) interv", shown("both = ", "stdout"))]
    assert sum(mishaps[:2]) > 5 >= 5 * sum(mishaps[2:])
    assert alvinn.mark(tmp_path / "class").mean_points == 100


def test_the_plain_file_stops_at_the_steps_and_holds_no_solution(tmp_path, capsys):
    _, path = alvinn.homework(tmp_path / "class" / "student-001").files
    with pytest.raises(SystemExit, match="after each step"):
        runpy.run_path(path)
    assert "0 of 5 steps" in capsys.readouterr().out
    assert alvinn.mark(tmp_path / "class").mean_points == 0

    path.write_text(solved(path.read_text()))
    assert alvinn.gradcheck(f"{path}:cost_and_gradient").passed
    assert capsys.readouterr() == ("", "")  # its experiments were not run


def test_work_is_never_overwritten(tmp_path):
    notebook, plain = alvinn.homework(tmp_path).files
    alvinn.homework(tmp_path)
    notebook.unlink()
    plain.write_text("my work")
    with pytest.raises(AlvinnError, match="may hold your work"):
        alvinn.homework(tmp_path)
    assert (plain.read_text(), notebook.exists()) == ("my work", False)


@pytest.mark.skipif(sys.platform == "win32", reason="Gradescope runs Linux")
def test_the_autograder_marks_with_its_own_copy_of_the_marker(tmp_path, solution):
    (zipped,) = alvinn.homework(tmp_path, gradescope=True).files
    zipfile.ZipFile(zipped).extractall(source := tmp_path / "source")
    (source / "run_autograder").rename(tmp_path / "run_autograder")
    (source / "venv" / "bin").mkdir(parents=True)  # in place of setup.sh, which installs things
    (python := source / "venv" / "bin" / "python").write_text(
        f'#!/bin/sh\nexec "{sys.executable}" "$@"'
    )
    python.chmod(0o755)
    (tmp_path / "submission").mkdir()
    (tmp_path / "submission" / "mine.py").write_text(solution(("a2 / m", "a2")))
    subprocess.run(["bash", "run_autograder"], cwd=tmp_path, check=True)

    results = json.loads((tmp_path / "results" / "results.json").read_text())
    assert results["score"] == 65
    assert [test["score"] for test in results["tests"]] == [20, 15, 15, 0, 15]
    assert sum(test["max_score"] for test in results["tests"]) == 100
    assert "The 1/m is missing" in results["tests"][3]["output"]
