import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb import KB, ParseError
from kb.grading import grade
from tests.kb import oracle

TOLD = ["A | B", "~A"]


@pytest.mark.parametrize(
    "proof",
    [
        "1. A | B  premise\n2. ~A premise\n3. ~B negated query\n4. B  (1, 2)\n5. □ (3,4)",
        "1) {A, B}\n2) {-A}\n3) {¬B}\n4) {B}[1,2]\n5) {} [3, 4]",
        "(1) [A,B] given\n(2) [not A]\n(3) [!B]\n(4) [B] from 1 and 2\n(5) [] from steps 3 and 4",
        "A v B\n~A\n~B\nB\nfalse",
        "Premises:\nC1: A, B\nC2: ~A, given\n-----\nC3: ~B # denial\nC4: B Res(1,2)\nC5: NIL - 3, 4\nQED",
        "10\tB ∨ A\t(KB)\n20\t¬A\n30\t¬B\n40\t~~B\t10 20\n50\tempty clause\t30+40",
    ],
)
def test_any_usual_notation_will_do(proof):
    result = grade(proof, TOLD, "B")
    assert (result.fault, result.steps) == (None, 5)


def test_commas_in_names_are_not_citations_or_separators():
    proof = "1. {P1,2,Pit(1, 2)} from P1,2 | Pit(1,2)\n2. ~P1,2\n3. Pit(1,2) (1,2)\n4. ~Pit(1,2)\n5. □ 3,4"
    assert grade(proof, ["P1,2 | Pit(1,2)", "~P1,2"], "Pit(1,2)").correct


def test_an_atom_may_have_a_name_that_also_means_the_empty_clause():
    assert "does not end in the empty clause" in grade("1. Empty", ["Empty"], "Empty").fault


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("4. C premise", "C is not a clause of any sentence or of the negated query."),
        ("4. A | B | Z", "nor the resolvent of two earlier steps"),
        ("4. B | C given", "B | C is not a clause of any sentence"),
        ("4. □", "the empty clause is not a clause of any sentence"),
        ("4. A -> C (1, 3)", "A -> C is not a clause. Convert it to CNF"),
        ("4. A (2, 3)", "steps 2 and 3 do not clash"),
        ("4. □ (1, 2)", "it resolves on A and B at once"),
        ("4. B (1, 3)", "resolving steps 1 and 3 gives B | C, not B."),
        ("4. B (1, 5)", "it cites step 5, which comes later"),
        ("4. B (1, 4)", "it cites itself"),
        ("4. B (1, 9)", "step 9, which does not exist"),
        ("4. B (1, 2, 3)", "it cites 3 steps"),
    ],
)
def test_the_first_wrong_step_is_named_with_its_fault(line, fault):
    proof = f"# mine\n1. A | B\n2. ~A | ~B\n3. ~A | C\n{line}\n5. Z"
    result = grade(proof, ["A xor B", "A -> C"], "C")
    assert (result.correct, result.step, result.line) == (False, 4, 5)
    assert fault in result.fault


def test_a_number_cannot_be_used_twice():
    assert grade("1. ~A\n1. ~B", TOLD, "B").line == 2


def test_a_tautology_is_a_sound_if_useless_resolvent():
    result = grade("A | B\n~A | ~B\nB | ~B (1, 2)", ["A xor B"], "A")
    assert result.step is None and "does not end in the empty clause" in result.fault


@pytest.mark.parametrize(
    ("line", "column"), [("1. A ^ B", 6), ("1. A B", 6), ("1. {A, }", 8), ("1. (A | B", 4)]
)
def test_a_line_that_cannot_be_read_is_an_error_and_not_a_grade(line, column):
    with pytest.raises(ParseError, match=f"^proof.txt:2:{column}: "):
        grade(f"\n{line}", TOLD, "B", "proof.txt")


@given(st.lists(oracle.sentences, max_size=5), oracle.sentences)
def test_the_provers_own_proofs_are_correct(told, query):
    kb = KB(*(sentence.text for sentence in told))
    if oracle.verdict(told, query) in ("unknown", "contradicted"):
        kb.tell(query.text)
    assert grade(str(kb.prove(query.text)), kb.sentences, query.text).fault is None


def test_atoms_may_be_named_like_the_words_of_a_justification():
    kb = KB("from -> resolve", "resolve -> premise", "premise -> on", "from")
    assert grade(str(kb.prove("on")), kb.sentences, "on").fault is None


PIECES = [*"AB~|,{}[]()□-12 \n\n", "1. ", "from ", "false", " (1, 2)", " premise", "->"]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_no_text_proves_what_does_not_follow(proof):
    try:
        assert not grade(proof, ["A | B", "~A | ~B"], "B").correct
    except ParseError as error:
        assert error.text == proof.split("\n")[error.line - 1]


@given(st.lists(st.sampled_from([*PIECES, "\n2. ", "\n3. ", "A B", " copy of 1"])).map("".join))
def test_a_step_that_cannot_be_read_never_helps_to_a_refutation(proof):
    result = grade(f"1. A | B\n2. ~A ~B\n{proof}", ["A | B", "~A | ~B"], "B", keep_going=True)
    assert not (result.correct or result.refuted)
