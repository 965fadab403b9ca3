"""Measure, and write the figures into docs/results.md: python scripts/benchmark.py [NAME ...]

With no names, everything runs, which takes over an hour. docs/benchmarks.md lists what each needs.
"""

import os
import re
import sys
from importlib import import_module
from pathlib import Path

RESULTS = Path(__file__).parent.parent / "docs" / "results.md"
SECTIONS = (
    "teacher",
    "novice",
    "on_the_fly",
    "keyboard",
    "ablation",
    "weather",
    "junction",
    "confidence",
    "real_recordings",
    "carracing",
    "speed",
    "tub_speed",
    "frame_times",
    "commands",
    "crashes",
)


def main(names: list[str]) -> None:
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ[variable] = "1"
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    if unknown := set(names) - set(SECTIONS):
        sys.exit(f"No benchmark is called {unknown.pop()}. Choose from: {' '.join(SECTIONS)}")
    for name in names or SECTIONS:
        section = import_module(f"benchmarks.{name}").run().strip()
        print(section, end="\n\n", flush=True)
        introduction, *parts = re.split(r"<!-- (\w+) -->", RESULTS.read_text(encoding="utf-8"))
        sections = dict(zip(parts[::2], parts[1::2], strict=True)) | {name: section}
        kept = [f"<!-- {key} -->\n{sections[key].strip()}" for key in SECTIONS if key in sections]
        RESULTS.write_text("\n\n".join([introduction.strip(), *kept]) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
