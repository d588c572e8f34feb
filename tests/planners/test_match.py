import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import pytest

from planners.harness import clock
from planners.harness.clock import Limits
from planners.match import Match
from planners.transcript import reenact, transcribe
from tests.wumpus_ui.toys import Chooser, RaceRules


class Stopwatch:
    """A clock that moves only when an agent thinks."""

    now = 0

    def __call__(self):
        return self.now


@pytest.fixture
def race(monkeypatch):
    """Play a race of four moves, in which the middle player takes so long to set up and for each move."""
    monkeypatch.setattr(clock, "perf_counter", watch := Stopwatch())

    class Slow(Chooser):
        def __init__(self, times, *arguments):
            super().__init__(*arguments, index=1)
            self.times = iter(times)
            watch.now += next(self.times)

        def act(self, view):
            watch.now += next(self.times)
            return super().act(view)

    limits = Limits(set_up=150, warning=10, move=30, total=60)
    return lambda *times: Match(
        RaceRules(), {"a": Chooser, "b": partial(Slow, times), "c": Chooser}, 1, limits
    )


@pytest.mark.parametrize(
    ("times", "moves", "warnings", "cause"),
    [
        ((140, 11, 11, 10, 10), 4, 2, ""),
        ((160,), 0, 0, "b took more than 150 s to set up"),
        ((0, 1, 31), 1, 1, "b took more than 30 s for one move"),
        ((0, 11, 1, 11, 11), 3, 3, "b took more than 10 s for a move 3 times"),
        ((0, 29, 29, 5), 2, 2, "b took more than 60 s in all"),
    ],
)
def test_only_the_slow_one_of_simultaneous_movers_pays(race, times, moves, warnings, cause):
    match = race(*times).finish()
    assert (len(match.history), match.clock.warnings, match.cause) == (moves, [0, warnings, 0], cause)
    assert match.clock.seconds == [0, sum(times[1:]), 0]
    again = reenact(match.game, 1, transcribe(match))
    assert (again.halt, again.clock.warnings) == (match.halt, match.clock.warnings)


def test_the_limits_hold_outside_the_main_thread(race):
    with ThreadPoolExecutor() as pool:
        assert pool.submit(lambda: race(0, 31).finish()).result().halt.player == 1


@pytest.mark.skipif(not hasattr(clock.signal, "setitimer"), reason="needs POSIX timers")
def test_an_agent_that_hangs_is_interrupted_even_if_it_swallows_errors():
    class Stuck(Chooser):
        def act(self, view):
            while True:
                with suppress(Exception):
                    time.sleep(1)

    assert Match(RaceRules(), {"stuck": Stuck}, 1, Limits(move=0.05)).finish().halt.player == 0
