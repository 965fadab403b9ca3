"""Writing a file so that it is whole or absent, and never replaces another unasked."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alvinn.errors import AlvinnError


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
    while candidate.exists():
        number += 1
        candidate = path.with_name(f"{path.stem}-{number}{path.suffix}")
    return candidate
