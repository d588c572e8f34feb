"""One judge: a proof gets the same marks in either logic, and none depends on the clock or on the prover."""

import random
import re
from itertools import count, product

import pytest

from kb import deadline, grading, parse, pl_true
from kb.fol import clausify
from kb.fol import grading as first_order
from kb.formula import And
from tests.kb.staged_proofs import right_proof, written

REASONS = (
    "",
    "premise",
    "negated query",
    "from KB",
    "resolution",
    "from {}",
    "CNF of {}",
    "{}, {}",
    "premise {}",
)


def spoilt_proof(seed):
    """Change up to two lines of a right proof: a sign, an atom, the justification, or the whole line."""
    told, query, lines, _ = right_proof(seed // 8, False)
    rng, lines = random.Random(seed), written(lines).split("\n")
    for place in rng.sample(range(len(lines)), rng.randint(0, 2)):
        label, formula, reason = re.fullmatch(r"(\d+\.) (.*?)(?:  (.*))?", lines[place]).groups("")
        match rng.randrange(5):
            case 0:
                formula = formula.replace("~", "", 1)
            case 1:
                formula = re.sub(r"\b[A-Z]\b", rng.choice(parse(str(query)).atoms), formula, count=1)
            case 2:
                formula = re.fullmatch(r"\d+\. (.*?)(?:  .*)?", rng.choice(lines))[1]
            case _:
                reason = rng.choice(REASONS).format(*(rng.randint(1, place + 1) for _ in range(2)))
        lines[place] = f"{label} {formula}  {reason}"
    return "\n".join(lines), [*map(str, told)], str(query)


def about_ann(text):
    return re.sub(r"\b[A-Z]\b", r"\g<0>(Ann)", text)


def marks(grade):
    return [each.line for each in grade.faults], [each.line for each in grade.unread], grade.refuted


def follows(told, query):
    claim = And.of([*map(parse, told)]).implies(parse(query))
    cases = product((False, True), repeat=len(claim.atoms))
    return all(pl_true(claim, dict(zip(claim.atoms, case, strict=True))) for case in cases)


def test_the_same_proof_gets_the_same_marks_in_either_logic():
    verdicts = []
    for seed in range(64):
        proof, told, query = spoilt_proof(seed)
        plain = grading.grade(proof, told, query, keep_going=True)
        assert first_order.grade(proof, told, query, keep_going=True).faults == plain.faults, seed
        lifted = first_order.grade(
            about_ann(proof), [*map(about_ann, told)], about_ann(query), keep_going=True
        )
        assert marks(lifted) == marks(plain), seed
        assert follows(told[1:], query) or not grading.grade(proof, told[1:], query, keep_going=True).refuted
        verdicts.append(plain.correct)
    assert 10 < sum(verdicts) < 54


@pytest.mark.parametrize("grade", [grading.grade, first_order.grade])
def test_a_sentence_is_blamed_only_if_it_is_resolved_without_being_converted(grade):
    exercise = ["P -> Q", "P"], "Q"
    assert grade("1. P -> Q  premise\n2. P\n3. ~Q", *exercise).faults == ()
    assert marks(grade("1. P -> Q\n2. P\n3. ~Q\n4. Q  1, 2\n5. []  3, 4", *exercise)) == ([1], [], False)


@pytest.mark.parametrize(
    ("grade", "sentence", "stage"),
    [
        (grading.grade, "Slow & (Slow -> Late)", "Slow & Late"),
        (first_order.grade, "forall x. Slow(x) & (Slow(x) -> Late(x))", "forall x. Slow(x) & Late(x)"),
    ],
)
def test_a_slow_machine_gives_the_same_mark(monkeypatch, grade, sentence, stage):
    monkeypatch.setattr(deadline, "monotonic", count(step=3600).__next__)
    result = grade(f"1. {sentence}  premise\n2. {stage}  CNF of 1", [sentence], "Z", keep_going=True)
    assert marks(result) == ([], [], False)


@pytest.mark.parametrize(
    "also", ["", " & (P(x) xor Q(x))"]
)  # with xor, the prover's clauses are asked for too
def test_a_fault_in_the_provers_skolemisation_does_not_reach_a_mark(monkeypatch, also):
    monkeypatch.setattr(clausify, "variables", lambda terms: [])  # every Skolem term becomes a constant
    proof = "1. Likes(x, K)  premise\n2. ~Likes(F(y), y)  negated query\n3. []  1, 2"
    result = first_order.grade(
        proof, [f"forall x. exists y. Likes(x, y){also}"], "exists y. forall x. Likes(x, y)"
    )
    assert marks(result) == ([1], [], False)
