"""The `alvinn` command."""

import io
import os
import sys
from importlib import import_module

import typer

from alvinn.cli.options import spelled_out
from alvinn.errors import AlvinnError
from alvinn.signals import orderly_exit

COMMANDS = (
    "demo",
    "record",
    "train",
    "drive",
    "evaluate",
    "inspect",
    "replay",
    "lecture",
    "gradcheck",
    "carracing",
    "export",
    "compare",
    "race",
    "homework",
    "mark",
    "udacity",
)

app = typer.Typer(
    help="Watch a neural network learn to drive. With no command, runs the demo.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for name in COMMANDS:
    app.command(name)(spelled_out(getattr(import_module(f"alvinn.cli.{name}"), name)))


def main(arguments: list[str] | None = None) -> None:
    # Our matrices are too small to gain from threads, which only fight the window for the cores.
    for variable in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(variable, "1")

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # on Windows, a pipe cannot spell every name
            stream.reconfigure(errors="backslashreplace")

    # Typer expands ~ and * on Windows only when it reads sys.argv itself.
    words, first = (sys.argv, 1) if arguments is None else (arguments, 0)
    if words[first:] == [] or (words[first][:1] == "-" and words[first] not in ("-h", "--help")):
        words.insert(first, "demo")
    try:
        with orderly_exit():
            app(arguments, prog_name="alvinn")
    except AlvinnError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        where = f": {error.filename}" if error.filename else ""
        sys.exit(
            f"Error: {error.strerror or error}{where}. Check the path, its rights and free space."
        )
