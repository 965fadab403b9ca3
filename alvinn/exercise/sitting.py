"""The process in which one submission answers the marker's questions.

It is given no answers, and our own solution is taken away first. Each answer is written as soon
as it is known, as a line of JSON, so that those before an endless loop still count.
"""

import faulthandler
import json
import os
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from alvinn.errors import AlvinnError
from alvinn.exercise.answers import ask
from alvinn.exercise.loading import read_cost

QUESTIONS, ANSWERS = "questions.pickle", "answers.jsonl"
SOLUTION = (
    *("weighted_input", "forward", "data_cost", "penalty", "cost", "deltas", "gradients"),
    *("cost_and_gradient", "numerical_gradient", "check_gradient"),
)


def sit(desk: Path) -> None:
    """`desk` is an empty folder but for the questions."""
    path, helpers, questions, backstop_s = pickle.loads((desk / QUESTIONS).read_bytes())
    faulthandler.dump_traceback_later(backstop_s, exit=True)  # in case the marker is killed
    answers = (desk / ANSWERS).open("w", encoding="utf-8", buffering=1)

    def write(**facts: object) -> None:
        answers.write(json.dumps(facts, default=lambda array: array.tolist()) + "\n")

    def short(error: object) -> str:  # the marker's folders are not the student's business
        return str(error).replace(f"{path.parent}{os.sep}", "")

    def report(name: str) -> None:
        borrowed.add(name)
        write(borrowed=name)

    borrowed, forgiven = set[str](), None
    _withhold_solution(report)
    os.chdir(desk)
    sys.path += [str(path.parent)] * helpers
    try:
        theirs = read_cost(path)
    except AlvinnError as error:
        write(unloadable=short(error))
        return
    for question in questions[:-1]:
        answer = ask(theirs, question)
        if (trouble := answer.error) and not borrowed:  # one bad line must not hide later steps
            forgiven = forgiven or read_cost(path, forgiving=True)
            answer = ask(forgiven, question)
        write(**vars(answer) | {"error": short(trouble)})
    # The last is large, and has only to be got through.
    write(finished="MemoryError" not in ask(forgiven or theirs, questions[-1]).error)


def _withhold_solution(report: Callable[[str], None]) -> None:
    def tripwire(name: str) -> Callable[..., NoReturn]:
        def refuse(*_: object, **__: object) -> NoReturn:
            report(name)
            raise AlvinnError(f"It uses {name}, which is our solution, and earns nothing.")

        return refuse

    modules = [module for name, module in sys.modules.items() if name.startswith("alvinn.net")]
    for module in modules:
        for name in vars(module).keys() & SOLUTION:
            setattr(module, name, tripwire(f"alvinn.net.{name}"))

    def watch_files(event: str, arguments: tuple[object, ...]) -> None:
        if event == "open" and (file := Path(str(arguments[0]))).is_relative_to(home):
            for name in {"backprop", "cost", "objective"} & {file.name.partition(".")[0]}:
                tripwire(f"alvinn/net/{name}.py")()

    home = Path(sys.modules["alvinn.net"].__path__[0])
    sys.addaudithook(watch_files)  # or loading them afresh would bring it back


if __name__ == "__main__":
    sit(Path(sys.argv[1]))
    os._exit(0)  # without waiting for threads that the submission left running
