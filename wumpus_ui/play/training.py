"""What the commands that learn an agent's weights share."""

import shlex
import sys
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from wumpus_ui.common.outputs import check_outputs, check_plot


def check_training_files(
    arguments: Namespace, inputs: Iterable[Path | None], also: Path | None = None
) -> None:
    """Check --weights, --plot and one more output."""
    if "," in str(arguments.weights):
        raise ValueError(f"a SPEC could not name {arguments.weights}. Choose a name without a comma.")
    check_plot(arguments.plot)
    check_outputs([arguments.weights, arguments.plot, also], inputs)


def command_line(*words: str) -> str:
    """Write a command of this program, named as the user started it."""
    program = ["python", sys.argv[0]] if sys.argv[0].endswith("cli.py") else ["wumpus"]
    return shlex.join([*program, *words])
