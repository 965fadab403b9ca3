"""Keeping every output off the files that a recording is made of."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from alvinn.errors import AlvinnError
from alvinn.recordings.finding import TABLE_SUFFIXES, Find, find_in
from alvinn.recordings.folder import Folder
from alvinn.recordings.formats import names, own, video
from alvinn.recordings.images import is_image
from alvinn.recordings.locating import SEARCH_DEPTH
from alvinn.recordings.log import Choices

# Even a new file of such a name would change how its folder is read.
RESERVED = re.compile(
    r"(recording|manifest|meta|exclude|alvinn-excluded|record_\d+)\.json|.*\.catalog(_manifest)?",
    re.IGNORECASE,
)


def refuse_recorded(path: Path, planned: Iterable[Path] = ()) -> None:
    """Stop if writing here would harm a recording: any on disk, or one in a `planned` folder."""
    real = Path(os.path.realpath(path))
    for folder in planned:
        if any(real.is_relative_to(folder / name) for name in (own.LOG, own.SETTINGS, own.FRAMES)):
            raise AlvinnError(f"{path} is needed by this run's recording. Choose another name.")
    if not (real.is_file() or RESERVED.fullmatch(real.name)):
        return
    for parent in real.parents[: SEARCH_DEPTH + 1 if is_image(real.name) else 1]:
        with suppress(OSError):
            if _uses(Folder(parent), real.name.lower()):
                raise AlvinnError(
                    f"{path} is part of the recording in {parent}. Choose another name."
                )


def _uses(folder: Folder, name: str) -> bool:
    if RESERVED.fullmatch(name):
        return bool(find_in(folder))
    if is_image(name):
        labelled = name in (match[0].lower() for match in names.labelled(folder))
        return labelled or (bool(find_in(folder)) and _mentions(folder, name))
    finds = find_in(folder) if name.endswith(TABLE_SUFFIXES + video.SUFFIXES) else []
    return any(name in map(str.lower, find.files) and _is_sound(find) for find in finds)


def _mentions(folder: Folder, image: str) -> bool:
    """The logs' text is searched, as they may need options to be read."""
    mention = re.compile(rf"(?<![\w-]){re.escape(image)}")
    for log in folder.files():
        if log.lower().endswith((*TABLE_SUFFIXES, ".catalog", ".json")):
            with (folder.path / log).open(encoding="utf-8", errors="replace") as lines:
                if any(image in line and mention.search(line) for line in map(str.lower, lines)):
                    return True
    return False


def _is_sound(find: Find) -> bool:
    """A race's video beside the class's marks is no recording: its frames are not their rows."""
    with suppress(AlvinnError):
        return find.kind != "video" or bool(find.read(Choices(steering=1)))
    return False
