"""The values that a term of a finite world may have. It shares no code with the grounder, on purpose.

A term here has no variables. It is a value, or a tuple of a symbol and its arguments. A cell is a declared
function whose arguments are all values.
"""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product

from kb.syntax.first_order.sorts import Sorts, Value
from kb.syntax.first_order.terms import ABS, COMPARISONS, DISTINCT, EQUALS, Compound, Term, subterms

Ranges = Mapping[Compound, Sequence[Value]]  # the values that are left to some cells

_OPERATIONS: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "-": lambda first, *second: first - second[0] if second else -first,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    ABS: abs,
}


def is_known(term: Term) -> bool:
    return type(term) is not tuple


def _is_cell(term: Term, sorts: Sorts) -> bool:
    return not is_known(term) and term[0] in sorts.functions and all(map(is_known, term[1:]))


def cells_in(terms: Iterable[Term], sorts: Sorts) -> list[Compound]:
    return [part for term in terms for part in subterms(term) if _is_cell(part, sorts)]


def occurrence_test(atoms: Iterable[Compound]) -> Callable[[Compound], bool]:
    """Give a test of whether a cell or a row is in these atoms, or may be, as F(2) may be F(G(1))."""
    parts = {part for atom in atoms for part in subterms(atom) if not is_known(part)}
    symbols = {part[0] for part in parts if not all(map(is_known, part[1:]))}
    return lambda term: term in parts or term[0] in symbols


def possible(cell: Compound, sorts: Sorts, ranges: Ranges) -> Sequence[Value]:
    return ranges.get(cell, sorts.members[sorts.functions[cell[0]][1]])


def reduced(term: Term, sorts: Sorts, ranges: Ranges) -> Term:
    """Work out what is known in a term. None: it has no value, as outside a sort or after a division by 0."""
    if is_known(term):
        return term
    symbol, arguments = term[0], [reduced(part, sorts, ranges) for part in term[1:]]
    if None in arguments:
        return None
    if not all(map(is_known, arguments)):
        return symbol, *arguments
    if symbol in _OPERATIONS:
        is_defined = all(type(each) is int for each in arguments)
        is_defined = is_defined and not (symbol in ("//", "%") and arguments[1] == 0)
        return _OPERATIONS[symbol](*arguments) if is_defined else None
    places = zip(arguments, sorts.functions[symbol][0], strict=True)
    if not all(value in sorts.sets[sort] for value, sort in places):
        return None
    values = possible(cell := (symbol, *arguments), sorts, ranges)
    return values[0] if len(values) == 1 else cell


def compared(sign: str, terms: Sequence[Term], sorts: Sorts, ranges: Ranges) -> bool | None:
    """Give the truth of a comparison or of `distinct`, or None if that takes a look at each case."""
    known = [*filter(is_known, terms)]
    if sign in (EQUALS, DISTINCT) and all(is_known(term) or _is_cell(term, sorts) for term in terms):
        choices = [{term} if is_known(term) else {*possible(term, sorts, ranges)} for term in terms]
        count = len(set().union(*choices))
        if len({*terms}) < len(terms) or count < len(terms):  # by the pigeonhole principle, two are equal
            return sign == EQUALS
        return sign == DISTINCT if count == sum(map(len, choices)) else None
    if sign == DISTINCT:
        return False if len({*known}) < len(known) else None
    if sign != EQUALS and any(type(value) is not int for value in known):
        return False
    if not (bounds := _bounds(("-", *terms), sorts, ranges)):
        return None
    if sign == EQUALS:
        return None if bounds[0] <= 0 <= bounds[1] else False
    low, high = (bool(COMPARISONS[sign](bound, 0)) for bound in bounds)
    return low if low == high else None


def _bounds(term: Term, sorts: Sorts, ranges: Ranges) -> tuple[int, int] | None:
    """Give the least and the greatest value that a term may have, if it is sure to have a number."""
    values: Sequence[Value]
    if is_known(term):
        values = [term]
    elif _is_cell(term, sorts):
        values = possible(term, sorts, ranges)
    elif term[0] in ("+", "-", "*", ABS):
        parts = [bounds for part in term[1:] if (bounds := _bounds(part, sorts, ranges))]
        if len(parts) < len(term) - 1:
            return None
        zero = [0] if term[0] == ABS and parts[0][0] < 0 < parts[0][1] else []
        values = [*zero, *(_OPERATIONS[term[0]](*corner) for corner in product(*parts))]
    else:
        return None
    numbers = [value for value in values if type(value) is int]
    return (min(numbers), max(numbers)) if len(numbers) == len(values) else None
