"""Warnings and errors. They need no library, so that they can also say which library is missing."""

import sys

from wumpus_ui.common import shell


def printable(text: str) -> str:
    r"""Spell out control characters, so that no file name or reason can give orders to the terminal.

    >>> print(printable("cave\x1b[2J.txt"))
    cave\x1b[2J.txt
    """
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def explain(error: Exception) -> str:
    """Put an error into words. One from the system names its file.

    >>> explain(OSError(28, "No space left on device", "game.json"))
    'game.json: No space left on device.'
    """
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error)


def warn(message: str) -> None:
    report(f"warning: {message}")


def report(message: str) -> None:
    """Write a message of one or more lines to standard error."""
    print(*map(printable, message.split("\n")), sep="\n", file=sys.stderr)


def command_line(*words: str) -> str:
    """Write a command of this program, named as the user started it."""
    program = ["python", sys.argv[0]] if sys.argv[0].endswith("cli.py") else ["wumpus"]
    if sys.argv[0].startswith("python -m "):
        program = sys.argv[0].split()
    return shell.join([*program, *words])
