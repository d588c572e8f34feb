"""Keys, read from the terminal as they go down, and named as a browser names them."""

import os
import re
import select
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

ENTER, BACKSPACE = "Enter", "Backspace"
NAMES = {b"\n": ENTER, b"\r": ENTER, b"\x7f": BACKSPACE, b"\x08": BACKSPACE}
ARROWS = {b"A": "ArrowUp", b"B": "ArrowDown", b"C": "ArrowRight", b"D": "ArrowLeft"}  # by their last byte
CTRL_D = b"\x04"
SEQUENCE = re.compile(rb"\x1b(?:[\[O][0-9;]*(?P<last>[@-~])?)?")


class Keyboard:
    def __init__(self) -> None:
        self._bytes = b""  # of the latest key

    def read(self, deadline: float | None = None) -> str | None:
        """Wait for a key, or give None at a time of the monotonic clock. The input's end is an EOFError."""
        while deadline is None or select.select([sys.stdin], [], [], max(deadline - time.monotonic(), 0))[0]:
            if (byte := os.read(sys.stdin.fileno(), 1)) in (b"", CTRL_D):
                raise EOFError
            self._bytes = self._bytes + byte if SEQUENCE.fullmatch(self._bytes + byte) else byte
            if sequence := SEQUENCE.fullmatch(self._bytes):
                key = ARROWS.get(sequence["last"])
            else:
                key = NAMES.get(byte) or byte.decode("ascii", "ignore").lower()
            if key:
                return key
        return None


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
        with suppress(termios.error):  # the terminal may be gone
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)  # keys left over are not for the shell
