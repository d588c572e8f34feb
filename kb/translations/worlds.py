"""The search for the smallest world in which one sentence is true and another is false.

Every limit is on work, so the outcome is the same on every run and every machine.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from kb.clauses.cnf import encode
from kb.clauses.quotas import spell_out_quotas
from kb.clauses.vocabulary import Vocabulary
from kb.deadline import WORK_PER_SECOND, Deadline
from kb.engines.solvers import Solver
from kb.formula import And, Atom, Cardinality, Formula, Not
from kb.translations.reading import Setting

if TYPE_CHECKING:
    from kb.fol.finite.interpretation import Interpretation
    from kb.fol.model import Model
    from kb.syntax.first_order.reading import Reading

World: TypeAlias = "Mapping[str, bool] | Model | Interpretation"

WORK = WORK_PER_SECOND  # for each of the two directions
TIDYING = WORK / 10  # to make fewer atoms true in a world that has been found
MODELS_SHARE = 1  # of the work, beside a proof's: a wrong answer is as likely as a right one


class Search(NamedTuple):
    exists: bool | None  # None: not decided
    world: World | None = None  # it may exist and yet not be found, since it may be infinite
    size: tuple[int, int] = (0, 0)  # its things, and its true atoms


def search(true: Formula, false: Formula, setting: Setting) -> Search:
    with suppress(TimeoutError):
        if not setting.reading:
            return _among_assignments([true, Not(false), *setting.background])
        if setting.reading.declared.sorts:
            return _among_sorts([*setting.background, true, Not(false)], setting.reading)
        return _among_models([*setting.background, true], false, setting.reading)
    return Search(None)


def _among_assignments(sentences: Sequence[Formula]) -> Search:
    """Find a model, and then ask for one with fewer true atoms until there is none."""
    whole = And(*sentences)
    if (model := _solved(whole, Deadline(work=WORK))) is None:
        return Search(False)
    atoms, deadline = [*map(Atom.unchecked, model)], Deadline(work=TIDYING)
    with suppress(TimeoutError):
        while most := sum(model.values()):
            deadline.check(len(atoms) * most / 10)  # for the clauses that count
            if (smaller := _solved(And(whole, Cardinality("at_most", most - 1, *atoms)), deadline)) is None:
                break
            model = smaller
    return Search(True, MappingProxyType(dict(sorted(model.items()))), (0, sum(model.values())))


def _solved(sentence: Formula, deadline: Deadline) -> dict[str, bool] | None:
    vocabulary, solver = Vocabulary(), Solver()
    solver.clauses += spell_out_quotas(encode(sentence, vocabulary), vocabulary).clauses
    if (literals := solver.solve([], deadline)) is None:
        return None
    true = set(literals)
    return {atom: vocabulary.number(atom) in true for atom in sentence.atoms}


def _among_sorts(sentences: Sequence[Formula], reading: Reading) -> Search:
    from kb.fol.finite import world

    ground = world.World(sentences, reading.declared, Deadline())  # which has its own limits on size
    found = _among_assignments(ground.kb.sentences)
    return (
        found._replace(world=ground.interpretation(found.world))
        if isinstance(found.world, Mapping)
        else found
    )


def _among_models(sentences: Sequence[Formula], false: Formula, reading: Reading) -> Search:
    """The search for a model tries one thing, then two, and so on, and takes turns with the prover."""
    from kb.fol.question import Question
    from kb.fol.theory import Theory

    told = Theory(reading, sentences).for_the_prover(false)
    question = Question(told, false, Deadline(work=WORK), goals=sentences[-1:], models_share=MODELS_SHARE)
    if question.answer():
        try:
            question.proof()  # a mark rests only on a proof that the checker accepts
        except AssertionError:
            return Search(None)
        return Search(False)
    if not (model := question.model_within(WORK)):
        return Search(True)
    model = _with_fewer_facts(model, And(*told, Not(false)))
    return Search(True, model, (model.size, sum(sum(rows.values()) for rows in model.relations.values())))


def _with_fewer_facts(model: Model, sentence: Formula) -> Model:
    """Make each true row of a relation false in turn, and keep the change if the sentence stays true."""
    facts = [(name, row) for name, rows in model.relations.items() for row, holds in rows.items() if holds]
    variables = {getattr(part, "variable", None) for part in sentence.parts()} - {None}
    for name, row in facts[: int(10 * TIDYING) // model.size ** len(variables)]:
        smaller = replace(model, relations={**model.relations, name: {**model.relations[name], row: False}})
        if smaller.satisfies(sentence):
            model = smaller
    return model
