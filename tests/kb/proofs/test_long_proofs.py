import dataclasses
import json
import random
from itertools import product

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kb import KB, Iff, at_most, exactly, parse
from kb.grading import grade
from kb.proofs import premises, prover
from kb.proofs.checker import is_clause_of, is_resolvent, resolvents
from kb.proofs.line import Line
from kb.proofs.proof import PAGE, Proof
from tests.kb import oracle

NAMES = [f"X{n}" for n in range(24)]
FORMS = ["text", "markdown", "latex"]
with_fixtures = settings(suppress_health_check=list(HealthCheck))


@pytest.fixture(scope="module")
def pigeons():
    return KB(*oracle.pigeonhole(4)).prove(False)


@pytest.fixture(scope="module")
def mines():
    """Eight groups use up a total of eight, so the last square is clear."""
    squares = random.Random(0).sample([*NAMES, "Last"], 25)
    groups = [exactly(1, NAMES[n : n + 3]) for n in range(0, 24, 3)]
    return KB("X0 | X3 | Last", exactly(8, squares), *groups).prove("~Last")


def test_the_engines_lemmas_become_steps_that_are_all_right_and_all_used(engine, monkeypatch):
    monkeypatch.setattr(prover, "SHORT", 0)
    rng, proved = random.Random(1), 0
    for atoms in [4, 8, 16, 24] * 10:
        sizes = rng.choices([1, 2, 3], [1, 5, 60], k=5 * atoms)
        kb = KB(
            *(" | ".join(rng.choice(["", "~"]) + x for x in rng.sample(NAMES[:atoms], n)) for n in sizes),
            engine=engine,
        )
        proof = kb.prove("X0")
        assert (proof is not None) == kb.ask("X0")
        if proof:
            proved += 1
            assert proof.check()
            assert {parent for step in proof.steps for parent in step.parents} == set(
                range(len(proof.steps) - 1)
            )
    assert proved > 20


def test_a_question_too_hard_for_the_first_try_is_still_answered_either_way(engine, monkeypatch):
    monkeypatch.setattr("kb.evidence.FIRST_TRY_WORK", 0)
    crowd = oracle.pigeonhole(4)
    assert KB(*crowd, engine=engine).prove(False).check()
    assert KB(*crowd[1:], engine=engine, shortcuts=False).prove(False) is None


def test_past_a_page_each_lemma_follows_from_the_lines_that_it_cites(pigeons):
    rows = list(pigeons.rows(str))
    assert len(rows) < len(pigeons.steps) > PAGE and rows[-1].clause == "false"
    for row in rows:
        assert not row.parents or KB(*(rows[parent - 1].clause for parent in row.parents)).ask(row.clause)


@pytest.mark.parametrize("form", [*FORMS, "dot"])
def test_every_form_has_lemmas_and_offers_the_full_steps(pigeons, form):
    assert "lemma" in getattr(pigeons, f"to_{form}")()
    assert "lemma" not in getattr(pigeons.in_full(), f"to_{form}")()
    assert len(list(pigeons.in_full().rows(str))) == len(pigeons.to_dict()["steps"])
    assert list(pigeons.to_dict()) == ["query", "steps"]


@pytest.mark.parametrize("form", FORMS)
def test_the_grader_accepts_lemmas_and_definitions_as_printed(pigeons, mines, form):
    for proof in pigeons, mines:
        result = grade(getattr(proof, f"to_{form}")(), proof.sentences, proof.query)
        assert (result.fault, result.not_understood, len(result.warnings)) == (None, (), 1)


def test_the_grader_rejects_a_wrong_lemma_and_one_in_a_students_proof(pigeons):
    note = pigeons.notes()[0]
    start = "1. A\n2. ~A | B\n3. ~B\n4. false   lemma from "
    assert grade(f"{start}1, 2, 3\n{note}", ["A", "A -> B"], "B").correct
    assert grade(f"{start}1, 2\n{note}", ["A", "A -> B"], "B").step == 4
    assert grade(f"{start}1, 2, 3", ["A", "A -> B"], "B").step == 4


def test_a_count_is_proved_over_definitions_from_minimal_premises(mines):
    assert mines.check() and "defines new names" in str(mines)
    assert not any(KB(*set(mines.sentences) - {each}).ask("~Last") for each in mines.sentences)
    data = json.loads(json.dumps(mines.to_dict()))
    assert [*map(parse, data["definitions"])] == list(mines.definitions)


def bracketed(names, rng):
    """Join the names by xor and <=> in any shape. Say too whether that is the negation of their xor."""
    if len(names) == 1:
        return rng.choice([(names[0], False), (f"~{names[0]}", True)])
    cut, symbol = rng.randrange(1, len(names)), rng.choice(["xor", "<=>"])
    (left, a), (right, b) = bracketed(names[:cut], rng), bracketed(names[cut:], rng)
    return f"({left} {symbol} {right})", a ^ b ^ (symbol == "<=>")


def test_a_long_xor_has_a_short_proof_however_it_is_bracketed_and_negated(engine):
    rng = random.Random(3)
    (told, a), (query, b) = bracketed(NAMES, rng), bracketed(rng.sample([*NAMES, "Y", "Y"], 26), rng)
    proof = KB(told, engine=engine, timeout=20).prove("~" * (a ^ b) + query)
    assert proof.check() and len(proof.steps) == 3
    flipped = ~proof.query
    steps = [step._replace(source=~flipped) if step.source == proof.denial else step for step in proof.steps]
    assert not dataclasses.replace(proof, query=flipped, steps=tuple(steps)).check()


def test_a_doubly_negated_literal_does_not_fool_the_checker():
    told = parse("~A")
    steps = (
        Line(("~~A",), "premise", (), told),
        Line(("~A",), "premise", (), told),
        Line((), "resolve", (0, 1)),
    )
    assert not Proof(parse("B"), (told,), steps).check()


def test_defined_names_avoid_the_users(engine):
    names = [f"D[{n}]" for n in range(16)]
    proof = KB(" xor ".join(names), engine=engine).prove(" xor ".join(reversed(names)))
    assert proof.check() and proof.definitions[0].operands[0].name not in names


@with_fixtures
@given(told=st.lists(oracle.sentences, max_size=4), query=oracle.sentences)
def test_any_sentence_can_be_proved_over_definitions(monkeypatch, told, query):
    monkeypatch.setattr("kb.clauses.cnf.SMALL", 1)
    monkeypatch.setattr(premises, "MOST_TAKEN", 0)
    proof = KB(*(sentence.text for sentence in told)).prove(query.text)
    assert proof.check() if oracle.models_of(told) <= query.worlds else proof is None


def test_the_checker_accepts_no_clause_over_names_that_does_not_follow():
    rng, accepted = random.Random(2), 0

    def formula():
        some = rng.choices(["A", "B", "C", "~A"], k=rng.randint(2, 4))
        kind = rng.choice(["at_least", "at_least", "at_most", "exactly"])
        count = f"{kind}({rng.randint(0, 3)}; {'; '.join(some)})"
        return parse(rng.choice([" xor ".join(some), bracketed(some, rng)[0], count, count]))

    for _ in range(1500):
        meanings = {"D": formula(), "E": formula()}
        definitions = [Iff(parse(name), meaning) for name, meaning in meanings.items()]
        sentence = rng.choice([formula(), *definitions])
        clause = [rng.choice(["", "~"]) + name for name in rng.sample("ABCDE", rng.randint(1, 3))]
        if is_clause_of(clause, sentence, meanings):
            accepted += 1
            assert KB(sentence, *definitions).ask(" | ".join(clause))
    assert accepted > 100


@pytest.mark.parametrize("definitions", [["A <=> true"], ["D <=> ~D"], ["D <=> true", "D <=> false"], ["A"]])
def test_a_definition_that_says_something_is_rejected(definitions):
    steps = (Line((), "premise", (), parse("false")),)
    proof = Proof(parse("A"), (parse("false"),), steps)
    assert proof.check()
    assert not dataclasses.replace(proof, definitions=tuple(map(parse, definitions))).check()


def test_the_quick_test_for_a_resolvent_agrees_with_the_definition():
    clauses = [
        [name for name in names if name] for names in product(["", "A"], ["", "~A"], ["", "B"], ["", "~B"])
    ]
    for clause, left, right in product(clauses, repeat=3):
        assert is_resolvent(clause, left, right) == (set(clause) in resolvents(left, right).values())


def test_proving_and_checking_keep_to_a_timeout(pigeons):
    with pytest.raises(TimeoutError):
        KB(at_most(5, NAMES), timeout=0.01).prove(at_most(6, NAMES))
    with pytest.raises(TimeoutError):
        pigeons.check(timeout=0)


def wide(size):
    atoms = [f"A{n}" for n in range(size)]
    return [" | ".join(atoms), *(f"~{atom}" for atom in atoms[1:])]


def test_a_wide_clause_is_proved_until_the_proof_would_pass_the_limit(engine):
    assert KB(*wide(400), engine=engine).prove("A0").check()
    kb = KB(*wide(7200), engine=engine)
    with pytest.raises(ValueError, match="more than 25,000,000 literals"):
        kb.prove("A0")
    assert kb.why("A0") == list(kb.sentences)


def test_the_limit_is_on_all_the_steps_together(monkeypatch):
    monkeypatch.setattr("kb.proofs.replay.MAX_LITERALS", 200)
    with pytest.raises(ValueError, match="the query follows, but"):
        KB(*oracle.pigeonhole(4)).prove(False)
