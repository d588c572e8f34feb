import json
from pathlib import Path

import pytest

from tests.wumpus_ui.logic.test_workbench import view

ARGUMENT = "A->B B->C A->C"


@pytest.mark.parametrize("form", ["text", "markdown"])
def test_a_printed_proof_is_graded_correct(wumpus, form):
    Path("proof.txt").write_text(
        wumpus(f"logic prove {ARGUMENT} --style natural --format {form}").out, "utf-8"
    )
    assert wumpus(f"logic grade {ARGUMENT} proof.txt").out.startswith("correct")


def test_json_gives_the_lines_of_a_continued_proof(wumpus):
    Path("start.txt").write_text("B -> C :PR\nA -> B :PR\n  A :AS\n")
    data = json.loads(wumpus(f"logic prove {ARGUMENT} --style natural --continue start.txt --json").out)
    assert [
        (line["formula"], line["depth"], line["rule"], line["cites"]) for line in data["proof"]["lines"][3:]
    ] == [
        ("B", 1, "→E", [[2], [3]]),
        ("C", 1, "→E", [[1], [4]]),
        ("A -> C", 0, "→I", [[3, 5]]),
    ]


def test_what_does_not_follow_gets_a_counterexample_and_first_order_text_is_refused(wumpus):
    assert "counterexample" in wumpus("logic prove A->B B->A --style natural").out
    refused = wumpus("logic prove ∀x(P(x)) P(A) --style natural")
    assert refused.code == 2 and "propositional logic only" in refused.err


@pytest.mark.parametrize(
    ("proof", "hint"),
    [
        ("", "write the premise A → B, with PR."),
        ("A -> B :PR", "assume ¬B, with AS, and aim at ¬A, to get ¬B → ¬A by →I."),
        ("A -> B :PR\n  ~B :AS\n    A :AS", "write B, by →E 1, 3."),
        (
            "A -> B :PR\n  ~B :AS\n  ~A :MT 1, 2",
            "end the subproof that starts at line 2, then write ¬B → ¬A, by →I 2-3.",
        ),
        ("A -> B :PR\n  ~B :AS\n  ~A :MT 1, 2\n~B -> ~A :->I 2-3", "the proof is complete."),
    ],
)
def test_a_hint_goes_on_from_the_lines_in_the_workbench(proof, hint):
    reply = view("A -> B", "~B -> ~A", view="grade", proof=proof, hint=True)
    assert reply["blocks"][0]["words"] == f"Hint: {hint}"
