"""Sudoku in three rules. Digit(2, 3) = 7 means "the square in row 2 and column 3 holds a 7"."""

from itertools import islice

from kb import FolKB

GRID = [
    ".5.....21",
    ".....4...",
    "2.19.....",
    "....7....",
    "...51.9..",
    "....3864.",
    ".4......9",
    "71....3..",
    "..63....5",
]
RULES = [
    "sort N = {1..9}, Corner = {1, 4, 7}, Offset = {0..2}",
    "function Digit(N, N) -> N",
    "row: forall y, n in N. exists! x in N. Digit(y, x) = n",
    "column: forall x, n in N. exists! y in N. Digit(y, x) = n",
    "box: forall y, x in Corner, n in N. exists! v, u in Offset. Digit(y + v, x + u) = n",
]


def puzzle() -> FolKB:
    marks = {(y, x): mark for y, row in enumerate(GRID, 1) for x, mark in enumerate(row, 1)}
    return FolKB(*RULES, *(f"Digit({y}, {x}) = {mark}" for (y, x), mark in marks.items() if mark != "."))


if __name__ == "__main__":
    model, *others = islice(puzzle().models(), 2)
    print(model)
    print("There is another solution." if others else "There is no other solution.")
