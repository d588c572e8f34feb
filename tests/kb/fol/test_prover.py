from collections import Counter
from dataclasses import replace
from functools import reduce
from itertools import combinations, pairwise
from time import process_time

import pytest

from kb import FolKB, Iff, Not
from kb.fol.clausify import Namer, clausify
from kb.fol.prover import agenda, loop
from kb.fol.prover.clause import Rule
from kb.fol.question import short_search
from kb.syntax.first_order.reading import parse
from kb.syntax.first_order.terms import MAX_DEPTH
from tests.kb.fol.problems import is_true, problem, z3_says

ENDLESS = "Less(x, Next(x))", "Less(x, y) & Less(y, z) -> Less(x, z)", "~Less(x, x)"  # no finite model
BY_RULE = {
    Rule.RESOLVE: (["P(x) -> Q(x)", "P(A)"], "Q(A)"),
    Rule.FACTOR: (["P(x) | P(y)"], "exists x, y. P(x) & P(y) & (Q(x) | ~Q(y))"),
    Rule.PARAMODULATE: (["F(x, B) = A", "P(F(C, x))"], "P(A)"),
    Rule.REWRITE: (["F(x) = x", "P(F(F(A)))"], "P(A)"),
    Rule.REFLEXIVITY: (["F(x) = F(A) -> P(x)"], "P(A)"),
    Rule.FACTOR_EQUATIONS: (["F(x) = F(y) | F(y) = F(z)"], "F(A) = F(B)"),
}


def test_verdicts_agree_with_z3_and_every_proof_and_model_checks():
    verdicts = Counter()
    for seed in range(80):
        sentences, query = problem(seed)
        question, theirs = short_search(sentences, query, 5000), z3_says(sentences, query)
        assert question and theirs in (None, question.follows), seed
        if question.follows:
            assert question.proof().check(), seed
        elif model := question.model_within(1000):
            assert all(is_true(each, model) for each in [*sentences, Not(query)]), seed
        verdicts[question.follows, theirs, bool(question.model)] += 1
    assert min(verdicts[True, True, False], verdicts[False, False, True]) > 15


@pytest.mark.parametrize("rule", BY_RULE)
def test_the_checker_rejects_a_tampered_step(rule):
    sentences, query = BY_RULE[rule]
    proof = FolKB(*sentences).prove(query)
    place, step = next((n, step) for n, step in enumerate(proof.steps) if step.rule == rule)
    forged = [step._replace(parents=(place,) * len(step.parents)), step._replace(source=proof.sentences[0])]
    if step.clause:
        forged.append(step._replace(content=()))
    if step.unifier:
        forged.append(step._replace(unifier=dict.fromkeys(step.unifier, ("Other",))))
    assert proof.check()
    for other in forged:
        assert not replace(proof, steps=(*proof.steps[:place], other, *proof.steps[place + 1 :])).check()


def test_the_checker_needs_the_premises_and_a_conclusion():
    proof = FolKB("P(x) -> Q(x)", "P(A)").prove("Q(A)")
    assert not replace(proof, steps=proof.steps[:-2]).check()
    assert not replace(proof, sentences=proof.sentences[1:]).check()
    assert not replace(proof, query=parse("Q(B)")).check()


@pytest.mark.parametrize(
    ("sentences", "query", "follows"),
    [
        (["exists x. Thief(x)"], "Thief(Jack)", False),
        (["exists x. Thief(x)"], "Thief(Sk1)", False),
        (["Wed(x, y) -> Wed(y, x)", "Wed(A, B)"], "Wed(A, C)", False),
        (["Path(x, y) & Edge(y, z) -> Path(x, z)", "Path(A, A)", "Edge(A, B)"], "Path(B, A)", False),
        (["Num(Zero)", "Num(x) -> Num(Succ(x))"], "Num(Bob)", False),
        (["Rain", "Rain -> Wet(x)"], "Wet(Grass)", True),
        (["R(x, F(x), y, y)", "R(A, z, z, w) -> P(w)"], "P(F(A))", True),
        (["R(x, F(x))"], "exists y. R(y, y)", False),
        (["forall x. exists y. R(x, y)"], "exists y. forall x. R(x, y)", False),
    ],
)
def test_faults_of_other_provers_are_absent(sentences, query, follows):
    assert FolKB(*sentences).ask(query) == follows


def test_nested_biconditionals_give_few_clauses():
    parts = [parse(f"exists y. P{n}(y)") for n in range(60)]
    assert len(clausify(reduce(Iff, parts), Namer(()))) < 20 * len(parts)
    assert FolKB().ask(Iff(reduce(Iff, parts[:3]), reduce(Iff, parts[2::-1])))


def doubling(name, size):
    """Give two lists of terms whose unifier doubles in size at each variable."""
    names = [f"{name}{n}" for n in range(size)]
    return names[1:], [f"G({each}, {each})" for each in names[:-1]]


def slow_to_unify():
    (xs, x_values), (ys, y_values) = doubling("x", 40), doubling("y", 40)
    atom = "{}({})".format
    left, right = [*xs, *ys, xs[-1]], [*x_values, *y_values, ys[-1]]
    return [
        f"{atom('Same', ', '.join([atom('L', ', '.join(left)), atom('L', ', '.join(right))]))} -> P(x39)",
        "Same(z, z)",
    ]


NAMES = [f"C{n}" for n in range(12)]
DISTINCT = [f"{a} != {b}" for a, b in combinations(NAMES, 2)]
SLOW = {
    "searching": [*ENDLESS, "Less(x, y) -> (exists z. Less(x, z) & Less(z, y))"],
    "clausifying": [" <=> ".join(f"(forall x. exists y. R{n}(x, y, z))" for n in range(90)), *ENDLESS],
    "unifying": [*slow_to_unify(), *ENDLESS],
    "evaluating": [*DISTINCT, "~P(F(x))", "~P(x)", " | ".join(f"~P(x{n})" for n in range(12))],
    "grounding": [*DISTINCT, *ENDLESS, "F(F(x, y), z) = F(x, F(y, z))"],
}


@pytest.mark.parametrize("stage", SLOW)
def test_a_time_out_holds(stage):
    kb, start = FolKB(*SLOW[stage], timeout=0.2), process_time()
    with pytest.raises(TimeoutError):
        kb.counterexample("Rain")
    assert process_time() - start < 2


def test_a_search_that_forgot_clauses_gives_up_and_does_not_say_no(monkeypatch):
    monkeypatch.setattr(agenda, "CAPACITY", 8)
    monkeypatch.setattr(loop, "CAPACITY", 8)
    kb = FolKB(*(f"P{n}(x) -> P{n + 1}(x)" for n in range(30)), "P0(A)", "Q(A) | R(A)")  # not Horn
    assert short_search(kb.sentences, parse("P30(A)"), 4000) is None


def test_terms_past_the_limit_are_never_taken_for_a_no():
    deep = "F(" * 90 + "x" + ")" * 90
    kb = FolKB("P0(A)", *(f"P{n}(x) -> P{n + 1}({deep})" for n in range(4)))
    assert kb.ask("exists x. P4(x)")


def test_the_deepest_term_can_be_proved_about():
    deep = "F(" * (MAX_DEPTH - 1) + "A" + ")" * (MAX_DEPTH - 1)
    assert FolKB("P(x)").prove(f"P({deep})").check()


@pytest.mark.parametrize(
    "sentences",
    [
        ["exists x. Thief(x)", "Likes(Ann, Bob)", *DISTINCT],
        [
            *(f"Before({a}, {b})" for a, b in pairwise(NAMES)),
            "~Before(x, x)",
            ENDLESS[1].replace("Less", "Before"),
        ],
    ],
)
def test_a_counterexample_may_need_a_dozen_things(sentences):
    kb = FolKB(*sentences)
    model = kb.counterexample("Rain")
    assert model.size >= len(NAMES)
    assert all(is_true(sentence, model) for sentence in kb.sentences)
