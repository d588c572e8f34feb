"""Quantifiers that range over a sort or that count, and what they say in plain first-order logic."""

from collections.abc import Sequence
from itertools import combinations, count
from math import comb

from kb.formula import TRUE, And, Formula, Implies, Not, Or
from kb.syntax.first_order.formulas import Exists, ForAll, Predication, Ranging, free_variables, instantiate
from kb.syntax.first_order.terms import DISTINCT, EQUALS, MAX_DEPTH, Term

MAX_PAIRS = 20_000  # of inequalities that one count, or one `distinct`, is written as


def all_different(terms: Sequence[Term]) -> Formula:
    if comb(len(terms), 2) > MAX_PAIRS:
        raise ValueError("this keeps too many things apart. Declare them as a sort, or state unique names.")
    return And(*(Not(Predication((EQUALS, a, b))) for a, b in combinations(terms, 2)))


def plain(formula: Formula) -> Formula:
    """Write sorts as predicates, and counts and `distinct` with =.

    >>> print(plain(Ranging("at_most", 1, ("x",), ("Cat",), Predication(("Black", "x")))))
    ~(exists x1. exists x2. (x1 != x2 & Cat(x1) & Black(x1) & Cat(x2) & Black(x2)))
    """
    return formula.fold(lambda part, operands: plain_part(part.rebuilt(operands)))


def plain_part(part: Formula) -> Formula:
    if isinstance(part, Predication) and part.atom[0] == DISTINCT:
        return all_different(part.atom[1:])
    if not isinstance(part, Ranging):
        return part
    pairs = zip(part.variables, part.sorts, strict=True)
    guards = [Predication((sort, name)) for name, sort in pairs if sort]
    if part.kind == "forall":
        return ForAll.over(part.variables, Implies(And(*guards), part.body) if guards else part.body)
    body = And.flat([*guards, part.body])
    if part.kind == "exists":
        return Exists.over(part.variables, body)
    enough = [] if part.kind == "at_most" or not part.bound else [_at_least(part.bound, part.variables, body)]
    no_more = [] if part.kind == "at_least" else [Not(_at_least(part.bound + 1, part.variables, body))]
    return And(*enough, *no_more) if enough or no_more else TRUE


def _at_least(bound: int, names: Sequence[str], body: Formula) -> Formula:
    if bound == 1:
        return Exists.over(names, body)
    if bound * len(names) > MAX_DEPTH // 2:
        raise ValueError(
            f"with no sorts, a quantifier counts to at most {MAX_DEPTH // 2 - 1}. Declare a sort."
        )
    taken, numbers = {*free_variables(body)}, count(1)

    def fresh(name: str) -> str:
        return next(new for number in numbers if (new := f"{name.rstrip('0123456789')}{number}") not in taken)

    rows = [[*map(fresh, names)] for _ in range(bound)]
    apart = [Or(*map(all_different, zip(*pair, strict=True))) for pair in combinations(rows, 2)]
    copies = [instantiate(body, dict(zip(names, row, strict=True))) for row in rows]
    return Exists.over([name for row in rows for name in row], And.flat([*apart, *copies]))
