from itertools import product

import pytest

from kb.assignments.assignment import load, to_toml
from kb.assignments.headings import answers_in
from kb.assignments.results import mark_text

KNIGHTS = {"given": ["A", "~B"], "atoms": {"Ada": "A", "Ben": "B"}, "values": ["knight", "knave"]}
CASES = [  # a question, and answers that are right, wrong, and for the teacher
    (
        {"kind": "translation", "key": ["A & B -> C", "A & (B -> C)"]},
        ["~C -> ~A | ~B", "I think:\n$A \\land B \\to C$", "A & B\n-> C", "A -> C\nAnswer: A & (B -> C)"],
        ["A | B -> C"],
        ["P & Q -> R", "A & (B", "A\nA & B -> C", "see the photo"],
    ),
    (
        {"kind": "cnf", "sentence": "A | B & C"},
        [
            "(C | A) & (A | B)",
            "{A, B}, {A, C}",
            "A | B\nA | C",
            "A | B & C ≡ (A | B) & (A | C)  (distribute)",
        ],
        ["A | B & C", "(A | B) & C", "~~(A | B) & (A | C)"],
        ["(a | b) & (a | c)", "(A | B) &"],
    ),
    (
        {"kind": "proof", "given": ["R1: A -> B", "R2: A"], "query": "B"},
        ["R3: B  modus ponens R1, R2"],
        ["R3: B  modus tollens R1, R2"],
        [],
    ),
    ({"kind": "dnf", "sentence": "A & (B | C)"}, ["A & B | A & C"], ["A & (B | C)", "A & B"], []),
    (
        {"kind": "verdict", "given": ["A | B"], "query": "A"},
        [
            "No",
            "It doesn't follow.",
            "not entailed, since A = false",
            "Invalid",
            "Take A = F.\nSo it is not valid",
        ],
        ["yes", "It follows, because A is not false."],
        ["yes or no", "satisfiable", "I do not think that it follows"],
    ),
    ({"kind": "verdict", "asks": "status", "query": "A & ~A"}, ["a contradiction"], ["contingent"], ["no"]),
    ({"kind": "verdict", "asks": "satisfiable", "given": ["A", "~A"]}, ["unsatisfiable"], ["yes"], []),
    (
        {"kind": "model", **KNIGHTS},
        [
            "Ada is a knight and Ben is not a knight.",
            "A & ~B",
            "Knights: Ada\nKnaves: Ben",
            "A B\nT F",
            "A=1, B=0",
        ],
        ["Ada and Ben are both knaves", "There is no model."],
        ["A", "A | ~B", "Ada is a knight. Ada is a knave."],
    ),
    ({"kind": "counterexample", "query": "A -> A"}, ["none"], ["A = true"], []),
    (
        {"kind": "unifier", "terms": ["P(x, F(x), z)", "P(A, y, w)"]},
        ["{x/A, y/F(A), z/w}", "θ = {A/x, F(A)/y, z/w}", "x = A\ny = F(x)\nw = z"],
        ["{x/A, y/F(A), z/A, w/A}", "{x/A}", "no unifier", "{x/A, y/F(A), z/w, w/z}", "{}"],
        ["{x/A, y/G(A)}", "x is A"],
    ),
    ({"kind": "unifier", "terms": ["P(x)", "P(F(x))"]}, ["They do not unify."], ["{x/F(x)}"], []),
    (
        {"kind": "list", "key": ["(1,2)", "(3,1)"], "choices": ["(1,2)", "(3,1)", "(2,2)"]},
        ["[3,1] and [1, 2]", "(2,2) has a pit.\nAnswer: (1,2), (3,1).", "- (1,2)\n- (3,1)", "{(1,2),(3,1)}"],
        ["(1,2)", "(1,2), (2,2), (3,1)", "none"],
        ["(1,2) and (3,1), but not (2,2)", "(9,9)"],
    ),
    (
        {"kind": "list", "given": ["P(Ann, Bob)", "P(Bob, Cy)"], "query": "P(x, y)"},
        ["(Ann, Bob), (Bob, Cy)", "x = Ann, y = Bob\nx = Bob, y = Cy"],
        ["(Bob, Ann), (Bob, Cy)"],
        ["all of the pairs"],
    ),
    ({"kind": "list", "key": [1, 2, 3]}, ["3,1,2", "1, 2 and 3"], ["1, 2, 3, 4"], []),
    (
        {"kind": "proof", "calculus": "chaining", "given": ["A", "A -> B", "A & B -> C"], "query": "C"},
        ["B from A\nA and B give C", "B (rule 2)\nC (3)", "A -> B\nA & B -> C"],
        ["infer C by A & B -> C", "B from A", "B from A\nC from B"],
        ["A, B, C"],
    ),
]


@pytest.mark.parametrize(("question", "right", "wrong", "unclear"), CASES)
def test_answers_are_right_wrong_or_left_to_the_teacher(tmp_path, question, right, wrong, unclear):
    (tmp_path / "a.toml").write_text(to_toml("", [question]), "utf-8")
    assignment = load(tmp_path / "a.toml")
    expected = (
        dict.fromkeys(right, "right") | dict.fromkeys(wrong, "wrong") | dict.fromkeys(unclear, "to review")
    )
    found = {text: mark_text(assignment, "", f"Question 1\n{text}").answers[0].outcome for text in expected}
    assert {text: outcome for text, outcome in found.items() if outcome.status != expected[text]} == {}


HEADINGS = ["{}.", "{})", "({})", "{}:", "Q{}", "Q{}.", "**{}.**", "## {}", "Exercise {}:", "Problem {} -"]


@pytest.mark.parametrize("heading", HEADINGS)
def test_the_steps_of_a_proof_are_not_taken_for_headings(heading):
    for step, gap, length in product(["{}.", "({})", "{}"], " \n", [1, 2, 3, 5]):
        proof = "\n".join(f"{step.format(n)} A | B   premise" for n in range(1, length + 1))
        answers = {"1": "A & B", "2": proof, "3": "yes", "4": proof, "5": "A -> B"}
        text = "\n\n".join(f"{heading.format(n)}{gap}{answer}" for n, answer in answers.items())
        assert answers_in(text, [*answers], ["2", "4"]) == (answers, {}), text


@pytest.mark.parametrize(
    ("text", "doubted"),
    [
        ("1.\n1. A\n2. B\n", "12"),  # a step, or the second answer
        ("Question 1\nA\nQuestion two\nB", "2"),
        ("Question 1\nA\nQuestion 2\nB\nQuestion 2\nC", "2"),
        ("A\nB", "12"),
        ("Question 1\n1. A  premise\n2. B  premise", ""),
    ],
)
def test_an_answer_that_cannot_be_placed_is_doubted(text, doubted):
    assert sorted(answers_in(text, ["1", "2"], ["1"]).doubts) == [*doubted]


def test_parts_have_letters():
    found = answers_in("1. (a) A\n(b) B\n2a. C\nQuestion 2(b): D", ["1a", "1b", "2a", "2b"], [])
    assert [found.texts[each] for each in ("1a", "1b", "2a", "2b")] == [*"ABCD"] and not found.doubts
