"""The marker as a Gradescope autograder: the zip to upload, and what it runs for each student.

Gradescope unpacks the zip in /autograder/source, runs setup.sh once to build its image, and copies
run_autograder to /autograder. That must turn submission/ into results/results.json.
"""

import io
import json
import sys
import threading
import zipfile
from pathlib import Path

from alvinn.exercise.diagnosis import POINTS, STEPS
from alvinn.exercise.invigilator import Allowance
from alvinn.exercise.marking import Mark, mark_one
from alvinn.exercise.submissions import Submission

SETUP = """\
#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
# The marker needs Python 3.11 or later, and Ubuntu 22.04's own is 3.10.
python=python3
python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || python=python3.11
if ! "$python" -c 'import ensurepip'; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y "$python" "$python-venv"
fi
"$python" -m venv venv
venv/bin/python -m pip install 'numpy>=2' scipy matplotlib psutil
"""
RUN = """\
#!/usr/bin/env bash
cd "$(dirname "$0")"
export PYTHONPATH="$PWD/source"
exec source/venv/bin/python -P -m alvinn.exercise.gradescope submission results/results.json
"""


def autograder() -> bytes:
    """It carries the few modules that marking needs, so the image needs nothing else of ours."""
    package = Path(__file__).parents[1]
    contents = {"setup.sh": SETUP.encode(), "run_autograder": RUN.encode()}
    for pattern in ("*.py", "net/*.py", "exercise/*.py"):
        for path in sorted(package.glob(pattern)):
            contents[path.relative_to(package.parent).as_posix()] = path.read_bytes()
    with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
        for name, data in contents.items():
            entry = zipfile.ZipInfo(name)
            # A Unix file with its rights, even if it is written on Windows.
            entry.create_system = 3
            entry.external_attr = (0o100644 if name.endswith(".py") else 0o100755) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return zipped.getvalue()


def results(mark: Mark) -> dict[str, object]:
    rows = zip(STEPS, mark.step_points, POINTS, mark.comments(), strict=True)
    tests = [
        {
            "number": str(number),
            "name": title,
            "score": points,
            "max_score": worth,
            "output": "\n".join(comments),
        }
        for number, (title, points, worth, comments) in enumerate(rows, 1)
    ]
    notes = mark.file and f"Marked {mark.file}.", mark.error, mark.flag
    return {
        "score": mark.points,
        "output": "\n".join(filter(None, notes)),
        "output_format": "text",  # it quotes the student's code, which must not be read as HTML
        "test_output_format": "text",
        "extra_data": {"flag": mark.flag},
        "tests": tests,
    }


if __name__ == "__main__":
    folder, out = (Path(name).absolute() for name in sys.argv[1:])
    # Gradescope's smallest containers have a fraction of a core, and little memory.
    allowance = Allowance(seconds=15, memory_mb=300)
    marked = mark_one(Submission("", folder.parent, [folder]), allowance, threading.Event())
    out.parent.mkdir(exist_ok=True)
    out.write_text(json.dumps(results(marked)), encoding="utf-8")
