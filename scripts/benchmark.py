"""Measure, and write the figures into docs/results: python scripts/benchmark.py [NAME ...]

A benchmark's figures go after its <!-- name --> on whichever page has that, up to the next such
mark. With no names everything runs, which takes hours. docs/benchmarks.md lists what each needs.
"""

import os
import re
import sys
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent


def main(names: list[str]) -> None:
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ[variable] = "1"
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    pages = {
        name: page
        for page in sorted((HERE.parent / "docs" / "results").glob("*.md"))
        for name in re.findall(r"<!-- (\w+) -->", page.read_text(encoding="utf-8"))
        if (HERE / "benchmarks" / f"{name}.py").exists()
    }
    if unknown := set(names) - set(pages):
        sys.exit(f"No benchmark is called {unknown.pop()}. Choose from: {' '.join(pages)}")
    for name in names or pages:
        section = import_module(f"benchmarks.{name}").run().strip()
        print(section, end="\n\n", flush=True)
        before, mark, after = pages[name].read_text(encoding="utf-8").partition(f"<!-- {name} -->")
        _, *rest = re.split(r"(?=<!-- \w+ -->)", after, maxsplit=1)
        text = "\n\n".join([f"{before}{mark}\n{section}", *rest])
        pages[name].write_text(f"{text.rstrip()}\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
