"""Running one submission in a process of its own, within limits of time and memory.

This guards the marks of the others against accidents. It is no sandbox: the code can still do
whatever the person who runs it can.
"""

import json
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from alvinn.errors import AlvinnError
from alvinn.exercise.answers import Answer
from alvinn.exercise.code import MAX_WORDS, Question
from alvinn.exercise.sitting import ANSWERS, QUESTIONS

WATCH_S, MAX_ANSWERS_BYTES = 0.03, 20_000_000
PATIENCE = 4  # time on the clock for each second of CPU: a busy laptop must not cost marks
ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


@dataclass(frozen=True)
class Allowance:
    seconds: float = 5.0  # of CPU time
    memory_mb: float = 1000.0

    def __post_init__(self) -> None:
        if not (1 <= self.seconds <= 3600 and 100 <= self.memory_mb <= 1e6):
            raise AlvinnError("Allow each from 1 to 3600 seconds, and from 100 MB of memory.")


@dataclass
class Paper:
    """What came back."""

    answers: list[Answer] = field(default_factory=list)
    trouble: str = ""  # why there are no more
    finished: bool = False
    borrowed: str = ""  # the part of our solution that it used


def invigilate(
    path: Path,
    helpers: bool,
    questions: Sequence[Question],
    allowance: Allowance,
    abandon: threading.Event,
) -> Paper:
    """With `helpers`, it may import the files beside it."""
    with tempfile.TemporaryDirectory(prefix="alvinn-", ignore_cleanup_errors=True) as desk:
        task = path.absolute(), helpers, questions, allowance.seconds * PATIENCE + 5
        Path(desk, QUESTIONS).write_bytes(pickle.dumps(task))
        # -P keeps the current folder off its path: a student may be called random or numpy.
        process = subprocess.Popen(
            [sys.executable, "-B", "-P", "-m", "alvinn.exercise.sitting", desk],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={"PYTHONPATH": str(Path(__file__).parents[2]), **os.environ}
            | ONE_THREAD
            | {"MPLBACKEND": "agg", "SDL_VIDEODRIVER": "dummy"},
            start_new_session=True,  # away from the terminal, and from its Ctrl-C
        )
        paper = _watch(process, Path(desk, ANSWERS), allowance, abandon)
        return _collected(paper, Path(desk, ANSWERS), questions)


def _watch(
    process: "subprocess.Popen[bytes]",
    answers: Path,
    allowance: Allowance,
    abandon: threading.Event,
) -> Paper:
    """Its children count too: on Windows, Python in a virtual environment is itself one."""
    family, deadline = set[psutil.Process](), time.monotonic() + allowance.seconds * PATIENCE
    starting_s = 0.0  # Python's own start is not the student's time
    try:
        while process.poll() is None and not abandon.wait(WATCH_S):
            seconds = megabytes = 0.0
            with suppress(psutil.Error):
                root = psutil.Process(process.pid)
                family |= {root, *root.children(recursive=True)}
            for member in family:
                with suppress(psutil.Error):
                    seconds += sum(member.cpu_times()[:2])
                    megabytes += member.memory_info().rss / 1e6
            if not answers.exists():
                starting_s = seconds
            if megabytes > allowance.memory_mb:
                return Paper(trouble=f"It needed over {allowance.memory_mb:g} MB of memory.")
            if seconds - starting_s > allowance.seconds or time.monotonic() > deadline:
                words = f"It ran for over {allowance.seconds:g} s. Look for an endless loop."
                return Paper(trouble=words)
        return Paper(trouble="It ended Python before it had answered.")
    finally:
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        if sys.platform != "win32":  # and any child that was left before it was seen
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()


def _collected(paper: Paper, path: Path, questions: Sequence[Question]) -> Paper:
    """Whatever can be read: the last line may be cut short, and the code could write anything."""
    with (
        suppress(OSError, ValueError, TypeError, LookupError, RecursionError),
        path.open("rb") as file,
    ):
        for facts in map(json.loads, file.read(MAX_ANSWERS_BYTES).splitlines()):
            if "borrowed" in facts:
                paper.borrowed = str(facts["borrowed"])[:MAX_WORDS]
            elif "unloadable" in facts:
                paper.trouble = str(facts["unloadable"])[: 4 * MAX_WORDS]
            elif "finished" in facts:
                paper.finished = bool(facts["finished"])
            else:
                facts["error"] = str(facts["error"])[: 4 * MAX_WORDS]
                paper.answers.append(Answer.of(questions[len(paper.answers)], **facts))
    return paper
