"""What a rule of inference is, and what it may know about the proof around a line."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from kb.deadline import NEVER
from kb.formula import Formula, Not
from kb.proofs.checker.propositional import meanings_of
from kb.proofs.line import Line
from kb.syntax.first_order.formulas import symbols
from kb.syntax.first_order.terms import EQUALS, Variable


class Context:
    """What a proof may start from, and the lines that it has so far."""

    def __init__(self, sentences: Iterable[Formula], query: Formula, definitions: Sequence[Formula]) -> None:
        self.sentences, self.query = frozenset(sentences), query
        self.lines: list[Line] = []
        # The propositional names. None: one of them is not new, so no definition counts.
        self.meanings = meanings_of(definitions, [*self.sentences, query])
        self.sources = self.sentences.union([Not(query)], definitions if self.meanings else ())
        self.predicates: dict[str, tuple[Sequence[Variable], Formula]] = {}  # the first-order names
        self.stages: dict[Formula | None, list[Formula]] = {}  # the checked Skolem forms of each source
        self.work: dict[Hashable, Any] = {}  # what a rule keeps from one line to the next
        self.deadline = NEVER  # for a rule that has to search
        self._symbols, self._unread = {EQUALS}, [*self.sources]
        self._lines_read = 0

    def symbols(self) -> set[str]:
        """Give the first-order symbols that are in use. A new symbol must be none of them."""
        self._symbols |= symbols([*self._unread, *(line.formula for line in self.lines[self._lines_read :])])
        self._unread, self._lines_read = [], len(self.lines)
        return self._symbols


class Rule(NamedTuple):
    """A row of a table of rules. `judge` gets a line and those that it cites, and gives its fault or None.

    In `reason`, {0} and {1} are the cited lines' numbers, {cited} lists them, and {source} is the source.
    """

    name: str
    reason: str
    judge: Callable[[Line, Sequence[Line], Context], str | None]
    cites: int | None = None  # how many lines, if that is fixed
    discharges: bool = False  # whether it may close an assumption. Then `judge` must check `assumptions`


def table(*rules: Rule) -> dict[str, Rule]:
    return {rule.name: rule for rule in rules}
