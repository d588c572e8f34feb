"""The real program on a pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

CLI = [sys.executable, str(Path(__file__).parents[2] / "cli.py")]


class Console:
    def __init__(self, line, program=CLI):
        termios = pytest.importorskip("termios")
        self.ours, self.theirs = os.openpty()
        self.modes, self.shown = termios.tcgetattr(self.theirs), b""
        self.process = subprocess.Popen(
            [*program, *line.split()],
            stdin=self.theirs,
            stdout=self.theirs,
            stderr=self.theirs,
            env=os.environ | {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"},
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        )

    def read_until(self, text):
        while text.encode() not in self.shown:
            assert select.select([self.ours], [], [], 30)[0], self.shown
            self.shown += os.read(self.ours, 65536)
        return self.shown.decode(errors="replace")
