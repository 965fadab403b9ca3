"""Finding the images that a log names, when its paths may come from another machine."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from alvinn.errors import AlvinnError
from alvinn.recordings.folder import Folder

USUAL_PLACES = ("images/", "", "img/", "frames/")
DEPTH = 4


def locate(folder: Folder, written: Iterable[str]) -> dict[str, str]:
    """Each path as written -> the file inside the folder. Those not found are left out.

    All the paths with one directory are looked for in one place, so that a missing picture is
    never replaced by another drive's picture of the same name.
    """
    groups: dict[str, dict[str, str]] = defaultdict(dict)
    for path in written:
        directory, _, name = path.replace("\\", "/").rpartition("/")
        groups[directory][path] = name

    places = _Places(folder)
    named = {directory: places.named(directory, names) for directory, names in groups.items()}
    taken = set(named.values())
    found: dict[str, str] = {}
    for directory, names in groups.items():
        place = named[directory]
        if place is None:
            place = places.search(names, taken)
        if place is not None:
            found |= places.match(place, names)
    return found


def _plain(name: str) -> str:
    """Windows ignores case, and macOS spells accents its own way."""
    return unicodedata.normalize("NFKC", name).casefold()


class _Places:
    """The directories in a folder. `names` is always: path as written -> its last part."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._plain_files: dict[str, dict[str, str]] = {}
        self._directories, level = {"": ""}, [""]
        for _ in range(DEPTH):
            level = [child for parent in level for child in folder.folders(parent)]
            self._directories |= {_plain(directory): directory for directory in level}

    def match(self, place: str, names: dict[str, str]) -> dict[str, str]:
        files, found = self._folder.files(place), {}
        for path, name in names.items():
            if name in files:
                found[path] = place + name
            elif similar := self._similar(place).get(_plain(name)):
                found[path] = place + similar
        return found

    def named(self, directory: str, names: dict[str, str]) -> str | None:
        """The place that matches the longest ending of the directory as it was written."""
        parts = [part for part in _plain(directory).split("/") if part not in ("", ".")][-DEPTH:]
        for start in range(len(parts)):
            place = self._directories.get("/".join(parts[start:]) + "/")
            if place is not None and self.match(place, names):
                return place
        return None

    def search(self, names: dict[str, str], taken: set[str | None]) -> str | None:
        """A usual place that has these images, or else the only other one that does."""
        for usual in USUAL_PLACES:
            place = self._directories.get(usual)
            if place is not None and self.match(place, names):
                return place
        others = [p for p in self._directories.values() if p not in taken and self.match(p, names)]
        if len(others) > 1:
            raise AlvinnError(
                f"In {self._folder.path}, both {others[0]} and {others[1]} hold images that the "
                "log names. Put the right folder's name before each image in the log."
            )
        return others[0] if others else None

    def _similar(self, place: str) -> dict[str, str]:
        if place not in self._plain_files:
            files = sorted(self._folder.files(place))
            self._plain_files[place] = {_plain(name): name for name in files}
        return self._plain_files[place]
