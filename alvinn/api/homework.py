"""alvinn.homework: the handout, or the autograder that marks it."""

from dataclasses import dataclass
from pathlib import Path

from alvinn.api.options import as_path, checked
from alvinn.exercise.gradescope import autograder
from alvinn.exercise.handout import write_handout, write_new


@dataclass(frozen=True, repr=False)
class Handout:
    files: list[Path]

    def report(self) -> dict[str, object]:
        return {"files": [str(path) for path in self.files]}

    def __repr__(self) -> str:
        return f"Wrote {' and '.join(map(str, self.files))}."


@checked
def homework(folder: str | Path, *, gradescope: bool = False) -> Handout:
    """Write homework.ipynb and homework.py in the folder, never over anyone's work.

    With `gradescope`, write autograder.zip instead. That holds the solution: do not hand it out.
    """
    if gradescope:
        return Handout(write_new({as_path(folder) / "autograder.zip": autograder()}))
    return Handout(write_handout(as_path(folder)))
