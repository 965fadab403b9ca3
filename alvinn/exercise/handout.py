"""The handout, as a notebook and as a plain file. Both are made from handout.md and the starter.

A block of code there that is tagged `notebook` or `plain` goes in that form alone.
"""

import ast
import json
import re
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from alvinn.errors import AlvinnError
from alvinn.exercise.diagnosis import POINTS
from alvinn.exercise.student import starter_text
from alvinn.files import check_writable, whole_file

BLOCK = re.compile(r"^```python ?(\w*)\n(.*?)\n```$", re.MULTILINE | re.DOTALL)


def write_handout(folder: Path) -> list[Path]:
    return write_new({folder / "homework.ipynb": notebook(), folder / "homework.py": plain_file()})


def write_new(contents: dict[Path, bytes]) -> list[Path]:
    """All of the files or none. One that is there already must be untouched."""
    missing = {path: data for path, data in contents.items() if not path.is_file()}
    for path in contents.keys() - missing.keys():
        if path.read_bytes() != contents[path]:
            raise AlvinnError(f"{path} already exists, and may hold your work. Use a new folder.")
    for path in missing:
        check_writable(path)
    for path, data in missing.items():
        with whole_file(path) as scratch:
            scratch.write_bytes(data)
    return list(contents)


def notebook() -> bytes:
    cells: list[dict[str, object]] = [
        {"cell_type": kind, "id": f"cell-{number}", "metadata": {}, "source": text.splitlines(True)}
        | ({"execution_count": None, "outputs": []} if kind == "code" else {})
        for number, (kind, text) in enumerate(_cells("notebook"))
    ]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    whole = {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(whole, indent=1).encode() + b"\n"


def plain_file() -> bytes:
    """`python homework.py` runs it. Many editors also know its # %% lines as cells."""
    parts = []
    for kind, text in _cells("plain"):
        if kind == "code":
            parts.append(f"# %%\n{_printing(text)}\n")
        else:
            lines = (f"# {line}".rstrip() for line in text.splitlines())
            parts.append("\n".join(["# %% [markdown]", *lines, ""]))
    return "\n".join(parts).encode()


def _cells(form: str) -> Iterator[tuple[str, str]]:
    starter = starter_text()
    text = (
        (files("alvinn.exercise") / "handout.md")
        .read_text(encoding="utf-8")
        .replace("STARTER", starter[starter.index("def cost_and_gradient") :].strip())
        .replace("POINTS", f"{', '.join(map(str, POINTS[:-1]))} and {POINTS[-1]}")
    )
    parts = BLOCK.split(text)
    for words, tag, code in zip(parts[::3], [*parts[1::3], ""], [*parts[2::3], ""], strict=True):
        if words.strip():
            yield "markdown", words.strip()
        if code and tag in ("", form):
            yield "code", code


def _printing(code: str) -> str:
    """A notebook shows the value of a cell's last line; a script has to print it."""
    *lines, last = code.splitlines()
    if isinstance(ast.parse(code).body[-1], ast.Expr) and not last.startswith(("print", "plt.")):
        last = f"print({last})"
    return "\n".join([*lines, last])
