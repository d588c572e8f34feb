"""A contest's limits on thinking time, and the clock that holds each player to them."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from time import perf_counter
from typing import NamedTuple

WARNINGS = 3  # a player forfeits at this many


class Limits(NamedTuple):
    """In seconds, for each player."""

    set_up: float = inf
    warning: float = inf  # a longer move earns a warning
    move: float = inf
    total: float = inf


UNLIMITED = Limits()


class Overtime(BaseException):
    """A player broke a limit. It is no `Exception`, so that the agent's own handlers let it through."""

    def __init__(self, player: int, cause: str) -> None:
        self.player, self.cause = player, cause


class Clock:
    def __init__(self, players: int, limits: Limits) -> None:
        self.limits = limits
        self.seconds, self.warnings = [0.0] * players, [0] * players

    @contextmanager
    def setting_up(self, player: int) -> Iterator[None]:
        limit = self.limits.set_up
        with _within(limit, player, f"took more than {limit:g} s to set up"):
            yield

    @contextmanager
    def moving(self, player: int) -> Iterator[None]:
        limits, began = self.limits, perf_counter()
        try:
            with _within(limits.move, player, f"took more than {limits.move:g} s for one move"):
                yield
        finally:
            seconds = perf_counter() - began
            self.seconds[player] += seconds
            self.warnings[player] += seconds > limits.warning
        if self.warnings[player] >= WARNINGS:
            raise Overtime(player, f"took more than {limits.warning:g} s for a move {WARNINGS} times")
        if self.seconds[player] > limits.total:
            raise Overtime(player, f"took more than {limits.total:g} s in all")


@contextmanager
def _within(seconds: float, player: int, cause: str) -> Iterator[None]:
    """Interrupt work that overruns. Where there is no alarm signal, raise once the work is done."""

    def interrupt(*_: object) -> None:
        raise Overtime(player, cause)

    began = perf_counter()
    if seconds == inf or sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
    else:
        handler = signal.signal(signal.SIGALRM, interrupt)
        timer = signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, *timer)
            signal.signal(signal.SIGALRM, handler)
    if perf_counter() - began > seconds:
        interrupt()
