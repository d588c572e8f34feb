"""Where the flames will be, and where an agent can go and live, if nobody lays or kicks another bomb.

The rules themselves are run on a board without agents, so chains, sliding bombs and the collapse are exact.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice, repeat
from typing import NamedTuple

from pathing.bitgrid import Cells
from planners.pommerman.board import BITS, BOMB, EVERYWHERE, FLAME, FOG, RIGID, WOOD, Cell, showing
from planners.pommerman.state import MOVES, STEPS, UNSEEN, State
from planners.pommerman.tick import COLLAPSES, FREE_FOR_ALL, advance

WARNING = 15  # ticks before a collapse


class Frame(NamedTuple):
    """One tick to come."""

    free: Cells  # these can be walked into
    hot: Cells  # these kill
    safe: Cells  # whoever ends the tick here can outlive every flame, if nobody is in the way
    doomed: Cells  # these kill in this tick or a later one

    def step(self, cells: Cells, barred: Cells = 0) -> Cells:
        """Give the safe cells in which those who start the tick in some cells can end it."""
        return (cells | BITS.spread(cells) & self.free & ~barred) & self.safe

    def reckless_step(self, cells: Cells) -> Cells:
        """Give the cells in which they can end it alive, if they take no thought for later ticks."""
        return (cells | BITS.spread(cells) & self.free) & ~self.hot


class Forecast:
    """The ticks that follow a state. A cell in the fog counts as a wall."""

    def __init__(self, state: State, collapse: bool) -> None:
        self._frames = _frames(state.deserted(), collapse)
        self.doomed = self._frames[0].doomed

    def frames(self, ticks: int) -> Iterator[Frame]:
        return islice(chain(self._frames, repeat(self._frames[-1])), ticks)

    def survives(self, cell: Cell, barred: Cells = 0) -> bool:
        """Say whether an agent can outlive every flame without entering some cells."""
        reach = 1 << cell
        for frame in self._frames:
            reach = frame.step(reach, barred)
            if not reach or not barred or reach & ~frame.doomed:
                break
        return reach != 0

    def spare_ticks(self, cell: Cell, most: int) -> int:
        """Count the ticks for which an agent can stand still, or be held up, and yet get away."""
        return next((n for n, frame in enumerate(self.frames(most)) if not frame.safe >> cell & 1), most)

    def route(self, cell: Cell, goals: Cells, ticks: int, barred: Cells = 0) -> list[str]:
        """List the first moves of the quickest safe ways to a goal, if they take no more than `ticks`."""
        reach, trail = 1 << cell, []
        for frame in self.frames(ticks):
            reach = frame.step(reach, barred)
            trail.append((frame, reach))
            if reach & goals:
                break
        else:
            return []
        way, entered = goals, 0
        for frame, reach in reversed(trail):
            way = (way | BITS.spread(entered)) & reach
            entered = way & frame.free & ~barred
        return moves_into(cell, way)


def moves_into(cell: Cell, cells: Cells) -> list[str]:
    return [move for move in MOVES if (target := cell + STEPS[move]) >= 0 and cells >> target & 1]


def places(state: State, agents: Iterable[int]) -> Cells:
    """Give the cells of those agents who are alive and in sight."""
    cells = {state.cells[agent] for agent in agents if agent in state.living}
    return sum(1 << cell for cell in cells if cell != UNSEEN)


@lru_cache(maxsize=1024)  # one tick's forecast is most often the rest of the last one's
def _frames(state: State, collapse: bool) -> tuple[Frame, ...]:
    walls = showing(state.grid, RIGID, WOOD, FOG)
    crumbling = collapse and any(0 <= tick - state.tick < WARNING for tick in COLLAPSES)
    if not (state.bombs or state.fires or crumbling):
        return (Frame(EVERYWHERE & ~walls, 0, EVERYWHERE, 0),)
    after = advance(state, (), FREE_FOR_ALL, collapse)
    hot = showing(state.grid, FLAME) | showing(after.grid, FLAME)
    if crumbling:
        hot |= showing(after.grid, RIGID) & ~walls
    later = _frames(after, collapse)
    free, _, safe, doomed = later[0]
    escapes = safe | BITS.spread(safe & free)
    return Frame(EVERYWHERE & ~walls & ~showing(after.grid, BOMB), hot, escapes & ~hot, doomed | hot), *later
