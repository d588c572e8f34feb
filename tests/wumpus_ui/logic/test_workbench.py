"""The workbench's calls, from JSON to JSON."""

import gzip
import json
import random
import subprocess
import sys
from base64 import b64encode
from pathlib import Path

import pytest

from kb import tt_entails
from wumpus_ui.logic.arguments import METHODS
from wumpus_ui.logic.workbench.examples import EXAMPLES
from wumpus_ui.logic.workbench.session import WorkbenchSession
from wumpus_ui.web.api import answer

BLANK = {"logic": "auto", "view": "ask", "seconds": 10, "moves": [], "seed": 1}


def call(name, /, **request):
    reply, _ = answer(WorkbenchSession().calls()[f"logic-{name}"], json.dumps(BLANK | request))
    return json.loads(json.dumps(reply).replace(r"\u0000", ""))


def view(sentences, query, **request):
    return call("view", sentences=sentences, query=query, **request)


def by_hints(sentences, query):
    """Follow the hints until the proof is done or none comes, and give the last reply."""
    moves = []
    while not (reply := view(sentences, query, view="build", moves=moves))["verdict"]:
        if "hint" not in (reply := view(sentences, query, view="build", moves=moves, hint=True)):
            break
        reply = view(sentences, query, view="build", moves=moves, pair=reply["hint"])
        moves = [*moves, [*reply["pair"], 0]] if "choices" in reply else reply["moves"]
        assert "refusal" not in reply and len(moves) < 40
    return reply


def test_the_verdict_and_the_hints_agree_with_a_truth_table_and_the_grader_takes_the_proof():
    rng, seen = random.Random(1), set()
    for _ in range(20):
        *told, query = (
            rng.choice([" | ", " -> ", " <=> "]).join(
                rng.choice(["", "~"]) + a for a in rng.sample("ABCD", 2)
            )
            for _ in range(4)
        )
        seen.add(follows := bool(tt_entails(told, query)))
        assert view(text := "\n".join(told), query)["verdict"]["good"] == follows
        assert bool((built := by_hints(text, query))["verdict"]) == follows
        if follows:
            assert view(text, query, view="grade", proof=built["markdown"])["verdict"]["good"]
    assert seen == {True, False}


@pytest.mark.parametrize(
    ("sentences", "query"),
    [
        EXAMPLES["First-order: every keeper"],
        ("forall x, y. P(x) | P(y)", "exists x, y. P(x) & P(y)"),  # needs factoring
        ("P(A)\nforall x. P(x) -> P(F(x))", "P(F(F(A)))"),
    ],
)
def test_hints_lead_to_a_first_order_proof_that_the_grader_takes(sentences, query):
    rows = by_hints(sentences, query)["blocks"][0]["rows"]
    proof = "\n".join(f"{n}. {clause}   {reason}" for n, (clause, reason) in enumerate(rows, 1))
    assert view(sentences, query, view="grade", proof=proof)["verdict"]["words"].startswith("Correct")


def test_a_hint_goes_on_from_the_students_own_clauses():
    for long, short in ("A", "B"), ("B", "A"):  # two ways to the query, whichever the prover prefers
        told = f"{long}\n{long} -> Q\n{short}\n{short} -> C\nC -> D\nD -> Q"
        moves = [[3, 4, 0], [5, 8, 0], [6, 9, 0]]  # they give C, D and Q, and clause 7 is ~Q
        assert view(told, "Q", view="build", moves=moves, hint=True)["hint"] == [7, 10]
    told = "P(A)\nforall x. P(x) -> Q(x)\nforall x. Q(x) -> R(x)\nR(B)"
    moves = [[1, 2, 0], [3, 6, 0]]
    assert view(told, "R(A)", view="build", moves=moves, hint=True)["hint"] == [5, 7]


def test_the_steps_that_fit_a_changed_text_are_carried_over():
    basis = {"sentences": "A\nA -> B\nB -> C", "query": "C", "logic": "auto"}
    work = {"view": "build", "moves": [[1, 2, 0], [3, 5, 0], [4, 6, 0]], "basis": basis}
    assert view("D\n~B | C\nA -> B  # reordered\nA", "C", **work)["verdict"]["good"]
    reply = view("A\nA -> B", "C", **work)
    assert (reply["moves"], reply["left_out"], reply["verdict"]) == ([[1, 2, 0]], 2, "")


@pytest.mark.parametrize(
    ("sentences", "query", "claim"),
    [
        ("P(A)\nQ(F(A))\nforall x. Q(x) -> R(x)", "R(x) & exists x. P(x)", "R(F(A)) ∧ "),
        ('names textbook\nP("m")', "P(who)", "P(m) follows"),
        ('P("x")\nforall y. P(y) -> Q(y)', "Q(?who)", 'Q("x") follows'),
        ("forall x. P(x)", "P(y)", "∀y P(y) follows"),
    ],
)
def test_an_answer_has_a_proof(sentences, query, claim):
    reply = view(sentences, query, answer=1)
    assert reply["verdict"]["words"].startswith(claim) and reply["verdict"]["good"] and reply["parents"]


def test_two_clashes_give_a_choice_and_none_a_refusal():
    exercise = {"sentences": "A | B\n~A | ~B", "query": "C", "view": "build"}
    assert [clause for clause, _ in view(**exercise, pair=[1, 2])["choices"]] == ["B ∨ ¬B", "A ∨ ¬A"]
    assert "no complementary" in view(**exercise, pair=[1, 3])["refusal"]
    assert "no clause 9" in view(**exercise, moves=[[1, 9, 0]])["error"]


def test_the_examples_have_the_answers_that_they_are_there_to_show():
    failing = [name for name, example in EXAMPLES.items() if not view(*example)["verdict"]["good"]]
    assert failing == ["A fallacy", "First-order: swapped quantifiers", "Sorts: eight queens"]
    for name, example in EXAMPLES.items():
        reply = view(*example, view="cnf")
        assert "sorts" in reply["error"] if name.startswith("Sorts") else reply["blocks"]


@pytest.mark.parametrize("method", METHODS)
def test_each_procedure_ends_in_its_verdict(method):
    reply = view("A\nB -> C", "C", view="steps", method=method)
    assert "C does not follow" in reply["blocks"][-1]["words"]


def test_unify_takes_its_two_sentences_from_the_query():
    reply = view("", "Likes(x, F(x)) & Likes(Mia, y)", view="steps", method="unify")
    assert "{x/Mia, y/F(Mia)}" in reply["blocks"][-1]["words"]
    assert "two atomic sentences" in view("", "A", view="steps", method="unify")["error"]


def test_every_faulty_line_is_placed():
    faults = call("check", sentences="A ^ B\n# fine\nR1: (C", query="D ^ E")["faults"]
    places = [(fault["box"], fault["line"], fault["column"]) for fault in faults]
    assert places == [("sentences", 1, 3), ("sentences", 3, 5), ("query", 1, 3)]


def test_the_text_or_a_choice_decides_the_logic():
    told = "Man(x) -> Mortal(x)\nMan(Ann)"
    assert call("check", sentences="P(F(x))", query="")["first_order"]
    assert view(told, "Mortal(Ann)")["verdict"]["good"]
    assert not view(told, "Mortal(Ann)", logic="propositional")["verdict"]["good"]
    assert view(told, "Mortal(Ann)", logic="first-order")["verdict"]["good"]
    assert view(told, "exists x. Mortal(x)")["verdict"]["good"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.kb", "¬A\r\nA ∨ B".encode("utf-16")),
        ("a.kb.gz", gzip.compress(b"~A\nA | B", mtime=0)),
        ("a.txt", b"\xacA\nA | B"),
    ],
)
def test_a_file_opens_however_it_was_saved(name, content):
    assert view(call("open", name=name, base64=b64encode(content).decode())["text"], "B")["verdict"]["good"]


def test_a_file_that_is_no_text_is_refused_by_its_name():
    assert call("open", name="hw.pdf", base64="AAEC")["error"].startswith("hw.pdf: a .pdf file is not plain")


def test_it_needs_no_server():
    code = (
        "import sys, wumpus_ui.logic.workbench.session; assert not {'uvicorn', 'starlette'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[3])


def test_a_procedure_that_does_not_end_shows_its_steps_so_far():
    told = "Near(x, y) -> Near(y, x)\nNear(A, B)"
    reply = view(told, "Near(B, A)", view="steps", method="backward+depth_first", seed=0)
    assert reply["verdict"]["words"].startswith("Stopped") and "max_steps" not in reply["markdown"]
    assert len(reply["blocks"][0]["rows"]) == 200
    assert (
        "resolve"
        in view(told, "Near(B, A)", view="steps", method="resolution+successful", seed=0)["markdown"]
    )


def test_advice_names_a_view_of_the_page():
    assert "Use the Verdict" in view("A | B", "A", view="steps", method="forward", seed=0)["error"]


def test_a_fitch_proof_settles_the_names_of_its_exercise():
    proof = "a = b :PR\na = a :=I\nb = a :=E 1, 2"
    assert view("a = b", "b = a", view="grade", proof=proof)["verdict"]["good"]
    reply = view("a = b", "b = a", view="grade", proof=proof.replace("=I", "R 1"))
    assert [fault["line"] for fault in reply["faults"]] == [2]
