"""What the procedures return: each answer with its steps. Printing one shows the work."""

from dataclasses import dataclass
from typing import NamedTuple

from kb.formula import Formula
from kb.proofs.checker import resolvents, written
from kb.textbook.horn import FALSE, Rule

Clause = frozenset[str]  # of literals, such as "~P1,2"

MAX_INDENT = 40  # deeper steps are numbered instead, or a long trace would be mostly spaces


def indented(depth: int, text: str) -> str:
    return "  " * depth + text if depth <= MAX_INDENT else f"{'  ' * MAX_INDENT}[{depth}] {text}"


def written_model(model: dict[str, bool]) -> str:
    return ", ".join(f"{name} = {str(value).lower()}" for name, value in model.items()) or "no atoms"


def _verdict(query: Formula, entailed: bool) -> str:
    return f"{query} {'follows' if entailed else 'does not follow'}"


# PL-RESOLUTION


@dataclass(frozen=True)
class Resolution:
    """It is true when the query is entailed. When it is not, the last round has no clause."""

    query: Formula
    entailed: bool
    rounds: list[list[Clause]]  # the new clauses of each
    parents: dict[Clause, tuple[Clause, ...]]  # of every clause, in order; one that was given has none

    def __bool__(self) -> bool:
        return self.entailed

    def __str__(self) -> str:
        number = {clause: n for n, clause in enumerate(self.parents, 1)}
        digits = len(str(len(number)))
        text = {clause: f"{n:>{digits}}. {written(clause) or FALSE}" for clause, n in number.items()}
        lines = ["The sentences and the negated query, as clauses"]
        lines += [text[clause] for clause, parents in self.parents.items() if not parents]
        for count, new in enumerate(self.rounds, 1):
            lines.append(f"Round {count}" if new else f"Round {count} gives no new clause")
            width = max((len(text[clause]) for clause in new), default=0)
            for clause in new:
                left, right = self.parents[clause]
                [pivot] = resolvents(left, right)
                lines.append(f"{text[clause]:<{width}}   resolve {number[left]}, {number[right]} on {pivot}")
        return "\n".join([*lines, _verdict(self.query, self.entailed)])


# Forward and backward chaining

WORDING = {
    "fact": "{atom} is a fact",
    "infer": "infer {atom} by {rule}",
    "goal": "goal {atom}",
    "try": "try {rule}",
    "wait": "{atom} was a goal before, and is not proved so far",
    "fail": "no proof of {atom} so far",
}


class ChainStep(NamedTuple):
    kind: str  # a key of WORDING; forward chaining has only "fact" and "infer"
    atom: str
    rule: Rule | None = None
    depth: int = 0  # how many goals it lies within

    def __str__(self) -> str:
        return WORDING[self.kind].format(atom=self.atom, rule=self.rule)


def fired(rule: Rule, depth: int = 0) -> ChainStep:
    return ChainStep("infer" if rule.premises else "fact", rule.conclusion, rule, depth)


@dataclass(frozen=True)
class Chaining:
    """It is true when the query is entailed."""

    query: Formula
    entailed: bool
    steps: tuple[ChainStep, ...]

    def __bool__(self) -> bool:
        return self.entailed

    def __str__(self) -> str:
        verdict = _verdict(self.query, self.entailed)
        if any(step.atom == FALSE and step.kind in ("fact", "infer") for step in self.steps):
            verdict += ", as everything does: the sentences are inconsistent"
        return "\n".join([*(indented(step.depth, str(step)) for step in self.steps), verdict])


# DPLL


class SearchStep(NamedTuple):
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
    steps: tuple[SearchStep, ...]

    def __bool__(self) -> bool:
        return self.model is not None

    def __str__(self) -> str:
        verdict = "Unsatisfiable" if self.model is None else f"Satisfiable: {written_model(self.model)}"
        return "\n".join([*(indented(step.depth, str(step)) for step in self.steps), verdict])


# WALKSAT


class Flip(NamedTuple):
    kind: str  # "random" or "greedy"
    literal: str  # what it makes true
    clause: str  # the false clause that it was picked from
    still_false: int  # how many clauses are false after it

    def __str__(self) -> str:
        flip = f"{self.kind} flip to {self.literal}"
        return f"{self.clause} is false: {flip}, leaving {self.still_false} false"


@dataclass(frozen=True)
class Walk:
    """It is true when it found a model. Having none means that it gave up, not that there is none."""

    model: dict[str, bool] | None
    start: dict[str, bool]
    steps: tuple[Flip, ...]

    @property
    def gave_up(self) -> bool:
        return self.model is None

    def __bool__(self) -> bool:
        return not self.gave_up

    def __str__(self) -> str:
        flips = f"{len(self.steps):,} flip{'s' * (len(self.steps) != 1)}"
        if self.model is None:
            verdict = f"Gave up after {flips}. That does not show whether there is a model."
        else:
            verdict = f"Found a model after {flips}: {written_model(self.model)}"
        return "\n".join([f"Start: {written_model(self.start)}", *map(str, self.steps), verdict])
