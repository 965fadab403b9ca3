"""Finding the images that a log names, when its paths may come from another machine."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from alvinn.errors import AlvinnError
from alvinn.recordings.folder import Folder

USUAL_PLACES: tuple[list[str], ...] = (["images"], [], ["img"], ["frames"])
LONGEST_PATH = 16  # directories
SEARCH_DEPTH, MOST_SEARCHED = 3, 200  # for images whose folder the log does not name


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
    places.taken = set(named.values())
    found: dict[str, str] = {}
    for directory, names in groups.items():
        place = named[directory] or places.search(names)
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
        self._spellings: dict[str, dict[str, str]] = {}
        self.taken: set[str | None] = set()  # those that some path in the log names

    def match(self, place: str, names: dict[str, str]) -> dict[str, str]:
        files, found = self._folder.files(place), {}
        for path, name in names.items():
            if name in files:
                found[path] = place + name
            elif similar := self._spelling(place).get(_plain(name)):
                found[path] = similar
        return found

    def named(self, directory: str, names: dict[str, str]) -> str | None:
        """The place that matches the longest ending of the directory as it was written."""
        parts = [part for part in _plain(directory).split("/") if part not in ("", ".")]
        for start in range(len(parts))[-LONGEST_PATH:]:
            place = self._walk(parts[start:])
            if place is not None and self.match(place, names):
                return place
        return None

    def search(self, names: dict[str, str]) -> str | None:
        """A usual place that has these images, or else the only other one that does."""
        for usual in USUAL_PLACES:
            place = self._walk(usual)
            if place is not None and self.match(place, names):
                return place
        others = [place for place in self._untaken if self.match(place, names)]
        if len(others) > 1:
            raise AlvinnError(
                f"In {self._folder.path}, both {others[0]} and {others[1]} hold images that the "
                "log names. Put the right folder's name before each image in the log."
            )
        return others[0] if others else None

    @cached_property
    def _untaken(self) -> list[str]:
        places, level = list[str](), [""]
        for _ in range(SEARCH_DEPTH):
            level = [child for parent in level for child in self._folder.folders(parent)]
            places += [place for place in level if place not in self.taken]
        return places[:MOST_SEARCHED]

    def _walk(self, parts: Sequence[str]) -> str | None:
        place: str | None = ""
        for part in parts:
            if (place := self._spelling(place or "").get(part + "/")) is None:
                break
        return place

    def _spelling(self, place: str) -> dict[str, str]:
        """For each file and folder/ in a place: its plain name -> its real path."""
        if place not in self._spellings:
            paths = [place + name for name in sorted(self._folder.files(place))]
            paths += self._folder.folders(place)
            self._spellings[place] = {_plain(path[len(place) :]): path for path in paths}
        return self._spellings[place]
