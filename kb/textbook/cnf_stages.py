"""Conversion to CNF one step at a time (Russell and Norvig, section 7.5.2), and to DNF in the same way."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from kb.clauses.cnf import conjuncts, multiply_out, tidy
from kb.clauses.rewriting import (
    eliminate_iff,
    eliminate_implies,
    move_not_inwards,
    multiplied,
    write_out,
)
from kb.clauses.vocabulary import Clause, Vocabulary
from kb.formula import And, Formula, Not, Or
from kb.output.notation import notation
from kb.output.shown import Shown
from kb.syntax.sentences import Sentence, as_formula

if TYPE_CHECKING:
    from kb.output.documents import Document


FIRST_STEPS: dict[str, Callable[[Formula], Formula]] = {
    "Write out counts and xor": write_out,
    "Eliminate <=>": eliminate_iff,
    "Eliminate ->": eliminate_implies,
    "Move ~ inwards": move_not_inwards,
}


class Stage(NamedTuple):
    title: str
    formula: Formula

    def __str__(self) -> str:
        return f"{self.title}: {self.formula}"


class Stages(list[Stage], Shown):
    """A list of stages that can show itself."""

    def __init__(self, sentence: Formula, form: str = "CNF") -> None:
        self.sentence, self.form = sentence, form

    def through(self, steps: Mapping[str, Callable[[Formula], Formula]]) -> "Stages":
        formula = self.sentence
        for title, step in steps.items():
            formula = step(formula)
            self.append(Stage(title, formula))
        return self

    def worked(self) -> list[Stage]:
        """Give the sentence, the stages that change it, and the result."""
        before = [self.sentence, *(stage.formula for stage in self[:-1])]
        changes = [stage for stage, old in zip(self, before, strict=True) if stage.formula != old]
        return [Stage("Sentence", self.sentence), *changes, Stage(self.form, self[-1].formula)]

    def document(self, *more: Stage) -> "Document":
        from kb.output.documents import Document, Fields

        rows = [*self.worked(), *more]
        return Document(Fields((re.sub("<=>|->|[~|&]", notation(r"\g<0>"), t), notation(f)) for t, f in rows))


def cnf_stages(sentence: Sentence) -> Stages:
    """Give the formula after each of the six steps, whether or not the step changed it.

    >>> print(*cnf_stages("~(A -> B) | A")[2:], sep="\\n")
    Eliminate ->: ~(~A | B) | A
    Move ~ inwards: A & ~B | A
    Distribute | over &: (A | A) & (~B | A)
    Tidy: A & (~B | A)
    """
    last_steps = {"Distribute | over &": distribute, "Tidy": tidy_up}
    return Stages(as_formula(sentence)).through(FIRST_STEPS | last_steps)


def dnf_stages(sentence: Sentence) -> Stages:
    """Give the same stages for DNF. Each conjunction of the result is one way to make the sentence true.

    >>> print(*dnf_stages("A & (A -> B)")[-2:], sep="\\n")
    Distribute & over |: A & ~A | A & B
    Tidy: A & B
    """
    last_steps = {"Distribute & over |": partial(distribute, outer=Or), "Tidy": partial(tidy_up, outer=Or)}
    return Stages(as_formula(sentence), "DNF").through(FIRST_STEPS | last_steps)


def clauses_of(sentence: Formula) -> list[tuple[str, ...]]:
    """Give the clauses of a CNF with no auxiliary variable. Only a large part is taken through the stages."""
    vocabulary, clauses = Vocabulary(), []
    for part, truth in conjuncts(sentence):
        found = multiply_out(part, truth, vocabulary)
        if found is None:
            found = multiply_out(cnf_stages(part if truth else ~part)[-1].formula, True, vocabulary)
        assert found is not None, "a CNF has nothing left to multiply"
        clauses += [tuple(map(vocabulary.spell, clause)) for clause in found]
    return clauses


def distribute(formula: Formula, outer: type[And | Or] = And) -> Formula:
    """Multiply out, with & outside for CNF or | for DNF. If that is too large to show, tidy along the way."""
    atoms = _Atoms()
    try:
        return atoms.written(multiplied(formula, atoms.number, outer=outer), outer)
    except ValueError:
        return atoms.written(multiplied(formula, atoms.number, tidy, outer), outer)


def tidy_up(formula: Formula, outer: type[And | Or] = And) -> Formula:
    """Drop repeated literals, repeated clauses, and each clause that has a literal and its complement."""
    atoms = _Atoms()
    clauses = tidy(multiplied(formula, atoms.number, outer=outer))
    return atoms.written(clauses if all(clauses) else [()], outer)  # an empty clause settles the whole


class _Atoms:
    """A number for each atomic sentence, of either logic. Its negation has the negative number."""

    def __init__(self) -> None:
        self.numbers: dict[Formula, int] = {}

    def number(self, atom: Formula, positive: bool) -> int:
        number = self.numbers.setdefault(atom, len(self.numbers) + 1)
        return number if positive else -number

    def written(self, clauses: list[Clause], outer: type[And | Or]) -> Formula:
        literals = {number: atom for atom, number in self.numbers.items()}
        literals |= {-number: Not(atom) for number, atom in literals.items()}
        inner = Or if outer is And else And
        return outer.of([inner.of([literals[literal] for literal in clause]) for clause in clauses])
