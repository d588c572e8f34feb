import pytest

from kb import FolKB
from kb.fol.rules import evaluation

THINGS = [f"P({n})" for n in range(1000)]


def test_a_time_out_holds_in_a_join_that_one_row_starts():
    rule = "Start(w) & P(x) & P(y) & P(z) & P(v) & x < v & v < x -> Found(x, y, z)"
    kb = FolKB("Start(A)", rule, *THINGS, closed_world=True, timeout=0.05)
    with pytest.raises(TimeoutError):
        kb.find("Found(x, y, z)")
    kb.timeout = None
    assert len(kb.find("P(x)")) == 1000


def test_a_join_stops_at_the_limit_of_rows(monkeypatch):
    monkeypatch.setattr(evaluation, "MAX_ROWS", 1000)
    with pytest.raises(TimeoutError):
        FolKB("P(x) & P(y) & P(z) -> Triple(x, y, z)", *THINGS, timeout=None).find("Triple(x, y, z)")


def test_hundreds_of_negations_may_wait_for_each_other():
    rules = [f"Q(x) & ~P{n}(x) -> P{n + 1}(x)" for n in range(300)]
    kb = FolKB("P0(A)", "Q(A)", "Q(B)", *rules, closed_world=True)
    assert kb.find("P300(x)") == [{"x": "A"}] and kb.find("P299(x)") == [{"x": "B"}]


def test_an_answer_keeps_its_reason_after_an_assumption_ends():
    kb = FolKB("P(x) -> Q(x)")
    with kb.assuming("P(A)"):
        answer = kb.decide("Q(A)")
    assert not kb.ask("Q(A)") and str(answer.reason[-1]) == "P(A)"


def test_answers_come_in_order():
    rows = [(f"N{n % 3}", f"N{n % 5}", f"N{n % 7}") for n in range(105)]
    (kb := FolKB()).tell_rows("R", rows)
    assert [(*each.values(),) for each in kb.find("R(x, y, z)")] == sorted(rows)


@pytest.mark.parametrize(
    "fact", ["p(a, n1).", "p(x, 007).", "p(p, all).", "p(q, fooBar, foobar, 7).", "p(A, b)."]
)
def test_a_later_prolog_fact_means_what_a_parsed_one_does(fact):
    def told(last):
        return FolKB("p(k, l).", "p(k, l, m, n).", last, "q(k).", names="prolog", closed_world=True).sentences

    assert told(fact) == told(fact.replace("(", "( "))  # with the space, it is left to the parser


@pytest.mark.parametrize("names", ["prolog", "logic", "textbook"])
@pytest.mark.parametrize("fact", ["P(a, n1)", "P(o, t_2)", "P(x, b)", "P(K, L, e, M)"])
def test_a_later_fact_means_what_a_parsed_one_does(names, fact):
    first = "P(1, 2)" if fact.count(",") == 1 else "P(1, 2, 3, 4)"
    assert FolKB(first, fact, names=names).sentences == FolKB(first, f"({fact})", names=names).sentences
