"""The only way that readers reach files, so that no name in a log can lead out of its folder."""

import io
import os
import re
from pathlib import Path

from alvinn.errors import AlvinnError


class Folder:
    """Names are matched against directory listings and never handed to the system as written.

    So `..` and absolute paths match nothing, and pipes and devices are never opened.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.root = os.path.join(os.path.realpath(path), "")  # noqa: PTH118 (ends in a separator)
        self.links_out: set[str] = set()  # links that were left out of the listings
        self._listings: dict[str, tuple[set[str], set[str]]] = {}

    def files(self, inside: str = "") -> set[str]:
        """`inside` is "" or a name from `folders`, such as "images/"."""
        return self._listing(inside)[0]

    def folders(self, inside: str = "") -> list[str]:
        return [f"{inside}{name}/" for name in sorted(self._listing(inside)[1], key=natural_order)]

    def child(self, name: str) -> "Folder":
        """For a name from `folders`. A tub's images are many, so the listing is handed down."""
        child = Folder(self.path / name)
        child._listings[""] = self._listing(name)
        child.links_out = {link[len(name) :] for link in self.links_out if link.startswith(name)}
        return child

    def read(self, name: str, limit: int) -> bytes:
        """The contents of a listed file. No Path and no buffer: this runs for every frame."""
        with io.FileIO(self.root + name) as file:
            if os.fstat(file.fileno()).st_size > limit:
                raise AlvinnError(
                    f"{self.path / name} is over the limit of {limit // 2**20} MB for such a file. "
                    "Check that it is the right one, or split it."
                )
            return file.readall()

    def text(self, name: str, limit: int) -> str:
        return self.read(name, limit).decode("utf-8-sig", errors="replace")

    def _listing(self, inside: str) -> tuple[set[str], set[str]]:
        if inside not in self._listings:
            files, folders = set[str](), set[str]()
            with os.scandir(self.root + inside) as found:
                for item in found:
                    if item.name.startswith((".", "__MACOSX")):  # hidden, or left by macOS
                        continue
                    if item.is_symlink() and not os.path.realpath(item).startswith(self.root):
                        self.links_out.add(inside + item.name)
                    elif (Path(item) if item.is_symlink() else item).is_file():  # a link may loop
                        files.add(item.name)
                    elif item.is_dir(follow_symlinks=False) and os.access(item, os.R_OK):
                        folders.add(item.name)
            self._listings[inside] = files, folders
        return self._listings[inside]


def natural_order(name: str) -> str:
    """A sort key that puts tub_2 before tub_10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)
