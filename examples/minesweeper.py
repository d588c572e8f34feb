"""Minesweeper: which covered squares are safe, which are mines, and what are the odds for the rest?"""

from itertools import product

from kb import KB, exactly

MINES = 6
BOARD = [  # a digit counts the mines around it, and ? is still covered
    "01???",
    "012??",
    "001??",
    "112??",
    "?????",
]
SQUARES = {(row, column): mark for row, line in enumerate(BOARD) for column, mark in enumerate(line)}
MINE = {(row, column): f"M{row},{column}" for (row, column), mark in SQUARES.items() if mark == "?"}


def puzzle() -> KB:
    kb = KB(exactly(MINES, MINE.values()))
    for (row, column), mark in SQUARES.items():
        if mark.isdigit():
            around = product(range(row - 1, row + 2), range(column - 1, column + 2))
            kb.tell(exactly(int(mark), [MINE[square] for square in around if square in MINE]))
    return kb


def label(kb: KB, mine: str) -> str:
    return "mine" if kb.ask(mine) else "safe" if kb.ask(f"~{mine}") else f"{kb.probability(mine):.0%}"


if __name__ == "__main__":
    kb = puzzle()
    print(f"{kb.count()} ways to lay {MINES} mines fit the board.")
    labels = SQUARES | {square: label(kb, mine) for square, mine in MINE.items()}
    for row, line in enumerate(BOARD):
        print(*(f"{labels[row, column]:>4}" for column in range(len(line))))
