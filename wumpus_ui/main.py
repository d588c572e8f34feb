"""The `wumpus` program: it reads the command line, runs one command, and gives an exit code."""

from __future__ import annotations

import gc
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pkgutil import resolve_name

from wumpus_ui.common.messages import report
from wumpus_ui.grammar import build_parser

FINISHED, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 0, 2, 130, 141

# Each module, with what pip calls it.
LIBRARIES = {"networkx": "networkx", "pysat": "python-sat", "rich": "rich", "chardet": "chardet"}


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack the letters of a file's name
    arguments = build_parser().parse_args(argv)
    try:
        check_installation()
        load(arguments.command)(arguments)
    except KeyboardInterrupt:
        report("interrupted")
        return INTERRUPTED
    except BrokenPipeError:  # as in `wumpus ... | head`
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, sys.stdout.fileno())  # or Python's last flush would complain
        return PIPE_CLOSED
    except (ValueError, OSError) as error:  # every error that names bad input is one of these
        report(f"error: {error}")
        return BAD_INPUT
    return FINISHED


def load(command: str) -> Callable[..., object]:
    """Import a command. Modules are never garbage, and not looking for any in them saves a tenth of a run."""
    gc.disable()
    try:
        return resolve_name(command)  # type: ignore[no-any-return]
    finally:
        gc.freeze()
        gc.enable()


def check_installation() -> None:
    """Say what to install, in a checkout that is run before it is set up."""
    if sys.version_info < (3, 11):  # noqa: UP036 - pip checks this, but `python cli.py` does not pass through pip
        raise OSError(f"this is Python {sys.version.split()[0]}. Install Python 3.11 or later.")
    if missing := [package for module, package in LIBRARIES.items() if find_spec(module) is None]:
        raise OSError(
            f"this Python lacks {', '.join(missing)}. In the folder of cli.py, run\n"
            "    python3 -m venv .venv && . .venv/bin/activate && pip install -e ."
        )
