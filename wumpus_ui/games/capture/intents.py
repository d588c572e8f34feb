"""What a mover is after. A recording keeps only the reason, so its target and route are read from that."""

import re

from pathing.grid import Cell
from planners.harness.recording import Json
from planners.pacman.capture.rules import Capture
from planners.pacman.state import STOP

NAMED_CELL = re.compile(r"\((\d{1,4}), ?(\d{1,4})\)")
ROUTE = re.compile(r" Route:((?: [NSEW]\d{1,3})+)\.$")  # as `spell_route` writes it


def intent(game: Capture, player: int, here: Cell, reason: str) -> Json:
    """The target is the last cell that the reason names, if the player can walk there.

    The route is the player's own if the reason spells one that leads there, and otherwise a shortest one.
    """
    named = [(int(x), int(y)) for x, y in NAMED_CELL.findall(reason)]
    if not named or (target := named[-1]) not in game.moves or here not in game.layout.distances(target):
        return {"player": player}
    own = _own_route(game, here, target, reason)
    route = _shortest_route(game, here, target) if own is None else own
    return {"player": player, "target": target, "route": route, "own": own is not None}


def _own_route(game: Capture, cell: Cell, target: Cell, reason: str) -> str | None:
    """Give the initials of the moves that are left of a spelled route, whose first move has been made."""
    if not (spelled := ROUTE.search(reason)):
        return None
    initials = "".join(leg[0] * int(leg[1:]) for leg in spelled[1].split())[1:]
    for initial in initials:
        ways = {action[0]: to for action, to in game.moves[cell].items() if action != STOP}
        if initial not in ways:
            return None
        cell = ways[initial]
    return initials if cell == target else None


def _shortest_route(game: Capture, cell: Cell, target: Cell) -> str:
    """Spell a shortest way by the initials of its moves."""
    distances, initials = game.layout.distances(target), ""
    while cell != target:
        action, cell = min(game.moves[cell].items(), key=lambda move: distances[move[1]])
        initials += action[0]
    return initials
