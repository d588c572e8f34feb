"""A person's moves, read from the keyboard as the keys go down."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from planners.pacman.rules import EAST, NORTH, SOUTH, STOP, WEST

HELP = "Arrows or WASD: move   Space: wait   Q: quit"
LETTERS = {b"w": NORTH, b"s": SOUTH, b"d": EAST, b"a": WEST, b" ": STOP}
ARROWS = {b"A": NORTH, b"B": SOUTH, b"C": EAST, b"D": WEST}  # the last byte of an arrow's escape sequence
QUIT_KEYS = b"q", b"\x04"  # Ctrl-D
SEQUENCE = re.compile(rb"\x1b[\[O][0-9;]*(?P<last>[@-~])?")


def read_moves() -> Iterator[str]:
    """Yield an action for each key that names one, until Q or the end of the input."""
    key = b""
    while byte := os.read(sys.stdin.fileno(), 1):
        key = key + byte if SEQUENCE.fullmatch(key + byte) else byte
        if sequence := SEQUENCE.fullmatch(key):
            action = ARROWS.get(sequence["last"])
        elif key.lower() in QUIT_KEYS:
            return
        else:
            action = LETTERS.get(key.lower())
        if action:
            yield action


@contextmanager
def key_by_key() -> Iterator[None]:
    """Have a terminal pass keys on without waiting for Enter, and without showing them."""
    if sys.platform == "win32" or not sys.stdin.isatty():
        yield
        return
    import termios
    import tty

    before = termios.tcgetattr(sys.stdin)
    try:
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)  # keys left over are not for the shell
