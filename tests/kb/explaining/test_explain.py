import pickle
from itertools import count, islice
from random import Random

import pytest

from kb import KB, Explanation, FolKB, deadline
from kb.explaining import easiest
from tests.kb.explaining.checks import Oracle, check_propositional, check_with_sorts
from tests.kb.oracle import pigeonhole

LATIN = (
    "sort N = {1..3}",
    "function Cell(N, N) -> N",
    "rows: forall r, d in N. exists! c in N. Cell(r, c) = d",
    "columns: forall c, d in N. exists! r in N. Cell(r, c) = d",
    "Cell(1, 1) = 1",
    "Cell(2, 2) = 3",
)


def conclusions(steps):
    return [[*map(str, step.conclusions)] for step in steps]


@pytest.mark.parametrize("check", [check_propositional, check_with_sorts])
def test_random_problems_are_explained_by_the_easiest_steps_with_nothing_to_spare(check):
    assert sum(check(Random(seed)) for seed in range(25)) > 40


def test_with_no_work_for_the_search_steps_still_need_all_that_they_cite(monkeypatch):
    monkeypatch.setattr(easiest, "SEARCH_WORK", 0)
    monkeypatch.setattr(easiest, "ONE_SENTENCE_WORK", 0)

    def reaches_everything(oracle, steps):
        assert {str(c) for step in steps for c in step.conclusions} == oracle.entailed(oracle.sentences)

    monkeypatch.setattr(Oracle, "check_everything", reaches_everything)
    assert sum(check_propositional(Random(seed)) for seed in range(40)) > 60


def test_a_query_gets_only_the_steps_that_it_needs_and_none_if_it_does_not_follow():
    kb = KB("A", "A -> B & C", "B -> D", "E")
    assert conclusions(kb.explain("D")) == [["A"], ["B"], ["D"]]
    assert conclusions(kb.explain("G")) == conclusions(kb.explain("~D")) == []


def test_steps_speak_of_the_sentences_as_they_were_at_the_call():
    for kb, gone in (KB("A", "A -> B"), "A"), (FolKB(*LATIN), "Cell(1, 1) = 1"):
        expected, steps, for_query = conclusions(kb.explain()), kb.explain(), kb.explain(gone)
        kb.retract(gone)
        assert conclusions(steps := [*steps]) == expected
        assert conclusions(for_query) == [[gone]]
        assert all(step.proof.check() for step in steps)


def test_a_step_names_its_sentence_by_its_label_with_the_instance_that_it_uses():
    *_, step = FolKB(*LATIN).explain("Cell(1, 2) != 1")
    assert str(step) == "2. Cell(1, 2) != 1\n  by rows (r = 1, d = 1)\n  from Cell(1, 1) = 1"
    assert step.to_dict()["labels"] == ["rows"]
    assert step.to_dict()["instances"][0]["values"] == {"r": 1, "d": 1}
    assert r"\textit{Cell}" in Explanation([step]).to_latex()


def test_the_first_steps_come_before_a_hard_one_is_sought_and_that_one_times_out(monkeypatch):
    monkeypatch.setattr(deadline, "monotonic", lambda: 0)  # the clock stands still for the easy steps
    holes = [f"Hard | ({sentence})" for sentence in pigeonhole(12)]
    steps = KB("A", "A -> B", "Hard | ~Hard", *holes, timeout=20).explain()
    assert conclusions(islice(steps, 2)) == [["A"], ["B"]]
    monkeypatch.setattr(deadline, "monotonic", count().__next__)  # a second passes at each look
    with pytest.raises(TimeoutError):
        next(steps)


def test_a_first_order_kb_without_sorts_is_told_what_it_needs():
    with pytest.raises(ValueError, match="explain needs a finite world"):
        FolKB("Man(Socrates)").explain()


@pytest.mark.parametrize(
    ("kind", "text", "labels"),
    [
        (KB, "R1: A\n2. A -> B\n(3) B -> C\nC -> D\n", ["R1", "2", "3", None]),
        (FolKB, "sort N = {1, 2}\nfirst: P(1)\n2. P(1) -> P(2)\nP(2) -> Q(1)\n", ["first", "2", None]),
    ],
)
def test_labels_outlast_saving_copying_and_pickling(tmp_path, kind, text, labels):
    (path := tmp_path / "labelled.kb").write_text(text)
    kind.load(path).save(path)
    for kb in (loaded := kind.load(path)), loaded.copy(), pickle.loads(pickle.dumps(loaded)):
        assert [label for step in kb.explain() for label in step.labels] == labels


def test_a_first_order_file_without_sorts_is_saved_with_its_labels(tmp_path):
    (path := tmp_path / "men.kb").write_text(
        "R1: Man(Socrates)\nR2: forall x. Man(x) -> Mortal(x)\nMan(Plato)\n"
    )
    FolKB.load(path).save(path)
    assert [line.split()[0] for line in path.read_text().splitlines()] == ["R1:", "R2:", "Man(Plato)"]


def test_a_retracted_sentence_loses_its_label(tmp_path):
    (path := tmp_path / "one.kb").write_text("R1: A\n")
    (kb := KB.load(path)).retract("A")
    kb.tell("A")
    assert next(kb.explain()).labels == (None,)


@pytest.mark.parametrize(
    ("told", "query", "reason"),
    [
        (["A != 1", "A != 2"], None, "elimination: no other value is left"),
        (["A != 1", "A != 2"], "A = 3", "elimination: no other value is left"),
        ([], "A < 4", "the declarations"),
        (["closed Near", "Near(1, 2)"], "Near(1, 2)", "the declarations and the closed predicates"),
    ],
)
def test_a_step_that_cites_no_sentence_says_why_it_holds(told, query, reason):
    *_, last = FolKB("sort N = {1..3}", "constant A in N", *told).explain(query)
    assert not last.sentences
    assert str(last).splitlines()[1] == f"  by {reason}"


def test_a_valid_query_holds_by_logic_alone():
    assert str(next(KB("B").explain("A | ~A"))) == "1. A | ~A\n  by logic alone"


def test_the_values_of_an_instance_are_set_as_mathematics():
    kb = FolKB("sort N = {-1..1}", "function F(N) -> N", "mirror: forall x in N. F(x) = -x")
    [step] = kb.explain("F(-1) = 1")
    assert r"by mirror ($\textit{x} = -1$)" in step.to_latex()
    assert "by mirror (x = -1)" in str(step)
