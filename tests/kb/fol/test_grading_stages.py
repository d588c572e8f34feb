"""Proofs that show the conversion to clauses, with Skolemisation as a step of its own."""

import pytest

from kb.fol.grading import grade

BOTH = "exists x. P(x) & Q(x)"
EACH = "forall x. exists y. R(x, y) & Q(y)"


def numbered(steps):
    return "\n".join(f"{n}. {step}" for n, step in enumerate(steps.split("; "), 1))


@pytest.mark.parametrize(
    ("told", "query", "steps"),
    [
        (BOTH, "exists x. Q(x)", f"{BOTH}; P(M1) & Q(M1)  Skolemize 1; Q(M1)  from 2; ~Q(x); □  3, 4"),
        (BOTH, "exists x. Q(x)", "P(Sk1) & Q(Sk1)  premise; Q(Sk1)  from 1; ~Q(x); □  2, 3"),
        (
            EACH,
            "exists x. Q(x)",
            f"{EACH}; forall x. R(x, F(x)) & Q(F(x))  Skolemise 1; "
            "R(x, F(x)) & Q(F(x))  drop universal quantifiers in 2; Q(F(x))  from 3; ~Q(x); □  4, 5",
        ),
        (
            "forall x. P(x) & Q(x)",
            "forall x. P(x) | S(x)",
            "~forall x. P(x) | S(x)  negated goal; exists x. ~P(x) & ~S(x)  from 1; "
            "~P(a) & ~S(a)  Skolemize 2; ~P(a)  from 3; ~S(a)  negated query; P(x); □  4, 6",
        ),
        (
            "exists x, y. R(x, y) & Q(y)",
            "exists x. Q(x)",
            "exists y. R(K, y) & Q(y)  premise; R(K, L) & Q(L)  Skolemize 1; Q(L)  from 2; ~Q(x); □  3, 4",
        ),
        (
            EACH,
            "exists x. R(Ann, x)",
            f"{EACH}; exists y. R(Ann, y) & Q(y)  instance of 1; R(Ann, K) & Q(K)  Skolemize 2; "
            "R(Ann, K)  from 3; ~R(Ann, x); □  4, 5",
        ),
    ],
)
def test_a_right_skolemisation_and_the_steps_built_on_it_are_correct(told, query, steps):
    result = grade(numbered(steps), [told], query)
    assert (result.fault, result.not_understood, result.skipped) == (None, (), ())


@pytest.mark.parametrize(
    ("told", "steps", "wrong", "cause"),
    [
        (f"{BOTH}; S(Ann)", f"{BOTH}; P(Ann) & Q(Ann)  Skolemize 1; Q(Ann)  from 2", 2, "exercise uses it"),
        (
            f"{BOTH}; exists x. S(x)",
            "S(K); P(K) & Q(K)  premise; Q(K)  from 2",
            2,
            "something else in step 1",
        ),
        (f"{BOTH}; exists x. S(x)", "P(K) & Q(K)  premise; S(K)  premise", 2, "something else in step 1"),
        (EACH, f"{EACH}; R(x, K) & Q(K)  Skolemize 1; R(x, K)  from 2", 2, "not rightly Skolemised: K"),
        (EACH, "forall x. R(x, Sk1) & Q(Sk1)  premise; Q(Sk1)  from 1", 1, "not rightly Skolemised: Sk1"),
        (BOTH, "P(x) & Q(x)  premise", 1, "x is a variable"),
        (BOTH, "forall k. P(k) & Q(k)  premise", 1, "Skolemised"),
        (BOTH, "P(K) & ~Q(K)  premise", 1, "not a right conversion"),
        (BOTH, "P(K) & Q(K)  negated query", 1, "not from the negated query"),
        (BOTH, f"{BOTH}; P(K) & Q(K)  Skolemize 7", 2, "step 7, which does not exist"),
        (BOTH, "P(K) & Q(K)  premise; Q(L)  from 1", 2, "not a right conversion of step 1"),
        ("exists x, y. R(x, y)", "exists y. R(K, y)  premise; R(K, K)  Skolemize 1", 2, "K"),
    ],
)
def test_a_wrong_skolemisation_is_blamed_once(told, steps, wrong, cause):
    result = grade(numbered(steps), told.split("; "), "Rain")
    assert [fault.step for fault in result.faults] == [wrong]
    assert cause in result.fault


def test_a_refutation_that_rests_on_a_wrong_stage_is_not_sound():
    steps = f"{EACH}; R(x, K) & Q(K)  Skolemize 1; R(x, K)  from 2; ~R(G(y), y)  negated query; □  3, 4"
    result = grade(numbered(steps), [EACH], "exists y. forall x. R(x, y)")
    assert ([fault.step for fault in result.faults], result.refuted) == ([2], False)


def test_clauses_may_have_the_textbooks_letters():
    proof = """A1. R(x, F(x))
    A2. Q(F(x))
    B. ~Q(y) | P(y)
    C. ~P(z)
    1. ~Q(y)  {}
    2. □  A2, 1"""
    told = [EACH, "forall y. Q(y) -> P(y)"]
    assert grade(proof.format("B, C"), told, "exists z. P(z)").fault is None
    assert "steps A1 and C do not clash" in grade(proof.format("A1, C"), told, "exists z. P(z)").fault


def test_a_sentence_that_begins_with_r_is_not_a_citation():
    assert grade("1. R(A, B) -> P(A)  premise", ["R(A, B) -> P(A)"], "Rain").faults == ()
