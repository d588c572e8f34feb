"""A fast path in front of `cnf.encode`, for literals, a single clause, or a definition such as B <=> P | Q.

The clauses of these can be read off the formula, without the recursion of the general conversion.
"""

from collections.abc import Mapping, Sequence
from operator import neg

from kb.clauses.cnf import Clauses, Encoding, encode
from kb.clauses.vocabulary import Clause, Literal, Vocabulary
from kb.deadline import NEVER, Deadline
from kb.formula import And, Atom, Formula, Iff, Implies, Not, Or


def encode_fast(
    formula: Formula, vocabulary: Vocabulary, truth: bool = True, deadline: Deadline = NEVER
) -> Encoding:
    if type(formula) is Not:
        formula, truth = formula.operands[0], not truth
    if type(formula) is Atom:
        return Unit(vocabulary.number(formula.name) if truth else -vocabulary.number(formula.name))
    return _flat_sentence(formula, vocabulary, truth) or encode(formula, vocabulary, truth, deadline)


def _flat_sentence(formula: Formula, vocabulary: Vocabulary, truth: bool) -> Encoding | None:
    """Encode a sentence of one of these shapes, or else give None.

    A `Definition`. One clause: A | B, A & B -> C, ~(A & B). Unit clauses: A & B, ~(A | B).
    """
    kind, operands = type(formula), formula.operands
    negations = 0 if truth else len(operands)  # how many literals, from the first, are negated
    if truth and (kind is Iff or kind is Implies):
        left, right = operands
        premises = left.operands if kind is Implies and type(left) is And else (left,)
        operands = premises + (right.operands if type(right) is Or else (right,))
        negations = len(premises)
    elif kind is not Or and kind is not And:
        return None
    literals, known, all_positive = [], vocabulary.numbers, True
    for part in operands:
        if type(part) is Atom:
            literals.append(known.get(part.name) or vocabulary.number(part.name))
        elif type(part) is Not and type(negated := part.operands[0]) is Atom:
            literals.append(-vocabulary.number(negated.name))
            all_positive = False
        else:
            return None
    if len(set(literals if all_positive else map(abs, literals))) < len(literals):  # an atom comes twice
        return None
    if kind is Iff:
        return Definition(literals.pop(0), tuple(literals))
    if negations:
        literals[:negations] = map(neg, literals[:negations])
    if kind is (And if truth else Or):
        return Clauses(tuple(zip(literals)))
    return Clauses((tuple(literals),))


class Unit(Encoding):
    """A unit clause. It stores only the literal, to save memory."""

    __slots__ = ("literal",)

    def __init__(self, literal: Literal) -> None:
        self.literal = literal

    @property
    def clauses(self) -> Sequence[Clause]:  # type: ignore[override]
        return ((self.literal,),)

    def simplified(self, facts: Mapping[Literal, object]) -> list[Clause]:
        return [] if self.literal in facts else [()] if -self.literal in facts else [(self.literal,)]


class Definition(Encoding):
    """`head <=> body`, where the body is a clause. If the head's value is a fact, fewer clauses are built."""

    __slots__ = ("_body", "_clauses", "_head")

    def __init__(self, head: Literal, body: Clause) -> None:
        self._head, self._body = head, body
        self._clauses: Sequence[Clause] = ()

    @property
    def clauses(self) -> Sequence[Clause]:  # type: ignore[override]
        if not self._clauses:
            head = self._head
            self._clauses = (-head, *self._body), *[(-each, head) for each in self._body]
        return self._clauses

    def simplified(self, facts: Mapping[Literal, object]) -> list[Clause]:
        if -self._head in facts:
            return [(-each,) for each in self._body if -each not in facts]
        is_unsatisfied = facts.keys().isdisjoint(self._body)
        if self._head not in facts:
            is_whole = is_unsatisfied and facts.keys().isdisjoint(map(neg, self._body))
            return [*self.clauses] if is_whole else super().simplified(facts)
        return [tuple([each for each in self._body if -each not in facts])] if is_unsatisfied else []
