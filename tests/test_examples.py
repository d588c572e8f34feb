"""Each example runs, and its answer is checked without logic."""

import ast
import json
import re
import runpy
from itertools import combinations, pairwise, permutations, product
from pathlib import Path
from xml.etree import ElementTree

import pytest

from pathing.grid import distances, grid_graph
from wumpus import TEXTBOOK, load_cave, play

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.fixture
def run(capsys, monkeypatch):
    def run(name, *arguments):
        monkeypatch.setattr("sys.argv", [name, *arguments])
        names = runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
        return names, capsys.readouterr().out.splitlines()

    return run


def test_the_knights_are_those_whose_words_are_true(run):
    [solution] = [
        (a, b, c, d)
        for a, b, c, d in product((False, True), repeat=4)
        if (a, b, c, d) == (not b and not c, a + b + c + d == 2, a == d, not b)
    ]
    _, lines = run("knights")
    assert [line.endswith("a knight.") for line in lines[:4]] == list(solution)
    assert not any("either" in line for line in lines)


def test_clue_names_each_card_once_nobody_else_can_hold_it(run):
    _, lines = run("clue")
    assert [line.partition("envelope: ")[2] for line in lines] == [
        *["nothing certain"] * 3,
        *["Scarlet"] * 2,
        "Scarlet, Pipe",  # Bob had already shown that he lacks the pipe
        "Scarlet, Pipe, Library",
    ]


def test_minesweeper_odds_are_the_shares_of_all_layouts(run):
    names, (summary, *board) = run("minesweeper")
    squares = names["SQUARES"]
    digits = {square: int(mark) for square, mark in squares.items() if mark != "?"}
    covered = squares.keys() - digits.keys()
    layouts = [
        mines
        for mines in combinations(covered, names["MINES"])
        if all(sum(abs(r - y) < 2 and abs(c - x) < 2 for y, x in mines) == n for (r, c), n in digits.items())
    ]
    assert summary.startswith(f"{len(layouts)} ways")
    for row, column in covered:
        share = sum((row, column) in mines for mines in layouts) / len(layouts)
        assert board[row].split()[column] == {0: "safe", 1: "mine"}.get(share, f"{share:.0%}")


def test_the_sudoku_is_solved_and_keeps_its_givens(run):
    names, (*lines, verdict) = run("sudoku")
    rows = [line.split()[1:] for line in lines[3:]]
    boxes = [
        [rows[r + i][c + j] for i, j in product(range(3), repeat=2)] for r, c in product((0, 3, 6), repeat=2)
    ]
    assert all(sorted(unit) == list("123456789") for unit in [*rows, *zip(*rows, strict=True), *boxes])
    assert all(names["GRID"][r][c] in (".", rows[r][c]) for r, c in product(range(9), repeat=2))
    assert verdict == "There is no other solution."


def test_the_norwegian_drinks_water_and_the_japanese_owns_the_zebra(run):
    _, (water, zebra) = run("zebra")
    assert water.startswith("The Norwegian drinks water.") and water.endswith("checked: True")
    assert zebra.startswith("The Japanese owns the zebra.") and zebra.endswith("checked: True")


def test_the_zebra_proof_is_printed_on_request(run):
    _, lines = run("zebra", "--proof")
    assert lines[-2].split()[1] == "false" and lines[-1].startswith("Each lemma")


def test_pacman_eats_every_dot_in_as_few_moves_as_any_order_of_the_dots_takes(run):
    names, lines = run("pacman_route")
    squares, dots = names["SQUARES"], names["DOTS"]
    [start] = path = [square for square, mark in squares.items() if mark == "P"]
    for move in lines[-1].split()[2:]:
        dx, dy = names["MOVES"][move]
        path.append((path[-1][0] + dx, path[-1][1] + dy))
    assert set(dots) <= set(path) <= set(squares)
    far = {square: distances(grid_graph(squares), square) for square in (start, *dots)}
    tours = (sum(far[a][b] for a, b in pairwise((start, *order))) for order in permutations(dots))
    assert len(path) - 1 == min(tours)


def test_the_notebook_runs_and_shows_its_results(capsys):
    cells = json.loads((EXAMPLES / "chapter7.ipynb").read_text("utf-8"))["cells"]
    names, values = {}, []
    for cell in cells:
        if cell["cell_type"] == "code":  # as in Jupyter, a cell shows the value of its last expression
            source = "".join(cell["source"]).replace("%pip", "raise AssertionError  # kb is here already:")
            code = ast.parse(source)
            last = code.body.pop().value if isinstance(code.body[-1], ast.Expr) else ast.Constant(None)
            exec(ast.unparse(code), names)
            values.append(eval(ast.unparse(last), names))
    pages = {type(value).__name__: value._repr_html_() for value in values if hasattr(value, "_repr_html_")}
    seen = {kind: " ".join(ElementTree.XML(f"<p>{page}</p>").itertext()) for kind, page in pages.items()}
    assert {"TruthTable", "Stages", "Resolution", "Proof", "Chaining", "Search", "Walk"} < seen.keys()
    assert seen["Iff"] == "B1,1 ⇔ P1,2 ∨ P2,1"
    assert seen["Cave"].count("Pit") == 3 and "Outcome: climbed" in seen["Episode"]
    assert (True, False) in values and (True, False, True) in values and ["Grab", "Climb"] in values
    assert r"\begin{enumerate}" in capsys.readouterr().out


def test_west_is_convicted_in_three_ways(run):
    _, lines = run("crime")
    assert sum(line.startswith("Criminal(x) follows with {x/West}") for line in lines) == 2
    assert "Proof of Criminal(West)" in lines


def test_kinship_names_the_relatives(run):
    _, lines = run("kinship")
    assert [line.partition(": ")[2] for line in lines[:5]] == [
        "Ben",
        "Ben",
        "Ada, Ben",
        "Di",
        "Ada, Ben, Cy, Eve",
    ]


def test_quantified_axioms_reach_the_propositional_agents_verdicts_in_each_room(run):
    _, lines = run("wumpus_axioms")
    known, expected = set(), {}
    for step in play(load_cave("textbook.txt"), "logical", TEXTBOOK).steps:
        known |= {(status.value, f"({x},{y})") for (x, y), status in step.learned}
        expected.setdefault(step.room, set(known))
    verdicts = [re.findall(r"(\w+): ([^.]+)", line) for line in lines]
    found = [
        {(kind.lower(), room) for kind, rooms in each for room in rooms.split(", ")} for each in verdicts
    ]
    assert found == [*expected.values()] and ("wumpus", "(1,3)") in known


def test_a_course_is_open_to_those_who_have_passed_all_that_it_needs(run):
    _, lines = run("courses")
    allowed = ["Ada may take Search", "Chen may take Planning", "Dev may take Search"]
    assert [line.removesuffix(", because:") for line in lines if line[0] != " "] == allowed
    assert "  Requires(Search, Algorithms)" in lines
