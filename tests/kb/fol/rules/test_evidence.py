from dataclasses import replace
from functools import partial
from random import Random

import pytest

from kb import FolKB, Not
from kb.fol import least_model
from kb.fol.rules.database import Database
from kb.proofs.checker import RULES, Checker
from kb.proofs.checker.database import database_rules
from kb.proofs.line import Line
from tests.kb.fol.rules.programs import THINGS, Programs, atom, check_against_clingo, model_of
from wumpus_ui.logic import answers
from wumpus_ui.logic.workbench import views

closed = partial(FolKB, names="prolog", closed_world=True)
SINGLES = "Person(x) & ~Married(x, y) -> Single(x)", "Person(Ann)", "Person(Bob)", "Married(Bob, Cy)"
SIBLINGS = "Parent(z, x) & Parent(z, y) & x != y -> Sibling(x, y)", "Parent(Ada, Ben)", "Parent(Ada, Cy)"


def text_of(reply):
    return "\n".join(map(views.plain, reply.lines))


def checker_of(kb, query):
    return Checker(kb.sentences, query, rules=RULES | database_rules(kb.reading.declared))


def test_every_yes_of_a_random_program_has_a_proof_from_told_sentences():
    rules = set()

    def on_yes(answer):
        assert answer.proof.check() and set(answer.reason) <= set(answer.proof.sentences)
        rules.update(line.rule for line in answer.proof.steps)

    for seed in range(100, 130):
        check_against_clingo(seed, closed, on_yes)
    assert rules >= {"modus ponens", "not derivable", "different names"}


def test_the_checker_accepts_not_derivable_for_just_what_clingo_does_not_derive():
    verdicts = []
    for seed in range(40):
        programs = Programs(seed)
        told = [*(programs.fact() for _ in range(14)), *(programs.rule() for _ in range(10))]
        kb, model = closed(*(ours for ours, _ in told)), model_of(told)
        checker = checker_of(kb, kb.read("true"))
        others = [(name, *programs.random.choices(THINGS, k=n)) for name, n in programs.arities.items()]
        for name, *values in *model, *others:
            line = Line(Not(kb.read(atom(name, values))), "not derivable")
            verdicts.append(checker.fault(line, []) is None)
            assert verdicts[-1] == ((name, *values) not in model), (seed, line)
    assert verdicts.count(True) > 50 < verdicts.count(False)


@pytest.mark.parametrize("world", [{}, {"unique_names": True}, {"closed_world": True}], ids=str)
def test_sentences_and_queries_of_every_shape_have_evidence(world, monkeypatch, count=80):
    monkeypatch.setattr(least_model, "Question", None)  # so the prover cannot step in
    random, outcomes = Random(7), set()
    forms = ["{0}", "{3}", "{3}", "{0} & {1} -> {2}", "~{0} | {1}", "{0} | {1} -> {2} & {3}", "{0} <=> {1}"]
    forms += ["{0} & x = y -> {1}", "(exists x. {0}) & (exists x. {1}) -> {2}", "{3} -> ~{4}"]
    queries = ["{3}", "~{3}", "{3} & {4}", "exists x, y. {0} | {1}", "(exists x. P(x)) & (exists x. Q(x))"]
    queries += ["false", "true", "A = A"]
    if world:
        forms += ["R(x, y) & x != y -> {0}"]
    if "closed_world" in world:
        forms += ["P(x) & (forall y. R(x, y) -> Q(y)) -> S(x)", "T(x) <=> P(x) & ~(exists y. R(y, x))"]
        queries += ["forall x, y. {0} -> {1}", "exists x. S(x)", "exists x. T(x)", "exists x. ~P(x)"]

    def draw(shapes):
        names = ["xyxAB"] * 3 + ["ABC"] * 2
        parts = (
            random.choice(["P({})", "Q({})", "R({}, {})"]).format(*random.choices(n, k=2)) for n in names
        )
        return random.choice(shapes).format(*parts)

    for _ in range(count):
        kb = FolKB(*(draw(forms) for _ in range(6)), **world)
        for answer in [kb.decide(draw(queries)) for _ in range(4)]:
            if not isinstance(answer, least_model.RuleAnswer):
                continue
            outcomes.add(answer.follows)
            if answer:
                assert answer.proof.check() and set(answer.reason) <= set(kb.sentences)
            for _, condition in answer.failures or ():
                assert not kb.ask(condition), (kb.sentences, answer, condition)
    assert outcomes == {True, False}


def test_a_closed_proof_shows_its_unifier_and_what_is_not_derivable():
    answer = FolKB(*SINGLES, closed_world=True).decide("Single(Ann)")
    assert [(row.clause, row.reason) for row in answer.proof.rows(str)][2:] == [
        ("~(exists y. Married(Ann, y))", "not derivable"),
        ("Single(Ann)", "modus ponens 1, 2, 3 with {x/Ann}"),
    ]
    assert [*map(str, answer.reason)][1:] == ["Person(Ann)"]


def test_an_equation_between_variables_that_stand_nowhere_else_has_a_proof():
    assert FolKB("P(A) & x = y -> Q(A)", "P(A)", unique_names=True).prove("Q(A)").check()


def test_an_open_proof_is_the_refutation_that_a_student_would_write():
    proof = FolKB("Man(x) -> Mortal(x)", "Man(Socrates)").prove("Mortal(Socrates)")
    assert [row.reason for row in proof.rows(str)][3:] == ["resolve 1, 2 with {x/Socrates}", "resolve 3, 4"]


def test_a_closed_world_with_functions_does_not_speak_of_clauses():
    answer = FolKB("Nat(Zero)", "Nat(x) -> Nat(S(x))", closed_world=True).decide("Nat(S(Ann))")
    assert "saturated" not in text_of(answers.ask(answer)) and not answer.to_dict()["saturated"]


def test_a_derivation_does_not_skip_the_atoms_of_a_tail_call():
    check_against_clingo(861952354, closed, lambda answer: answer.proof.checked())


def test_an_engine_that_overlooks_a_fact_gets_no_proof(monkeypatch):
    monkeypatch.setattr(Database, "_test", lambda *_: lambda row: False)
    answer = FolKB(*SINGLES, closed_world=True).decide("Single(Bob)")
    with pytest.raises(AssertionError, match=r"do give exists y. Married\(Bob, y\)"):
        assert answer.proof


def test_no_line_of_a_closed_proof_can_be_forged():
    rule = "Age(x, n) & Age(y, m) & x != y & n < m & ~Tall(x) -> Small(x)"
    kb = FolKB(rule, "Age(Ann, 3)", "Age(Bob, 9)", closed_world=True)
    proof = kb.prove("Small(Ann)")
    *before, last = proof.steps
    forged = [last._replace(parents=last.parents[:n] + last.parents[n + 1 :]) for n in range(6)]
    forged += [last._replace(unifier={**last.unifier, "x": ("Bob",)}), last._replace(rule="combine")]
    assert not any(replace(proof, steps=(*before, line)).check() for line in forged)
    assert not replace(proof, sentences=(*proof.sentences, kb.read("Tall(Ann)"))).check()
    checker = checker_of(kb, proof.query)
    for text, name in ("Ann != Ann", "different names"), ("9 < 3", "comparison"), ("Tall(Bob)", "valid"):
        assert checker.fault(Line(kb.read(text), name), [])


@pytest.mark.parametrize("declaration", ["unique names", "closed Married"])
def test_only_a_closed_predicate_is_not_derivable(declaration):
    kb = FolKB(declaration, *SINGLES[1:])
    assert checker_of(kb, query := kb.read("~Person(Cy)")).fault(Line(query, "not derivable"), [])


def test_a_proof_from_a_long_chain_of_rules_has_two_lines_for_each():
    kb = FolKB("P0(A)", *(f"P{n}(x) -> P{n + 1}(x)" for n in range(1200)), timeout=None)
    answer = kb.decide("P1200(A)")
    assert len(answer.proof.steps) == 2 * 1200 + 3 and answer.reason == [*kb.sentences]


def test_a_no_names_the_condition_that_fails_in_each_rule():
    kb = FolKB(*SINGLES, "Monk(x) & Vow(x, y) & Kept(y) -> Single(x)", "Monk(Bob)", closed_world=True)
    answer = kb.decide("Single(Bob)")
    expected = ["~(exists y. Married(Bob, y))", "exists y. Vow(Bob, y)"]
    assert [str(condition) for _, condition in answer.failures] == expected
    for reply in answers.ask(answer), answers.why(answer), answers.prove(answer):
        assert all(f"fails at {each}" in text_of(reply) for each in expected)
        assert "saturated" not in text_of(reply) and "A world" not in text_of(reply)
        assert [each["condition"] for each in reply.data["failures"]] == expected
        assert not reply.data["saturated"] and reply.data["counterexample"] is None
    assert "fails at" in views.ask(kb, answer.query)["markdown"]


def test_a_no_has_a_reason_even_if_nothing_is_named():
    [(_, condition)] = FolKB("P(x) -> Q(x)", closed_world=True).decide("exists x. ~P(x)").failures
    assert str(condition) == "exists x. ~P(x)"


def test_a_no_that_hangs_on_two_names_names_the_option():
    def hints(kb, name):
        asked, sought = kb.read(f"Sibling(Ben, {name})"), kb.read("Sibling(Ben, x)", finding=True)
        texts = [text_of(answers.ask(kb.decide(asked))), text_of(answers.find(kb, sought))]
        texts += [str(views.ask(kb, asked)["blocks"]), str(views.find(kb, sought, 0)["blocks"])]
        return ["--unique-names" in text for text in texts]

    assert hints(FolKB(*SIBLINGS), "Cy") == [True] * 4
    assert hints(FolKB(*SIBLINGS), "Ada") == [False, True] * 2
    assert not any(hints(FolKB(*SIBLINGS, unique_names=True), "Cy"))
    assert not any(hints(FolKB(*SIBLINGS, "Ben = Cy"), "Cy"))


def test_why_lists_only_told_sentences_when_the_prover_answers():
    kb = FolKB("Ann = Cy | Tall(Ann)", "Old(Ann)", unique_names=True)
    assert kb.why("Tall(Ann)") == [kb.sentences[0]]


@pytest.mark.parametrize("more", [[], ["Rich(Ann) | Poor(Ann)"]])
def test_an_answer_warns_of_a_misspelt_closed_name(more):
    answer = FolKB("closed Parnet", "Parent(Ann, Bob)", *more).decide("~Parent(Bob, Ann)")
    assert answer.warnings == [
        "Parnet is declared closed, but no sentence has that predicate. Did you mean Parent?"
    ]
