"""The equivalences that take connectives out of a formula (Russell and Norvig, figure 7.11)."""

from collections.abc import Callable, Iterable
from functools import reduce
from itertools import chain, product
from typing import Any, TypeVar

from kb.clauses.binomial import at_least
from kb.formula import And, Cardinality, Constant, Formula, Iff, Implies, Not, Or, Xor

L = TypeVar("L")  # a literal
MAX_SIZE = 100_000  # the most literals in one stage, when it is written out


def write_out(formula: Formula) -> Formula:
    """Replace counts and xor, which the textbook lacks, by what they say in &, | and ~."""
    return _rewrite(formula, {Cardinality: _written_count, Xor: _written_xor})


def write_out_counts(formula: Formula) -> Formula:
    return _rewrite(formula, {Cardinality: _written_count})


def eliminate_iff(formula: Formula) -> Formula:
    return _rewrite(formula, {Iff: lambda _, sides: Implies(*sides) & Implies(*reversed(sides))})


def eliminate_implies(formula: Formula) -> Formula:
    return _rewrite(formula, {Implies: lambda _, sides: ~sides[0] | sides[1]})


def move_not_inwards(
    formula: Formula, negate: Callable[[Formula, list[Formula]], Formula] = lambda part, _: Not(part)
) -> Formula:
    """Apply De Morgan's laws and drop double negations, until ~ stands only before atoms.

    `negate` gets each part that is no connective, with the negations of its operands if it is a quantifier.
    """

    def both_ways(part: Formula, operands: list[tuple[Formula, Formula]]) -> tuple[Formula, Formula]:
        """Give the part, and its negation."""
        plain, negated = [pair[0] for pair in operands], [pair[1] for pair in operands]
        match part:
            case Not():
                return negated[0], plain[0]
            case And():
                return And.flat(plain), Or.flat(negated)
            case Or():
                return Or.flat(plain), And.flat(negated)
            case Constant():
                return part, Constant(not part.value)
        return part.rebuilt(plain), negate(part, negated)

    return formula.fold(both_ways)[0]


def multiplied(
    formula: Formula,
    literal: Callable[[Any, bool], L],
    clean: Callable[[Iterable[tuple[L, ...]]], list[tuple[L, ...]]] = list,
    outer: type[And | Or] = And,
    most: float = MAX_SIZE,
) -> list[tuple[L, ...]]:
    """Distribute | over & in a formula of literals, & and |, and give its clauses. Either logic will do.

    `literal` makes one from an atomic sentence and its sign. If `outer` is Or, & and | change places.
    """

    def pairs(left: list[tuple[L, ...]], right: list[tuple[L, ...]]) -> list[tuple[L, ...]]:
        check_size(_length(left) * len(right) + len(left) * _length(right), most)
        return clean(ours + theirs for ours in left for theirs in right)

    def combine(part: Formula, operands: list[list[tuple[L, ...]]]) -> list[tuple[L, ...]]:
        if isinstance(part, Constant):
            return [] if part.value == (outer is And) else [()]
        if isinstance(part, Not):
            return [(literal(part.operands[0], False),)]
        if not operands:
            return [(literal(part, True),)]
        if isinstance(part, outer):
            check_size(sum(map(_length, operands)), most)
            return clean(clause for clauses in operands for clause in clauses)
        if all(len(clauses) == 1 for clauses in operands):  # one long clause needs no multiplying
            return clean([tuple(each for [clause] in operands for each in clause)])
        return reduce(pairs, operands)

    return formula.fold(combine)


def _length(clauses: list[tuple[L, ...]]) -> int:
    return sum(len(clause) or 1 for clause in clauses)


def _rewrite(formula: Formula, rules: dict[type[Formula], Callable[..., Formula]]) -> Formula:
    """Apply, from the atoms upwards, the rule for each connective that has one."""
    sizes: dict[int, tuple[int, Formula]] = {}  # by id; holding the part keeps its id from being reused

    def size(part: Formula) -> int:  # it recurses only through what one rule has just built
        if id(part) not in sizes:
            sizes[id(part)] = sum(map(size, part.operands)) or 1, part
        return sizes[id(part)][0]

    def rewritten(part: Formula, operands: list[Formula]) -> Formula:
        if type(part) in rules:
            part = rules[type(part)](part, operands)
        elif isinstance(part, And | Or):
            part = type(part).flat(operands)
        else:
            part = part.rebuilt(operands)
        check_size(size(part))
        return part

    return formula.fold(rewritten)


def _written_count(count: Cardinality, operands: list[Formula]) -> Formula:
    def check(choices: int, length: int) -> None:
        check_size(choices * length)

    enough_true = at_least(count.fewest, operands, check)
    enough_false = at_least(len(operands) - count.most, [~operand for operand in operands], check)
    return And.of([Or.flat(chosen) for chosen in chain(enough_true, enough_false)])


def _written_xor(_: Xor, operands: list[Formula]) -> Formula:
    """Rule out, with one clause each, the cases in which an even number of the operands are true."""
    check_size(len(operands) << (len(operands) - 1))
    even = (case for case in product((False, True), repeat=len(operands)) if sum(case) % 2 == 0)
    denials = ([~f if true else f for f, true in zip(operands, case, strict=True)] for case in even)
    return And.of([Or.flat(denial) for denial in denials])


def check_size(size: int, most: float = MAX_SIZE) -> None:
    if size > most:
        raise TooManyLiterals(most)


class TooManyLiterals(ValueError):
    """A sentence is too long to write out without auxiliary variables."""

    def __init__(self, limit: float) -> None:
        super().__init__(limit)
        self.limit, self.cause = limit, f"written out, this sentence would pass {limit:,} literals."

    def __str__(self) -> str:
        return f"{self.cause} A KB can take it as it is, by using auxiliary variables."
