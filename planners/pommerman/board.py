"""The 11x11 board: its tiles, its cells, and how a new one is drawn.

A grid is its own picture, a byte to a tile and a line to a row, and a cell is an index into it. The ends of
the lines and one spare line stand for all that is off the board: a step up from the top wraps round to it.
"""

from collections.abc import Collection, Iterable
from functools import cache
from random import Random

from pathing.bitgrid import BitGrid, Cells

Cell = int

SIZE = 11
ROW = SIZE + 1
CELLS = tuple(y * ROW + x for y in range(SIZE) for x in range(SIZE))
HEADINGS = -ROW, ROW, -1, 1  # up, down, left, right
BITS = BitGrid([divmod(cell, ROW) for cell in CELLS])  # in a set of cells, a cell is also its bit's number

PASSAGE, RIGID, WOOD, BOMB, FLAME, FOG, EDGE = b".#wb*?\n"
MORE_AMMO, MORE_BLAST, CAN_KICK = POWER_UPS = tuple(b"ARK")
AGENT_TILES = tuple(b"0123")
SOLID = frozenset({RIGID, WOOD, EDGE})

RIGID_PAIRS, WOOD_PAIRS, HIDDEN_POWER_UPS, MOST_SHUT_OFF = 10, 4, 10, 4


def cell_at(x: int, y: int) -> Cell:
    return y * ROW + x


def point_of(cell: Cell) -> tuple[int, int]:
    """Give (x, y), with x to the right and y downwards."""
    return cell % ROW, cell // ROW


def grid_of(rows: Iterable[str]) -> bytes:
    return "".join(f"{row}\n" for row in rows).encode() + b"\n" * ROW


def rows_of(grid: bytes) -> list[str]:
    return grid.decode().split()


def showing(grid: bytes, *tiles: int) -> Cells:
    """Give the set of the cells that show any of some tiles."""
    return int(grid.translate(_digits(tiles))[::-1], 2)


@cache
def _digits(tiles: Collection[int]) -> bytes:
    return bytes(ord("1" if tile in tiles else "0") for tile in range(256))


def members(cells: Cells) -> list[Cell]:
    return [cell_at(x, y) for y, x in BITS.unpack(cells)]


EMPTY = grid_of(["." * SIZE] * SIZE)
EVERYWHERE = showing(EMPTY, PASSAGE)
STARTS = cell_at(1, 1), cell_at(1, 9), cell_at(9, 9), cell_at(9, 1)


def draw_board(random: Random) -> tuple[bytes, bytes]:
    """Give a grid, and the power-ups that are hidden beneath it."""
    grid = _draw_walls(random)
    while _shut_off(grid).bit_count() > MOST_SHUT_OFF:
        grid = _draw_walls(random)
    hidden = bytearray(EMPTY)
    for cell in random.sample(members(showing(grid, WOOD)), HIDDEN_POWER_UPS):
        hidden[cell] = random.choice(POWER_UPS)
    return grid, bytes(hidden)


def _draw_walls(random: Random) -> bytes:
    """Draw the half below the diagonal, and mirror it. Lanes, barred by wood, join the agents."""
    lanes = {(1, y) for y in range(1, 10)} | {(x, 9) for x in range(1, 10)}
    bars = [point for along in (4, 5, 6) for point in ((1, along), (along, 9))]
    free = [(x, y) for y in range(SIZE) for x in range(y) if (x, y) not in lanes]
    drawn = random.sample(free, RIGID_PAIRS + WOOD_PAIRS)
    grid = bytearray(EMPTY)
    for tile, points in (RIGID, drawn[:RIGID_PAIRS]), (WOOD, drawn[RIGID_PAIRS:] + bars):
        for x, y in points:
            grid[cell_at(x, y)] = grid[cell_at(y, x)] = tile
    for cell, tile in zip(STARTS, AGENT_TILES, strict=True):
        grid[cell] = tile
    return bytes(grid)


def _shut_off(grid: bytes) -> Cells:
    """Give the passages that no amount of bombing opens."""
    return showing(grid, PASSAGE) & ~sum(BITS.rings(1 << STARTS[0], ~showing(grid, RIGID)))
