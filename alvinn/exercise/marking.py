"""Points for each of the five steps, on other nets and examples than the handout's."""

import os
import re
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from alvinn.exercise.answers import Answer
from alvinn.exercise.bugs import Problem
from alvinn.exercise.check import SOFT
from alvinn.exercise.code import NAME, Question
from alvinn.exercise.diagnosis import (
    POINTS,
    STEPS,
    UNCHECKED,
    Finding,
    combined,
    diagnose,
    questions,
)
from alvinn.exercise.invigilator import Allowance, Paper, invigilate
from alvinn.exercise.source import text_of
from alvinn.exercise.submissions import Submission
from alvinn.progress import Work, collect

PROBLEMS = {
    "": Problem.drawn((4, 6, 9), m=13, soft=False, lam=1.7, seed=1),
    SOFT: Problem.drawn((8, 2, 5), m=7, soft=True, lam=4.3, seed=2),
}
# Backprop takes one pass over this net, even in plain loops; nudging each weight takes 200,000.
LARGE = Problem.drawn((1000, 100, 9), m=3, soft=True, lam=1.0, seed=3)
TOO_SLOW = "It could not finish a large net, as backpropagation would. Is the gradient numerical?"
UNDEFINED = f"There is no def {NAME}. Is the work under another name?"


@dataclass(frozen=True)
class Mark:
    student: str
    file: str = ""  # the one that was marked
    steps: Sequence[Finding] = (UNCHECKED,) * len(STEPS)
    error: str = ""
    flag: str = ""  # for the lecturer to look into

    @property
    def step_points(self) -> list[int]:
        return [worth * step.right for worth, step in zip(POINTS, self.steps, strict=True)]

    @property
    def points(self) -> int:
        return sum(self.step_points)

    def comments(self) -> list[list[str]]:
        """For each step."""
        stopped = ["No points: see the error above."] * bool(self.error)
        return [list(step.faults) or stopped * (not step.right) for step in self.steps]

    @property
    def feedback(self) -> str:
        lines = [f"{self.student}: {self.points} of {sum(POINTS)} points", self.file, ""]
        lines += [self.error, ""] * bool(self.error)
        rows = zip(STEPS, self.step_points, POINTS, self.comments(), strict=True)
        for number, (title, points, worth, comments) in enumerate(rows, 1):
            lines += [f"{number}. {title}: {points} of {worth}", *(f"   {c}" for c in comments)]
        return "\n".join(lines) + "\n"


def marking(
    submissions: Sequence[Submission], allowance: Allowance, workers: int | None = None
) -> Work[list[Mark]]:
    """`workers` at a time: by default one for each core."""
    abandon = threading.Event()
    pool = ThreadPoolExecutor(workers or os.cpu_count())  # each thread only watches a process
    try:
        marks = pool.map(lambda submission: mark_one(submission, allowance, abandon), submissions)
        return (yield from collect(marks, len(submissions), "Marking"))
    finally:
        abandon.set()
        pool.shutdown(cancel_futures=True)


def mark_one(submission: Submission, allowance: Allowance, abandon: threading.Event) -> Mark:
    """The best of the student's files. A flag on any of those tried is kept."""
    marks = list[Mark]()
    for file in submission.files():
        marks.append(_mark_file(submission, file, allowance, abandon))
        if marks[-1].points == sum(POINTS):
            break
    if not marks:
        error = f"No .py or .ipynb file here has a {NAME}."
        return Mark(submission.student, error=error, flag=UNDEFINED)
    best = max(marks, key=lambda m: (m.points, any(s.state == "wrong" for s in m.steps), m.error))
    flag = max(mark.flag for mark in marks)
    return replace(best, flag=flag if flag or best.points else _misplaced(submission, best))


def _misplaced(submission: Submission, mark: Mark) -> str:
    """A flag, if the reason for no points may be that the wrong function was marked."""
    with suppress(OSError):
        count = len(re.findall(rf"def +{NAME}\b", text_of(submission.folder / mark.file)))
        return {0: UNDEFINED, 1: ""}.get(count, f"{NAME} is defined {count} times.")
    return "The file cannot be read."


def _mark_file(
    submission: Submission, file: Path, allowance: Allowance, abandon: threading.Event
) -> Mark:
    asked = [question for problem in PROBLEMS.values() for question in questions(problem)]
    last = Question(LARGE.theta, LARGE.layers, LARGE.X, LARGE.Y, LARGE.lam)
    paper = invigilate(file, file.parent != submission.folder, [*asked, last], allowance, abandon)
    steps, error = _judged(paper)
    flag = paper.borrowed and f"Uses our solution: {paper.borrowed}."
    if steps[3].right and not paper.finished:
        steps[3:], flag = [Finding("wrong", (TOO_SLOW,)), steps[4]], flag or TOO_SLOW
    return Mark(
        submission.student, file.relative_to(submission.folder).as_posix(), steps, error, flag
    )


def _judged(paper: Paper) -> tuple[list[Finding], str]:
    steps, errors, given = list[Finding](), [], iter(paper.answers)
    for setting, problem in PROBLEMS.items():
        answers = [next(given, Answer(error=paper.trouble)) for _ in questions(problem)]
        found, error = diagnose(problem, answers)
        steps = combined(steps, found, setting)
        errors.append(error)
    return steps, next(filter(None, errors), "")
