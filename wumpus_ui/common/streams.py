"""The standard streams, any of which may be a pipe, a file on a full disk, closed, or a lost terminal."""

from __future__ import annotations

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO

STANDARD_OUTPUT = "standard output"  # the `filename` of an OSError that arose there


class Outlet:
    """An output stream that drops whatever is written after a failure.

    If it has a `name`, every later flush raises the failure under that name. If not, nothing is raised.
    """

    def __init__(self, stream: TextIO, name: str | None = None) -> None:
        self._stream, self._name = stream, name
        self._failure: OSError | None = None

    def __getattr__(self, attribute: str) -> Any:
        return getattr(self._stream, attribute)

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
        except OSError as error:
            self._give_up(error)
        return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._give_up(error)
        if self._failure:
            raise self._failure

    def _give_up(self, error: OSError) -> None:
        with suppress(io.UnsupportedOperation), open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), self._stream.fileno())  # or Python's last flush would fail again
        if sys.platform == "win32" and error.errno == errno.EINVAL:  # how Windows reports a closed pipe
            error = OSError(errno.EPIPE, os.strerror(errno.EPIPE))
        if self._name:
            cause = "It is closed" if error.errno == errno.EBADF else error.strerror
            self._failure = OSError(error.errno, cause, self._name)


@contextmanager
def standard_streams() -> Iterator[None]:
    """Make pipes and files UTF-8 on every system, and let no failure of standard error stop the work."""
    sys.stdin = sys.stdin or _stand_in(os.O_RDONLY, "r")
    sys.stdout = sys.stdout or _stand_in(os.O_RDONLY, "w")  # so a write fails, as it would have
    sys.stderr = sys.stderr or _stand_in(os.O_WRONLY, "w")
    _set_encoding(sys.stdin, "utf-8-sig", errors="replace", newline=None)
    for stream in sys.stdout, sys.stderr:
        _set_encoding(stream, "utf-8", errors="backslashreplace")  # a console may lack some letters
    with redirect_stdout(Outlet(sys.stdout, STANDARD_OUTPUT)), redirect_stderr(Outlet(sys.stderr)):
        yield


def _stand_in(access: int, mode: str) -> Any:
    """Fill the lowest closed descriptor. Otherwise the next file to be opened would take its place."""
    os.set_inheritable(descriptor := os.open(os.devnull, access), True)
    return open(descriptor, mode, encoding="utf-8", closefd=False)


def _set_encoding(stream: TextIO, encoding: str, **settings: Any) -> None:
    """A terminal keeps its own encoding, and so does an input from which something has been read."""
    if isinstance(stream, io.TextIOWrapper):
        with suppress(io.UnsupportedOperation):
            stream.reconfigure(encoding=None if stream.isatty() else encoding, **settings)
