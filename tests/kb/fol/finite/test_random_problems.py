"""Set FINITE_PROBLEMS=2000 for a longer run."""

import os
from random import Random

import pytest

from kb import FolKB
from tests.kb.fol.finite.problems import Problem


def check_answers(kb, problem):
    models, query = problem.models(), problem.sentence()
    assert kb.count() == len(models)
    assert kb.classify(query.text) == problem.verdict(query), query.text
    if models:
        share = sum(query.value(model, {}) for model in models) / len(models)
        assert kb.probability(query.text) == pytest.approx(share), query.text
        assert kb.facts() == problem.facts()
        found = kb.model()
        tables = {**found.functions, **found.relations}
        assert {(name, row): it for name in tables for row, it in tables[name].items()} in models
    if found := problem.open_sentence():
        query, things = found
        answers = [{"x": str(x)} for x in things if all(query.value(model, {"x": x}) for model in models)]
        assert kb.find(query.text) == answers, query.text


@pytest.mark.parametrize("seed", range(int(os.environ.get("FINITE_PROBLEMS", "15"))))
def test_answers_are_those_found_by_trying_every_interpretation(seed):
    problem = Problem(Random(seed))
    kb = FolKB(*problem.lines())
    check_answers(kb, problem)
    assert FolKB(*kb.reading.lines(), *kb.written()).sentences == kb.sentences
    problem.sentences.append(assumed := problem.sentence())
    with kb.assuming(assumed.text):
        check_answers(kb, problem)
    problem.sentences[-1] = told = problem.sentence()
    kb.tell(told.text)
    check_answers(kb, problem)
    if len(kb.sentences) == len(problem.definitions) + len(problem.sentences):  # none was told twice
        kb.retract(problem.sentences.pop(0).text)
        check_answers(kb, problem)
