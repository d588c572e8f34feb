from itertools import count
from random import Random

import pytest

from kb import KB, FolKB, Verdict, deadline, equivalent, is_satisfiable, is_valid, parse, pl_true
from kb.fol.question import Question
from tests.kb.fol.problems import problem

BOTH = pytest.mark.parametrize("kind", [KB, FolKB])


@BOTH
def test_an_answer_has_its_evidence_in_either_logic(kind):
    kb = kind("Rain -> Wet", "Rain", "Cold | Wet")
    yes, no = kb.decide("Wet"), kb.decide("Cold")
    assert (yes.verdict, bool(yes), yes.counterexample) == (Verdict.ENTAILED, True, None)
    assert yes.proof.check() and [*map(str, yes.reason)] == ["Rain -> Wet", "Rain"]
    assert (no.verdict, bool(no), no.proof, no.reason) == (Verdict.UNKNOWN, False, None, None)
    assert no.counterexample and kb.decide("~Rain").verdict is Verdict.CONTRADICTED


@BOTH
def test_an_answer_outlives_changes_to_its_kb(kind):
    kb = kind("Rain -> Wet")
    with kb.assuming("Rain"):
        wet, cold = kb.decide("Wet"), kb.decide("Cold")
    kb.tell("Cold", "~Wet")
    later = kb.decide("~Rain")
    kb.tell("Rain")
    assert wet.proof.check() and [*map(str, wet.reason)] == ["Rain -> Wet", "Rain"]
    assert cold.counterexample and cold.verdict is Verdict.UNKNOWN
    assert [*map(str, later.reason)] == ["Rain -> Wet", "~Wet"] and later.clash == []


@BOTH
def test_an_inconsistent_kb_names_its_clash(kind):
    answer = kind("Rain", "Snow", "~Rain").decide("Snow")
    assert answer.verdict is Verdict.INCONSISTENT
    assert [*map(str, answer.clash)] == [*map(str, answer.reason)] == ["Rain", "~Rain"]


def test_a_counterexample_satisfies_the_sentences_and_not_the_query():
    random = Random(2)
    for _ in range(100):
        *sentences, query = (" | ".join(random.sample(["A", "B", "~C", "~A", "C"], 2)) for _ in range(4))
        if not (answer := KB(*sentences).decide(query)):
            model = answer.counterexample
            assert all(pl_true(each, model) for each in sentences) and not pl_true(query, model)


def test_a_slow_clock_changes_no_result(monkeypatch):
    def outcomes():
        for seed in range(25):
            question = Question(*problem(seed), deadline.Deadline(1e9))
            yield question.answer(), question.deadline.work, question.follows and str(question.proof())

    fast = [*outcomes()]
    monkeypatch.setattr(deadline, "monotonic", count().__next__)  # a second passes at each look
    assert [*outcomes()] == fast


def test_the_properties_take_first_order_sentences():
    assert is_valid("(exists y. forall x. R(x, y)) -> (forall x. exists y. R(x, y))")
    assert not is_valid("(forall x. exists y. R(x, y)) -> (exists y. forall x. R(x, y))")
    assert not is_satisfiable("Man(x) -> Mortal(x)", "Man(Zeno)", "~Mortal(Zeno)")
    assert equivalent(FolKB("forall x. P(x) & Q(x)"), ["forall x. P(x)", "forall y. Q(y)"])
    assert not equivalent(parse("A"), "exists x. P(x)")
