"""Formulas to and from sympy, and minimal normal forms.

sympy is slow to load, so it is imported on first use. Its string parser is never called: that evaluates
code, and takes E, S and N for things of its own.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from itertools import pairwise, product
from typing import TYPE_CHECKING, Any

from kb.deadline import Deadline
from kb.engines.truth_table import Column, Page
from kb.formula import FALSE, TRUE, And, Atom, Cardinality, Constant, Formula, Iff, Implies, Not, Or, Xor
from kb.sentences import Sentence, as_formula
from kb.stages import write_out_counts

if TYPE_CHECKING:
    from sympy.logic.boolalg import Boolean

MAX_LEVELS = 100  # of connectives within connectives; sympy recurses, several calls to a level
MAX_MINIMAL_ATOMS = 12


def from_sympy(expr: Boolean) -> Formula:
    """Translate a Boolean expression. Each symbol becomes the atom of the same name."""
    from sympy import Dummy, Symbol
    from sympy.logic import boolalg

    meanings: dict[type, Callable[[list[Formula]], Formula]] = {
        boolalg.BooleanTrue: lambda _: TRUE,
        boolalg.BooleanFalse: lambda _: FALSE,
        boolalg.Not: lambda args: Not(*args),
        boolalg.And: And.of,
        boolalg.Or: Or.of,
        boolalg.Xor: Xor.of,
        boolalg.Nand: lambda args: ~And.of(args),
        boolalg.Nor: lambda args: ~Or.of(args),
        boolalg.Xnor: lambda args: ~Xor.of(args),
        boolalg.Implies: lambda args: Implies(*args),
        boolalg.Equivalent: lambda args: And.of([Iff(a, b) for a, b in pairwise(args)]),  # all are equal
        boolalg.ITE: lambda args: Implies(args[0], args[1]) & Implies(~args[0], args[2]),
        boolalg.Exclusive: lambda args: Cardinality("at_most", 1, *args),
    }
    symbols: dict[Atom, Any] = {}
    done: dict[int, Formula] = {}
    stack = [expr]
    while stack:
        part = stack.pop()
        if isinstance(part, Symbol):
            atom = Atom(f"{part.name}_{part.dummy_index}" if isinstance(part, Dummy) else part.name)
            if symbols.setdefault(atom, part) != part:
                raise ValueError(f"two different sympy symbols are both named {atom}. Rename one.")
            done[id(part)] = atom
        elif type(part) not in meanings:
            raise TypeError(
                f"{type(part).__name__} is not part of propositional logic. "
                "Use sympy symbols, true and false, joined by Boolean connectives such as And, Or and Not."
            )
        elif waiting := [arg for arg in _arguments(part) if id(arg) not in done]:
            stack += [part, *waiting]
        else:
            done[id(part)] = meanings[type(part)]([done[id(arg)] for arg in _arguments(part)])
    return done[id(expr)]


def _arguments(expr: Boolean) -> tuple[Boolean, ...]:
    try:
        return tuple(expr.args)  # sympy may sort them first, which recurses
    except RecursionError:
        raise ValueError("this expression is nested too deeply for sympy to take it apart.") from None


def to_sympy(sentence: Sentence) -> Boolean:
    """Translate a sentence. sympy has no counts, so they are written out.

    >>> to_sympy("E & S -> N")
    Implies(E & S, N)
    """
    import sympy

    meanings = {Not: sympy.Not, And: sympy.And, Or: sympy.Or, Xor: sympy.Xor}
    meanings |= {Implies: sympy.Implies, Iff: sympy.Equivalent}

    def translate(part: Formula, args: list[Boolean]) -> Boolean:
        match part:
            case Atom():
                return sympy.Symbol(part.name)
            case Constant():
                return sympy.true if part.value else sympy.false
        return meanings[type(part)](*args)

    formula = write_out_counts(as_formula(sentence))
    if formula.fold(lambda _, levels: 1 + max(levels, default=-1)) > MAX_LEVELS:
        raise ValueError(f"sympy can take connectives nested at most {MAX_LEVELS} deep.")
    return formula.fold(translate)


# Minimal forms, by Quine and McCluskey's method: find the prime implicants, then the cheapest cover.
# sympy's simplify_logic picks its cover greedily, so that its answer is not always the smallest.

Term = tuple[tuple[int, bool], ...]  # a conjunction: the place of each atom, with its value


def minimal_dnf(sentence: Sentence, *, timeout: float | None = 10) -> Formula:
    """Give an equivalent DNF with the fewest terms and, among those, the fewest literals.

    >>> print(minimal_dnf("A & B | ~A & C | B & C"))
    A & B | ~A & C
    """
    return Or.of([And.of(term) for term in _minimal(as_formula(sentence), True, Deadline(timeout))])


def minimal_cnf(sentence: Sentence, *, timeout: float | None = 10) -> Formula:
    """Give an equivalent CNF with the fewest clauses and, among those, the fewest literals."""
    return And.of([Or.of(clause) for clause in _minimal(as_formula(sentence), False, Deadline(timeout))])


def _minimal(formula: Formula, truth: bool, deadline: Deadline) -> list[list[Formula]]:
    """Cover the rows where the formula has this value. A clause denies a term that makes it false."""
    names = formula.atoms
    if len(names) > MAX_MINIMAL_ATOMS:
        raise ValueError(
            f"a minimal form may have at most {MAX_MINIMAL_ATOMS} atoms, but this has {len(names):,}."
        )
    page = Page(names)
    column = page.column(formula) ^ (0 if truth else page.everywhere)
    covering: dict[tuple[bool, ...], set[Term]] = {}
    for term in _prime_implicants(column, len(names)):
        fixed = dict(term)
        for row in product(*([fixed[i]] if i in fixed else [False, True] for i in range(len(names)))):
            covering.setdefault(row, set()).add(term)
    terms = _cheapest_cover(map(frozenset, covering.values()), deadline)
    terms.sort(key=lambda term: [(place, value != truth) for place, value in term])
    return [[Atom(names[i]) if value == truth else ~Atom(names[i]) for i, value in term] for term in terms]


def _prime_implicants(column: Column, atoms: int) -> list[Term]:
    """List the terms that make the column true, and have no literal to spare."""

    @cache
    def primes(column: Column, place: int) -> frozenset[Term]:
        if place == atoms or not column:
            return frozenset([()] if column else [])
        when_true, when_false = divmod(column, 1 << 2 ** (atoms - place - 1))
        either_way = primes(when_true & when_false, place + 1)
        return either_way | {
            ((place, value), *term)
            for value, half in ((True, when_true), (False, when_false))
            for term in primes(half, place + 1) - either_way
        }

    return sorted(primes(column, 0))


def _cheapest_cover(rows: Iterable[frozenset[Term]], deadline: Deadline) -> list[Term]:
    """Choose terms so that every row, given as the terms that cover it, has one: by branch and bound."""
    best: list[Term] | None = None
    stack: list[tuple[list[Term], list[frozenset[Term]]]] = [([], list(rows))]
    while stack:
        deadline.check()
        chosen, uncovered = stack.pop()
        while needless := _dominated_terms(uncovered := _hardest_rows(uncovered)):
            deadline.check()
            uncovered = [row - needless for row in uncovered]
        chosen = chosen + [term for row in uncovered if len(row) == 1 for term in row]  # the essential ones
        uncovered = [row for row in uncovered if len(row) > 1]
        if best is not None and _cost(chosen + _least_needed(uncovered)) >= _cost(best):
            continue
        if not uncovered:
            best = chosen
            continue
        term = max(sorted(uncovered[0]), key=lambda term: (sum(term in row for row in uncovered), -len(term)))
        stack.append((chosen, [row - {term} if term in row else row for row in uncovered]))
        stack.append(([*chosen, term], [row for row in uncovered if term not in row]))
    assert best is not None, "all the prime implicants together are a cover"
    return best


def _hardest_rows(rows: list[frozenset[Term]]) -> list[frozenset[Term]]:
    """Drop each row that is covered whenever some other is, and put those with the fewest terms first."""
    kept: list[frozenset[Term]] = []
    for row in sorted(rows, key=len):
        if not any(map(row.issuperset, kept)):
            kept.append(row)
    return kept


def _dominated_terms(rows: list[frozenset[Term]]) -> set[Term]:
    """Find the terms that can be spared, since another that is no longer covers all their rows."""
    rivals: dict[Term, frozenset[Term]] = {}
    for row in rows:
        for term in row:
            rivals[term] = rivals.get(term, row) & row
    needless: set[Term] = set()
    for term in sorted(rivals):
        if any(len(rival) <= len(term) for rival in rivals[term] - needless - {term}):
            needless.add(term)
    return needless


def _least_needed(rows: list[frozenset[Term]]) -> list[Term]:
    """Rows that have no term in common need one each, so no cover costs less than their shortest."""
    needed: list[Term] = []
    seen: set[Term] = set()
    for row in rows:
        if seen.isdisjoint(row):
            seen |= row
            needed.append(min(row, key=len))
    return needed


def _cost(terms: list[Term]) -> tuple[int, int]:
    return len(terms), sum(map(len, terms))
