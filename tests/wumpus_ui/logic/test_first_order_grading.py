from pathlib import Path

PROOF = """1. ~Man(x) | Mortal(x)  R1
2. Man(Plato)  R2
3. ~Mortal(Plato)
4. ~Man(Plato)  1, 3 {x/Plato}
5. {}  2, 4
"""


def test_a_class_is_marked_with_or_without_a_quantifier(wumpus, folder):
    Path("class").mkdir()
    Path("class/ada.txt").write_text(PROOF, "utf-8")
    Path("class/ben.txt").write_text(PROOF.replace("x/Plato", "x/Zeus"), "utf-8")
    Path("rules.kb").write_text("R2: Man(Plato)\nR1: forall x. Man(x) -> Mortal(x)\n")
    Path("open.kb").write_text("R2: Man(Plato)\nR1: Man(x) -> Mortal(x)\n")
    assert wumpus("logic grade rules.kb Mortal(Plato) class --csv marks.csv")[0] == 0
    rows = [row.split(",")[:2] for row in Path("marks.csv").read_text("utf-8").splitlines()[1:]]
    assert rows == [["ada.txt", "correct"], ["ben.txt", "wrong"]]
    assert wumpus("logic grade open.kb Mortal(Plato) class/ada.txt --first-order").out.startswith("correct")
    assert wumpus("logic grade open.kb Mortal(Plato) class/ada.txt").out.startswith("correct")


def test_a_proof_may_leave_out_the_brackets_as_its_exercise_does(wumpus):
    Path("proof.txt").write_text("1. ~Fx | Gx\n2. Fa\n3. ~Ga\n4. Ga  1, 2 {x/a}\n5. []  3, 4")
    assert wumpus("logic grade ∀x(Fx→Gx) Fa Ga proof.txt").out.startswith("correct")


def test_a_class_may_hand_in_fitch_proofs_whose_names_the_exercise_leaves_in_doubt(wumpus, folder):
    proof = "a = b :PR\na = a :=I\nb = a :=E 1, 2\n"
    Path("class").mkdir()
    Path("class/ada.txt").write_text(proof, "utf-8")
    Path("class/ben.txt").write_text(proof.replace("=E", "&I"), "utf-8")
    Path("class/cy.txt").write_text(proof.partition("b = a")[0], "utf-8")
    assert wumpus("logic grade a=b b=a class --csv marks.csv")[0] == 0
    rows = Path("marks.csv").read_text("utf-8").splitlines()[1:]
    assert [row.split(",")[1] for row in rows] == ["correct", "wrong", "unfinished"]
    assert "The rule that fits is =E" in rows[1] and "not the conclusion" in rows[2]
