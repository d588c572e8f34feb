"""What a student may mean by a line of a derivation: its kind, its rule's name and its citations."""

import pytest

from kb.fol.grading import grade as grade_first_order
from kb.grading import grade
from wumpus_ui.main import main


def numbered(premises, *steps):
    lines = [*(f"{premise}   premise" for premise in premises), *steps]
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))


@pytest.mark.parametrize(
    "ending", [["Q & ~Q  conjunction 3, 4", "false  negation 5"], ["⊥  resolution 3, 4"]]
)
def test_a_derivation_may_end_in_false(ending):
    premises = ["P -> Q", "P", "~Q"]
    proof = numbered(premises, "Q  modus ponens 1, 2", *ending)
    assert grade(proof, premises, "false").correct
    assert not grade(proof, premises, "R").correct


def test_a_first_order_derivation_may_end_in_false():
    premises = ["forall x. P(x) -> Q(x)", "P(A)", "~Q(A)"]
    proof = numbered(premises, "P(A) -> Q(A)  UI 1", "Q(A)  MP 2, 4", "false  resolution 3, 5")
    assert grade_first_order(proof, premises, "false").correct


@pytest.mark.parametrize(
    ("name", "premises", "right", "wrong"),
    [
        ("implication elimination", ["P -> Q", "P"], "Q", "~Q"),
        ("implication elimination", ["P -> Q"], "~P | Q", "Q"),
        ("biconditional elimination", ["P <=> Q", "Q"], "P", "~P"),
        ("biconditional elimination", ["P <=> Q"], "Q -> P", "Q -> ~P"),
        ("or-elimination", ["P | Q", "~P"], "Q", "P"),
        ("contrapositive", ["P -> Q", "~Q"], "~P", "P"),
        ("absorption", ["P -> Q"], "P -> P & Q", "Q -> P & Q"),
        ("negation elimination", ["~~P"], "P", "~P"),
        ("negation elimination", ["P & Q", "~(P & Q)"], "false", "R"),
        ("specialization", ["forall x. P(x)"], "P(A)", "Q(A)"),
        ("generalization", ["P(A)"], "exists x. P(x)", "forall x. P(x)"),
    ],
)
def test_a_name_with_two_meanings_has_the_one_that_fits(name, premises, right, wrong):
    reason = f"{name} {'1, 2' if len(premises) == 2 else '1'}"
    assert grade(numbered(premises, f"{right}   {reason}"), premises, right).correct
    assert grade(numbered(premises, f"{wrong}   {reason}"), premises, wrong).line == len(premises) + 1


def test_a_shared_name_does_not_get_round_the_allowed_rules():
    exercise = numbered(["P -> Q", "P"], "Q  implication elimination 1, 2"), ["P -> Q", "P"], "Q"
    assert grade(*exercise, rules=["modus ponens"]).correct
    assert "modus ponens is not allowed" in grade(*exercise, rules=["material implication"]).fault


@pytest.mark.parametrize(
    ("premise", "step"),
    [
        ("premise", "Q simplification 1, modus ponens 2"),
        ("premise", "Q   Simp and then MP 1, 2"),
        ("PR", "Q &E 1, ->E 2"),
    ],
)
def test_two_rules_on_one_line_are_named_as_the_cause(premise, step):
    proof = f"1. P & R  {premise}\n2. P -> Q  {premise}\n3. {step}"
    result = grade(proof, ["P & R", "P -> Q"], "Q", keep_going=True)
    assert not result.faults
    assert "names two rules" in result.unread[0].text


CAVE = "R2: B1,1 <=> P1,2 | P2,1\nR4: ~B1,1"
TEXTBOOK = """
R6: (B1,1 => P1,2 | P2,1) & (P1,2 | P2,1 => B1,1)   biconditional elimination applied to R2
R7: P1,2 | P2,1 => B1,1   And-Elimination on R6
R8: ~B1,1 => ~(P1,2 | P2,1)   contraposition R7
R9: ~(P1,2 | P2,1)   Modus Ponens with R8 and R4
R10: ~P1,2 & ~P2,1   De Morgan R9
"""
MORTAL = "R1: forall x. Man(x) -> Mortal(x)\nR2: Man(Ann)"


@pytest.mark.parametrize(
    ("exercise", "query", "proof", "verdict"),
    [
        (CAVE, "~P1,2 & ~P2,1", TEXTBOOK, "is proved in 5 steps"),
        (CAVE, "~P1,2 & ~P2,1", TEXTBOOK.replace("R4", "R2"), "step 9 is wrong"),
        (CAVE, "~P1,2 & ~P2,1", TEXTBOOK.replace("R4", "R3"), "no such step"),
        ("R1: A -> B\nR2: A & C", "B", "1. A  Simp R2\n2. B  MP R1, 1", "is proved in 2 steps"),
        ("1. A -> B\n2. A", "B", "3. B  modus ponens 1, 2", "is proved in 1 step"),
        (MORTAL, "Mortal(Ann)", "1. Man(Ann) -> Mortal(Ann)  UI R1\n2. Mortal(Ann)  MP 1, R2", "is proved"),
    ],
)
def test_a_step_may_cite_the_labels_of_the_exercise(tmp_path, capsys, exercise, query, proof, verdict):
    (tmp_path / "exercise.kb").write_text(exercise, "utf-8")
    (tmp_path / "proof.txt").write_text(proof, "utf-8")
    main(["logic", "grade", str(tmp_path / "exercise.kb"), query, str(tmp_path / "proof.txt")])
    assert verdict in capsys.readouterr().out


@pytest.mark.parametrize("size", [300, 1200])
def test_a_premise_may_have_many_conjuncts(size):
    premises = [" & ".join(f"F{n}(a)" for n in range(size)), "∀x G(x)"]
    assert grade_first_order("1. ∀x G(x)  PR\n2. G(b)  ∀E 1", premises, "G(b)").correct
    assert grade_first_order("1. ∀x G(x)  PR\n2. H(b)  ∀E 1", premises, "H(b)").line == 2


INDIRECT = ["P -> R", "P & S"]


def indirect(start="~R  negated query", *ending):
    return numbered(INDIRECT, start, "~P  modus tollens 1, 3", "P  and-elimination 2", *ending)


@pytest.mark.parametrize("start", ["negated query", "negation of the conclusion", "assume for contradiction"])
@pytest.mark.parametrize(
    "ending",
    [
        ["false  contradiction 4, 5"],
        ["P & ~P  conjunction 5, 4"],
        ["□  resolution 4, 5"],
        ["false  contradiction 4, 5", "R  proof by contradiction 3-6"],
        ["R  by contradiction 4, 5"],
    ],
)
def test_a_proof_by_contradiction_may_use_named_rules(start, ending):
    assert grade(indirect(f"~R  {start}", *ending), INDIRECT, "R").correct


def test_a_proof_by_contradiction_must_deny_the_conclusion_and_reach_a_contradiction():
    ending = "false  contradiction 4, 5"
    assert not grade(indirect("~R  negated query", ending), INDIRECT, "Q", keep_going=True).correct
    assert grade(indirect(), INDIRECT, "R").fault == "the last line is not a contradiction."
    assert grade(indirect("~R  negated query", "R  by contradiction 3, 4"), INDIRECT, "R").step == 6


def test_a_teacher_may_forbid_proof_by_contradiction():
    proof, rules = indirect("~R  assumption", "P & ~P  conjunction 4, 5"), ["MT", "simplification", "conj"]
    assert grade(proof, INDIRECT, "R", calculus="named", rules=[*rules, "RAA"]).correct
    assert "not allowed" in grade(proof, INDIRECT, "R", calculus="named", rules=rules).fault


def test_a_name_in_the_denied_conclusion_is_not_arbitrary():
    premises = ["forall x. P(x) -> Q(x)", "P(A)"]
    right = ["P(A) -> Q(A)  UI 1", "~P(A)  MT 4, 3", "false  contradiction 2, 5"]
    assert grade_first_order(numbered(premises, "~Q(A)  negated goal", *right), premises, "Q(A)").correct
    wrong = numbered(
        ["Q(B)"], "~Q(A)  negated goal", "forall x. ~Q(x)  UG 2", "~Q(B)  UI 3", "false  contradiction 1, 4"
    )
    assert grade_first_order(wrong, ["Q(B)"], "Q(A)").step == 3
