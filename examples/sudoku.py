"""Sudoku in 729 atoms: S[2,3,7] means "the square in row 2 and column 3 holds a 7"."""

from itertools import islice, product

from kb import KB, exactly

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
NINE = range(1, 10)
BANDS = [(1, 2, 3), (4, 5, 6), (7, 8, 9)]
ROWS = [[(row, column) for column in NINE] for row in NINE]
COLUMNS = [[(row, column) for row in NINE] for column in NINE]
BOXES = [list(product(rows, columns)) for rows, columns in product(BANDS, BANDS)]


def holds(row: int, column: int, digit: int) -> str:
    return f"S[{row},{column},{digit}]"


def puzzle() -> KB:
    kb = KB()
    for row, column in product(NINE, NINE):
        kb.tell(exactly(1, [holds(row, column, digit) for digit in NINE]))
        if (given := GRID[row - 1][column - 1]) != ".":
            kb.tell(holds(row, column, int(given)))
    for unit, digit in product(ROWS + COLUMNS + BOXES, NINE):
        kb.tell(exactly(1, [holds(*square, digit) for square in unit]))
    return kb


if __name__ == "__main__":
    model, *others = islice(puzzle().models(), 2)
    for squares in ROWS:
        print(*(digit for square in squares for digit in NINE if model[holds(*square, digit)]))
    print("There is another solution." if others else "There is no other solution.")
