"""What the rules need to know about propositional clauses, whose literals are written out: "~P1,2"."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from kb.formula import And, Atom, Cardinality, Constant, Formula, Iff, Implies, Not, Or, Xor

NONE: Mapping[Any, Any] = {}
SHORT = 20  # the most literals in a clause that is searched one literal at a time

Sum = tuple[set[tuple[Formula, bool | None]], bool]  # terms with values, and whether to negate their xor


def opposite(literal: str) -> str:
    return literal[1:] if literal.startswith("~") else "~" + literal


def written(clause: Collection[str]) -> str:
    """Write a clause with its atoms in alphabetical order. The empty clause gives no text."""
    return " | ".join(sorted(clause, key=lambda literal: (literal.lstrip("~"), literal)))


def resolvents(left: Collection[str], right: Collection[str]) -> dict[str, set[str]]:
    """Give the resolvent of two clauses on each atom that one has plain and the other negated.

    >>> resolvents(["A", "B"], ["~A"])
    {'A': {'B'}}
    """
    pivots = [literal for literal in left if opposite(literal) in right]
    return {p.lstrip("~"): (set(left) - {p}) | (set(right) - {opposite(p)}) for p in pivots}


def is_resolvent(clause: Iterable[str], left: Collection[str], right: Collection[str]) -> bool:
    """Say whether the clause is one of `resolvents`. The pivot is usually the only atom that is gone."""
    literals, both = {*clause}, {*left, *right}
    if len(gone := both - literals) == 2 and len(both) == len(literals) + 2:
        pivot, other = gone
        if pivot not in left:
            pivot, other = other, pivot
        return other == opposite(pivot) and pivot not in right and other not in left
    return literals in resolvents(left, right).values()


def propagation_refutes(clause: Iterable[str], others: Collection[Collection[str]]) -> bool:
    """Say whether, with the clause false, unit propagation falsifies one of the others."""
    false, known = set(clause), -1
    while known < len(false):
        known = len(false)
        for other in others:
            if not (rest := set(other) - false):
                return True
            if len(rest) == 1:
                false.add(opposite(rest.pop()))
    return False


def meanings_of(definitions: Iterable[Formula], sentences: Iterable[Formula]) -> dict[str, Formula] | None:
    """Read `name <=> formula`s. None: a name is not new, so they might say something about the atoms."""
    meanings = {}
    for definition in definitions:
        if not isinstance(definition, Iff) or not isinstance(name := definition.operands[0], Atom):
            return None
        if name.name in meanings:
            return None
        meanings[name.name] = definition.operands[1]
    for formula in [*sentences, *meanings.values()] if meanings else ():
        if not meanings.keys().isdisjoint(formula.atoms):
            return None
    return meanings


def is_clause_of(clause: Collection[str], sentence: Formula, meanings: Mapping[str, Formula] = NONE) -> bool:
    """Say whether making the clause false is enough, with no case analysis, to falsify the sentence.

    Then the sentence entails the clause. It holds for every clause of the sentence's CNF but the tautologies.
    A defined name in the clause gives its value to the formula that it stands for.
    """
    if _is_written_as(clause, sentence):
        return True
    known = {literal.removeprefix("~"): literal.startswith("~") for literal in clause}
    if not meanings:
        return value_of(sentence, known) is False
    defined = sentence.operands[0] if isinstance(sentence, Iff) else None  # its own clauses are tested
    named = {meanings[name]: known[name] for name in known if name in meanings and Atom(name) != defined}
    return value_of(sentence, known, named) is False


def _is_written_as(clause: Collection[str], sentence: Formula) -> bool:
    """A fast path for the commonest sentences: `A -> B`, and a clause that was told as a clause."""
    kind = type(sentence)
    if kind not in (Implies, Or) or len(clause) > SHORT:
        return False
    negated = kind is Implies
    for operand in sentence.operands:
        if type(operand) is Not:
            operand, negated = operand.operands[0], not negated
        if type(operand) is not Atom or ("~" + operand.name if negated else operand.name) not in clause:
            return False
        negated = False
    return True


def value_of(
    formula: Formula, known: Mapping[str, bool], named: Mapping[Formula, bool] = NONE
) -> bool | None:
    """Evaluate a formula in which some atoms may have no value yet. None: its operands do not settle it.

    `named` has the values of whole formulas. A count or an xor can use one about some of its operands.
    """
    sums: dict[Formula, Sum] = {}

    def combine(part: Formula, values: list[bool | None]) -> bool | None:
        if isinstance(part, Atom):
            return known.get(part.name)
        if part.is_first_order:
            return None
        if isinstance(part, (Xor, Iff)):
            sums[part] = _as_xor(part, values, sums)
        if named and part in named:
            return named[part]
        true, open_ = values.count(True), values.count(None)
        match part:
            case Not():
                return None if open_ else not true
            case Implies():
                return True if values[0] is False or values[1] else None if open_ else False
            case Or():
                return True if true else None if open_ else False
            case And():
                return False if False in values else None if open_ else True
            case Constant():
                return part.value
            case Cardinality():
                low, high = true, true + open_
                for inner, rest in _within([*zip(part.operands, values, strict=True)], named):
                    if isinstance(inner, Cardinality) and inner.kind == "at_least":
                        least, most = (inner.bound, inner.most) if named[inner] else (0, inner.bound - 1)
                        low = max(low, least + rest.count(True))
                        high = min(high, most + len(rest) - rest.count(False))
                if low > part.most or high < part.fewest:
                    return False
                return True if part.fewest <= low and high <= part.most else None
        if not open_:
            return (true % 2 == 1) == isinstance(part, Xor)
        return _value_of_xor(*sums[part], named)

    values = []
    for operand in formula.operands:
        if not isinstance(operand, Atom):
            return formula.fold(combine)
        values.append(known.get(operand.name))
    return combine(formula, values)  # most sentences are one connective over atoms, and need no fold


def _as_xor(whole: Xor | Iff, values: list[bool | None], sums: Mapping[Formula, Sum]) -> Sum:
    """Read xors, `<=>` and `~` inside each other as one xor, in which a term that comes twice cancels."""
    terms: set[tuple[Formula, bool | None]] = set()
    negated = isinstance(whole, Iff)
    for operand, value in zip(whole.operands, values, strict=True):
        term, flipped = operand, False
        while isinstance(term, Not):
            term, flipped = term.operands[0], not flipped
        more, inner_negated = sums.get(term) or ({(term, None if value is None else value ^ flipped)}, False)
        terms ^= more
        negated ^= flipped ^ inner_negated
    return terms, negated


def _value_of_xor(
    terms: Collection[tuple[Formula, bool | None]], negated: bool, named: Mapping[Formula, bool]
) -> bool | None:
    ways = [[value for _, value in terms]]
    ways += [[named[inner], *rest] for inner, rest in _within(terms, named) if isinstance(inner, Xor)]
    return next(((negated + way.count(True)) % 2 == 1 for way in ways if None not in way), None)


def _within(
    operands: Collection[tuple[Formula, bool | None]], named: Iterable[Formula]
) -> Iterable[tuple[Formula, list[bool | None]]]:
    """Yield the named formulas over some of these operands, each with the values of the rest."""
    for inner in named:
        if (some := Counter(inner.operands)) <= (every := Counter(operand for operand, _ in operands)):
            value = dict(operands)
            yield inner, [value[operand] for operand in (every - some).elements()]
