"""A model is easier to read if different names are different things, so such a model is preferred."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations, product
from typing import TypeVar

from kb.deadline import WORK_PER_SECOND
from kb.fol.grounding import MAX_ATOMS, MAX_THINGS
from kb.fol.model import Model, Things
from kb.fol.question import Question, short_search
from kb.formula import Formula, Not
from kb.syntax.first_order.formulas import Predication
from kb.syntax.first_order.terms import EQUALS

WORK = WORK_PER_SECOND  # for the search, which only problems with = need

T = TypeVar("T")


def with_distinct_names(model: Model, question: Question) -> Model:
    """Improve a question's counterexample. If names must coincide in every one, the model says so."""
    names = [name for thing in model.names for name in thing]
    extra = sum(len(thing[1:]) for thing in model.names)
    arities = [len(next(iter(table))) for table in [*model.functions.values(), *model.relations.values()]]
    size = model.size + extra
    if not extra or size > MAX_THINGS or sum(size**arity for arity in arities) > MAX_ATOMS:
        return model
    sentences = [*question.sentences, Not(question.query)]
    if not any(map(_has_equality, sentences)):
        return _with_twins(model)
    differences = [Not(Predication((EQUALS, (a,), (b,)))) for a, b in combinations(names, 2)]
    if not (apart := short_search([*question.sentences, *differences], question.query, WORK)):
        return model
    return replace(model, names_must_coincide=True) if apart.follows else apart.model_within(WORK) or model


def _has_equality(sentence: Formula) -> bool:
    return any(isinstance(part, Predication) and part.atom[0] == EQUALS for part in sentence.parts())


def _with_twins(model: Model) -> Model:
    """Give each further name of a thing a copy of that thing. No sentence without = can tell them apart."""
    originals = [n for n, names in enumerate(model.names) for _ in names or [""]]
    first = {original: n for n, original in reversed([*enumerate(originals)])}

    def copied(table: Mapping[Things, T]) -> dict[Things, T]:
        rows = product(range(len(originals)), repeat=len(next(iter(table))))
        return {row: table[tuple([originals[n] for n in row])] for row in rows}

    functions = {
        name: {row: first[value] for row, value in copied(table).items()}
        for name, table in model.functions.items()
    }
    for original, names in enumerate(model.names):
        functions |= {name: {(): n} for n, name in enumerate(names, first[original])}
    return Model(len(originals), functions, {name: copied(table) for name, table in model.relations.items()})
