"""The models that DPLL and WALKSAT work on.

Each keeps counters, so that no step has to read every clause, and notes what is done to it for the trace.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable

from kb.clauses.cnf import encode
from kb.clauses.quotas import spell_out_quotas
from kb.clauses.vocabulary import Clause, Literal, Vocabulary
from kb.deadline import Deadline
from kb.syntax.problem import read_propositional
from kb.syntax.sentences import Sentences
from kb.textbook.traces import Flip, SearchStep

BRANCHES = "decision", "backtrack"


class Clauses:
    """The CNF of some sentences. Their atoms are numbered first, before any auxiliary variable."""

    def __init__(self, sentences: Iterable[Sentences]) -> None:
        formulas, self.vocabulary = read_propositional(*sentences), Vocabulary()
        self.atoms = {name: self.vocabulary.number(name) for formula in formulas for name in formula.atoms}
        self.all: list[Clause] = []
        for formula in formulas:
            self.all += spell_out_quotas(encode(formula, self.vocabulary), self.vocabulary).clauses
        self.variables = range(1, len(self.vocabulary.names) + 1)
        self.occurrences: defaultdict[Literal, list[int]] = defaultdict(list)  # as places in `all`
        for index, clause in enumerate(self.all):
            for literal in clause:
                self.occurrences[literal].append(index)

    def spell(self, clause: Clause) -> str:
        return " | ".join(map(self.vocabulary.spell, clause)) or "false"

    def model(self, true: Collection[Literal]) -> dict[str, bool]:
        return {name: variable in true for name, variable in self.atoms.items()}


class PartialModel:
    """Values for some of the variables, and what they leave of the clauses."""

    def __init__(self, clauses: Clauses, deadline: Deadline) -> None:
        self.clauses, self.deadline = clauses, deadline
        self.steps: list[SearchStep] = []
        self.true: dict[Literal, None] = {}  # in the order in which they were assigned
        self._decided: list[int] = []  # the variables on which the search has branched
        self._satisfied: dict[int, Literal] = {}  # for each true clause, the literal that made it so
        self._not_false = [len(clause) for clause in clauses.all]  # how many literals each has left
        self._open = Counter(literal for clause in clauses.all for literal in clause)  # in unsatisfied ones
        self._conflict: Clause | None = () if () in clauses.all else None
        self._maybe_pure = deque(sorted(self._open, key=abs))
        self._maybe_unit = deque(index for index, left in enumerate(self._not_false) if left == 1)

    def every_clause_is_true(self) -> bool:
        return len(self._satisfied) == len(self.clauses.all)

    def some_clause_is_false(self) -> bool:
        self.deadline.check()
        if self._conflict is not None:
            false = self.clauses.spell(self._conflict)
            self.steps.append(SearchStep("conflict", len(self._decided), clause=false))
        return self._conflict is not None

    def find_pure_symbol(self) -> Literal | None:
        while self._maybe_pure:
            literal = self._maybe_pure.popleft()
            if self._is_open(literal) and not self._open[-literal]:
                return literal
        return None

    def find_unit_clause(self) -> Literal | None:
        """Give the one literal that a clause has left. That clause stays first in the queue."""
        queue = self._maybe_unit
        while queue and queue[0] in self._satisfied:
            queue.popleft()
        return next(filter(self._is_open, self.clauses.all[queue[0]])) if queue else None

    def first_symbol(self) -> Literal:
        after = self._decided[-1] if self._decided else 0
        return next(filter(self._is_open, self.clauses.variables[after:]))

    def assign(self, literal: Literal, kind: str) -> None:
        clauses = self.clauses
        reason = clauses.spell(clauses.all[self._maybe_unit[0]]) if kind == "unit" else None
        self.steps.append(SearchStep(kind, len(self._decided), clauses.vocabulary.spell(literal), reason))
        if kind in BRANCHES:
            self._decided.append(abs(literal))
        self.true[literal] = None
        for index in clauses.occurrences[literal]:
            if index not in self._satisfied:
                self._satisfied[index] = literal
                self._open.subtract(clauses.all[index])
                self._maybe_pure += [-other for other in clauses.all[index] if not self._open[other]]
        for index in clauses.occurrences[-literal]:
            self._not_false[index] -= 1
            if self._not_false[index] == 1:
                self._maybe_unit.append(index)
            elif self._not_false[index] == 0 and self._conflict is None:
                self._conflict = clauses.all[index]

    def unassign(self, kind: str) -> None:
        """Take back the latest value."""
        literal, _ = self.true.popitem()
        for index in self.clauses.occurrences[literal]:
            if self._satisfied[index] == literal:
                del self._satisfied[index]
                self._open.update(self.clauses.all[index])
        for index in self.clauses.occurrences[-literal]:
            self._not_false[index] += 1
        if kind in BRANCHES:  # the search goes on from here, where it had no conflict, pure symbol or unit
            self._decided.pop()
            self._conflict = None
            self._maybe_pure.clear()
            self._maybe_unit.clear()

    def _is_open(self, literal: Literal) -> bool:
        """Say whether the literal has no value yet, and could still satisfy a clause."""
        return self._open[literal] > 0 and -literal not in self.true


class FullModel:
    """A value for every variable, and the clauses that are false under it."""

    def __init__(self, clauses: Clauses, true: set[Literal]) -> None:
        self.clauses, self.true, self.start = clauses, true, clauses.model(true)
        self.flips: list[Flip] = []
        self._true_literals = [len(true.intersection(clause)) for clause in clauses.all]
        self.false_clauses = {index: c for index, c in enumerate(clauses.all) if true.isdisjoint(c)}

    def gain(self, literal: Literal) -> int:
        """Count the clauses that making the literal true would satisfy, less those that it would falsify."""
        occurrences, true_literals = self.clauses.occurrences, self._true_literals
        made = sum(true_literals[index] == 0 for index in occurrences[literal])
        return made - sum(true_literals[index] == 1 for index in occurrences[-literal])

    def flip_to(self, literal: Literal, kind: str, picked_from: Clause) -> None:
        clauses = self.clauses
        self.true ^= {literal, -literal}
        for index in clauses.occurrences[literal]:
            self._true_literals[index] += 1
            self.false_clauses.pop(index, None)
        for index in clauses.occurrences[-literal]:
            self._true_literals[index] -= 1
            if not self._true_literals[index]:
                self.false_clauses[index] = clauses.all[index]
        flipped = clauses.vocabulary.spell(literal)
        self.flips.append(Flip(kind, flipped, clauses.spell(picked_from), len(self.false_clauses)))
