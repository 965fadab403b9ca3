"""Keeping every output off the files that a recording is made of."""

import os
import re
from contextlib import suppress
from pathlib import Path

from alvinn.errors import AlvinnError
from alvinn.recordings.finding import find_in
from alvinn.recordings.folder import Folder
from alvinn.recordings.formats import names
from alvinn.recordings.images import is_image
from alvinn.recordings.locating import SEARCH_DEPTH, locate
from alvinn.recordings.log import file_name

# Even a new file of such a name would change how its folder is read.
RESERVED = re.compile(
    r"(recording|manifest|meta|exclude|alvinn-excluded|record_\d+)\.json|.*\.catalog(_manifest)?",
    re.IGNORECASE,
)


def refuse_recorded(path: Path) -> None:
    """Stop if writing here would harm a recording, whether or not the command is reading it."""
    real = Path(os.path.realpath(path))
    reserved = RESERVED.fullmatch(real.name)
    if not reserved and not real.is_file():
        return
    for parent in real.parents[: SEARCH_DEPTH + 1 if is_image(real.name) else 1]:
        with suppress(OSError):
            folder = Folder(parent)
            finds = find_in(folder)
            listed = [name for find in finds for name in find.files]
            if is_image(real.name):
                listed += _images_called(real.name, folder) if finds else []
                listed += [match[0] for match in names.labelled(folder)]
            if (reserved and finds) or any(_same(parent / name, real) for name in listed):
                raise AlvinnError(
                    f"{path} is part of the recording in {parent}. Choose another name."
                )


def _images_called(name: str, folder: Folder) -> list[str]:
    """Those that any log mentions. Its text is searched, as it may need options to be read."""
    written = set[str]()
    for log in folder.files():
        if log.lower().endswith((".csv", ".tsv", ".txt", ".catalog", ".json")):
            with (folder.path / log).open(encoding="utf-8", errors="replace") as lines:
                for line in (line for line in lines if name.lower() in line.lower()):
                    cells = re.split(r"""[,;|\t"'\n]""", line) + line.split()
                    written |= {
                        c.strip() for c in cells if file_name(c.strip()).lower() == name.lower()
                    }
    try:
        return list(locate(folder, written).values())
    except AlvinnError:  # it is in several folders, any of which may be the one
        return [place + name for place in folder.folders()]


def _same(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)
