"""Conversion to CNF one step at a time, as it is done on paper (Russell and Norvig, section 7.5.2)."""

import re
from collections.abc import Callable, Iterable
from functools import reduce
from typing import TYPE_CHECKING, NamedTuple

from kb.clauses.cnf import conjuncts, multiply_out, tidy
from kb.clauses.rewriting import check_size, eliminate_iff, eliminate_implies, move_not_inwards, write_out
from kb.clauses.vocabulary import Clause, Vocabulary
from kb.formula import And, Atom, Constant, Formula, Not, Or
from kb.output.notation import notation
from kb.output.shown import Shown
from kb.syntax.sentences import Sentence, as_formula

if TYPE_CHECKING:
    from kb.output.documents import Document


class Stage(NamedTuple):
    title: str
    formula: Formula

    def __str__(self) -> str:
        return f"{self.title}: {self.formula}"


class Stages(list[Stage], Shown):
    """A list of stages that can show itself."""

    def __init__(self, sentence: Formula) -> None:
        self.sentence = sentence

    def worked(self) -> list[Stage]:
        """Give the sentence, the stages that change it, and the result."""
        before = [self.sentence, *(stage.formula for stage in self[:-1])]
        changes = [stage for stage, old in zip(self, before, strict=True) if stage.formula != old]
        return [Stage("Sentence", self.sentence), *changes, Stage("CNF", self[-1].formula)]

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
    stages = Stages(formula := as_formula(sentence))
    for title, step in STEPS.items():
        formula = step(formula)
        stages.append(Stage(title, formula))
    return stages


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


def distribute(formula: Formula) -> Formula:
    """Multiply out. If the result would be too large to show, tidy along the way."""
    vocabulary = Vocabulary()
    try:
        return _written(_clauses(formula, vocabulary, list), vocabulary)
    except ValueError:
        return _written(_clauses(formula, vocabulary, tidy), vocabulary)


def tidy_up(formula: Formula) -> Formula:
    """Drop repeated literals, repeated clauses and tautologies. An empty clause leaves just false."""
    vocabulary = Vocabulary()
    clauses = tidy(_clauses(formula, vocabulary, list))
    return _written(clauses if all(clauses) else [()], vocabulary)


STEPS = {
    "Write out counts and xor": write_out,
    "Eliminate <=>": eliminate_iff,
    "Eliminate ->": eliminate_implies,
    "Move ~ inwards": move_not_inwards,
    "Distribute | over &": distribute,
    "Tidy": tidy_up,
}


def _clauses(
    formula: Formula, vocabulary: Vocabulary, clean: Callable[[Iterable[Clause]], list[Clause]]
) -> list[Clause]:
    """Multiply out a formula of literals, & and |."""

    def either(left: list[Clause], right: list[Clause]) -> list[Clause]:
        check_size(_length(left) * len(right) + len(left) * _length(right))
        return clean(ours + theirs for ours in left for theirs in right)

    def combine(part: Formula, operands: list[list[Clause]]) -> list[Clause]:
        match part:
            case Atom():
                return [(vocabulary.number(part.name),)]
            case Constant():
                return [] if part.value else [()]
            case Not():
                [[(variable,)]] = operands
                return [(-variable,)]
            case And():
                check_size(sum(map(_length, operands)))
                return clean(clause for clauses in operands for clause in clauses)
        if all(len(clauses) == 1 for clauses in operands):  # one long clause needs no multiplying
            return clean([tuple(literal for [clause] in operands for literal in clause)])
        return reduce(either, operands)

    return formula.fold(combine)


def _written(clauses: list[Clause], vocabulary: Vocabulary) -> Formula:
    literals: dict[int, Formula] = {number: Atom(name) for name, number in vocabulary.numbers.items()}
    literals |= {-number: Not(atom) for number, atom in literals.items()}
    return And.of([Or.of([literals[literal] for literal in clause]) for clause in clauses])


def _length(clauses: list[Clause]) -> int:
    return sum(len(clause) or 1 for clause in clauses)
