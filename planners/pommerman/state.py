"""A position in Pommerman, and the actions that change it.

Bombs and flames carry the tick in which their life runs out, so ageing them costs nothing.
"""

from collections.abc import Container, Sequence
from operator import attrgetter
from typing import NamedTuple

from planners.pommerman.board import AGENT_TILES, EMPTY, HEADINGS, SIZE, Cell, grid_of

STOP, UP, DOWN, LEFT, RIGHT, LAY = ACTIONS = "stop", "up", "down", "left", "right", "bomb"
STEPS = dict(zip(ACTIONS, (0, *HEADINGS, 0), strict=True))
MOVES = ACTIONS[:5]

UNDECIDED, WIN, TIE, LOSS = "undecided", "win", "tie", "loss"
PLAYERS = 0, 1, 2, 3
FUSE, BURN = 9, 5  # a bomb laid in tick t explodes in tick t + 9, and its flames kill up to tick t + 14
UNSEEN = -1  # the cell of an agent in the fog

_WITHOUT_AGENTS = bytes.maketrans(bytes(AGENT_TILES), b"....")
_cell_of = attrgetter("cell")


class Bomb(NamedTuple):
    cell: Cell
    due: int  # it explodes in this tick, if nothing sets it off sooner
    blast: int
    owner: int
    velocity: int = 0  # what each tick adds to its cell


class Fire(NamedTuple):
    """The flames lit in one tick. A cell occurs once for each flame on it."""

    due: int  # the last tick in which they kill
    cells: tuple[Cell, ...]


class State(NamedTuple):
    """From `cells` to `outcomes`, each field has an item for each of the four agents, dead or alive."""

    tick: int
    grid: bytes  # the rules read this, and it may disagree with the other fields
    hidden: bytes  # a second grid: what each cell will show when it is cleared
    cells: tuple[Cell, ...]
    ammo: tuple[int, ...] = (1,) * 4
    blast: tuple[int, ...] = (2,) * 4
    kicks: tuple[bool, ...] = (False,) * 4
    outcomes: tuple[str, ...] = (UNDECIDED,) * 4
    living: tuple[int, ...] = PLAYERS
    bombs: tuple[Bomb, ...] = ()  # in order of laying
    fires: tuple[Fire, ...] = ()  # oldest first

    def can_lay(self, agent: int) -> bool:
        return self.ammo[agent] > 0 and self.cells[agent] not in map(_cell_of, self.bombs)

    def life(self, burning: Bomb | Fire) -> int:
        """Give the life that a bomb or a flame shows: 9 or 5 when it is new, and 1 just before it goes."""
        return burning.due + 1 - self.tick

    def deserted(self) -> "State":
        """Take the agents and the hidden power-ups off the board."""
        grid = self.grid.translate(_WITHOUT_AGENTS)
        return State(self.tick, grid, EMPTY, (), living=(), bombs=self.bombs, fires=self.fires)

    def fires_outside(self, region: Container[Cell]) -> tuple[Fire, ...]:
        return tuple(Fire(due, tuple(c for c in cells if c not in region)) for due, cells in self.fires)


def parse_state(rows: Sequence[str], hidden: bytes = EMPTY) -> State:
    """Set up tick 0 from a picture without bombs or flames. An agent that it leaves out has lost.

    A smaller picture is the top left corner of a board that is otherwise rigid.

    >>> parse_state(["0.w", "#.2"]).living
    (0, 2)
    """
    if len(rows) > SIZE or any(len(row) > SIZE for row in rows):
        raise ValueError(f"a board has at most {SIZE} rows of {SIZE} tiles.")
    if unknown := set("".join(rows)) - set(".#wARK0123"):
        raise ValueError(f"a board cannot start with the tile {min(unknown)!r}. Use . # w A R K 0 1 2 3.")
    grid = grid_of(row.ljust(SIZE, "#") for row in [*rows, *[""] * (SIZE - len(rows))])
    living = tuple(agent for agent in PLAYERS if AGENT_TILES[agent] in grid)
    if len(living) < 2 or any(grid.count(tile) > 1 for tile in AGENT_TILES):
        raise ValueError("a board needs two or more of the agents 0 to 3, once each.")
    outcomes = tuple(UNDECIDED if agent in living else LOSS for agent in PLAYERS)
    return State(0, grid, hidden, tuple(map(grid.find, AGENT_TILES)), outcomes=outcomes, living=living)
