"""Fitch proofs that the program writes. Truth tables decide what follows, and the grader reads each proof."""

import shutil
import subprocess
from itertools import islice
from random import Random

import pytest

from kb.grading import grade
from kb.natural import derive
from tests.kb import oracle


def sentence(random, size):
    if size == 1:
        made = oracle.atom(random.choice("ABC"))
    else:
        symbol = random.choice(["&", "|", "->", "<=>"])
        cut = random.randrange(1, size)
        sizes = [cut, size - cut, *([1] if symbol in "&|" and random.random() < 0.2 else [])]
        made = oracle.join(symbol, [sentence(random, each) for each in sizes])
    return oracle.negation(made) if random.random() < 0.3 else made


def arguments(seed, *, valid):
    random = Random(seed)
    while True:
        *told, query = (sentence(random, random.randint(1, 4)) for _ in range(random.randint(1, 4)))
        if (oracle.models_of(told) <= query.worlds) == valid:
            yield [each.text for each in told], query.text


def test_every_valid_argument_gets_a_proof_that_the_grader_accepts():
    for told, query in islice(arguments(1, valid=True), 40):
        proof = derive(told, query)
        assert grade(proof.to_markdown(), told, query, calculus="fitch").correct, proof


def test_no_invalid_argument_gets_a_proof():
    assert not any(derive(told, query) for told, query in islice(arguments(2, valid=False), 30))


def test_a_proof_goes_on_from_any_of_its_beginnings():
    random = Random(3)
    for told, query in islice(arguments(3, valid=True), 15):
        lines = derive(told, query).to_text().splitlines()[1:]
        start = lines[: random.randint(1, len(lines))]
        finished = derive(told, query, "\n".join(start)).to_text()
        assert grade(finished, told, query).correct
        assert [*map(str.split, finished.splitlines()[1 : len(start) + 1])] == [*map(str.split, start)]


@pytest.mark.parametrize(
    ("start", "rules"),
    [
        ("A -> B :PR\n  ~B :AS\n    A :AS", ["→E", "¬E", "¬I", "→I"]),  # the search alone would take MT
        ("A -> B :PR\n  C :AS", ["AS", "MT", "→I"]),  # an assumption of no use is left
    ],
)
def test_the_open_subproofs_of_a_student_are_finished_or_left(start, rules):
    proof = derive(["A -> B"], "~B -> ~A", start)
    assert [row.rule for row in proof.rows[len(proof.own_numbers) :]] == rules


@pytest.mark.parametrize(
    ("told", "query", "start", "message"),
    [
        (["forall x. P(x)"], "P(A)", "", "propositional logic only"),
        (["A xor B", "A"], "~B", "", "no rule for A xor B"),
        (["A & B"], "B & A", "A & B :PR\nC :&E 1", "line 2"),
        (["A & B", "B -> C"], "C", "A & B :PR\nB :&E 1", "needs the premise B → C"),
        ([" & ".join(f"P{n}" for n in range(300))], "P0", "", "nested at most 50 deep"),
    ],
    ids=["first-order", "xor", "wrong line", "missing premise", "deep"],
)
def test_what_cannot_be_done_is_refused_with_its_cause(told, query, start, message):
    with pytest.raises(ValueError, match=message):
        derive(told, query, start)


def test_a_search_past_the_limit_of_work_is_refused(monkeypatch):
    monkeypatch.setattr("kb.natural.completion.MAX_WORK", 100)
    with pytest.raises(ValueError, match="too long"):
        derive(oracle.pigeonhole(3), "false")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_the_latex_needs_no_package(tmp_path):
    proof = derive(['~("50% & more" <=> α)', "B | C"], '(~"50% & more" <=> α) & (C | B)')
    (tmp_path / "proof.tex").write_text(proof.document().to_latex(standalone=True), "ascii")
    run = subprocess.run(
        ["pdflatex", "-halt-on-error", "proof.tex"], cwd=tmp_path, capture_output=True, check=False
    )
    assert run.returncode == 0 and b"Overfull" not in run.stdout
