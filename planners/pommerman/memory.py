"""What an agent with a short vision range still knows of the cells in the fog."""

from planners.pommerman.board import FOG, members, showing
from planners.pommerman.rules import Pommerman
from planners.pommerman.state import Fire, State


def recall(game: Pommerman, earlier: State, view: State) -> State:
    """Fill a view's fog from what was known a tick earlier, taking it that nobody has acted there since."""
    if FOG not in view.grid:
        return view
    aged = game.result(earlier.deserted(), ())
    grid = bytearray(view.grid)
    for cell in members(showing(view.grid, FOG)):
        grid[cell] = aged.grid[cell]
    flames: dict[int, tuple[int, ...]] = dict(view.fires)
    for due, cells in aged.fires:
        flames[due] = flames.get(due, ()) + tuple(cell for cell in cells if view.grid[cell] == FOG)
    return view._replace(
        grid=bytes(grid),
        bombs=tuple(bomb for bomb in aged.bombs if view.grid[bomb.cell] == FOG) + view.bombs,
        fires=tuple(Fire(due, cells) for due, cells in sorted(flames.items()) if cells),
    )
