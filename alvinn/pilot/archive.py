"""A model's container: a NumPy .npz of plain arrays, with a JSON header in it."""

import json
import math
import tokenize
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alvinn.errors import AlvinnError
from alvinn.files import whole_file

FORMAT, VERSION = "alvinn-model", 2
MAX_BYTES, MAX_ARRAYS = 256 * 2**20, 64
DAMAGE = (
    ValueError,
    LookupError,
    TypeError,
    EOFError,
    OverflowError,
    RuntimeError,
    SyntaxError,
    OSError,
    tokenize.TokenError,
    zipfile.BadZipFile,
    zlib.error,
)
"""What zipfile, NumPy and json raise on bytes that are not what they should be."""


def write_archive(
    path: Path,
    header: Mapping[str, Any],
    arrays: Mapping[str, NDArray[Any]],
    overwrite: bool = False,
) -> None:
    text = json.dumps({"format": FORMAT, "version": VERSION, **header}, default=_plain)
    members: dict[str, Any] = {"header": np.array(text), **arrays}
    with whole_file(path, overwrite) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, **members)


def _plain(value: np.generic | NDArray[Any]) -> object:
    """NumPy's numbers, which JSON does not know, as Python's."""
    return value.tolist()


def read_archive(
    path: Path, formats: tuple[str, ...]
) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
    """The header and the arrays, which hold finite numbers only."""
    if not path.is_file():
        what = "is a folder, not" if path.is_dir() else "does not exist, so it is not"
        raise AlvinnError(f"{path} {what} a model file. Make one with `alvinn train`.")
    with path.open("rb") as file:
        try:
            arrays = _read_arrays(zipfile.ZipFile(file), path)
            header = json.loads(arrays.pop("header").item())
            found, newer = header["format"], header["version"] > VERSION
            finite = all(a.dtype.kind in "fiu" and np.isfinite(a).all() for a in arrays.values())
        except AlvinnError:
            raise
        except DAMAGE as error:
            raise AlvinnError(
                f"{path} is not a model file, or it is damaged. Copy it again, or train a new one."
            ) from error
    if found not in formats:
        raise AlvinnError(f"{path} holds {str(found)[:40]!r}, not a model. Choose another file.")
    if newer:
        raise AlvinnError(f"{path} was saved by a newer ALVINN. Upgrade to open it.")
    if not finite:
        raise AlvinnError(f"{path} has weights that are not finite numbers. Train it again.")
    return header, arrays


def _read_arrays(archive: zipfile.ZipFile, path: Path) -> dict[str, NDArray[Any]]:
    """Like numpy.load, but it weighs each array's claimed size before taking the memory."""
    arrays, room = {}, MAX_BYTES
    for count, member in enumerate(archive.infolist()):
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("NumPy writes no other compression")
        with archive.open(member) as stream:
            if np.lib.format.read_magic(stream) != (1, 0):
                raise ValueError("plain arrays have a version 1.0 header")
            shape, _, dtype = np.lib.format.read_array_header_1_0(stream)
            room -= abs(math.prod(shape)) * max(dtype.itemsize, 1)
            if room < 0 or count >= MAX_ARRAYS:
                raise AlvinnError(
                    f"{path} is past the limit of {MAX_BYTES >> 20} MB in {MAX_ARRAYS} arrays."
                )
            stream.seek(0)
            name = member.filename.removesuffix(".npy")
            arrays[name] = np.lib.format.read_array(stream, allow_pickle=False)
    return arrays
