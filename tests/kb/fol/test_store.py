"""What the prover keeps between questions, where it starts, and its tabling."""

from functools import reduce
from random import Random

import pytest

from kb import FolKB
from kb.deadline import Deadline
from kb.fol import question
from kb.fol.prover import index, store
from kb.fol.prover.subsumption import embed
from kb.fol.question import Question, short_search
from kb.syntax.first_order.reading import parse_open
from tests.kb.fol.problems import problem, z3_says


def chain(length):
    return [f"P{n}(F(x)) -> P{n + 1}(F(x))" for n in range(length)]


def test_a_sentence_is_converted_once(monkeypatch):
    kb, converted = FolKB("exists x. P(x)", "P(x) -> Q(x) | R(x)"), []
    assert kb.ask("exists x. Q(x) | R(x)")
    clausify = store.clauses_of
    monkeypatch.setattr(store, "clauses_of", lambda *given: converted.append(given[0]) or clausify(*given))
    assert not kb.ask("exists x. Q(x)")
    assert converted and not set(converted) & set(kb.sentences)


def test_kept_clauses_go_with_their_sentence():
    kb = FolKB("P(A) | Q(A)", "~Q(A)")
    copy, earlier = kb.copy(), kb.decide("P(A)")
    kb.retract("~Q(A)")
    assert not kb.ask("P(A)") and copy.ask("P(A)") and earlier.proof.check()
    with kb.assuming("~P(A)"):
        assert kb.ask("Q(A)")
    assert not kb.ask("Q(A)")


def test_no_name_is_taken_for_a_kept_skolem_symbol():
    kb = FolKB("exists x. P(x)", "Q(A) | Q(B)")
    assert not kb.ask("P(A)") and not kb.ask("P(Sk1)")
    for sentence in "~P(Sk2)", "exists x. ~P(x)", "~P(Sk1)", "~P(Sk3)", "~P(Sk4)":
        kb.tell(sentence)
        assert kb.consistent()
    assert kb.prove("exists x, y. P(x) & ~P(y)").check()


@pytest.mark.parametrize("work", range(1, 25))
def test_a_conversion_that_is_stopped_leaves_the_store_right(work):
    kb, kept = FolKB("exists x. P(x)", "exists x. ~P(x)", "exists x. Q(x)", "exists x. ~Q(x)"), store.Store()
    with pytest.raises(TimeoutError):
        Question(kb.sentences, parse_open("R"), Deadline(work=work), store=kept).answer()
    assert not Question(kb.sentences, parse_open("R"), Deadline(), store=kept).answer()


def test_a_near_query_takes_little_work_in_a_large_kb():
    kb, kept = FolKB(*chain(500), "P0(F(A))", "Q(A) | Q(B)"), store.Store()
    Question(kb.sentences, parse_open("R"), Deadline(), store=kept)
    assert Question(kb.sentences, parse_open("P5(F(A))"), Deadline(work=200), store=kept).answer()


def test_sentences_that_the_query_does_not_reach_still_count():
    kb = FolKB(*chain(300), "Q(B) | R(B)", "~Q(B)")
    assert not kb.ask("P9(F(A))")
    kb.tell("~R(B)")
    assert kb.ask("P9(F(A))")


def test_tabling_says_no_where_there_is_no_small_model():
    kb = FolKB("Less(x, S(x))", "Less(x, y) -> Less(x, S(y))", "Num(O)", "Num(x) -> Num(S(x))")
    rules = [*kb.sentences, *FolKB("Less(x, y) -> Less(S(x), S(y))").sentences]
    assert (
        short_search(rules, parse_open("Less(" + "S(" * 30 + "O" + ")" * 30 + ", S(O))"), 2000).follows
        is False
    )


def horn_problem(seed):
    random = Random(seed)

    def atom(names):
        terms = [random.choice(["{}", "{}", "F({})"]).format(random.choice(names)) for _ in range(2)]
        return random.choice(["P({})", "Q({})", "R({}, {})"]).format(*terms)

    rules = [
        " & ".join(atom("xy") for _ in range(random.randint(1, 3))) + " -> " + atom("xy") for _ in range(5)
    ]
    kb = FolKB(*rules, *(f"forall x. {atom('ABx')}" for _ in range(4)))
    return kb.sentences, parse_open(atom("AB"))


def agrees_with_z3(sentences, query):
    """Give None if the prover has no answer."""
    if search := short_search(sentences, query, 1000):
        is_proved = not search.follows or search.proof().check()
        return bool(is_proved) and z3_says(sentences, query) in (None, search.follows)
    return None


def test_tabling_agrees_with_z3(monkeypatch):
    monkeypatch.setattr(question, "SCHEDULE", ())
    monkeypatch.setattr(question, "HEAD_START", 0)
    verdicts = [agrees_with_z3(*horn_problem(seed)) for seed in range(60)]
    assert False not in verdicts and verdicts.count(True) > 50


def test_widening_and_small_pages_agree_with_z3(monkeypatch):
    monkeypatch.setattr(question, "MANY", 0)
    monkeypatch.setattr(question, "NEAREST", 1)
    monkeypatch.setattr(index, "PAGE", 4)
    verdicts = [agrees_with_z3(*problem(seed)) for seed in range(60)]
    assert False not in verdicts and verdicts.count(True) > 50


def test_comparing_large_clauses_counts_as_work():
    def work(depth):
        clause, deadline = [(True, ("P", reduce(lambda term, _: ("F", term), range(depth), 0)))], Deadline()
        assert embed(clause, clause, False, deadline)
        return deadline.work

    assert work(90) > 10 * work(1) > 0
