"""A class's marks, as a spreadsheet and as a page of feedback for each student."""

from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean

from alvinn.exercise.diagnosis import POINTS, STEPS
from alvinn.exercise.marking import Mark
from alvinn.exercise.submissions import FEEDBACK_MARK
from alvinn.files import whole_file
from alvinn.spreadsheet import csv_text

STEP_COLUMNS = ("forward", "cost", "penalty", "backprop", "penalty_gradient")
SHOWN = 20  # of a list of names


@dataclass(frozen=True, repr=False)
class Marksheet:
    marks: list[Mark]
    left_out: list[str] = field(default_factory=list)  # entries that are no submission
    out: Path | None = None
    feedback: Path | None = None

    @property
    def students(self) -> int:
        return len(self.marks)

    @property
    def mean_points(self) -> float:
        return round(mean(mark.points for mark in self.marks), 1)

    @property
    def flagged(self) -> list[str]:
        return [mark.student for mark in self.marks if mark.flag]

    def report(self) -> dict[str, object]:
        facts = {
            key: getattr(self, key) for key in ("students", "mean_points", "flagged", "left_out")
        }
        saved = {
            "out": self.out and str(self.out),
            "feedback": self.feedback and str(self.feedback),
        }
        return facts | saved | {"marks": [_row(mark) for mark in self.marks]}

    def __str__(self) -> str:
        lines = [f"Marked {self.students}. The mean is {self.mean_points:g} of {sum(POINTS)}."]
        for number, title in enumerate(STEPS):
            right = sum(mark.steps[number].right for mark in self.marks)
            lines.append(f"  {number + 1}. {title:24}{right:5} right")
        for words, names in (
            ("Stopped before the end", [mark.student for mark in self.marks if mark.error]),
            ("Flagged", self.flagged),
            ("Left out, as not NAME.py, NAME.ipynb or NAME/", self.left_out),
        ):
            if names:
                more = f" and {len(names) - SHOWN} more" * (len(names) > SHOWN)
                lines.append(f"{words}: {', '.join(map(repr, names[:SHOWN]))}{more}.")
        if self.out:
            lines.append(f"Saved {self.out}, and each student's feedback in {self.feedback}.")
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<Marksheet: {self.students} students, a mean of {self.mean_points:g} points>"


def marks_csv(marks: list[Mark]) -> str:
    rows = [_row(mark) for mark in marks]
    # Excel needs the byte order mark to read accents. Programs that do not expect one find it on
    # the first heading, so that column is neither the student nor the points.
    return csv_text(list(rows[0]), [list(row.values()) for row in rows])


def write_feedback(marks: list[Mark], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / FEEDBACK_MARK).touch()
    taken = set[str]()
    for mark in marks:
        name = mark.student.encode(errors="replace")[:200].decode(errors="ignore")
        while name.casefold() in taken:  # some disks cannot tell Lee from lee
            name += "_"
        taken.add(name.casefold())
        with whole_file(folder / f"{name}.txt", ours=True) as scratch:
            scratch.write_text(mark.feedback, encoding="utf-8", errors="backslashreplace")


def _row(mark: Mark) -> dict[str, str | int]:
    faults = [fault for step in mark.steps for fault in step.faults]
    return {
        "file": mark.file,
        "student": mark.student,
        "points": mark.points,
        **dict(zip(STEP_COLUMNS, mark.step_points, strict=True)),
        "flag": mark.flag,
        "feedback": " ".join([mark.error, *faults]).strip() or "All five steps are right.",
    }
