"""A most general unifier of two terms, or the statement that they have none."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from graphlib import CycleError, TopologicalSorter

from kb.assignments.outcome import RIGHT, Marker, Outcome, Unclear, wrong
from kb.assignments.table import Table
from kb.assignments.writing import final_answer, not_understood
from kb.syntax.first_order.reading import Reading
from kb.syntax.first_order.terms import (
    Substitution,
    Term,
    is_variable,
    substitute,
    subterms,
    variables,
    written,
)
from kb.syntax.first_order.unification import match, resolved, unify

FAILURE = re.compile(
    r"(?i)\b(?:no (?:unifier|mgu)|fail(?:s|ure)?|(?:not|cannot|can't|don't)(?: be)? unif\w+)\b|^(?:none|no)\b"
)
BINDS = re.compile(r"/|:=|[-=|]+>|<-|[=↦→←]|\\mapsto\b")
NAME = re.compile(r"(?i)^(?:(?:the |most general )*(?:unifier|mgu)|θ|σ|\\?theta|\\?sigma)\s*(?:is\b|[:=])\s*")


def unifier(table: Table) -> Marker:
    if len(texts := table.texts("terms", required=True)) != 2:
        raise ValueError('terms must list two: terms = ["Knows(John, x)", "Knows(y, Jane)"]')
    reading = Reading(table.names())
    reading.terms(*texts)
    return partial(_outcome, reading, texts)


def _outcome(reading: Reading, texts: Sequence[str], text: str) -> Outcome:
    lines, is_labelled = final_answer(text)
    line = NAME.sub("", lines[0 if is_labelled else -1])
    if FAILURE.search(line):
        x, y = reading.terms(*texts)
        return wrong("the terms do have a unifier.") if unify(x, y, {}) else RIGHT
    braced = re.findall(r"[{\[]([^{}\[\]]*)[}\]]", line)
    if len(braced) > 1:
        raise not_understood(line, "{x/A, y/F(z)}")
    x, y, *sides = reading.terms(*texts, *_sides(braced[0] if braced else NAME.sub("", ", ".join(lines))))
    if strange := sorted(_symbols(sides) - _symbols([x, y])):
        raise Unclear(f"{strange[0]} is in neither term. It may be a slip, or a variable that was renamed.")
    if not unify(x, y, best := dict[Term, Term]()):
        return wrong("no substitution makes these terms the same.")
    everything = ("", *variables([x, y]))
    fault = "it is no substitution: each binding needs a variable of its own."
    for theta in _readings(sides):
        left, right = substitute(theta, x), substitute(theta, y)
        if left != right:
            if fault.startswith("it is no"):
                fault = f"it gives {written(left)} and {written(right)}, which differ."
        elif match(substitute(theta, everything), resolved(everything, best), {}):
            return RIGHT
        else:
            fault = f"it is a unifier, but not a most general one: it gives {written(left)}."
    if not {*variables(sides)} <= {*everything}:
        raise Unclear(
            "it has a variable that is in neither term. The terms may have been standardised apart."
        )
    return wrong(fault)


def _sides(text: str) -> Iterator[str]:
    """Yield the two sides of each binding."""
    depth, bindings = 0, [""]
    for letter in text.rstrip(". "):
        depth += (letter == "(") - (letter == ")")
        if letter in ",;" and not depth:
            bindings.append("")
        else:
            bindings[-1] += letter
    for binding in filter(str.strip, bindings):
        if len(sides := BINDS.split(binding)) != 2:
            raise not_understood(text, "{x/A, y/F(z)}")
        yield from map(str.strip, sides)


def _symbols(terms: Sequence[Term]) -> set[str]:
    return {part[0] for term in terms for part in subterms(term) if not is_variable(part)}


def _readings(sides: Sequence[Term]) -> Iterator[Substitution]:
    """Books put the variable on either side, and the textbook's UNIFY leaves {y/John, x/Mother(y)}."""
    for names, values in (sides[::2], sides[1::2]), (sides[1::2], sides[::2]):
        if all(map(is_variable, names)) and len({*names}) == len(names):
            theta = {name: value for name, value in zip(names, values, strict=True) if name != value}
            with suppress(CycleError):
                TopologicalSorter({name: variables([theta[name]]) for name in theta}).prepare()
                yield {name: resolved(name, theta) for name in theta}
            yield theta
