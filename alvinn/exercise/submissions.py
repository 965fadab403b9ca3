"""Who has handed in what: NAME.py, NAME.ipynb or NAME/, in one folder."""

import os
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from alvinn.errors import AlvinnError
from alvinn.exercise.code import NAME
from alvinn.exercise.source import text_of

SUFFIXES = (".py", ".ipynb")
MAX_STUDENTS = 10_000
MAX_FOLDERS, MAX_TRIED = 200, 4  # inside one student's own
FEEDBACK_MARK = ".alvinn-feedback"  # a folder with this file is ours, not a student's


@dataclass(frozen=True)
class Submission:
    student: str
    folder: Path  # the class's
    entries: list[Path]

    def files(self) -> list[Path]:
        """Those that may hold the function. A student often hands in both forms of the handout."""
        found = [e for e in self.entries if not e.is_dir()]
        found += [file for entry in self.entries if entry.is_dir() for file in _inside(entry)]
        return found[:MAX_TRIED]


def find_submissions(
    folder: Path, ours: Collection[Path] = ()
) -> tuple[list[Submission], list[str]]:
    """In order of name; and the names of the entries that are no submission."""
    if not folder.is_dir():
        raise AlvinnError(f"{folder} is not a folder. Give the one that holds the submissions.")
    students, others = dict[str, list[Path]](), list[str]()
    for entry in sorted(folder.iterdir()):
        if _is_litter(entry.name) or entry.absolute() in ours or any(entry.glob(FEEDBACK_MARK)):
            continue
        if entry.is_dir() or entry.suffix.lower() in SUFFIXES:
            students.setdefault(entry.name if entry.is_dir() else entry.stem, []).append(entry)
        else:
            others.append(entry.name)
        if len(students) > MAX_STUDENTS:
            raise AlvinnError(f"{folder} has over {MAX_STUDENTS:,} submissions. Mark it in parts.")
    if not students:
        raise AlvinnError(
            f"{folder} has no NAME.py, NAME.ipynb or NAME/ in it. Unzip the submissions there."
        )
    return [Submission(name, folder, students[name]) for name in sorted(students)], others


def _inside(folder: Path) -> list[Path]:
    """The files that name the function, those that define it first."""
    found = []
    for place, folders, files in islice(os.walk(folder), MAX_FOLDERS):
        folders[:] = sorted(f for f in folders if not _is_litter(f) and f != "site-packages")
        for file in (Path(place, name) for name in sorted(files) if not _is_litter(name)):
            with suppress(OSError):
                is_code = file.suffix.lower() in SUFFIXES and file.is_file()
                if is_code and NAME in (text := text_of(file)):
                    found.append((f"def {NAME}" not in text, file))
    return [file for _, file in sorted(found, key=lambda pair: pair[0])]


def _is_litter(name: str) -> bool:
    """Left by Jupyter, Python, macOS or Windows."""
    return name.startswith(".") or name in ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
