"""UNIFY (Russell and Norvig, figure 9.1) for a reader: the unifier, how it grew, or why there is none.

The figure itself is in `kb.syntax.first_order.unification`. Its steps are read off the substitution
that it builds.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from kb.fol.rules.steps import as_text, braced
from kb.formula import Formula
from kb.output.documents import Document, Outline, Paragraph
from kb.output.notation import notation
from kb.output.shown import Shown
from kb.syntax.first_order import unification
from kb.syntax.first_order.formulas import Predication
from kb.syntax.first_order.reading import Reading
from kb.syntax.first_order.terms import (
    MAX_DEPTH,
    Substitution,
    Term,
    Variable,
    is_variable,
    variables,
    written,
)
from kb.syntax.first_order.unification import resolved
from kb.textbook.traces import Writer

MAX_LOOKUPS = 20_000  # a unifier can be exponentially larger than its terms


def unify(x: Term, y: Term, *, names: str | None = None) -> "Unification":
    """Give the most general unifier of two terms or atomic sentences. It is false if there is none.

    >>> dict(unify("Knows(John, x)", "Knows(y, Mother(y))"))
    {'y': 'John', 'x': 'Mother(John)'}
    >>> unify("P(x)", "P(F(x))").cause
    'x occurs in F(x)'
    """
    given = [_term(x), _term(y)]
    read = iter(Reading(names).terms(*(each for each in given if isinstance(each, str))))
    x, y = (next(read) if isinstance(each, str) else each for each in given)
    theta = _Watched()
    try:
        clash = (
            None if unification.unify(x, y, theta) else _disagreement(resolved(x, theta), resolved(y, theta))
        )
        steps = tuple(_steps(x, y, theta.as_made))
        unifier = {} if clash else as_text({name: resolved(name, theta) for name in theta})
    except RecursionError:
        raise ValueError(f"the unifier would have terms nested more than {MAX_DEPTH} deep.") from None
    return Unification((x, y), unifier, steps, clash)


def _term(given: Term) -> Term:
    """Give a term as it is, or else the text to read."""
    if isinstance(given, Predication):
        return given.atom
    if isinstance(given, str | Formula):
        return str(given)
    if not isinstance(given, tuple) or not given:
        raise TypeError(f'a term is text such as "Knows(John, x)", not {given!r}')
    return given


class _Watched(dict[Variable, Term]):
    """Limits the work, and keeps each binding as it was made: the unifier later shortens some."""

    def __init__(self) -> None:
        self.lookups = 0
        self.as_made: Substitution = {}

    def __setitem__(self, variable: Variable, value: Term) -> None:
        self.as_made.setdefault(variable, value)
        super().__setitem__(variable, value)

    def __getitem__(self, variable: Variable) -> Term:
        self.lookups += 1
        if self.lookups > MAX_LOOKUPS:
            raise ValueError(f"written out, this unification would pass {MAX_LOOKUPS:,} symbols.")
        return super().__getitem__(variable)


def _steps(x: Term, y: Term, theta: Substitution) -> Iterator[dict[str, str]]:
    """Make the bindings again one by one, and show the two terms after each."""
    so_far = _Watched()
    for name, value in theta.items():
        so_far[name] = value
        shown = {"variable": name, "value": name, "left": x, "right": y}
        yield {key: written(resolved(term, so_far)) for key, term in shown.items()} | {"variable": str(name)}


def _disagreement(x: Term, y: Term) -> tuple[Term, Term]:
    """Give the leftmost parts in which two different terms differ."""
    while not is_variable(x) and not is_variable(y) and (x[0], len(x)) == (y[0], len(y)):
        x, y = next((a, b) for a, b in zip(x, y, strict=True) if a != b)
    return (y, x) if is_variable(y) else (x, y)


@dataclass(frozen=True, eq=False, repr=False)
class Unification(Shown, Mapping[str, str]):
    """It maps each variable to its value, as text. It is true if the terms unify, even with no binding."""

    terms: tuple[Term, Term]
    unifier: dict[str, str]
    steps: tuple[dict[str, str], ...]  # a `variable`, its `value`, and then the `left` and `right` terms
    clash: tuple[Term, Term] | None  # the parts that cannot be made equal

    def __getitem__(self, variable: str) -> str:
        return self.unifier[variable]

    def __iter__(self) -> Iterator[str]:
        return iter(self.unifier)

    def __len__(self) -> int:
        return len(self.unifier)

    def __bool__(self) -> bool:
        return self.clash is None

    def __eq__(self, other: object) -> bool:
        """A failure is not the empty substitution."""
        if isinstance(other, Unification):
            return bool(self) == bool(other) and self.unifier == other.unifier
        return bool(self) and self.unifier == other

    def __repr__(self) -> str:
        return repr(self.unifier) if self else f"<no unifier: {self.cause}>"

    @property
    def cause(self) -> str | None:
        return self.why_not(str) if self.clash else None

    def why_not(self, write: Writer) -> str:
        x, y = self.clash or self.terms
        if is_variable(x):
            return f"{write(x)} occurs in {write(written(y))}"
        difference = "numbers of arguments" if x[0] == y[0] else "symbols"
        return f"{write(written(x))} and {write(written(y))} have different {difference}"

    def to_dict(self) -> dict[str, Any]:
        result = {"unifier": self.unifier if self else None, "cause": self.cause}
        return {"terms": [*map(written, self.terms)], **result, "steps": [*self.steps]}

    def document(self) -> Document:
        lines = [(0, "Unify {} and {}".format(*(notation(written(term)) for term in self.terms)))]
        for step in self.steps:
            shown = {key: notation(text) for key, text in step.items()}
            lines.append((1, "bind {variable} to {value}: {left} and {right}".format(**shown)))
        if self:
            return Document(Outline(lines), Paragraph(f"Unifier: {braced(self.unifier, notation)}"))
        in_both = [str(name) for name in variables(self.terms[:1]) if name in variables(self.terms[1:])]
        advice = (
            f" Both use {notation(', '.join(in_both))}: terms of two sentences are first standardised apart."
        )
        return Document(
            Outline(lines), Paragraph(f"No unifier: {self.why_not(notation)}.{advice if in_both else ''}")
        )
