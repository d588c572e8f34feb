"""A comparison of unknown numbers or things, as the combinations of values that it rules out.

An expression is a value, a `Slot` for an unknown, or a tuple of an operator and its operands.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from kb.deadline import Deadline
from kb.syntax.first_order.sorts import Value
from kb.syntax.first_order.terms import ABS, COMPARISONS, EQUALS

MAX_CASES = 1_000_000  # combinations of values that are tried for one comparison

Expression = Any
Span = tuple[int, int]  # the least and the greatest value

OPERATIONS: dict[tuple[str, int], Callable[..., Any]] = {
    ("+", 2): operator.add,
    ("-", 2): operator.sub,
    ("-", 1): operator.neg,
    ("*", 2): operator.mul,
    ("//", 2): operator.floordiv,
    ("%", 2): operator.mod,
    (ABS, 1): abs,
    **{(sign, 2): compare for sign, compare in COMPARISONS.items()},
}


class Slot(NamedTuple):
    number: int


class Restriction(NamedTuple):
    """If the first unknowns have the values `given`, the next must have one of the values `allowed`."""

    given: tuple[Value, ...]
    allowed: tuple[Value, ...]


def applied(symbol: str, values: Sequence[Value | None]) -> Any:
    """Give None for what has no value: a division by zero, or arithmetic on a name."""
    if symbol == EQUALS:
        return None if None in values else values[0] == values[1]
    if not all(type(value) is int for value in values) or (symbol in ("//", "%") and not values[1]):
        return None
    return OPERATIONS[symbol, len(values)](*values)


def value_of(expression: Expression, values: Sequence[Value]) -> Any:
    if type(expression) is Slot:
        return values[expression.number]
    if type(expression) is not tuple:
        return expression
    return applied(expression[0], [value_of(part, values) for part in expression[1:]])


def restrictions(
    comparison: Expression, truth: bool, ranges: Sequence[Sequence[Value]], deadline: Deadline
) -> Iterator[Restriction]:
    """Say what it takes for a comparison to have this truth value, by trying its unknowns in order."""
    stack: list[tuple[Value, ...]] = [()]
    spans, tried = [*map(span_of, ranges)], 0
    while stack:
        given, allowed = stack.pop(), []
        values = ranges[len(given)]
        deadline.check(0)
        if (tried := tried + len(values)) > MAX_CASES:
            raise ValueError(
                f"a comparison has over {MAX_CASES:,} cases. Split it, with constants for its parts."
            )
        outcome: bool | None
        for value in values:
            if len(chosen := (*given, value)) == len(ranges):
                outcome = bool(value_of(comparison, chosen))
            elif (
                outcome := _settled(comparison, [*map(span_of, zip(chosen)), *spans[len(chosen) :]])
            ) is None:
                stack.append(chosen)
            if outcome in (truth, None):
                allowed.append(value)
        if len(allowed) < len(values):
            yield Restriction(given, tuple(allowed))


def influence(comparison: Expression, slot: int, ranges: Sequence[Sequence[Value]]) -> int:
    """Say how far one unknown moves the two sides. Trying it early settles a comparison sooner."""
    spans = [span_of(values if n == slot else values[:1]) for n, values in enumerate(ranges)]
    span = _span(("-", *comparison[1:]), spans)
    return span[1] - span[0] if span else 0


def span_of(values: Sequence[Any]) -> Span | None:
    return (min(values), max(values)) if all(type(value) is int for value in values) else None


def _settled(comparison: Expression, spans: Sequence[Span | None]) -> bool | None:
    """Give the truth of a comparison if the bounds of its unknowns decide it (interval arithmetic)."""
    if not (difference := _span(("-", *comparison[1:]), spans)):
        return None
    if comparison[0] == EQUALS:
        return None if difference[0] <= 0 <= difference[1] else False
    low, high = (COMPARISONS[comparison[0]](bound, 0) for bound in difference)
    return bool(low) if low == high else None


def _span(expression: Expression, spans: Sequence[Span | None]) -> Span | None:
    if type(expression) is Slot:
        return spans[expression.number]
    if type(expression) is not tuple:
        return span_of([expression])
    symbol, parts = expression[0], [_span(part, spans) for part in expression[1:]]
    if symbol in ("//", "%") or not all(parts):
        return None
    corners = [OPERATIONS[symbol, len(parts)](*corner) for corner in product(*filter(None, parts))]
    passes_zero = symbol == ABS and parts[0] and parts[0][0] < 0 < parts[0][1]
    return 0 if passes_zero else min(corners), max(corners)
