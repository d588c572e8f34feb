"""A comparison of unknown numbers or things, as the combinations of values that it rules out.

An expression is a value, a `Slot` for an unknown, or a tuple of an operator and its operands.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import partial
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
    (EQUALS, 2): operator.eq,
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


def compiled(expression: Expression) -> Callable[[Sequence[Any]], Any]:
    """Make a function from the values of the unknowns to that of the expression, or None if it has none."""

    def function_of(part: Expression) -> Callable[[Sequence[Any]], Any]:
        if type(part) is not tuple:
            return operator.itemgetter(part.number) if type(part) is Slot else lambda _: part
        operation, (first, *others) = OPERATIONS[part[0], len(part) - 1], map(function_of, part[1:])
        if not others:
            return lambda values: operation(first(values))
        (second,) = others
        return lambda values: operation(first(values), second(values))

    whole = function_of(expression)

    def value(values: Sequence[Value]) -> Any:
        try:
            return whole(values)
        except ZeroDivisionError:
            return None

    return value


def value_of(expression: Expression, values: Sequence[Value]) -> Any:
    if type(expression) is Slot:
        return values[expression.number]
    if type(expression) is not tuple:
        return expression
    return applied(expression[0], [value_of(part, values) for part in expression[1:]])


def linear(expression: Expression, unknowns: int) -> list[int] | None:
    """Give the coefficient of each unknown and then the constant, or None if there is no such form.

    >>> linear(("-", ("*", 10, Slot(0)), ("+", Slot(1), 3)), 2)
    [10, -1, -3]
    """
    if type(expression) is Slot:
        return [int(n == expression.number) for n in range(unknowns + 1)]
    if type(expression) is not tuple:
        return [0] * unknowns + [expression] if type(expression) is int else None
    symbol, *operands = expression
    parts = [form for operand in operands if (form := linear(operand, unknowns))]
    if len(parts) == len(operands) and symbol in ("+", "-"):
        return [*map(OPERATIONS[symbol, len(parts)], *parts)]
    if len(parts) == len(operands) and symbol == "*":
        for factor, other in parts, parts[::-1]:
            if not any(factor[:-1]):
                return [factor[-1] * each for each in other]
    return None


def restrictions(
    comparison: Expression, truth: bool, ranges: Sequence[Sequence[Value]], deadline: Deadline
) -> Iterator[Restriction]:
    """Say what it takes for a comparison to have this truth value, by trying its unknowns in order."""
    stack: list[tuple[Value, ...]] = [()]
    outcomes, tried = _outcomes(comparison, ranges), 0
    while stack:
        given, allowed = stack.pop(), []
        values = ranges[len(given)]
        deadline.check(0)
        if (tried := tried + len(values)) > MAX_CASES:
            raise ValueError(
                f"a comparison has over {MAX_CASES:,} cases. Split it, with constants for its parts."
            )
        for value, outcome in zip(values, outcomes(given), strict=True):
            if outcome is None:
                stack.append((*given, value))
            if outcome is None or outcome is truth:
                allowed.append(value)
        if len(allowed) < len(values):
            yield Restriction(given, tuple(allowed))


def _outcomes(comparison: Expression, ranges: Sequence[Sequence[Any]]) -> Callable[..., list[bool | None]]:
    """Make a function that gives the truth for each value of the next unknown, or None where it is open."""
    sign, difference, spans = comparison[0], ("-", *comparison[1:]), [*map(span_of, ranges)]
    is_numeric = all(spans) and _has_only_numbers(comparison)
    holds = compiled(comparison) if is_numeric else partial(value_of, comparison)

    def in_general(given: tuple[Any, ...]) -> list[bool | None]:
        values, later = ranges[len(given)], spans[len(given) + 1 :]
        if not later:
            return [bool(holds((*given, value))) for value in values]
        known = [*map(span_of, zip(given))]
        return [_settled(sign, _span(difference, [*known, span_of([value]), *later])) for value in values]

    if not is_numeric or not (form := linear(difference, len(ranges))):
        return in_general
    terms = [[factor * value for value in values] for factor, values in zip(form, ranges, strict=False)]
    rests = [(sum(map(min, terms[n + 1 :])), sum(map(max, terms[n + 1 :]))) for n in range(len(terms))]

    def of_a_sum(given: tuple[int, ...]) -> list[bool | None]:
        so_far = form[-1] + sum(map(operator.mul, form, given))
        low, high = (so_far + rest for rest in rests[len(given)])
        return [_settled(sign, (low + term, high + term)) for term in terms[len(given)]]

    return of_a_sum


def _has_only_numbers(expression: Expression) -> bool:
    if type(expression) is tuple:
        return all(map(_has_only_numbers, expression[1:]))
    return type(expression) is not str


def influence(comparison: Expression, slot: int, ranges: Sequence[Sequence[Value]]) -> int:
    """Say how far one unknown moves the two sides. Trying it early settles a comparison sooner."""
    spans = [span_of(values if n == slot else values[:1]) for n, values in enumerate(ranges)]
    span = _span(("-", *comparison[1:]), spans)
    return span[1] - span[0] if span else 0


def span_of(values: Sequence[Any]) -> Span | None:
    return (min(values), max(values)) if all(type(value) is int for value in values) else None


def _settled(sign: str, difference: Span | None) -> bool | None:
    """Give the truth of a comparison if the bounds of its two sides' difference decide it."""
    if not difference:
        return None
    low, high = difference
    if sign == EQUALS:
        return False if low > 0 or high < 0 else True if low == high else None
    truth = bool(COMPARISONS[sign](low, 0))
    return truth if truth == COMPARISONS[sign](high, 0) else None


def _span(expression: Expression, spans: Sequence[Span | None]) -> Span | None:
    """Bound an expression by interval arithmetic."""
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
