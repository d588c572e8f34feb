import pytest

from kb import ParseError
from kb.fol import grading as first_order
from kb.grading import grade
from kb.proofs.checker.fitch import FITCH
from tests.kb.spoiled_proofs import RIGHT, graded, is_accepted, spoiled, verdicts


def lines(text):
    return text.replace("; ", "\n")


def test_right_proofs_with_every_rule_are_accepted_in_each_layout():
    assert {row[2] for rows in RIGHT for row in rows} == {*FITCH, "PR", "AS"}
    for rows in RIGHT:
        assert [graded(rows, layout).fault for layout in range(3)] == [None] * 3


def test_every_line_of_a_spoiled_proof_that_is_accepted_follows():
    accepted = [rows for seed in range(150) if is_accepted(rows := spoiled(seed), seed % 3)]
    assert 5 < len(accepted) < 75
    assert [rows for rows in accepted if False in verdicts(rows)] == []


@pytest.mark.parametrize(
    ("proof", "exercise", "line", "cause"),
    [
        ("A & B :PR; A :vI 1", "A & B; A", 2, "The rule that fits is ∧E."),
        ("A -> B :PR; B :PR; A :->E 1, 2", "A -> B; B; A", 3, "Counterexample: A is false, B is true."),
        ("A & (B & C) :PR; B :&E 1", "A & (B & C); B", 2, "one of its two sides"),
        ("  A :AS; A :R 1", "A", 2, "closed subproof, so it cannot be cited here. It does not follow at all"),
        ("  A :AS;     B :AS; A -> B :->I 1-2", "A -> B", 3, "ends inside another"),
        ("  A :AS;   B :AS; A -> B :->I 1-2", "A -> B", 3, "does not end at step 2"),
        ("A :PR; A :R 2", "A; A", 2, "no such step comes before it"),
        ("  A :AS;   A :R 1", "A", 2, "the assumption of step 1 is still open"),
        ("B :PR; A v B :vI 1", "A; A | B", 1, "the premise B was not given"),
        ("A & B :PR; A :&E 1", "A & B; B", 2, "the last line is not the conclusion, B"),
        ("Fm :PR; AxFx :AI 1", "Fm; ∀x Fx", 2, "m is not fresh: it is in the premise F(m)"),
        ("  Fa :AS;   AxFx :AI 1", "∀x Fx", 2, "it is in the open assumption F(a)"),
        ("ExFx :PR;   Fa :AS; Fa :EE 1, 2-2", "∃x Fx; Fa", 3, "Counterexample: the things are 1, 2"),
        ("AxFx :PR; Fx :AE 1", "∀x Fx; Fa", 2, "x is a variable that no quantifier binds"),
    ],
)
def test_a_fault_names_its_line_and_cause(proof, exercise, line, cause):
    *premises, conclusion = exercise.split("; ")
    result = (first_order.grade if "F" in exercise else grade)(lines(proof), premises, conclusion)
    assert result.line == line and cause in result.fault


def test_every_fault_is_listed_and_a_mistake_is_blamed_once():
    proof = lines("A & B :PR; B -> C :PR; ~B :&E 1; C :->E 2, 3; A :R 1; A & C :&I 4, 5; A :&E 6")
    result = grade(proof, ["A & B", "B -> C"], "A & C")
    assert [fault.line for fault in result.faults] == [3, 5, 7] and not result.refuted


@pytest.mark.parametrize("line", ["A &&& :&E 1", "A :because 1", "A & " * 1500 + "A :&E 1"], ids=len)
def test_what_cannot_be_read_is_not_wrong(line):
    proof = f"A & B :PR\n{line}\nA v C :vI 2"
    result = grade(proof, ["A & B"], "A | C", keep_going=True)
    assert not result.correct and not result.faults and result.unread[0].line == 2
    with pytest.raises(ParseError, match="line 2"):
        grade(proof, ["A & B"], "A | C")


@pytest.mark.parametrize(
    "proof",
    [
        "Name: Ann; Prove C -> A; ; A & B :PR;   C :AS;   A :&E 1; C -> A :->I 2-3; QED",
        "1 | A ∧ B;   |----; 2 | | C;   | |---; 3 | | A   ∧E 1; 4 | C → A   →I 2–3",
        "8. A ∧ B  Premise; 9.   C  Assumption; 10.   A  (∧ Elim: 8); 11. C → A  → Intro 9-10",
        "1.\tA & B\tPR; 2.\t\tC\tAS; 3.\t\tA\t&E 1; 4.\tC -> A\t->I 2-3",
        r"|No|Line|Rule|; |-|-|-|; |1|A & B|PR|; |2|\| C|AS|; |3|\| A|&E 1|; |4|C -> A|->I 2-3|",
        r"A /\ B :AS;   C :AS;   A :/\E 1; C > A :>I 2-3",
    ],
)
def test_layouts(proof):
    assert grade(lines(proof), ["A & B"], "C -> A").correct


def test_names_and_quantifiers_are_read_as_in_a_course_on_logic():
    assert grade(lines("∀xFx → Ga :PR; ∀xFx :PR; Ga :->E 1 2"), ["(∀x Fx) → Ga", "∀x Fx"], "Ga").correct
    assert grade(lines("Fa :PR; Fa :R 1"), ["F(a)"], "F(a)").correct
    assert grade(lines("F(a) :PR; F(a) :R 1"), ["Fa"], "Fa").correct


def test_a_calculus_and_its_rules_can_be_demanded():
    exercise = lines("A -> B :PR; ~B :PR; ~A :MT 1, 2"), ["A -> B", "~B"], "~A"
    assert grade(*exercise, calculus="fitch", rules=["modus tollens"]).correct
    assert "MT is not allowed" in grade(*exercise, rules=["->E", "~I"]).fault
    assert "asks for a proof by resolution" in grade(*exercise, calculus="resolution").fault
    refutation = lines("1. A premise; 2. ~A negated goal; 3. □ resolve 1, 2")
    assert "asks for a Fitch proof" in grade(refutation, ["A"], "A", calculus="fitch").fault
    with pytest.raises(ValueError, match="XYZ is no rule"):
        grade(*exercise, rules=["XYZ"])
