"""Writing a file so that it is whole or absent, and never replaces another unasked."""

import os
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from tempfile import gettempdir

from alvinn.errors import AlvinnError, warn


def check_outputs(
    *outputs: Path | None, inputs: Iterable[Path | None] = (), overwrite: bool = False
) -> None:
    """Refuse, before any work, an output that cannot be written or that would destroy something.

    `inputs` are the files and the recordings' folders that the work reads, or is about to make.
    """
    sources, taken = [path.resolve() for path in inputs if path], list[Path]()
    for path in filter(None, outputs):
        from alvinn.recordings.guard import refuse_recorded

        refuse_recorded(path)
        check_writable(path, overwrite=True)
        real = path.resolve()
        if any(real.is_relative_to(other) or other.is_relative_to(real) for other in taken):
            raise AlvinnError(f"Two outputs would both be saved as {path}. Rename one.")
        if any(_needed(real, source) for source in sources):
            raise AlvinnError(f"{path} is needed by this run. Save under another name.")
        check_writable(path, overwrite)
        taken.append(real)


def _needed(path: Path, source: Path) -> bool:
    if path.exists() and source.exists():
        return path.samefile(source)
    own = (source / name for name in ("log.csv", "recording.json", "frames"))  # of a new recording
    return source.is_relative_to(path) or any(path.is_relative_to(file) for file in own)


def check_writable(path: Path, overwrite: bool = False) -> None:
    """Refuse a bad destination now, before any long work is done for it."""
    if path.is_dir():
        raise AlvinnError(f"{path} is a folder. Give a file name.")
    if path.exists() and not overwrite:
        raise AlvinnError(f"{path} already exists. Choose another name, or ask to --overwrite it.")
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise AlvinnError(f"Cannot write in {folder}. Choose another folder.")


@contextmanager
def whole_file(path: Path, overwrite: bool = False) -> Iterator[Path]:
    """Yield a scratch path with the same suffix, which becomes `path` if the block succeeds."""
    check_writable(path, overwrite)
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".partial-{uuid.uuid4().hex[:12]}{path.suffix}")
    try:
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        check_writable(path, overwrite)  # another program may have taken the name meanwhile
        scratch.replace(path)
    except OSError as error:
        raise AlvinnError(
            f"Cannot save {path}: {error.strerror or error}. Free some space, or save elsewhere."
        ) from error
    finally:
        scratch.unlink(missing_ok=True)


def unused_name(path: Path) -> Path:
    """`path` if it is free, else the first free one of name-2, name-3, ..."""
    candidate, number = path, 1
    while candidate.exists() or candidate.is_symlink():
        number += 1
        candidate = path.with_name(f"{path.stem}-{number}{path.suffix}")
    return candidate


def places(path: Path) -> Iterator[Path]:
    """Free names like `path`: beside it, then in the current, home and temporary folders."""
    folders: list[Callable[[], str | Path]] = [lambda: path.parent, Path.cwd, Path.home, gettempdir]
    for folder in folders:
        with suppress(OSError, RuntimeError):  # there may be no such folder, or no way into it
            yield unused_name(Path(folder(), path.name))


def keep(path: Path, save: Callable[[Path], object], overwrite: bool = False) -> Path:
    """Save finished work with `save(path)`, or else in the first of its `places` that will do."""
    trouble: Exception | None = None
    for place in chain([path] if overwrite else [], places(path)):
        try:
            save(place)
        except (AlvinnError, OSError) as error:
            trouble = trouble or error
            continue
        if place != path:
            warn(f"{path} {'cannot be written' if trouble else 'is taken'}, so using {place}.")
        return place
    raise trouble or AlvinnError(f"Cannot save {path}. Choose another folder.")


def anchored(path: Path) -> Path:
    """Absolute, so that it still means the same place after a notebook changes folder."""
    with suppress(OSError):  # the current folder may have been deleted
        return path.absolute()
    return path


def nearby(path: Path) -> Path:
    """Relative to the current folder, if it is in there."""
    with suppress(OSError, ValueError):
        return path.relative_to(Path.cwd())
    return path


def quoted(path: str | Path) -> str:
    """As it can be typed in any shell."""
    text = str(path)
    plain = all(c.isalnum() or c in f"_-.:/{os.sep}" for c in text)
    return text if plain else f"'{text}'" if set(text) & set('"$`!') else f'"{text}"'
