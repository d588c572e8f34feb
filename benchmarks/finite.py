"""Finite worlds from text to a model, against z3 and clingo from Python: `[NAME...]`.

Each peer gets the puzzle as its own users write it. Every model is checked in plain Python.
"""

import gc
import sys
from collections.abc import Callable, Iterable
from functools import partial
from itertools import combinations, product
from math import inf
from random import Random
from statistics import geometric_mean, median
from time import process_time
from typing import Any, NamedTuple

import clingo
import z3

from kb import FolKB

RUNS = 3
Z3_SECONDS = 2  # then z3 is stopped, and the time that it has spent is counted
SUDOKU = "800000000003600000070090200050007000000045700000100030001000068008500010090000400"
ZEBRA = [
    "Englishman Spaniard Ukrainian Norwegian Japanese",
    "Red Green Ivory Yellow Blue",
    "Dog Snails Fox Horse Zebra",
    "Coffee Tea Milk Juice Water",
    "OldGold Kools Chesterfields LuckyStrike Parliaments",
]
TOGETHER = "Englishman Red, Spaniard Dog, Coffee Green, Ukrainian Tea, OldGold Snails, Kools Yellow"
TOGETHER += ", LuckyStrike Juice, Japanese Parliaments"
NEIGHBOURS = "Chesterfields Fox, Kools Horse, Norwegian Blue"

Values = dict[Any, Any]


class Puzzle(NamedTuple):
    """`conditions` takes numbers, to check a model, or z3's variables. clingo shows v(unknown, value)."""

    text: list[str]
    program: str
    ranges: dict[Any, range]
    conditions: Callable[[Values], Iterable[Any]]


def distinct(values: Iterable[Any]) -> Any:
    first, *_ = listed = [*values]
    return len({*listed}) == len(listed) if isinstance(first, int) else z3.Distinct(listed)


def sudoku() -> Puzzle:
    cells = [*product(range(1, 10), repeat=2)]
    clues = {cell: int(digit) for cell, digit in zip(cells, SUDOKU, strict=True) if digit != "0"}
    units = [lambda r, _: r, lambda _, c: c, lambda r, c: (r - 1) // 3 * 3 + (c - 1) // 3 + 1]
    groups = [[cell for cell in cells if unit(*cell) == n] for unit in units for n in range(1, 10)]
    text = [
        "sort Digit = {1..9}, Band = {0..2}",
        "function Cell(Digit, Digit) -> Digit",
        "forall r, d in Digit. exists! c in Digit. Cell(r, c) = d",
        "forall c, d in Digit. exists! r in Digit. Cell(r, c) = d",
        "forall a, b in Band. forall d in Digit. exists! i, j in Band. Cell(3*a + i + 1, 3*b + j + 1) = d",
        *(f"Cell{cell} = {digit}" for cell, digit in clues.items()),
    ]
    program = """n(1..9). b(0..2). {v((R,C),D): n(D)} = 1 :- n(R), n(C).
        :- n(R), n(D), not {v((R,C),D)} = 1. :- n(C), n(D), not {v((R,C),D)} = 1.
        :- b(A), b(B), n(D), not {v((3*A+I+1,3*B+J+1),D): b(I), b(J)} = 1."""
    program += "".join(f" v({cell},{digit})." for cell, digit in clues.items())

    def conditions(v: Values) -> list[Any]:
        return [*(distinct(map(v.get, group)) for group in groups), *(v[c] == d for c, d in clues.items())]

    return Puzzle(text, program, dict.fromkeys(cells, range(1, 10)), conditions)


def zebra() -> Puzzle:
    groups = [group.split() for group in ZEBRA]
    together, neighbours = ([pair.split() for pair in pairs.split(",")] for pairs in (TOGETHER, NEIGHBOURS))
    text = ["sort House = {1..5}", *(f"constant {', '.join(group)} in House" for group in groups)]
    text += [f"distinct({', '.join(group)})" for group in groups]
    text += [f"{a} = {b}" for a, b in together] + [f"abs({a} - {b}) = 1" for a, b in neighbours]
    text += ["Green = Ivory + 1", "Milk = 3", "Norwegian = 1"]
    rules = [f'kind("{name}",{n}).' for n, group in enumerate(groups) for name in group]
    rules += ["h(1..5). {v(X,H): h(H)} = 1 :- kind(X,_). :- kind(_,K), h(H), not {v(X,H): kind(X,K)} = 1."]
    rules += [f':- v("{a}",H), not v("{b}",H).' for a, b in together]
    rules += [f':- v("{a}",H), v("{b}",G), |H-G| != 1.' for a, b in neighbours]
    rules += [':- v("Ivory",H), not v("Green",H+1). v("Milk",3). v("Norwegian",1).']

    def conditions(v: Values) -> Iterable[Any]:
        yield from (distinct(map(v.get, group)) for group in groups)
        yield from (v[a] == v[b] for a, b in together)
        yield from (abs(v[a] - v[b]) == 1 for a, b in neighbours)
        yield from (v["Green"] == v["Ivory"] + 1, v["Milk"] == 3, v["Norwegian"] == 1)

    return Puzzle(
        text, " ".join(rules), {name: range(1, 6) for group in groups for name in group}, conditions
    )


def queens(size: int) -> Puzzle:
    text = [
        f"sort N = {{1..{size}}}",
        "function Row(N) -> N",
        "forall i, j in N. i < j -> Row(i) != Row(j) & abs(Row(i) - Row(j)) != j - i",
    ]
    program = f"""n(1..{size}). {{v(I,R): n(R)}} = 1 :- n(I).
        :- v(I,R), v(J,R), I < J. :- v(I,R), v(J,S), I < J, |R-S| = J-I."""

    def conditions(v: Values) -> Iterable[Any]:
        return (distinct(v[i] + slope * i for i in v) for slope in (-1, 0, 1))

    return Puzzle(text, program, dict.fromkeys(range(1, size + 1), range(1, size + 1)), conditions)


def money() -> Puzzle:
    columns = [
        "D + E = Y + 10*C1",
        "C1 + N + R = E + 10*C2",
        "C2 + E + O = N + 10*C3",
        "C3 + S + M = O + 10*M",
    ]
    letters, carries = "SENDMORY", ["C1", "C2", "C3"]
    text = ["sort Digit = {0..9}, Carry = {0, 1}", f"constant {', '.join(letters)} in Digit"]
    text += ["constant C1, C2, C3 in Carry", f"distinct({', '.join(letters)})", "S > 0 & M > 0", *columns]
    rules = [f'letter("{name}").' for name in letters] + [f'{{v("{name}",0..1)}} = 1.' for name in carries]
    rules += ['{v(L,0..9)} = 1 :- letter(L). :- D = 0..9, 2 {v(L,D): letter(L)}. :- v(("S";"M"),0).']
    for column in columns:
        values = ", ".join(
            f'v("{name}",{name})' for name in (*letters, *carries) if name in column.replace("*", " ").split()
        )
        rules.append(f":- {values}, {column.replace('=', '!=')}.")

    def conditions(v: Values) -> Iterable[Any]:
        s, e, n, d, m, o, r, y, c1, c2, c3 = (v[name] for name in (*letters, *carries))
        yield from (distinct([s, e, n, d, m, o, r, y]), s > 0, m > 0, d + e == y + 10 * c1)
        yield from (c1 + n + r == e + 10 * c2, c2 + e + o == n + 10 * c3, c3 + s + m == o + 10 * m)

    ranges = dict.fromkeys(letters, range(10)) | dict.fromkeys(carries, range(2))
    return Puzzle(text, " ".join(rules), ranges, conditions)


def colouring(nodes: int = 200, colours: int = 4, degree: int = 7) -> Puzzle:
    """The edges are random, but only join nodes that differ in a hidden colouring."""
    pairs = [(a, b) for a, b in combinations(range(1, nodes + 1), 2) if (a - b) % colours]
    edges = Random(1).sample(pairs, nodes * degree // 2)
    text = [f"sort Node = {{1..{nodes}}}, Colour = {{1..{colours}}}", "function Paint(Node) -> Colour"]
    text += ["closed Edge", *(f"Edge{edge}" for edge in edges)]
    text += ["forall x, y in Node. Edge(x, y) -> Paint(x) != Paint(y)"]
    program = f"{{v(X,1..{colours})}} = 1 :- X = 1..{nodes}. :- edge(X,Y), v(X,C), v(Y,C)."
    program += "".join(f" edge{edge}." for edge in edges)
    ranges = dict.fromkeys(range(1, nodes + 1), range(1, colours + 1))
    return Puzzle(text, program, ranges, lambda v: (v[a] != v[b] for a, b in edges))


def by_us(puzzle: Puzzle) -> Values:
    model: Any = FolKB(*puzzle.text, timeout=None).model()
    values = {name: model[name] for name in model.functions}
    return values if len(values) > 1 else values.popitem()[1]


def by_z3(puzzle: Puzzle, make: Callable[[], Any] = z3.Solver) -> Values | None:
    solver, unknowns = make(), {name: z3.Int(f"v{name}") for name in puzzle.ranges}
    for name, values in puzzle.ranges.items():
        solver.add(values[0] <= unknowns[name], unknowns[name] <= values[-1])
    solver.add(*puzzle.conditions(unknowns))
    solver.set(timeout=1000 * Z3_SECONDS)
    if solver.check() == z3.unknown:
        return None
    model = solver.model()
    return {name: model[unknown].as_long() for name, unknown in unknowns.items()}


def by_z3_finite(puzzle: Puzzle) -> Values | None:
    """Use z3's solver for finite domains."""
    return by_z3(puzzle, partial(z3.SolverFor, "QF_FD"))


def by_clingo(puzzle: Puzzle) -> Values:
    def plain(symbol: Any) -> Any:
        if symbol.type == clingo.SymbolType.Function:
            return tuple(map(plain, symbol.arguments))
        return symbol.number if symbol.type == clingo.SymbolType.Number else symbol.string

    control = clingo.Control()
    control.add(puzzle.program + " #show v/2.")
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        return dict(map(plain, next(iter(models)).symbols(shown=True)))


def seconds(solve: Callable[[Puzzle], Values | None], puzzle: Puzzle) -> float:
    gc.collect()
    start = process_time()
    values = solve(puzzle)
    spent = process_time() - start
    if values is None:
        return spent if solve is by_z3 else inf
    assert all(values[name] in its for name, its in puzzle.ranges.items()) and all(puzzle.conditions(values))
    return spent


PUZZLES: dict[str, Callable[[], Puzzle]] = {
    "sudoku": sudoku,
    "zebra": zebra,
    "queens8": partial(queens, 8),
    "queens25": partial(queens, 25),
    "money": money,
    "colouring": colouring,
}


def main(*names: str) -> None:
    ratios = []
    for name in names or PUZZLES:
        puzzle = PUZZLES[name]()
        solvers = by_us, by_z3, by_z3_finite, by_clingo
        runs = [[1000 * seconds(solve, puzzle) for solve in solvers] for _ in range(RUNS)]
        ours, plain, finite, of_clingo = map(median, zip(*runs, strict=True))
        ratios.append((ours / plain, ours / min(plain, finite), ours / of_clingo))
        print(f"{name}: ours {ours:.1f} ms, z3 {plain:.1f}, z3 QF_FD {finite:.1f}, clingo {of_clingo:.1f}")
    means = map(geometric_mean, zip(*ratios, strict=True))
    print("geometric mean: {:.2f} times z3, {:.2f} times the faster z3, {:.1f} times clingo".format(*means))


if __name__ == "__main__":
    main(*sys.argv[1:])
