"""Why a procedure refuses a problem, or stops before its end."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from kb.formula import Formula


class Advice(NamedTuple):
    """The words by which a user reaches each thing. The defaults are Python's. None: it cannot be set."""

    ask: str = "KB.ask"
    ask_first_order: str = "ask or find"
    prove: str = "KB.prove"
    max_clauses: str | None = "max_clauses"
    max_steps: str | None = "max_steps"


class ProcedureError(Exception):
    """Its message ends in advice, which each front gives in its own words."""

    def worded(self, advice: Advice) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.worded(Advice())


class NotHorn(ProcedureError, ValueError):
    """Chaining cannot use a clause of this sentence."""

    def __init__(self, sentence: Formula, clause: str, obstacle: str, first_order: bool = False) -> None:
        super().__init__(sentence, clause, obstacle, first_order)
        self.sentence, self.clause, self.obstacle, self.first_order = sentence, clause, obstacle, first_order

    def worded(self, advice: Advice) -> str:
        ask = advice.ask_first_order if self.first_order else advice.ask
        return (
            f"{self.sentence} is not a Horn sentence: its clause {self.clause} {self.obstacle}. "
            f"Use {ask}, which can take any sentence."
        )


class NotAGoal(ProcedureError, ValueError):
    """Chaining cannot prove a query of this form."""

    def __init__(self, query: Formula, first_order: bool = False) -> None:
        super().__init__(query, first_order)
        self.query, self.first_order = query, first_order

    def worded(self, advice: Advice) -> str:
        goals, ask = ("predicates", advice.ask_first_order) if self.first_order else ("atoms", advice.ask)
        return f"chaining proves {goals}, alone or joined by &. For {self.query}, use {ask}."


class Stopped(ProcedureError):
    """The procedure did not reach its end. `trace` is its work so far, in the form of its usual result."""

    trace: Any = None


class TooManyClauses(Stopped, ValueError):
    def __init__(self, limit: int, round: int) -> None:
        super().__init__(limit, round)
        self.limit, self.round = limit, round
        self.cause = f"resolution passed {limit:,} clauses in round {round}."

    def worded(self, advice: Advice) -> str:
        remedy = f"Raise {advice.max_clauses}, or use" if advice.max_clauses else "Use"
        return f"{self.cause} {remedy} {advice.prove}, which resolves only the pairs that it needs."


class TooManySteps(Stopped, TimeoutError):
    def __init__(self, limit: int) -> None:
        super().__init__(limit)
        self.limit = limit

    def worded(self, advice: Advice) -> str:
        remedy = f"Raise {advice.max_steps}, or use" if advice.max_steps else "Use"
        return (
            f"the depth-first search has not ended after {self.limit:,} steps, and it may never end. "
            f"{remedy} the usual backward chaining, which pursues each goal once."
        )


class CutShort(Stopped, TimeoutError):
    """`cause` is the time-out, or the limit on size or on memory, that ended the work."""

    def __init__(self, cause: TimeoutError) -> None:
        super().__init__(cause)
        self.cause = cause

    def worded(self, advice: Advice) -> str:
        return str(self.cause)


@contextmanager
def keeping(trace_so_far: Callable[[], object]) -> Iterator[None]:
    """If the work inside stops early, let the error carry the trace so far."""
    try:
        yield
    except (Stopped, TimeoutError) as error:
        stopped = error if isinstance(error, Stopped) else CutShort(error)
        stopped.trace = trace_so_far()
        raise stopped from None


def check_steps(taken: int, limit: int) -> None:
    """Call this before each step of a depth-first search."""
    if taken >= limit:
        raise TooManySteps(limit)
