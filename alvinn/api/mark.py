"""alvinn.mark: points and feedback for a folder of submissions."""

from pathlib import Path

from alvinn.api.options import as_path, checked
from alvinn.errors import AlvinnError
from alvinn.exercise.invigilator import Allowance
from alvinn.exercise.marking import marking
from alvinn.exercise.marksheet import Marksheet, marks_csv, write_feedback
from alvinn.exercise.submissions import FEEDBACK_MARK, find_submissions
from alvinn.files import check_outputs, check_suffix, unused_name
from alvinn.progress import with_bar
from alvinn.spreadsheet import keep_csv


@checked
def mark(
    folder: str | Path,
    out: str | Path | None = None,
    *,
    seconds: float = Allowance.seconds,
    memory: float = Allowance.memory_mb,
    workers: int | None = None,
    overwrite: bool = False,
) -> Marksheet:
    """Mark each NAME.py, NAME.ipynb or NAME/ in the folder. This runs their code: it is no sandbox.

    Each may use `seconds` of CPU and `memory` MB. With `out`, the marks are saved as CSV, and each
    student's feedback goes in a folder beside that.
    """
    allowance, path = Allowance(seconds, memory), as_path(out) if out else None
    if workers is not None and workers < 1:
        raise AlvinnError("Use at least 1 worker.")
    check_suffix(path, ".csv")
    check_outputs(path, overwrite=overwrite)
    submissions, left_out = find_submissions(as_path(folder), [path.absolute()] if path else [])
    marks = with_bar(marking(submissions, allowance, workers))
    if not path:
        return Marksheet(marks, left_out)

    # The spreadsheet comes last: if it is there, so is all of the feedback.
    feedback = path.with_name(f"{path.stem}-feedback")
    if not (overwrite and (feedback / FEEDBACK_MARK).exists()):
        feedback = unused_name(feedback)
    try:
        write_feedback(marks, feedback)
    finally:
        path = keep_csv(marks_csv(marks), path, overwrite)
    return Marksheet(marks, left_out, path, feedback)
