"""The strategies for hard problems, and their refinements."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from kb import FolKB
from kb.deadline import Deadline
from kb.fol import question
from kb.fol.clausify import Namer, clauses_of, clausify
from kb.fol.prover.clause import Rule, derive
from kb.fol.prover.loop import Search
from kb.fol.prover.purity import without_pure
from kb.fol.prover.relevance import triggered
from kb.fol.prover.schedule import PORTFOLIO, SCHEDULE
from kb.fol.prover.store import Store
from kb.fol.prover.unfolding import PathOrdering
from kb.fol.question import short_search
from kb.syntax.first_order.reading import parse
from kb.syntax.first_order.terms import substitute, subterms
from tests.kb.fol.problems import problem, z3_says

SETS = (
    "forall a, b. (a = b <-> Subset(a, b) & Subset(b, a))",
    "forall a, b. (Subset(a, b) <-> (forall x. (In(x, a) -> In(x, b))))",
    "forall a, b, x. (In(x, Meet(a, b)) <-> In(x, a) & In(x, b))",
    "forall a, b, x. (In(x, Join(a, b)) <-> In(x, a) | In(x, b))",
)


def premises(*texts):
    namer = Namer(())
    return [derive(each, Rule.PREMISE, (), {}) for text in texts for each in clausify(parse(text), namer)]


def use_only(monkeypatch, strategy):
    monkeypatch.setattr(question, "SCHEDULE", ())
    monkeypatch.setattr(question, "PORTFOLIO", [strategy])
    monkeypatch.setattr(question, "LATE", 0)
    monkeypatch.setattr(question.Question, "_finite_models", lambda _: iter(()))
    monkeypatch.setattr(question.Question, "_tabling", lambda _: iter(()))
    monkeypatch.setattr(question.Question, "_widening", lambda _: iter(()))


@pytest.mark.parametrize("strategy", PORTFOLIO)
def test_each_strategy_agrees_with_z3_and_only_a_complete_one_says_no(monkeypatch, strategy):
    use_only(monkeypatch, strategy)
    verdicts = Counter()
    for seed in range(30):
        sentences, query = problem(seed)
        if search := short_search(sentences, query, 500):
            assert search.proof().check() if search.follows else not z3_says(sentences, query), seed
            verdicts[search.follows] += 1
    assert verdicts[True] > 4 and bool(verdicts[False]) == strategy.is_complete


def test_a_search_of_the_relevant_sentences_never_says_no(monkeypatch):
    use_only(monkeypatch, next(strategy for strategy in PORTFOLIO if strategy.is_complete))
    monkeypatch.setattr(question, "MANY", 0)
    kb = FolKB("P(A) | Q(A)", "~P(A)", "~Q(A)")
    assert short_search(kb.sentences, parse("Rain"), 1000) is None


def test_a_common_symbol_triggers_only_sentences_that_have_no_rarer_one():
    kb, goal = FolKB("IsA(Rex, Dog)", "IsA(Tom, Cat)", "IsA(Tim, Cat)"), parse("~IsA(Rex, Animal)")
    converted = Store().converted(kb.sentences, goal, Deadline())
    assert [*triggered(*converted, [goal], 2, Deadline())] == [goal, kb.sentences[0]]
    assert {*triggered(*converted, [goal], 3, Deadline())} == {goal, *kb.sentences}


def test_an_absorption_law_of_sets_is_proved_from_the_definitions():
    law = parse("Join(A, Meet(A, B)) = A")
    assert short_search(FolKB(*SETS).sentences, law, 20_000).proof().check()


def test_dropping_a_pure_clause_may_make_another_pure():
    clauses = premises("P(A) | Q(A)", "~Q(A) | R(A)", "~R(A) | S(A)", "~S(A) | A = B", "S(B) | A != B")
    assert without_pure(clauses) == clauses[3:]


def test_the_path_ordering_is_a_simplification_ordering():
    random, ordering = Random(0), PathOrdering(premises("P(F(G(A), B))"))

    def term(depth, leaves):
        symbol, arity = random.choice([("F", 2), ("G", 1), (None, 0)]) if depth else (None, 0)
        return (symbol, *(term(depth - 1, leaves) for _ in range(arity))) if symbol else random.choice(leaves)

    names, greater = [("A",), ("B",)], ordering.greater
    terms = {term(3, [*names, 0, 1]): None for _ in range(40)}
    for s, t in product(terms, repeat=2):
        theta = {0: term(2, names), 1: term(2, names)}
        a, b = substitute(theta, s), substitute(theta, t)
        assert greater(a, b) + greater(b, a) + (a == b) == 1
        assert greater(s, t) or t not in subterms(s)[1:]
        if greater(s, t):
            assert greater(a, b) and greater(("F", 0, s), ("F", 0, t))
            assert all(greater(s, u) for u in terms if greater(t, u))


def test_definitions_that_double_a_term_are_not_unfolded_without_limit():
    uses = " & ".join(f"R{n}(Pair(A, A))" for n in range(9))  # Pair is the commoner symbol, and so the less
    deep = "Twice(" * 60 + "A" + ")" * 60
    clauses = premises("forall x. Twice(x) = Pair(x, x)", f"P({deep}) | ~P(A)", "P(A) | ~P(B)")
    strategy = SCHEDULE[0]._replace(ordering=lambda _: PathOrdering(premises(uses, "P(Twice(B))")))
    search = Search(clauses, strategy, Deadline(work=5000))
    assert not any(search.run()) and not search.is_complete


def test_a_sentence_that_is_written_as_a_clause_needs_no_conversion():
    sentence, namer = parse("forall x, y. (~P(x) | Q(x, y) | ~P(x) | x = y)"), Namer(())
    [clause], [converted] = clauses_of(sentence, namer), clausify(sentence, Namer(()))
    assert sorted(clause) == sorted(converted) and not namer.conversion
    assert FolKB(sentence, "P(A)", "A != B").prove("Q(A, B)").check()
