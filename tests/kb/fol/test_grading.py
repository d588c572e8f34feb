import pytest

from kb import FolKB, ParseError
from kb.fol.grading import grade
from kb.fol.question import short_search
from tests.kb.fol.problems import problem

TOLD = [
    "forall x. Person(x) -> (exists y. Pet(y) & Owns(x, y))",
    "forall x, y. Owns(x, y) & Pet(y) -> Happy(x)",
    "Person(Ann)",
]
PROOF = """Exercise 4
1. ~Person(x) | Pet(f(x))   premise
2. ~Person(x) | Owns(x, f(x))   premise 1
3. ~Owns(u, v) | ~Pet(v) | Happy(u)   from KB
4. Person(Ann)   given
5. ~Happy(Ann)   negated query
6. ~Owns(Ann, v) | ~Pet(v)   3, 5 {u/Ann}
7. ~Person(Ann) | ~Pet(f(Ann))   2, 6 {x/Ann, v/f(Ann)}
8. ~Person(Ann)   1, 7
9. □   4, 8
Therefore Happy(Ann).
"""


def edited(old, new):
    assert old in PROOF
    return grade(PROOF.replace(old, new), TOLD, "Happy(Ann)")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("f(", "PetOf("),
        ("(x", "(p"),
        ("{u/Ann}", ""),
        ("{u/Ann}", "on Happy(u)"),
        ("3, 5", "resolve 3 with the negated query (5)"),
        ("3, 5", "R(3,5)"),
        ("{u/Ann}", "θ = {u ↦ Ann}"),
        ("{u/Ann}", "with mgu [u := Ann]"),
        ("{u/Ann}", "{Ann/u}"),
        ("3, 5 {u/Ann}", "(resolve 3 and 5 on Happy(Ann), u=Ann)"),
        ("3, 5 {u/Ann}", "resolution"),
        ("   3, 5 {u/Ann}", ""),
        ("v/f(Ann)", "v/f(x)"),
        ("~Owns(Ann, v) | ~Pet(v)", "{¬Pet(v), ¬Owns(Ann,v)}"),
        ("~Owns(Ann, v) | ~Pet(v)", "forall v. -Pet(v) ∨ -Owns(Ann, v)"),
        ("8. ~Person(Ann)   1, 7", "8. Resolving 1 and 7 with {x/Ann} gives ~Person(Ann)"),
        ("from KB", "from Owns(x, y) & Pet(y) -> Happy(x)"),
        ("Pet(f(x))   premise", "Pet(f(x))   Skolemised from ∀x (Person(x) → ∃y (Pet(y) ∧ Owns(x, y)))"),
    ],
)
def test_a_right_proof_is_correct_however_it_is_written(old, new):
    proof = PROOF.replace(old, new).replace("{x/", "{p/" if new == "(p" else "{x/")
    result = grade(proof, TOLD, "Happy(Ann)")
    assert (result.fault, result.steps, result.not_understood) == (None, 9, ())


@pytest.mark.parametrize(
    ("old", "new", "step", "cause"),
    [
        ("{u/Ann}", "{u/Bob}", 6, "not with the unifier {u/Bob}"),
        ("{u/Ann}", "{v/Ann}", 6, "not with the unifier"),
        (", v/f(Ann)", "", 7, "not with the unifier"),
        ("f(x)", "Rex", 1, "not rightly Skolemised"),
        ("Pet(f(x))", "Pet(y)", 1, "not rightly Skolemised"),
        ("f(", "Happy(", 1, "the exercise uses it"),
        ("~Owns(Ann, v) | ~Pet(v)", "~Owns(u, v) | ~Pet(v)", 6, "gives ~Owns(Ann, v) | ~Pet(v)"),
        ("~Owns(Ann, v) | ~Pet(v)", "~Owns(Ann, v) | ~Pet(w)", 6, "gives"),
        ("{u/Ann}", "{u/Ann, u/Bob}", 6, "not with the unifier {u/Ann, u/Bob}"),
        ("{u/Ann}", "{u/Ann, u/k}", 6, "not with the unifier"),
        ("{u/Ann}", "{u/Ann, v/Bob}", 6, "not with the unifier"),
        ("{u/Ann}", "{}", 6, "not with the unifier {}"),
        ("{u/Ann}", "# u/Bob", 6, "not with the unifier"),
        ("{u/Ann}", "on Happy(Bob)", 6, "resolved on Happy(u), not on Happy(Bob)"),
        ("1, 7", "1 with the negated query (7)", 8, "neither of steps 1 and 7"),
        ("1, 7", "1, 5", 8, "do not clash"),
        ("1, 7", "1, 7 on Owns(x, y)", 8, "not on Owns(x, y)"),
        ("1, 7", "1, 9", 8, "comes later"),
        ("premise 1", "premise 2", 2, "which it cites as 2"),
        ("given", "negated query", 4, "not from the negated query"),
        ("Person(Ann)   given", "Persn(Ann)   given", 4, "no atomic sentence"),
    ],
)
def test_the_first_wrong_step_is_named(old, new, step, cause):
    result = edited(old, new)
    assert result.step == step
    assert cause in result.fault


@pytest.mark.parametrize(
    ("told", "clauses", "is_right"),
    [
        ("exists x. P(x); exists x. Q(x)", "P(a); Q(b)", True),
        ("exists x. P(x); exists x. Q(x)", "P(a); Q(a)", False),
        ("exists x. P(x); Q(Jack)", "P(Jack)", False),
        ("exists x. P(x)", "P(x)", False),
        ("exists x. P(x)", "P(x0)", True),
        ("exists x. P(x) & Q(x)", "P(c); Q(c)", True),
        ("exists x. P(x) | Q(x)", "P(c) | Q(c)", True),
        ("exists x. P(x) | Q(x)", "P(c) | Q(d)", True),
        ("exists x, y. R(x, y)", "R(c, c)", False),
        ("forall x. exists y. P(x) | Q(y)", "P(x) | Q(F(x))", True),
        ("forall x. exists y. P(x) | Q(y)", "P(x) | Q(K)", True),
        ("forall x. exists y. P(x) & Q(y)", "Q(F(x))", True),
        ("exists y. forall x. R(x, y)", "R(x, F(x))", False),
        ("forall x, y. exists z. R(x, z) & S(x, y, z)", "R(x, G(y, x)); S(a, b, G(b, a))", True),
        ("forall x, y. exists z. R(x, z) & S(x, y, z)", "R(x, G(y, x)); S(a, b, G(a, b))", False),
        ("forall x, y. R(x, y)", "R(x, x)", False),
        ("exists x. P(x) & Q(x)", "exists y. Q(y) & P(y); P(c)", True),
        ("exists x. P(x)", "forall x. P(x) & P(x)", False),
    ],
)
def test_premises_may_be_skolemised_in_any_sound_way(told, clauses, is_right):
    proof = "\n".join(f"{n}. {clause}  premise" for n, clause in enumerate(clauses.split("; "), 1))
    assert (not grade(proof, told.split("; "), "Rain").faults) == is_right


@pytest.mark.parametrize(
    ("told", "step", "is_right"),
    [
        ("P(x) | P(y); Rain", "P(z)  factor 1 {y/x}", True),
        ("P(x) | P(y); ~P(x) | ~P(y)", "□  1, 2", True),
        ("R(x, x); ~R(y, F(y))", "□  1, 2", False),
        ("R(x, A); ~R(B, x)", "□  1, 2 {x/B, x'/A}", True),
        ("P(x); ~P(F(x))", "□  1, 2 {x/F(x1)}", True),
        ("P(x) | Q(x); ~P(A) | ~Q(A)", "□  1, 2", False),
        ("F(x) = x; P(F(A))", "P(A)  paramodulation 1, 2 {x = A}", True),
        ("F(x) = x; P(F(A)) | Q(B)", "P(B) | Q(B)  paramodulation 1, 2", False),
        ("F(x) = A | Q(x); P(F(B))", "P(A)  1, 2", False),
        ("F(x) = A | Q(x); P(F(B))", "P(A) | Q(B)  1, 2", True),
        ("F(x) != F(A) | P(x); Rain", "P(A)  resolve 1 by reflexivity", True),
    ],
)
def test_each_rule_is_checked(told, step, is_right):
    first, second = told.split("; ")
    result = grade(f"1. {first}\n2. {second}\n3. {step}", [first, second], "Wet")
    assert [fault.step for fault in result.faults] == ([] if is_right else [3])


def test_a_variable_in_a_bare_inference_is_not_taken_for_a_skolem_constant():
    proof, told = "F(K) != K\nz = L\nz1 = z\nfalse", ["exists y. F(y) != y"]
    assert grade(proof, told, "~(exists x. forall z. z = x)").fault is None


def test_a_step_that_cannot_be_read_has_its_place():
    with pytest.raises(ParseError) as caught:
        edited("~Person(Ann)   1, 7", "~Person(Ann) | | Pet(x)  1, 7")
    assert (caught.value.line, caught.value.column) == (9, 19)


@pytest.mark.parametrize("form", ["text", "markdown", "latex"])
def test_our_own_proofs_are_correct(form):
    told = [*TOLD[:2], "exists x. Person(x)", "Person(x) -> x = Ann"]
    result = grade(getattr(FolKB(*told).prove("Happy(Ann)"), f"to_{form}")(), told, "Happy(Ann)")
    assert (result.fault, result.not_understood) == (None, ())


def test_our_proofs_of_random_problems_are_correct_and_prove_nothing_else():
    graded = 0
    for seed in range(60):
        sentences, query = problem(seed)
        if (question := short_search(sentences, query, 1000)) and question.follows:
            proof, graded = str(question.proof()), graded + 1
            assert grade(proof, sentences, query).fault is None, seed
            if (fewer := short_search(sentences[1:], query, 1000)) and not fewer.follows:
                assert not grade(proof, sentences[1:], query, keep_going=True).correct, seed
    assert graded > 10
