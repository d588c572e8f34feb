"""From a formula to clauses.

A small formula is multiplied out, as a student would do it. That can take exponentially many clauses, so a
large one gets an auxiliary variable for each connective instead (Tseitin's encoding). Each of those is
defined by an equivalence, so that the formula and its clauses have the same number of models.

`fast_encoding` gives the same clauses sooner for the commonest sentences.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import chain, product
from operator import neg
from typing import NamedTuple

from kb.clauses.binomial import at_least
from kb.clauses.vocabulary import Clause, Literal, Vocabulary
from kb.deadline import NEVER, Deadline
from kb.formula import And, Atom, Cardinality, Constant, Formula, Iff, Implies, Not, Or, Xor

SMALL = 128  # the most clauses that one disjunction is multiplied out to
SHALLOW = 20  # the deepest nesting that is multiplied out; it bounds the recursion


class Quota(NamedTuple):
    """A cardinality constraint: at least `needed` of the literals are true, or the literal `unless` is."""

    needed: int
    literals: tuple[Literal, ...]
    unless: Literal = 0  # 0 if there is none


class Encoding:
    """What one formula says, as clauses and, for large counts, quotas. Subclasses differ in storage."""

    __slots__ = ()
    clauses: Sequence[Clause]
    quotas: Sequence[Quota] = ()
    auxiliaries: Sequence[int] = ()

    def simplified(self, facts: Mapping[Literal, object]) -> list[Clause]:
        """Give the clauses that no fact satisfies, without the literals that the facts make false."""
        has_no_fact, kept = facts.keys().isdisjoint, []
        for clause in self.clauses:
            if has_no_fact(clause):
                is_whole = has_no_fact(map(neg, clause))
                kept.append(clause if is_whole else tuple([each for each in clause if -each not in facts]))
        return kept


@dataclass(slots=True, eq=False)
class Clauses(Encoding):
    """Any sentence, written out."""

    clauses: Sequence[Clause]
    quotas: Sequence[Quota] = ()
    auxiliaries: Sequence[int] = ()


def encode(
    formula: Formula, vocabulary: Vocabulary, truth: bool = True, deadline: Deadline = NEVER
) -> Encoding:
    """Say in clauses that the formula has this truth value.

    >>> from kb import parse
    >>> encode(parse("B <=> P | Q"), Vocabulary()).clauses
    ((-1, 2, 3), (-2, 1), (-3, 1))
    """
    tseitin = _Tseitin(vocabulary, deadline)
    for part, value in conjuncts(formula, truth):
        clauses = _over_literals(part, vocabulary, deadline) if value else None
        if clauses is None:
            clauses = multiply_out(part, value, vocabulary, deadline)
        if clauses is None:
            tseitin.require(part, value)
        else:
            tseitin.clauses += clauses
    return Clauses(tuple(tseitin.clauses), tuple(tseitin.quotas), tuple(tseitin.auxiliaries))


def conjuncts(formula: Formula, truth: bool = True) -> Iterator[tuple[Formula, bool]]:
    """Split a claim into the separate claims that it joins: ~(A | B) is A false and B false."""
    stack = [(formula, truth)]
    while stack:
        part, value = stack.pop()
        if type(part) is Not:
            stack.append((part.operands[0], not value))
        elif type(part) is (And if value else Or):
            stack += [(operand, value) for operand in reversed(part.operands)]
        elif type(part) is Implies and not value:
            stack += [(part.operands[1], False), (part.operands[0], True)]
        else:
            yield part, value


def _over_literals(formula: Formula, vocabulary: Vocabulary, deadline: Deadline) -> list[Clause] | None:
    """Read the clauses off a disjunction or a count of literals. They are those that `multiply_out` gives."""
    if type(formula) is not Or and type(formula) is not Cardinality:
        return None
    deadline.check(len(formula.operands))
    literals, number = [], vocabulary.number
    for part in formula.operands:
        if type(part) is Atom:
            literals.append(number(part.name))
        elif type(part) is Not and type(negated := part.operands[0]) is Atom:
            literals.append(-number(negated.name))
        else:
            return None
    if len({*map(abs, literals)}) < len(literals):
        return None
    if not isinstance(formula, Cardinality):
        return [tuple(literals)]
    try:
        enough_true = at_least(formula.fewest, literals, _check_choices)
        return [*enough_true, *at_least(len(literals) - formula.most, [*map(neg, literals)], _check_choices)]
    except _TooMany:
        return None


def multiply_out(
    formula: Formula, truth: bool, vocabulary: Vocabulary, deadline: Deadline = NEVER
) -> list[Clause] | None:
    """Give equivalent clauses over the formula's own atoms, or None if they would be too many."""
    if formula.depth > SHALLOW:
        return None
    try:
        return _Distribution(vocabulary, deadline).clauses(formula, truth)
    except _TooMany:
        return None


def tidy(clauses: Iterable[Iterable[Literal]]) -> list[Clause]:
    """Drop repeated literals, repeated clauses and tautologies."""
    kept: dict[frozenset[Literal], Clause] = {}
    for literals in clauses:
        clause = tuple(dict.fromkeys(literals))
        if len(set(map(abs, clause))) == len(clause):
            kept.setdefault(frozenset(clause), clause)
    return list(kept.values())


class _TooMany(Exception):
    pass


def _both(parts: Iterable[list[Clause]]) -> list[Clause]:
    return list(chain.from_iterable(parts))


def _either(*parts: list[Clause]) -> list[Clause]:
    """Distribute "or" over "and": each way of taking one clause from every part gives a clause."""
    ways = 1 if all(parts) else 0
    for part in parts:
        if (ways := ways * len(part)) > SMALL:
            raise _TooMany
    return tidy(map(chain.from_iterable, product(*parts)))


def _check_choices(choices: int, length: int) -> None:
    if choices > SMALL:
        raise _TooMany


def _at_least(needed: int, parts: list[list[Clause]]) -> list[Clause]:
    return _both(_either(*chosen) for chosen in at_least(needed, parts, _check_choices))


class _Distribution:
    def __init__(self, vocabulary: Vocabulary, deadline: Deadline) -> None:
        self.number, self.deadline = vocabulary.number, deadline
        self.known: dict[tuple[int, bool], list[Clause]] = {}  # <=> and xor need each operand both ways

    def clauses(self, formula: Formula, truth: bool) -> list[Clause]:
        self.deadline.check()
        if type(formula) is Atom:
            return [(self.number(formula.name) if truth else -self.number(formula.name),)]
        key = id(formula), truth
        if key not in self.known:
            self.known[key] = self.connective(formula, truth)
        return self.known[key]

    def connective(self, formula: Formula, truth: bool) -> list[Clause]:
        cnf, operands = self.clauses, formula.operands
        match formula:
            case Not():
                return cnf(operands[0], not truth)
            case Or() | And():
                parts = [cnf(operand, truth) for operand in operands]
                return _either(*parts) if isinstance(formula, Or) == truth else _both(parts)
            case Iff():
                a, b = operands
                return _either(cnf(a, False), cnf(b, truth)) + _either(cnf(b, not truth), cnf(a, True))
            case Implies():
                parts = [cnf(operands[0], not truth), cnf(operands[1], truth)]
                return _either(*parts) if truth else _both(parts)
            case Xor():
                odd, even = cnf(operands[0], True), cnf(operands[0], False)
                for operand in operands[1:]:
                    yes, no = cnf(operand, True), cnf(operand, False)
                    odd, even = _either(odd, yes) + _either(even, no), _either(odd, no) + _either(even, yes)
                return odd if truth else even
            case Cardinality():
                yes_parts = [cnf(operand, True) for operand in operands]
                no_parts = [cnf(operand, False) for operand in operands]
                fewest, fewest_false = formula.fewest, len(operands) - formula.most
                if truth:
                    return _at_least(fewest, yes_parts) + _at_least(fewest_false, no_parts)
                too_few = _at_least(len(operands) - fewest + 1, no_parts)
                return _either(too_few, _at_least(formula.most + 1, yes_parts))
        if not isinstance(formula, Constant):
            raise ValueError(f"{formula} is first-order logic. Use a FolKB.")
        return [] if formula.value == truth else [()]


class _Tseitin:
    def __init__(self, vocabulary: Vocabulary, deadline: Deadline) -> None:
        self.vocabulary, self.deadline = vocabulary, deadline
        self.clauses: list[Clause] = []
        self.quotas: list[Quota] = []
        self.auxiliaries: list[int] = []

    def auxiliary(self) -> int:
        self.deadline.check()
        self.auxiliaries.append(self.vocabulary.auxiliary())
        return self.auxiliaries[-1]

    def require(self, formula: Formula, truth: bool) -> None:
        if isinstance(formula, Cardinality) and truth:  # it simply holds, so it needs no variable of its own
            self.quotas += _quotas(formula, [operand.fold(self.gate) for operand in formula.operands])
        else:
            literal = formula.fold(self.gate)
            self.clauses.append((literal if truth else -literal,))

    def gate(self, formula: Formula, inputs: list[Literal]) -> Literal:
        """Give a literal that is true exactly when the formula is, given such literals for its operands."""
        self.deadline.check()
        match formula:
            case Atom():
                return self.vocabulary.number(formula.name)
            case Not():
                return -inputs[0]
            case Or():
                return self.any_of(inputs)
            case And():
                return -self.any_of([-literal for literal in inputs])
            case Implies():
                return self.any_of([-inputs[0], inputs[1]])
            case Xor():
                return reduce(self.differ, inputs)
            case Iff():
                return -self.differ(*inputs)
            case Cardinality():
                return -self.any_of([-self.met(quota) for quota in _quotas(formula, inputs)])
        if not isinstance(formula, Constant):
            raise ValueError(f"{formula} is first-order logic. Use a FolKB.")
        false = self.any_of([])
        return -false if formula.value else false

    def any_of(self, inputs: list[Literal]) -> Literal:
        out = self.auxiliary()
        self.clauses += tidy([(-out, *inputs), *((out, -literal) for literal in inputs)])
        return out

    def differ(self, a: Literal, b: Literal) -> Literal:
        out = self.auxiliary()
        self.clauses += tidy([(-out, a, b), (-out, -a, -b), (out, -a, b), (out, a, -b)])
        return out

    def met(self, quota: Quota) -> Literal:
        out = self.auxiliary()
        missed = Quota(len(quota.literals) - quota.needed + 1, tuple(-n for n in quota.literals), unless=out)
        self.quotas += [quota._replace(unless=-out), missed]
        return out


def _quotas(formula: Cardinality, inputs: list[Literal]) -> list[Quota]:
    enough_true = Quota(formula.fewest, tuple(inputs))
    enough_false = Quota(len(inputs) - formula.most, tuple(-literal for literal in inputs))
    return [quota for quota in (enough_true, enough_false) if quota.needed > 0]
