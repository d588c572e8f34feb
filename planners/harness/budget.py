"""How much thinking a planner may do for one move."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf
from time import perf_counter


class OutOfBudget(Exception):
    """Raised inside a planner, which then answers with the best that it has."""


@dataclass(frozen=True, kw_only=True)
class Budget:
    """Limits on time, iterations and calls of the forward model. The first one reached ends the thinking.

    Each planner says what an iteration is. The two counted limits give the same moves on any machine.
    """

    seconds: float | None = None
    iterations: int | None = None
    calls: int | None = None

    def __post_init__(self) -> None:
        limits = {name: limit for name, limit in vars(self).items() if limit is not None}
        if not limits:
            raise ValueError("a budget needs a limit: seconds, iterations or calls.")
        for name, limit in limits.items():
            if not 0 < limit < inf:
                raise ValueError(f"a budget's {name} must be a number above 0, not {limit}.")


class Meter:
    """A budget that is being spent."""

    def __init__(self, budget: Budget) -> None:
        self.calls = self.iterations = 0
        self._end = perf_counter() + budget.seconds if budget.seconds else None
        self._most_calls, self._most_iterations = budget.calls or inf, budget.iterations or inf

    def call(self) -> None:
        """Pay for one call of the forward model, before making it."""
        if self.calls >= self._most_calls or (self._end and perf_counter() > self._end):
            raise OutOfBudget
        self.calls += 1

    def iterate(self) -> None:
        """Pay for one iteration, before starting it."""
        if self.iterations >= self._most_iterations or (self._end and perf_counter() > self._end):
            raise OutOfBudget
        self.iterations += 1

    @contextmanager
    def share(self, share: float) -> Iterator[None]:
        """Allow only a share of the budget, within a block at the start of the thinking."""
        whole = self._end, self._most_calls, self._most_iterations
        now = perf_counter()
        self._end = self._end and now + share * (self._end - now)
        self._most_calls, self._most_iterations = (
            most if most == inf else share * most for most in whole[1:]
        )
        try:
            yield
        finally:
            self._end, self._most_calls, self._most_iterations = whole
