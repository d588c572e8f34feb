"""Local search for a model (Russell and Norvig, figure 7.18). It can never show that none exists."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from kb.clauses.vocabulary import Literal
from kb.properties import Sentences
from kb.textbook.dpll import Clauses, written_model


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


def walksat(*sentences: Sentences, p: float = 0.5, max_flips: int = 10_000, seed: int | None = None) -> Walk:
    """Mend one false clause after another: with probability p by any of its symbols, else by the best.

    >>> walksat("A | B", "~A", seed=1).model
    {'A': False, 'B': True}
    """
    if not 0 <= p <= 1:
        raise ValueError(f"p is a probability, from 0 to 1, not {p!r}")
    if max_flips < 0:
        raise ValueError(f"max_flips is a whole number from 0 up, not {max_flips!r}")
    clauses, random = Clauses(sentences), Random(seed)
    state = _Assignment(clauses, {random.choice((variable, -variable)) for variable in clauses.variables})
    start = clauses.model(state.true)
    steps: list[Flip] = []
    mendable = all(clauses.all)  # no flip makes the empty clause true
    while state.false_clauses and mendable and len(steps) < max_flips:
        index = random.choice(list(state.false_clauses))
        shuffled = random.sample(clauses.all[index], len(clauses.all[index]))  # so that ties fall at random
        kind, literal = (
            ("random", shuffled[0]) if random.random() < p else ("greedy", max(shuffled, key=state.gain))
        )
        state.flip_to(literal)
        steps.append(
            Flip(kind, clauses.vocabulary.spell(literal), clauses.spell(index), len(state.false_clauses))
        )
    return Walk(None if state.false_clauses else clauses.model(state.true), start, tuple(steps))


class _Assignment:
    """A value for every variable, and the clauses that are false under it."""

    def __init__(self, clauses: Clauses, true: set[Literal]) -> None:
        self.holding, self.true = clauses.holding, true
        self.support = [len(true.intersection(clause)) for clause in clauses.all]  # its true literals
        self.false_clauses = {index: None for index, count in enumerate(self.support) if not count}

    def gain(self, literal: Literal) -> int:
        """Count the clauses that making the literal true would mend, less those that it would break."""
        mended = sum(self.support[index] == 0 for index in self.holding[literal])
        return mended - sum(self.support[index] == 1 for index in self.holding[-literal])

    def flip_to(self, literal: Literal) -> None:
        self.true ^= {literal, -literal}
        for index in self.holding[literal]:
            self.support[index] += 1
            self.false_clauses.pop(index, None)
        for index in self.holding[-literal]:
            self.support[index] -= 1
            if not self.support[index]:
                self.false_clauses[index] = None
