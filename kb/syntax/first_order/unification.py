"""UNIFY (Russell and Norvig, figure 9.1), and matching, which binds the variables of one side only."""

from collections.abc import Iterator
from itertools import repeat

from kb.syntax.first_order.terms import Substitution, Term, Variable

MAX_SYMBOLS = 20_000  # in the value of a variable. With n bindings there may be 2 ** n


class UnifierTooLarge(ValueError):
    def __str__(self) -> str:
        return f"written out, a unifier would give a variable a value of more than {MAX_SYMBOLS:,} symbols."


def unify(x: Term, y: Term, theta: Substitution) -> bool:
    """Extend theta so that it makes x and y identical, or say that nothing can.

    A value in theta may hold variables that theta binds too: `resolved` follows them.
    """
    if x == y:
        return True
    if type(x) is not tuple:
        return unify_var(x, y, theta)
    if type(y) is not tuple:
        return unify_var(y, x, theta)
    if x[0] != y[0] or len(x) != len(y):
        return False
    for place in range(1, len(x)):  # noqa: SIM110 - `all` would double the prover's time here
        if not unify(x[place], y[place], theta):
            return False
    return True


def unify_var(var: Variable, x: Term, theta: Substitution) -> bool:
    if var in theta:
        unified = unify(theta[var], x, theta)
        if unified and type(x) is not tuple and type(theta.get(x)) is tuple:
            theta[var] = x  # so that their values are not compared again, which could take exponential time
        return unified
    if type(x) is not tuple:
        if x in theta:
            return unify(var, theta[x], theta)
    elif len(x) > 1 and occurs(var, x, theta):
        return False
    theta[var] = x
    return True


def occurs(var: Variable, x: Term, theta: Substitution) -> bool:
    """The occurs check: no finite term equals one of its own parts."""
    parts, followed = [x], set()
    for part in parts:
        if type(part) is tuple:
            parts += part[1:]
        elif part == var:
            return True
        elif part in theta and part not in followed:
            followed.add(part)
            parts.append(theta[part])
    return False


def resolved(term: Term, theta: Substitution) -> Term:
    """Apply a unifier until none of its variables is left."""
    if type(term) is tuple:
        return (term[0], *[resolved(part, theta) for part in term[1:]]) if len(term) > 1 else term
    if term not in theta:
        return term
    if type(value := theta[term]) is tuple and len(value) == 1:
        return value
    return _written_out(value, theta, repeat(True, MAX_SYMBOLS))


def _written_out(term: Term, theta: Substitution, fuel: Iterator[bool]) -> Term:
    while type(term) is not tuple and term in theta:
        term = theta[term]
    if not next(fuel, False):
        raise UnifierTooLarge
    if type(term) is not tuple:
        return term
    return term[0], *[_written_out(part, theta, fuel) for part in term[1:]]


def match(pattern: Term, term: Term, theta: Substitution) -> bool:
    """Extend theta so that it turns the pattern into the term, whose own variables stay as they are."""
    if type(pattern) is not tuple:
        return bool(theta.setdefault(pattern, term) == term)
    if type(term) is not tuple or pattern[0] != term[0]:
        return False
    for place in range(1, len(pattern)):  # noqa: SIM110
        if not match(pattern[place], term[place], theta):
            return False
    return True
