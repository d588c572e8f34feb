"""What a board is likely to score by the end of the game: its sure points, and a weighted sum of features.

A board is judged as it would stand if the round ended now. Features that help every player alike cancel
out, so only the difference between two totals has a meaning.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import prod
from operator import mul

from planners.azul.board import (
    CELL,
    COLUMN_OF,
    COLUMNS,
    DIAGONALS,
    PENALTY,
    ROWS,
    Board,
    bonus,
    has_full_row,
    points,
    tile_wall,
)
from planners.azul.state import OVER, State

# For each feature, its worth with 1, 2, 3 and 4 rounds still to come.
# Fitted to self-play by benchmarks/azul_fit.py.
WEIGHTS = {
    "the best points on offer in row 1": (0.55, 0.29, 0.12, -0.68),
    "the best points on offer in row 2": (0.64, 0.08, -0.64, -0.19),
    "the best points on offer in row 3": (-0.15, 0.02, -0.22, -0.78),
    "the best points on offer in row 4": (0.16, -0.2, -0.42, -0.37),
    "the best points on offer in row 5": (-0.37, -0.45, -0.4, -0.61),
    "the mean points on offer, summed over the rows": (0.07, 0.83, 2.18, 4.76),
    "rows that can still be finished": (0.58, -0.17, -0.24, 0.53),
    "columns that lack 1 tile": (1.33, 4.64, 5.95, 6.06),
    "columns that lack 2 tiles": (1.98, 3.67, 5.64, 6.17),
    "columns that lack 3 tiles": (0.87, 3.08, 4.34, 3.8),
    "colours that lack 1 tile": (2.66, 7.14, 6.76, 7.0),
    "colours that lack 2 tiles": (1.29, 2.25, 4.41, 5.79),
    "colours that lack 3 tiles": (1.48, 1.93, 2.23, 3.71),
    "line 2 is begun": (-2.53, -2.87, -2.45, -1.84),
    "line 3 is begun": (-2.88, -1.9, -2.39, -1.35),
    "line 4 is begun": (-2.59, -2.49, -1.5, -1.25),
    "line 5 is begun": (-2.34, -2.13, -1.93, -2.65),
    "tiles that wait on lines": (-0.65, -0.79, -0.46, -0.15),
    "points that the lines work towards": (0.82, 0.72, 0.35, 1.06),
    "bonuses that the lines work towards": (0.97, 1.57, 2.29, 2.83),
    "starting the next round": (2.31, 1.06, 0.98, 1.21),
}
FITTED = list(WEIGHTS.values())
EASE = (1.0, 0.9, 0.75, 0.55, 0.4)  # how easy it is to get a wanted tile into each row
CELLS = [list(cells.values()) for cells in CELL]


class Outlook:
    """Judges boards on the understanding that so many rounds will follow this one."""

    def __init__(self, rounds: int) -> None:
        self.rounds = rounds
        *self._weights, self.marker = [each[rounds - 1] if rounds else 0.0 for each in FITTED]
        self._known: dict[tuple[int, tuple[str, ...]], tuple[int, float]] = {}

    def total(self, board: Board) -> float:
        """Give a board's likely total, leaving out who starts the next round."""
        score, lines, wall, floor, _ = board
        won, to_come = self._known.get((wall, lines)) or self._judge(board)
        score += won - PENALTY[len(floor)]
        return score + to_come if score > 0 else to_come

    def _judge(self, board: Board) -> tuple[int, float]:
        tiled, _ = tile_wall(Board(0, board.lines, board.wall, "", 0))
        hoped = sum(map(mul, self._weights, features(tiled, self.rounds))) if self.rounds else 0.0
        known = self._known[board.wall, board.lines] = tiled.score, bonus(tiled.wall) + hoped
        return known


class Forecast:
    """Judges whole tables, in the round of the state that it is made from."""

    def __init__(self, state: State) -> None:
        self.outlook = Outlook(rounds_to_come(state))
        self._prolonged = self.outlook if self.outlook.rounds else Outlook(1)

    def totals(self, state: State) -> list[float]:
        if state.turn == OVER:
            return [board.score + bonus(board.wall) for board in state.boards]
        outlook, starter = (self.outlook, state.marker) if state.turn >= 0 else (self._prolonged, state.first)
        return [outlook.total(each) + outlook.marker * (n == starter) for n, each in enumerate(state.boards)]

    def at_round_end(self, boards: Sequence[Board]) -> Outlook:
        """Choose how to judge boards that are about to be tiled: the last round may prove not to be."""
        as_foreseen = self.outlook.rounds or any(_ends_game(board.wall, board.lines) for board in boards)
        return self.outlook if as_foreseen else self._prolonged


def rounds_to_come(state: State) -> int:
    """Count the rounds that must follow this one before any row can be complete."""
    return max(4 - max((board.wall & row).bit_count() for board in state.boards for row in ROWS), 0)


def features(board: Board, rounds: int) -> list[float]:
    """Measure a board between rounds, in the order of WEIGHTS but without the last."""
    wall, begun, waiting, aimed_points, aimed_bonuses = board.wall, [0.0] * 4, 0, 0.0, 0.0
    for row, line in enumerate(board.lines):
        if line:
            gain, nearness = _aim(wall, row, line[0])
            progress = len(line) / (row + 1)
            begun[row - 1] = 1
            waiting += len(line)
            aimed_points += progress * gain
            aimed_bonuses += progress * nearness
    return [*_wall_features(wall, rounds), *begun, waiting, aimed_points, aimed_bonuses]


@lru_cache(1 << 13)
def _wall_features(wall: int, rounds: int) -> list[float]:
    best, mean, rows = [], 0.0, 0
    for cells in CELLS:
        offers = [points(wall, cell) for cell in cells if not wall & cell] or [0]
        best.append(max(offers))
        mean += sum(offers) / len(offers)
        rows += len(offers) <= rounds
    columns, colours, empty = [0.0] * 6, [0.0] * 6, ~wall
    for lacking, groups in (columns, COLUMNS), (colours, DIAGONALS.values()):
        for cells_of_group in groups:
            count, ease = _gap(cells_of_group & empty)
            lacking[count] += ease
    return [*best, mean, rows, *columns[1:4], *colours[1:4]]


@lru_cache(1 << 14)
def _aim(wall: int, row: int, colour: str) -> tuple[int, float]:
    """Give what a line's tile would score, and the bonuses of its column and colour by their nearness."""
    cell = CELL[row][colour]
    gaps = [_gap(cells & ~wall & ~cell) for cells in (COLUMN_OF[cell], DIAGONALS[colour])]
    nearness = [ease * 0.6**count for count, ease in gaps]
    return points(wall, cell), 7 * nearness[0] + 10 * nearness[1]


@cache
def _gap(cells: int) -> tuple[int, float]:
    """Count some missing cells, each in another row, and say how easy it is to fill them all."""
    return cells.bit_count(), prod(ease for ease, row in zip(EASE, ROWS, strict=True) if cells & row)


@lru_cache(1 << 13)
def _ends_game(wall: int, lines: tuple[str, ...]) -> bool:
    return has_full_row(tile_wall(Board(0, lines, wall, "", 0))[0].wall)
