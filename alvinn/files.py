"""Writing a file so that it is whole or absent, and never replaces another unasked."""

import os
import shutil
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
        check_writable(path, overwrite=True, planned=sources)
        real = path.resolve()
        if any(real.is_relative_to(other) or other.is_relative_to(real) for other in taken):
            raise AlvinnError(f"Two outputs would both be saved as {path}. Rename one.")
        if any(_needed(real, source) for source in sources):
            raise AlvinnError(f"{path} is needed by this run. Save under another name.")
        _check_place(path, overwrite)
        taken.append(real)


def _needed(path: Path, source: Path) -> bool:
    exist = path.exists() and source.exists()
    return path.samefile(source) if exist else source.is_relative_to(path)


def check_suffix(path: Path | None, *suffixes: str) -> None:
    if path and path.suffix.lower() not in suffixes:
        raise AlvinnError(f"{path} must end in {' or '.join(suffixes)}.")


def check_writable(path: Path, overwrite: bool = False, planned: Iterable[Path] = ()) -> None:
    """Refuse a bad destination, and any file of a recording even with `overwrite`."""
    from alvinn.recordings.guard import refuse_recorded  # the readers are slow to import

    refuse_recorded(path, planned)
    _check_place(path, overwrite)


def _check_place(path: Path, overwrite: bool) -> None:
    if path.is_dir():
        raise AlvinnError(f"{path} is a folder. Give a file name.")
    if path.exists() and not overwrite:
        raise AlvinnError(f"{path} already exists. Choose another name, or ask to --overwrite it.")
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise AlvinnError(f"Cannot write in {folder}. Choose another folder.")


@contextmanager
def whole_file(path: Path, overwrite: bool = False, *, ours: bool = False) -> Iterator[Path]:
    """Yield a scratch path with the same suffix, which becomes `path` if the block succeeds.

    The block may make a file or a folder. `ours` is for a file that ALVINN keeps up to date, such
    as a recording's list of exclusions: it is replaced with no question of whose it is.
    """
    overwrite = overwrite or ours
    (_check_place if ours else check_writable)(path, overwrite)
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".partial-{uuid.uuid4().hex[:12]}{path.suffix}")
    try:
        yield scratch
        if scratch.is_file():
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
        _check_place(path, overwrite)  # another program may have taken the name meanwhile
        scratch.replace(path)
    except OSError as error:
        raise AlvinnError(
            f"Cannot save {path}: {error.strerror or error}. Free some space, or save elsewhere."
        ) from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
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
