"""What a mover says it is after. A recording keeps only the reason, so the target is read from that."""

import re

from pathing.grid import Cell
from planners.harness.recording import Json
from planners.pacman.capture.rules import Capture

NAMED_CELL = re.compile(r"\((\d{1,4}), ?(\d{1,4})\)")


def intent(game: Capture, player: int, here: Cell, reason: str) -> Json:
    """The target is the last cell that the reason names, if the player can walk there."""
    named = [(int(x), int(y)) for x, y in NAMED_CELL.findall(reason)]
    if named and named[-1] in game.moves and here in game.layout.distances(named[-1]):
        return {"player": player, "target": named[-1], "route": _route(game, here, named[-1])}
    return {"player": player}


def _route(game: Capture, cell: Cell, target: Cell) -> str:
    """Spell a shortest way by the initials of its moves."""
    distances, initials = game.layout.distances(target), ""
    while cell != target:
        action, cell = min(game.moves[cell].items(), key=lambda move: distances[move[1]])
        initials += action[0]
    return initials
