"""The `wumpus` program: it reads the command line, runs one command, and gives an exit code."""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pkgutil import resolve_name

from wumpus_ui.common import shell
from wumpus_ui.common.messages import explain, report
from wumpus_ui.common.streams import STANDARD_OUTPUT, standard_streams
from wumpus_ui.grammar import build_parser

FINISHED, BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 0, 2, 130, 141

# Each module, with what pip calls it.
LIBRARIES = {"networkx": "networkx", "pysat": "python-sat", "rich": "rich", "bs4": "beautifulsoup4"}
INSTALL = (
    "    py -m venv .venv\n    .venv\\Scripts\\pip install -e .\n"
    "and start it with .venv\\Scripts\\python cli.py"
    if shell.WINDOWS
    else "    python3 -m venv .venv && . .venv/bin/activate && pip install -e ."
)


def main(argv: Sequence[str] | None = None) -> int:
    with standard_streams():
        try:
            run(argv)
        except KeyboardInterrupt:
            report("interrupted")
            return INTERRUPTED
        except (ValueError, OSError) as error:  # every error that names bad input is one of these
            if isinstance(error, BrokenPipeError) and error.filename in (
                None,
                STANDARD_OUTPUT,
                "/dev/stdout",
            ):
                return PIPE_CLOSED  # as in `wumpus ... | head`
            report(f"error: {explain(error)}")
            return BAD_INPUT
    return FINISHED


def run(argv: Sequence[str] | None) -> None:
    try:
        arguments = build_parser().parse_args(shell.arguments() if argv is None else argv)
    finally:
        sys.stdout.flush()  # --help exits here, and may have failed to print
    check_installation()
    load(arguments.command)(arguments)
    sys.stdout.flush()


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
        raise OSError(f"this Python lacks {', '.join(missing)}. In the folder of cli.py, run\n{INSTALL}")
