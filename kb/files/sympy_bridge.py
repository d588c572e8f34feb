"""From formulas to sympy, and the minimal normal forms that it finds.

sympy is slow to load, so it is imported on first use. Its string parser is never called: that evaluates
code, and takes E, S and N for things of its own.
"""

from __future__ import annotations

from functools import reduce
from itertools import product
from operator import or_
from typing import TYPE_CHECKING

from kb.clauses.rewriting import write_out_counts
from kb.counting.columns import Page
from kb.formula import And, Atom, Constant, Formula, Iff, Implies, Not, Or, Xor
from kb.syntax.sentences import Sentence, as_formula

if TYPE_CHECKING:
    from sympy.logic.boolalg import Boolean

MAX_LEVELS = 100  # of connectives within connectives; sympy recurses, several calls to a level
MAX_MINIMAL_ATOMS = 10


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
                return sympy.Symbol(part.name.strip('"'))
            case Constant():
                return sympy.true if part.value else sympy.false
        return meanings[type(part)](*args)

    formula = write_out_counts(as_formula(sentence))
    if formula.fold(lambda _, levels: 1 + max(levels, default=-1)) > MAX_LEVELS:
        raise ValueError(f"sympy can take connectives nested at most {MAX_LEVELS} deep.")
    return formula.fold(translate)


def minimal_dnf(sentence: Sentence) -> Formula:
    """Give an equivalent DNF from which no term and no literal can be dropped.

    >>> print(minimal_dnf("A & B | ~A & C | B & C"))
    A & B | ~A & C
    """
    return Or.of([And.of(term) for term in _minimal(as_formula(sentence), True)])


def minimal_cnf(sentence: Sentence) -> Formula:
    """Give an equivalent CNF from which no clause and no literal can be dropped."""
    return And.of([Or.of(clause) for clause in _minimal(as_formula(sentence), False)])


def _minimal(formula: Formula, truth: bool) -> list[list[Formula]]:
    """Cover the rows where the formula has this value. A clause denies a term that makes it false."""
    import sympy

    names = formula.atoms
    if len(names) > MAX_MINIMAL_ATOMS:
        raise ValueError(
            f"a minimal form may have at most {MAX_MINIMAL_ATOMS} atoms, but this has {len(names):,}."
        )
    table = Page(names, {})
    wanted = table.where_true(formula if truth else ~formula)
    rows = [list(row) for n, row in enumerate(product((0, 1), repeat=len(names))) if wanted >> n & 1]
    if len(rows) in (0, 2 ** len(names)):
        return [[]] if rows else []
    symbols = list(map(sympy.Symbol, names))
    products = map(sympy.And.make_args, sympy.Or.make_args(sympy.SOPform(symbols, rows)))
    terms = [sorted((symbols.index(*s.free_symbols), s.is_Not == truth) for s in each) for each in products]
    atoms = list(map(Atom, names))
    literals = [[~atoms[i] if negated else atoms[i] for i, negated in term] for term in sorted(terms)]
    return _without_spares(literals, truth, table)


def _without_spares(terms: list[list[Formula]], truth: bool, table: Page) -> list[list[Formula]]:
    """sympy picks terms greedily, and later picks can make an earlier one needless."""
    covers = [table.where_true(And.of(term) if truth else ~Or.of(term)) for term in terms]
    kept = list(range(len(terms)))
    for place in range(len(terms)):
        others = reduce(or_, (covers[other] for other in kept if other != place), 0)
        if not covers[place] & ~others:
            kept.remove(place)
    return [terms[place] for place in kept]
