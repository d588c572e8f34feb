"""Conversion to CNF one step at a time, as it is done on paper (Russell and Norvig, section 7.5.2)."""

import re
from collections.abc import Callable, Iterable
from functools import reduce
from itertools import combinations, product
from math import comb
from typing import TYPE_CHECKING, NamedTuple

from kb.clauses.cnf import conjuncts, multiply_out, tidy
from kb.clauses.vocabulary import Clause, Vocabulary
from kb.formula import And, Atom, Cardinality, Constant, Formula, Iff, Implies, Not, Or, Xor
from kb.output.notation import notation
from kb.output.shown import Shown
from kb.syntax.sentences import Sentence, as_formula

if TYPE_CHECKING:
    from kb.output.documents import Document

MAX_SIZE = 100_000  # the most literals in one stage, when it is written out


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
        _allow(size(part))
        return part

    return formula.fold(rewritten)


def _written_count(count: Cardinality, operands: list[Formula]) -> Formula:
    enough_false = _at_least(len(operands) - count.most, [~operand for operand in operands])
    return And.of(_at_least(count.fewest, operands) + enough_false)


def _at_least(needed: int, operands: list[Formula]) -> list[Formula]:
    """However needed - 1 of the operands are set aside, one of the rest is true."""
    if needed <= 0:
        return []
    rest = max(len(operands) - needed + 1, 0)
    _allow(comb(len(operands), rest) * rest)
    return [Or.flat(chosen) for chosen in combinations(operands, rest)]


def _written_xor(_: Xor, operands: list[Formula]) -> Formula:
    """Rule out, with one clause each, the cases in which an even number of the operands are true."""
    _allow(len(operands) << (len(operands) - 1))
    even = (case for case in product((False, True), repeat=len(operands)) if sum(case) % 2 == 0)
    denials = ([~f if true else f for f, true in zip(operands, case, strict=True)] for case in even)
    return And.of([Or.flat(denial) for denial in denials])


def _clauses(
    formula: Formula, vocabulary: Vocabulary, clean: Callable[[Iterable[Clause]], list[Clause]]
) -> list[Clause]:
    """Multiply out a formula of literals, & and |."""

    def either(left: list[Clause], right: list[Clause]) -> list[Clause]:
        _allow(_length(left) * len(right) + len(left) * _length(right))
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
                _allow(sum(map(_length, operands)))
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


def _allow(size: int) -> None:
    if size > MAX_SIZE:
        raise ValueError(
            f"written out, this sentence would pass {MAX_SIZE:,} literals. "
            "A KB can take it as it is, by using auxiliary variables."
        )
