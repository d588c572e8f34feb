"""Comparisons and `distinct`, as formulas over the atoms of cells. Each cell is known to have one value."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, pairwise
from math import prod
from typing import Any

from kb.deadline import Deadline
from kb.fol.finite.atoms import Cell
from kb.fol.finite.connectives import Ground, conjoined, counted, disjoined, with_truth
from kb.fol.finite.constraints import (
    Expression,
    Slot,
    applied,
    influence,
    linear,
    restrictions,
    span_of,
    value_of,
)
from kb.formula import Formula, Or
from kb.syntax.first_order.sorts import Value
from kb.syntax.first_order.terms import EQUALS

FEW_CASES = 10_000  # a sum with more combinations of values is written as a count,
MAX_UNITS = 2_000  # if that count has no more operands than this

Pattern = list[tuple[int, ...]]  # clauses, whose literals are places in the `literals` of some cells


class Comparisons:
    """Comparisons of one shape, such as Paint(x) != Paint(y) for each edge, share one pattern of clauses."""

    def __init__(self) -> None:
        self._patterns: dict[object, Pattern] = {}

    def ground(self, comparison: Expression, truth: bool, deadline: Deadline) -> Ground:
        sign, left, right = comparison
        if sign == EQUALS:
            for cell, other in (left, right), (right, left):
                if type(cell) is Cell and isinstance(other, (int, str)):
                    return (cell.has if truth else cell.denied).get(other, not truth)
        cells = [*dict.fromkeys(cells_in(comparison))]
        if not cells:
            return bool(applied(sign, (left, right))) == truth
        if len(cells) > 2:
            shape, ranges = _with_slots(comparison, cells), [cell.values for cell in cells]
            if prod(map(len, ranges)) > FEW_CASES and (count := _as_a_count(shape, cells)) is not None:
                return with_truth(count, truth)
            cells = [cells[n] for n in sorted(range(len(cells)), key=lambda n: -influence(shape, n, ranges))]
        key = (shape := _with_slots(comparison, cells)), truth, *[id(cell.values) for cell in cells]
        if key not in self._patterns:
            self._patterns[key] = [*_pattern(shape, truth, [cell.values for cell in cells], deadline)]
        literals = [literal for cell in cells for literal in cell.literals]
        clauses = (tuple([literals[n] for n in places]) for places in deadline.pace(self._patterns[key]))
        return conjoined([Or.shallow(each) if len(each) > 1 else disjoined(each) for each in clauses])

    def distinct(self, things: Sequence[Expression], deadline: Deadline) -> Ground:
        """Say that each thing has a value, and that no value is taken twice."""
        defined = [
            self.ground((EQUALS, each, each), True, deadline) for each in things if type(each) is tuple
        ]
        if any(len({*cells_in(thing)}) > 1 for thing in things):
            apart = (self.ground((EQUALS, *pair), False, deadline) for pair in combinations(things, 2))
            return conjoined([*defined, *apart])
        takers = defaultdict[Value, list[Ground]](list)
        for thing in things:
            deadline.check(0)
            for value, condition in _cases(thing).items():
                takers[value].append(condition)
        if len(takers) < len(things):  # the pigeonhole principle, which a solver would take long to find
            return False
        kind = "exactly" if len(takers) == len(things) else "at_most"
        return conjoined([*defined, *(counted(kind, 1, conditions) for conditions in takers.values())])


def _pattern(
    shape: Expression, truth: bool, ranges: Sequence[Sequence[Value]], deadline: Deadline
) -> Iterator[tuple[int, ...]]:
    """List the values that are allowed or, if few are not, rule out each of those."""
    starts = accumulate((2 * len(values) for values in ranges), initial=0)
    has = [
        {value: n for n, value in enumerate(its, start)} for its, start in zip(ranges, starts, strict=False)
    ]
    for given, allowed in restrictions(shape, truth, ranges, deadline):
        unless = [places[value] + len(places) for places, value in zip(has, given, strict=False)]
        places = has[len(given)]
        if len(places) - len(allowed) <= min(2, len(allowed) - 1):
            yield from (
                (*unless, n + len(places)) for n in sorted(map(places.__getitem__, {*places} - {*allowed}))
            )
        else:
            yield (*unless, *[places[value] for value in allowed])


def _as_a_count(shape: Expression, cells: Sequence[Cell]) -> Ground | None:
    """Write a sum in unary. Each unit above a term's least value says "it is at least so much"."""
    form = linear(("-", *shape[1:]), len(cells))
    if not form or not all(span_of(cell.values) for cell in cells):
        return None
    terms: list[dict[Any, Formula]] = [
        {factor * value: atom for value, atom in cell.has.items()}
        for factor, cell in zip(form, cells, strict=False)
    ]
    if sum(max(term) - min(term) for term in terms) > MAX_UNITS:
        return None
    units: list[Ground] = []
    for term in terms:
        for below, amount in pairwise(sorted(term)):
            units += [disjoined(atom for its, atom in term.items() if its >= amount)] * (amount - below)
    balance = -form[-1] - sum(map(min, terms))  # with so many units the two sides are equal
    kind, margin = _COUNTS[shape[0]]
    return counted(kind, balance + margin, units)


_COUNTS = {
    EQUALS: ("exactly", 0),
    "<": ("at_most", -1),
    "<=": ("at_most", 0),
    ">": ("at_least", 1),
    ">=": ("at_least", 0),
}


def _cases(thing: Expression) -> dict[Value, Ground]:
    """Give the condition for each value of an expression that has at most one cell."""
    if not (cells := cells_in(thing)):
        return {thing: True}
    shape, ways = _with_slots(thing, cells), defaultdict[Value, list[Ground]](list)
    for value, atom in cells[0].has.items():
        if (result := value_of(shape, [value])) is not None:
            ways[result].append(atom)
    return {value: disjoined(atoms) for value, atoms in ways.items()}


def cells_in(expression: Expression) -> list[Cell]:
    if type(expression) is tuple:
        return [cell for part in expression[1:] for cell in cells_in(part)]
    return [expression] if type(expression) is Cell else []


def _with_slots(expression: Expression, cells: list[Cell]) -> Expression:
    if type(expression) is tuple:
        return (expression[0], *[_with_slots(part, cells) for part in expression[1:]])
    return Slot(cells.index(expression)) if type(expression) is Cell else expression
