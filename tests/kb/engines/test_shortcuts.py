import pickle

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kb import KB
from kb.engines import learning, solvers
from tests.kb import oracle


def test_each_question_is_counted_once_for_the_way_in_which_it_was_answered(engine):
    kb = KB("A", "A -> B", "C | D", "C | ~D", "E | F", engine=engine)
    assert kb.statistics == (0, 0, 0)
    assert kb.ask("B") and kb.classify("~B") == "contradicted"  # unit propagation gives B
    assert kb.statistics.by_facts == 2
    assert not kb.ask("E") and kb.classify("F") == "unknown" and kb.consistent()
    assert kb.statistics.by_model == 3
    assert kb.ask("C")  # no clause is a unit, and no model is a counterexample
    assert kb.statistics == (2, 3, 1)


def test_without_shortcuts_the_engine_itself_answers_even_a_told_fact(engine, monkeypatch):
    searcher = solvers.Solver if engine == "sat" else learning.Learner
    real, calls = searcher.solve, []
    monkeypatch.setattr(searcher, "solve", lambda *a, **k: calls.append(a) or real(*a, **k))
    kb = KB("A", "A -> B", engine=engine, shortcuts=False)
    for query, follows in ("A", True), ("B", True), ("B", True), ("C", False), ("~C", False):
        calls.clear()
        assert kb.ask(query) is follows and calls
    assert kb.statistics == (0, 0, 5)


@pytest.mark.parametrize("duplicate", [KB.copy, lambda kb: pickle.loads(pickle.dumps(kb))])
def test_a_copy_keeps_the_setting_and_counts_its_own_questions(duplicate):
    kb = KB("A", shortcuts=False)
    kb.ask("A")
    twin = duplicate(kb)
    assert twin.ask("A") and twin.statistics == kb.statistics == (0, 0, 1)


def test_a_question_that_ran_out_of_time_is_not_counted_and_loses_no_count():
    kb = KB("A", timeout=0.01)
    kb.ask("A")
    kb.tell(*oracle.pigeonhole(14))
    with pytest.raises(TimeoutError):
        kb.consistent()
    assert kb.statistics == (1, 0, 0)


@settings(max_examples=50, suppress_health_check=list(HealthCheck))
@given(st.lists(oracle.sentences, max_size=6))
def test_there_is_a_model_just_when_a_truth_table_has_one_and_it_is_true(engine, shortcuts, told):
    kb = KB(*(sentence.text for sentence in told), engine=engine, shortcuts=shortcuts)
    model, worlds = kb.model(), oracle.models_of(told)
    assert (model is None) == (not worlds)
    if worlds:
        assert tuple(model) == kb.atoms
        assert {i for i, world in enumerate(oracle.WORLDS) if model.items() <= world.items()} <= worlds
