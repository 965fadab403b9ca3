import csv
import json
import subprocess
import sys
import time

import psutil
import pytest

import alvinn
from alvinn import AlvinnError
from alvinn.exercise import submissions
from alvinn.exercise.loading import read_cost
from alvinn.exercise.marking import Mark
from alvinn.exercise.marksheet import marks_csv, write_feedback
from alvinn.exercise.student import starter_text
from alvinn.spreadsheet import keep_csv

BACKPROP = "    d3 = h - Y"


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


@pytest.fixture(scope="module")
def marked(tmp_path_factory, solution):
    def doing(line):
        return solution((BACKPROP, f"    {line}\n{BACKPROP}"))

    numerical = solution(("cost_and_gradient", "whole")) + (
        "def cost_and_gradient(theta, *rest):\n"
        "    nudges = (1e-5 * (np.arange(len(theta)) == i) for i in range(len(theta)))\n"
        "    J = lambda t: whole(t, *rest)[0]\n"
        "    return J(theta), np.array([(J(theta + e) - J(theta - e)) / 2e-5 for e in nudges])\n"
    )
    helper, rest = solution().split("\ndef cost_and")
    files = {
        "random.py": solution(),  # which NumPy imports, and so does everyone else's process
        "slips.py": solution(("exp(-z)", "exp(z)"), ("lam / m * T1", "lam * T1")),
        "sized.py": solution(("m = X.shape[0]", "m = 11")),
        "caret.py": solution(("T2[:, 1:] ** 2", "T2[:, 1:] ^ 2")),
        "cells.ipynb": notebook("%pip install x", "oops(", solution(), "while True: g, h = 1, 2"),
        "both/homework.ipynb": notebook("def cost_and_gradient(theta, *_): return 0, 0 * theta"),
        "both/work/homework.py": f"from mine import g, np\ndef cost_and{rest}",
        "both/work/mine.py": helper,
        "empty/notes.txt": "",
        "ours.py": "from alvinn.net import cost_and_gradient",
        "half-ours.py": doing("from alvinn import net; net.gradients([T1, T2], [], Y, lam)"),
        "afresh.py": doing("import importlib as i; i.reload(i.import_module('alvinn.net.cost'))"),
        "numerical.py": numerical,
        "loop.py": doing("while True: print('x' * 999)"),
        "memory.py": doing("hoard = [np.ones(10**6) for _ in range(10**3)]"),
        "exit.py": doing("import os; os._exit(0)"),
        "input.py": doing("input()"),
        "syntax.py": solution(("def g(z):", "def g(z)")),
        "torn.ipynb": notebook(solution())[:200],
        "renamed.py": solution(("cost_and_gradient", "mine")),
        "essay.pdf": "",
        ".ipynb_checkpoints/x.py": "",
    }
    folder = tmp_path_factory.mktemp("class")
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setattr("alvinn.exercise.invigilator.PATIENCE", 30)
        return alvinn.mark(".", folder / "marks.csv", seconds=1.5, memory=200)


@pytest.mark.parametrize(
    ("student", "points", "words"),
    [
        ("random", 100, "All five"),
        ("slips", 65, "e^z where it needs e^-z"),
        ("sized", 0, "sized.py, line 11: ValueError"),
        ("caret", 85, "a square is ** 2"),
        ("cells", 100, "All five"),
        ("both", 100, "All five"),
        ("empty", 0, "No .py or .ipynb"),
        ("ours", 0, "earns nothing"),
        ("half-ours", 50, "earns nothing"),
        ("afresh", 50, "earns nothing"),
        ("loop", 0, "endless loop"),
        ("memory", 0, "over 200 MB"),
        ("exit", 0, "ended Python"),
        ("input", 50, "Take out the input()"),
        ("syntax", 0, "syntax.py, line 3: SyntaxError"),
        ("torn", 0, "not a whole notebook"),
        ("numerical", 65, "Is the gradient numerical?"),
    ],
)
def test_each_student_gets_their_own_points_and_feedback(marked, student, points, words):
    row = rows_of(marked.out)[student]
    assert int(row["points"]) == points
    assert words in row["feedback"]
    assert str(marked.out.parent) not in row["feedback"]
    assert f"{points} of 100" in (marked.feedback / f"{student}.txt").read_text(encoding="utf-8")


def test_the_lecturer_is_told_what_to_look_into(marked):
    assert marked.flagged == ["afresh", "empty", "half-ours", "numerical", "ours", "renamed"]
    assert "another name" in rows_of(marked.out)["renamed"]["flag"]
    assert (marked.students, marked.left_out) == (18, ["essay.pdf"])
    again, _ = submissions.find_submissions(marked.out.parent)
    assert len(again) == 18  # the feedback's folder is no student
    with pytest.raises(AlvinnError, match="already exists"):
        alvinn.mark(marked.out.parent, marked.out)


def test_odd_names_stay_text_and_apart(tmp_path):
    names = ["=1+1", "007", 'a,"b', "Lee", "lee", "Żółć 王", "x" * 250]
    marks = [Mark(name, f"{name}.py") for name in names]
    keep_csv(marks_csv(marks), tmp_path / "marks.csv", overwrite=False)
    assert list(rows_of(tmp_path / "marks.csv")) == ["'=1+1", "'007", *names[2:]]
    write_feedback(marks[3:6], tmp_path / "feedback")
    assert len({path.name.lower() for path in (tmp_path / "feedback").glob("*.txt")}) == 3


def test_too_many_are_refused_before_any_is_run(tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "MAX_STUDENTS", 2)
    for name in "abc":
        (tmp_path / f"{name}.py").touch()
    with pytest.raises(AlvinnError, match="over 2 submissions"):
        alvinn.mark(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_file_saved_on_windows_with_lazy_annotations_is_read(tmp_path, encoding):
    text = "from __future__ import annotations\n# é\ndef cost_and_gradient(x: Unknown): return x"
    (path := tmp_path / "mine.py").write_text(text, encoding, newline="\r\n")
    assert read_cost(path).function(7) == 7


@pytest.mark.parametrize("name", ["mine.ipynb", "mine.py"])
def test_work_above_the_untouched_stub_counts_in_a_notebook_of_any_name(tmp_path, name):
    (path := tmp_path / name).write_text(
        notebook("def cost_and_gradient(x): return x", starter_text())
    )
    assert read_cost(path).function(7) == 7


def test_only_what_the_function_needs_is_run(tmp_path):
    cells = [
        "import math\nscale = 2\nunused = 1 / 0",
        "%%time\ndef cost_and_gradient(x):\n    unused = helper(x)\n    return unused * scale",
        "table = {}\ntable['root'] = math.sqrt\nhelper = lambda x: table['root'](x)",
        "for scale in range(9): J, helper = cost_and_gradient(1 / 0)",
    ]
    (path := tmp_path / "mine.ipynb").write_text(notebook(*cells))
    assert read_cost(path).function(9) == 6
    path.write_text(notebook(*cells[:2], "def helper(x)\n    return x"))
    with pytest.raises(AlvinnError, match="code cell 3, line 1: SyntaxError"):
        read_cost(path)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_kill_leaves_the_old_marks_and_no_process(tmp_path):
    (tmp_path / "loop.py").write_text("import time\ndef cost_and_gradient(*_): time.sleep(99)")
    (out := tmp_path / "marks.csv").write_text("old")
    command = [sys.executable, "-m", "alvinn", "mark", tmp_path, "--out", out, "--overwrite"]
    marker = psutil.Popen(command, stderr=subprocess.DEVNULL)
    while not (children := marker.children()):
        assert marker.poll() is None
        time.sleep(0.05)
    marker.terminate()
    assert marker.wait(20)
    assert not any(child.is_running() for child in children)
    assert (out.read_text(), len(list(tmp_path.iterdir()))) == ("old", 2)
