"""The `alvinn` command."""

import os
import sys
from importlib import import_module
from importlib.util import find_spec

import typer

from alvinn.cli.options import spelled_out
from alvinn.errors import AlvinnError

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
    if find_spec(f"alvinn.cli.{name}"):
        app.command(name)(spelled_out(getattr(import_module(f"alvinn.cli.{name}"), name)))


def main(arguments: list[str] | None = None) -> None:
    # Our matrices are too small to gain from threads, which only fight the window for the cores.
    for variable in ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(variable, "1")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["demo", *arguments]
    try:
        app(arguments, prog_name="alvinn")
    except AlvinnError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        where = f": {error.filename}" if error.filename else ""
        sys.exit(
            f"Error: {error.strerror or error}{where}. Check the path, its rights and free space."
        )
