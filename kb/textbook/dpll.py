"""The Davis-Putnam-Logemann-Loveland search, with a record of its steps (Russell and Norvig, figure 7.17).

As in the figure, a pure symbol comes before a unit clause, and a decision tries true first. A stack of
decisions takes the place of the figure's recursion, and counters save it from rereading every clause.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from kb.clauses.cnf import encode
from kb.clauses.quotas import spell_out_quotas
from kb.clauses.vocabulary import Clause, Literal, Vocabulary
from kb.deadline import Deadline
from kb.properties import Sentences, as_formulas

MAX_INDENT = 40  # deeper steps are numbered instead, or a long trace would be mostly spaces


def indented(depth: int, text: str) -> str:
    return "  " * depth + text if depth <= MAX_INDENT else f"{'  ' * MAX_INDENT}[{depth}] {text}"


def written_model(model: dict[str, bool]) -> str:
    return ", ".join(f"{name} = {str(value).lower()}" for name, value in model.items()) or "no atoms"


class Clauses:
    """The CNF of some sentences. Their atoms are numbered first, before any auxiliary variable."""

    def __init__(self, sentences: Iterable[Sentences]) -> None:
        formulas, self.vocabulary = as_formulas(*sentences), Vocabulary()
        self.atoms = {name: self.vocabulary.number(name) for formula in formulas for name in formula.atoms}
        self.all: list[Clause] = []
        for formula in formulas:
            encoding = encode(formula, self.vocabulary)
            self.all += (spell_out_quotas(encoding, self.vocabulary) if encoding.quotas else encoding).clauses
        self.variables = range(1, len(self.vocabulary.names) + 1)
        self.holding: defaultdict[Literal, list[int]] = defaultdict(list)  # the clauses that a literal is in
        for index, clause in enumerate(self.all):
            for literal in clause:
                self.holding[literal].append(index)

    def spell(self, index: int) -> str:
        return " | ".join(map(self.vocabulary.spell, self.all[index])) or "false"

    def model(self, true: Collection[Literal]) -> dict[str, bool]:
        return {name: variable in true for name, variable in self.atoms.items()}


class Step(NamedTuple):
    kind: str  # "pure symbol", "unit", "decision", "conflict" or "backtrack"
    depth: int  # how many decisions it lies within
    literal: str | None = None  # what it makes true
    clause: str | None = None  # the unit clause, or the one that a conflict makes false

    def __str__(self) -> str:
        if self.literal is None:
            return f"{self.kind}: {self.clause} is false"
        value = written_model({self.literal.lstrip("~"): not self.literal.startswith("~")})
        return f"{self.kind}: {value}" + (f", from {self.clause}" if self.clause else "")


@dataclass(frozen=True)
class Search:
    """It is true when the sentences are satisfiable."""

    model: dict[str, bool] | None
    steps: tuple[Step, ...]

    def __bool__(self) -> bool:
        return self.model is not None

    def __str__(self) -> str:
        verdict = "Unsatisfiable" if self.model is None else f"Satisfiable: {written_model(self.model)}"
        return "\n".join([*(indented(step.depth, str(step)) for step in self.steps), verdict])


def dpll(*sentences: Sentences, timeout: float | None = None) -> Search:
    """Find a model of the sentences, or show that there is none. Atoms that it never needs are false.

    >>> print(dpll("A <=> ~B"))
    decision: A = true
      pure symbol: B = false
    Satisfiable: A = true, B = false
    """
    deadline, clauses = Deadline(timeout), Clauses(sentences)
    state = _PartialModel(clauses)
    steps: list[Step] = []
    decisions: list[Literal] = []  # a positive one still has its other value to try

    def assign(kind: str, literal: Literal, reason: str | None = None) -> None:
        steps.append(Step(kind, len(decisions), clauses.vocabulary.spell(literal), reason))
        state.assign(literal)

    while len(state.satisfied) < len(clauses.all):
        deadline.check()
        if state.conflict is not None:
            steps.append(Step("conflict", len(decisions), clause=clauses.spell(state.conflict)))
            while decisions and decisions[-1] < 0:
                decisions.pop()
            if not decisions:
                return Search(None, tuple(steps))
            failed = decisions.pop()
            state.take_back(failed)
            assign("backtrack", -failed)
            decisions.append(-failed)
        elif pure := state.find_pure_symbol():
            assign("pure symbol", pure)
        elif unit := state.find_unit_clause():
            assign("unit", unit[0], clauses.spell(unit[1]))
        else:
            symbol = state.first_symbol(after=abs(decisions[-1]) if decisions else 0)
            assign("decision", symbol)
            decisions.append(symbol)
    return Search(clauses.model(state.true), tuple(steps))


class _PartialModel:
    """Values for some of the variables, and what they leave of the clauses."""

    def __init__(self, clauses: Clauses) -> None:
        self.clauses = clauses
        self.true: dict[Literal, None] = {}  # in the order in which they were assigned
        self.satisfied: dict[int, Literal] = {}  # for each true clause, the literal that made it so
        self.not_false = [len(clause) for clause in clauses.all]  # how many literals each has left
        self.wanted = Counter(literal for clause in clauses.all for literal in clause)  # by unsatisfied ones
        self.conflict = self.not_false.index(0) if 0 in self.not_false else None
        self.maybe_pure = deque(sorted(self.wanted, key=abs))
        self.maybe_unit = deque(index for index, left in enumerate(self.not_false) if left == 1)

    def is_open(self, literal: Literal) -> bool:
        """Say whether the literal has no value yet, and could still satisfy a clause."""
        return self.wanted[literal] > 0 and -literal not in self.true

    def find_pure_symbol(self) -> Literal | None:
        while self.maybe_pure:
            literal = self.maybe_pure.popleft()
            if self.is_open(literal) and not self.wanted[-literal]:
                return literal
        return None

    def find_unit_clause(self) -> tuple[Literal, int] | None:
        while self.maybe_unit:
            index = self.maybe_unit.popleft()
            if index not in self.satisfied:
                return next(filter(self.is_open, self.clauses.all[index])), index
        return None

    def first_symbol(self, after: int) -> Literal:
        return next(filter(self.is_open, self.clauses.variables[after:]))

    def assign(self, literal: Literal) -> None:
        self.true[literal] = None
        for index in self.clauses.holding[literal]:
            if index not in self.satisfied:
                self.satisfied[index] = literal
                self.wanted.subtract(self.clauses.all[index])
                self.maybe_pure += [-other for other in self.clauses.all[index] if not self.wanted[other]]
        for index in self.clauses.holding[-literal]:
            self.not_false[index] -= 1
            if self.not_false[index] == 1:
                self.maybe_unit.append(index)
            elif self.not_false[index] == 0 and self.conflict is None:
                self.conflict = index

    def take_back(self, decision: Literal) -> None:
        """Return to just before a decision, when there was no conflict, pure symbol or unit clause."""
        while decision in self.true:
            literal, _ = self.true.popitem()
            for index in self.clauses.holding[literal]:
                if self.satisfied[index] == literal:
                    del self.satisfied[index]
                    self.wanted.update(self.clauses.all[index])
            for index in self.clauses.holding[-literal]:
                self.not_false[index] += 1
        self.conflict = None
        self.maybe_pure.clear()
        self.maybe_unit.clear()
