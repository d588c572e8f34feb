"""Problems with sorts, and explanations, in the commands and at the prompt."""

import io
import json
import shutil
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest

from kb import FolKB
from kb.output.documents import Document, Paragraph, notation
from kb.output.latex import math
from kb.output.notation import typeset

QUEENS = [
    "sort N = {1..4}",
    "function Row(N) -> N",
    "apart: forall i, j in N. i < j -> Row(i) != Row(j) & abs(Row(i) - Row(j)) != j - i",
]
SUMS = "sort N = {0..2}", "function Sum(N, N) -> N", "forall a, b in N. Sum(a, b) = (a + 2 * b) % 3"


@pytest.fixture(autouse=True)
def files(folder):
    Path("queens.kb").write_text("\n".join(QUEENS))
    Path("one.kb").write_text("\n".join([*QUEENS, "Row(1) = 2"]))
    Path("proof.txt").write_text("1. A premise")


def rows_of(text):
    return [line.split() for line in text.splitlines()]


def test_the_commands_answer_for_four_queens(wumpus):
    assert wumpus("logic ask queens.kb", "Row(1) // 2 = 1").out.startswith("yes")
    assert wumpus("logic find queens.kb", "Row(1) != x").out == "x = 1\nx = 4\n"
    assert (
        wumpus("logic count queens.kb --probability", "Row(1) = 2").out == "2 models\nP(Row(1) = 2) = 0.5\n"
    )
    assert wumpus("logic facts one.kb").out == "Row(1) = 2\nRow(2) = 4\nRow(3) = 1\nRow(4) = 3\n"
    models = json.loads(wumpus("logic models queens.kb --json").out)["models"]
    assert sorted([row for _, row in each["functions"]["Row"]] for each in models) == [
        [2, 4, 1, 3],
        [3, 1, 4, 2],
    ]


@pytest.mark.parametrize(
    "command",
    [
        "cnf one.kb",
        "cnf one.kb --output a.cnf",
        "dnf one.kb",
        "table one.kb",
        "trace resolution one.kb Row(2)=4",
        "grade one.kb Row(2)=4 proof.txt",
    ],
)
def test_a_command_that_cannot_take_sorts_says_so(wumpus, command):
    code, out, err = wumpus(f"logic {command}")
    assert (code, out) == (2, "") and "cannot take a problem with sorts" in err


def test_the_prompt_saves_sorts_and_labels_and_keeps_its_sentences(wumpus, monkeypatch):
    lines = [
        *(f"tell {line}" for line in QUEENS),
        f"retract {QUEENS[0]}",
        "explain Row(1) != 1",
        "save mine.kb",
    ]
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines)))
    _, out, err = wumpus("logic repl")
    assert "a declaration cannot be retracted" in err and "by apart" in out
    assert Path("mine.kb").read_text().splitlines() == QUEENS


def test_a_function_of_two_arguments_is_a_grid():
    model = FolKB(*SUMS).model()
    assert rows_of(str(model))[3:] == [[str(a), *(str((a + 2 * b) % 3) for b in range(3))] for a in range(3)]
    assert model._repr_html_().count("<tr>") == 4 and "$1$ & $1$ & $0$ & $2$" in model.to_latex()


def test_arithmetic_and_sorted_quantifiers_are_typeset():
    assert math("at_most 2 x in N. -x * 2 <= x % 3 - 1").replace(r"\textit", "") == (
        r"$\exists^{\leq 2} {x} \in {N}\mathpunct{.} -{x} \cdot 2 \leq {x} \bmod 3 - 1$"
    )
    assert typeset("exists! x, y in N, z in M. x - y >= z") == "∃!x, y ∈ N, z ∈ M. x − y ≥ z"
    kb = FolKB(*SUMS, "exactly 3 a in N. -a // 2 <= Sum(a, a - 0)")
    assert [kb.read(typeset(str(each))) for each in kb.sentences] == [*kb.sentences]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_pdflatex_takes_sentences_models_and_steps():
    kb = FolKB(*SUMS, "exactly 3 a in N. -a // 2 <= Sum(a, a)")
    parts = [Paragraph(notation(each)) for each in kb.sentences]
    document = Document(*parts, kb.model().document(), next(kb.explain()).document())
    Path("work.tex").write_text(document.to_latex(standalone=True))
    assert subprocess.run(["pdflatex", "-halt-on-error", "work.tex"], capture_output=True).returncode == 0


def test_explain_ends_with_the_verdict_or_the_filled_table(wumpus):
    assert rows_of(wumpus("logic explain one.kb").out)[-4:] == [
        ["1", "2"],
        ["2", "4"],
        ["3", "1"],
        ["4", "3"],
    ]
    assert wumpus("logic explain", "A -> B", "A", "B").out.endswith("  from A\nB follows.\n")
    assert wumpus("logic explain", "A -> B", "A", "").out.endswith("  from A\nNo other literal follows.\n")
    assert "2. B\n" in wumpus("logic explain", "A -> B", "A", "~B").out
    assert wumpus("logic explain", "A -> B", "B").out.startswith("no:")
    assert wumpus("logic explain", "A & ~A").out.endswith("The sentences clash.\n")


def test_the_steps_so_far_survive_ctrl_c(wumpus, monkeypatch):
    explain = FolKB.explain

    def interrupted(kb, query):
        yield from islice(explain(kb, query), 1)
        raise KeyboardInterrupt

    monkeypatch.setattr(FolKB, "explain", interrupted)
    code, out, _ = wumpus("logic explain one.kb")
    assert code == 130 and out.startswith("1. Row(1)") and "\n2. " not in out
    code, out, _ = wumpus("logic explain one.kb --json")
    assert (code, len(json.loads(out)["steps"]), json.loads(out)["finished"]) == (130, 1, False)
