"""One player's board: pattern lines, wall and floor, and how they score.

Tiles are letters, and a group of tiles is a string. A set of the wall's cells is an int, with bit
5 * row + column for each.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

COLOURS = "BYRKW"
NAMES = dict(zip(COLOURS, ("blue", "yellow", "red", "black", "white"), strict=True))
MARKER = "1"  # the first-player marker, as it lies on a floor
FLOOR = -1  # in place of a pattern line
SLOT_COSTS = (1, 1, 2, 2, 2, 3, 3)
SLOTS = len(SLOT_COSTS)
PENALTY = (0, *accumulate(SLOT_COSTS))  # by the number of filled slots

CELL = [{colour: 1 << 5 * row + (row + n) % 5 for n, colour in enumerate(COLOURS)} for row in range(5)]
ROWS = [0b11111 << 5 * row for row in range(5)]
COLUMNS = [sum(1 << 5 * row + column for row in range(5)) for column in range(5)]
DIAGONALS = {colour: sum(cells[colour] for cells in CELL) for colour in COLOURS}
COLUMN_OF = {row & column: column for row in ROWS for column in COLUMNS}
CROSS = {row & column: row | column for row in ROWS for column in COLUMNS}  # the cells in line with a cell
BONUSES = ((2, ROWS), (7, COLUMNS), (10, list(DIAGONALS.values())))

new = tuple.__new__  # makes a NamedTuple in half the time that its class takes


class Board(NamedTuple):
    """Make one with `make_board`, which works out `open`."""

    score: int  # without the final bonuses
    lines: tuple[str, ...]
    wall: int
    floor: str  # in order of arrival, the marker included
    open: int  # the cells whose pattern line can take their colour now


def make_board(
    score: int = 0, lines: Sequence[str] = ("",) * 5, wall: Iterable[str] = (), floor: str = ""
) -> Board:
    """Make a board. Each row of `wall` names its colours, in any order, with or without dots."""
    tiled = sum(CELL[row][colour] for row, colours in enumerate(wall) for colour in colours if colour != ".")
    room = sum(
        CELL[row][line[0]] if line else ROWS[row] for row, line in enumerate(lines) if len(line) <= row
    )
    return Board(score, tuple(lines), tiled, floor, room & ~tiled)


def wall_rows(wall: int) -> list[str]:
    """Draw a wall.

    >>> wall_rows(make_board(wall=["BR", "B"]).wall)[:3]
    ['B.R..', '.B...', '.....']
    """
    colour_at = {cell: colour for cells in CELL for colour, cell in cells.items()}
    return ["".join(colour_at.get(wall & row & column, ".") for column in COLUMNS) for row in ROWS]


def place(board: Board, tiles: str, row: int, marker: bool = False) -> tuple[Board, str]:
    """Put tiles of one colour on a line or the FLOOR. Also give those that overflow into the lid."""
    score, lines, wall, floor, room = board
    if marker and len(floor) < SLOTS:
        floor += MARKER
    if row != FLOOR:
        line, changed = lines[row] + tiles, list(lines)
        room &= ~ROWS[row]
        if len(line) > row:
            changed[row], tiles = line[: row + 1], line[row + 1 :]
        else:
            changed[row], tiles = line, ""
            room |= CELL[row][line[0]]
        lines = tuple(changed)
    floor += tiles
    if len(floor) > SLOTS:
        return new(Board, (score, lines, wall, floor[:SLOTS], room)), floor[SLOTS:]
    return new(Board, (score, lines, wall, floor, room)), ""


def tile_wall(board: Board) -> tuple[Board, str]:
    """Score a board at the end of a round. Also give what leaves it: tiles for the lid, and the marker."""
    score, lines, wall, spent, room = board
    score -= PENALTY[len(spent)]
    kept = list(lines)
    for row, line in enumerate(lines):
        if len(line) > row:
            cell = CELL[row][line[0]]
            score += _points(wall & CROSS[cell], cell)
            wall |= cell
            room |= ROWS[row] & ~wall
            spent += line[1:]
            kept[row] = ""
    return new(Board, (score if score > 0 else 0, tuple(kept), wall, "", room)), spent


def points(wall: int, cell: int) -> int:
    """Give what a tile scores when it is put on a cell."""
    return _points(wall & CROSS[cell], cell)


@cache
def _points(wall: int, cell: int) -> int:
    row, column = divmod(cell.bit_length() - 1, 5)
    across = _run([wall & ROWS[row] & each for each in COLUMNS], column)
    down = _run([wall & COLUMNS[column] & each for each in ROWS], row)
    return across + down if across > 1 and down > 1 else max(across, down)


def _run(filled: Sequence[int], at: int) -> int:
    """Measure the unbroken run through a place that is about to be filled."""
    gaps = [-1, *(place for place, tile in enumerate(filled) if not tile and place != at), len(filled)]
    return min(gap for gap in gaps if gap > at) - max(gap for gap in gaps if gap < at) - 1


def has_full_row(wall: int) -> bool:
    return bool(wall & wall >> 1 & wall >> 2 & wall >> 3 & wall >> 4 & COLUMNS[0])


def completed(wall: int) -> list[int]:
    """Count the complete rows, columns and colours."""
    return [sum(wall & cells == cells for cells in group) for _, group in BONUSES]


@lru_cache(1 << 13)
def bonus(wall: int) -> int:
    """Give the points that a wall adds at the end of the game."""
    return sum([worth for worth, group in BONUSES for cells in group if wall & cells == cells])
