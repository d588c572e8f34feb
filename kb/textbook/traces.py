"""What the procedures return: each answer with its steps, as a document to show and as plain data."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from kb.formula import Formula
from kb.output.notation import notation
from kb.output.shown import Shown
from kb.proofs.checker import resolvents, written
from kb.textbook.horn import FALSE, Rule, goals_of

if TYPE_CHECKING:
    from kb.output.documents import Document

TextClause = frozenset[str]  # of literals, such as "~P1,2"
T = TypeVar("T")
Writer = Callable[[object], str]  # of a formula: `str`, or `notation` for a document


def written_model(model: dict[str, bool], write: Writer) -> str:
    return ", ".join(f"{write(name)} = {str(value).lower()}" for name, value in model.items()) or "no atoms"


def verdict(query: Formula, entailed: bool | None) -> str:
    if entailed is None:
        return f"Whether {notation(query)} follows is left open"
    return f"{notation(query)} {'follows' if entailed else 'does not follow'}"


def top_down(goals: Sequence[T], premises: Callable[[T], Sequence[T]]) -> Iterator[tuple[str, T, int]]:
    """Walk a proof as backward chaining does when its every choice is right. A shared part comes once.

    Each part comes with its depth: as a "goal", as a "try" if it has premises, and then as "proved".
    """
    seen, stack = set(), [("goal", goal, 0) for goal in reversed(goals)]
    while stack:
        event, part, depth = stack.pop()
        if event != "goal":
            yield event, part, depth
        elif part not in seen:
            seen.add(part)
            yield event, part, depth
            stack.append(("proved", part, depth + 1))
            if below := premises(part):
                yield "try", part, depth + 1
                stack += [("goal", premise, depth + 2) for premise in reversed(below)]


def used_for(goals: Sequence[T], premises: Callable[[T], Sequence[T]]) -> set[T]:
    """Give the goals, and all that their proofs use."""
    return {part for _, part, _ in top_down(goals, premises)}


def outline(lines: list[tuple[int, str]], conclusion: str) -> "Document":
    from kb.output.documents import Document, Outline, Paragraph

    return Document(Outline(lines), Paragraph(conclusion)) if lines else Document(Paragraph(conclusion))


# PL-RESOLUTION


def in_rounds(rows: Sequence[tuple[int, str, str]], *remarks: str) -> "Document":
    """Number the clauses, each given with its round and its reason, and set them out round by round."""
    from kb.output.documents import Document, Numbered, Paragraph

    blocks, start, digits = [], 1, len(str(len(rows)))
    for number, group in groupby(rows, lambda row: row[0]):
        caption = f"Round {number}" if number else "The sentences and the negated query, as clauses"
        blocks.append(Numbered(caption, (row[1:] for row in group), start, digits=digits))
        start += len(blocks[-1].rows)
    return Document(*blocks, *map(Paragraph, remarks))


@dataclass(frozen=True)
class Resolution(Shown):
    """It is true when the query is entailed. When it is not, the last round has no clause."""

    query: Formula
    entailed: bool | None  # None in the trace so far of a run that was stopped
    rounds: list[list[TextClause]]  # the new clauses of each
    parents: dict[
        TextClause, tuple[TextClause, ...]
    ]  # of every clause, in order; one that was given has none

    def __bool__(self) -> bool:
        return bool(self.entailed)

    def to_dict(self) -> dict[str, Any]:
        """There is a step for each clause. Those that were given are in round 0."""
        place = {clause: n for n, clause in enumerate(self.parents)}
        round_of = {clause: n for n, new in enumerate(self.rounds, 1) for clause in new}
        steps = [
            {
                "round": round_of.get(clause, 0),
                "clause": sorted(clause, key=lambda literal: literal.lstrip("~")),
                "parents": [place[parent] for parent in parents],
                "pivot": next(iter(resolvents(*parents))) if parents else None,
            }
            for clause, parents in self.parents.items()
        ]
        rounds = [[steps[place[clause]]["clause"] for clause in new] for new in self.rounds]
        return {"query": str(self.query), "entailed": self.entailed, "rounds": rounds, "steps": steps}

    def document(self) -> "Document":
        def row(step: dict[str, Any]) -> tuple[int, str, str]:
            parents = ", ".join(str(parent + 1) for parent in step["parents"])
            reason = f"resolve {parents} on {notation(step['pivot'])}" if parents else ""
            return step["round"], notation(written(step["clause"]) or FALSE), reason

        stuck = [f"Round {len(self.rounds)} gives no new clause"] if self.entailed is False else []
        return in_rounds([*map(row, self.to_dict()["steps"])], *stuck, verdict(self.query, self.entailed))

    def successful(self) -> "Resolution":
        """Keep only the clauses that lead to the empty clause. With no proof, keep all."""
        if not self.entailed:
            return self
        used = used_for([TextClause()], self.parents.__getitem__)
        rounds = [[clause for clause in new if clause in used] for new in self.rounds]
        return replace(
            self, rounds=rounds, parents={c: pair for c, pair in self.parents.items() if c in used}
        )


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

    def words(self, write: Writer) -> str:
        return WORDING[self.kind].format(atom=write(self.atom), rule=write(self.rule))

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"rule": self.rule and self.rule.to_dict(), "text": str(self)}

    def __str__(self) -> str:
        return self.words(str)


def fired(rule: Rule, depth: int = 0) -> ChainStep:
    return ChainStep("infer" if rule.premises else "fact", rule.conclusion, rule, depth)


@dataclass(frozen=True)
class Chaining(Shown):
    """It is true when the query is entailed."""

    query: Formula
    entailed: bool | None  # None in the trace so far of a run that was stopped
    steps: tuple[ChainStep, ...]
    rules: tuple[Rule, ...] = field(default=(), repr=False, compare=False)  # all of them, used or not

    def __bool__(self) -> bool:
        return bool(self.entailed)

    @property
    def fired(self) -> list[Rule]:
        """The facts and rules that proved something, in order."""
        return [step.rule for step in self.steps if step.rule and step.kind in ("fact", "infer")]

    def successful(self) -> "Chaining":
        """Keep only the steps that lead to the query. With no proof, keep all."""
        if not self.entailed:
            return self
        reason = {rule.conclusion: rule for rule in reversed(self.fired)}  # the first that proved each atom
        goals = [FALSE] if FALSE in reason else goals_of(self.query)
        walk = top_down([reason[goal] for goal in goals], lambda rule: [reason[p] for p in rule.premises])
        if not any(step.kind == "goal" for step in self.steps):  # forward chaining keeps its order
            used = {rule for _, rule, _ in walk}
            return replace(self, steps=tuple(step for step in self.steps if step.rule in used))
        steps = [
            fired(rule, depth)
            if event == "proved"
            else ChainStep(event, rule.conclusion, rule if event == "try" else None, depth)
            for event, rule, depth in walk
        ]
        return replace(self, steps=tuple(steps))

    def to_dict(self) -> dict[str, Any]:
        rules, steps = [rule.to_dict() for rule in self.rules], [step.to_dict() for step in self.steps]
        return {"query": str(self.query), "entailed": self.entailed, "rules": rules, "steps": steps}

    def document(self) -> "Document":
        conclusion = verdict(self.query, self.entailed)
        if any(rule.conclusion == FALSE for rule in self.fired):
            conclusion += ", as everything does: the sentences are inconsistent"
        return outline([(step.depth, step.words(notation)) for step in self.steps], conclusion)

    def to_dot(self) -> str:
        """Draw the rules as an AND-OR graph, for Graphviz."""
        from kb.textbook.graphs import and_or_graph

        return and_or_graph(self.rules, self.fired, self.query.atoms)


# DPLL


class SearchStep(NamedTuple):
    kind: str  # "pure symbol", "unit", "decision", "conflict" or "backtrack"
    depth: int  # how many decisions it lies within
    literal: str | None = None  # what it makes true
    clause: str | None = None  # the unit clause, or the one that a conflict makes false

    def words(self, write: Writer) -> str:
        if self.literal is None:
            return f"{self.kind}: {write(self.clause)} is false"
        value = written_model({self.literal.lstrip("~"): not self.literal.startswith("~")}, write)
        return f"{self.kind}: {value}" + (f", from {write(self.clause)}" if self.clause else "")

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"text": str(self)}

    def __str__(self) -> str:
        return self.words(str)


@dataclass(frozen=True)
class Search(Shown):
    """It is true when the sentences are satisfiable."""

    model: dict[str, bool] | None
    steps: tuple[SearchStep, ...]
    gave_up: bool = False  # true in the trace so far of a run that was stopped

    def __bool__(self) -> bool:
        return self.model is not None

    def to_dict(self) -> dict[str, Any]:
        steps = [step.to_dict() for step in self.steps]
        return {"satisfiable": None if self.gave_up else bool(self), "model": self.model, "steps": steps}

    def document(self) -> "Document":
        if self.model is None:
            conclusion = "No model so far" if self.gave_up else "Unsatisfiable"
        else:
            conclusion = f"Satisfiable: {written_model(self.model, notation)}"
        return outline([(step.depth, step.words(notation)) for step in self.steps], conclusion)

    def to_dot(self) -> str:
        """Draw the search tree, for Graphviz."""
        from kb.textbook.graphs import search_tree

        return search_tree([(step.kind, step.depth, str(step)) for step in self.steps], bool(self))


# WALKSAT


class Flip(NamedTuple):
    kind: str  # "random" or "greedy"
    literal: str  # what it makes true
    clause: str  # the false clause that it was picked from
    still_false: int  # how many clauses are false after it

    def words(self, write: Writer) -> str:
        flip = f"{self.kind} flip to {write(self.literal)}"
        return f"{write(self.clause)} is false: {flip}, leaving {self.still_false} false"

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"text": str(self)}

    def __str__(self) -> str:
        return self.words(str)


@dataclass(frozen=True)
class Walk(Shown):
    """It is true when it found a model. Having none means that it gave up, not that there is none."""

    model: dict[str, bool] | None
    start: dict[str, bool]
    steps: tuple[Flip, ...]

    @property
    def gave_up(self) -> bool:
        return self.model is None

    def __bool__(self) -> bool:
        return not self.gave_up

    def to_dict(self) -> dict[str, Any]:
        steps = [step.to_dict() for step in self.steps]
        return {"satisfiable": bool(self) or None, "model": self.model, "start": self.start, "steps": steps}

    def document(self) -> "Document":
        flips = "1 flip" if len(self.steps) == 1 else f"{len(self.steps):,} flips"
        if self.model is None:
            conclusion = f"Gave up after {flips}. That does not show whether there is a model."
        else:
            conclusion = f"Found a model after {flips}: {written_model(self.model, notation)}"
        lines = [f"Start: {written_model(self.start, notation)}", *(s.words(notation) for s in self.steps)]
        return outline([(0, line) for line in lines], conclusion)
