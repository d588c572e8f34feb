"""What a logic command has to say, in words and as data, and how it is printed."""

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from wumpus_ui.common.messages import warn
from wumpus_ui.common.progress import progress
from wumpus_ui.common.terminal import Terminal
from wumpus_ui.common.text import Line, styled

YES, NO = "bold green", "bold red"


@dataclass
class Reply:
    lines: Iterable[Line]
    data: dict[str, Any]
    warnings: Sequence[str] = ()
    failure: BaseException | None = (
        None  # why the work did not end; the lines or the data are the work so far
    )
    later: Iterable[Sequence[Line]] = ()  # further lines, which are printed as they are worked out


def respond(question: Callable[[], Reply], *, as_json: bool = False) -> None:
    """Work out an answer, with a sign of life if that takes long, and print it."""
    with thinking():
        answer = question()
    for warning in answer.warnings:
        warn(warning)
    with any_number_of_digits():
        if as_json:
            Terminal().show_json(answer.data)
        else:
            Terminal().show(answer.lines)
    pieces, terminal = iter(answer.later), Terminal()
    while answer.later:
        with thinking():
            lines = next(pieces, None)
        if lines is None:
            break
        terminal.show(lines)
    if answer.failure:
        raise answer.failure


def written(work: object, form: str) -> Iterator[Line]:
    """Write a proof, a trace or a document in one of the forms that --format names."""
    text: str = getattr(work, f"to_{form}")()
    return ([(row, "")] for row in text.split("\n"))


def said(*rows: str, warnings: Sequence[str] = ()) -> Reply:
    return Reply(styled(rows), {}, warnings)


@contextmanager
def thinking() -> Iterator[None]:
    """Show the seconds passing. A second thread does it, because a question reports nothing until its end."""
    started, done = time.monotonic(), threading.Event()

    def tick() -> None:
        with progress() as update:
            while not done.wait(0.2):
                update(f"thinking for {time.monotonic() - started:.0f} s; Ctrl-C stops")

    ticker = threading.Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()


@contextmanager
def any_number_of_digits() -> Iterator[None]:
    """Lift Python's limit of 4,300 digits, which the models of 15,000 atoms can pass."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(limit)
