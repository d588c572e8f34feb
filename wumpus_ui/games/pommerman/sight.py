"""What the people at one screen may see."""

from collections.abc import Sequence
from random import Random

from planners.pommerman import Pommerman, State
from planners.pommerman.board import EMPTY, FOG
from planners.pommerman.state import PLAYERS

UNKNOWN = -1  # the ammo and the blast of an agent whose powers are not seen


def shared_view(game: Pommerman, state: State, people: Sequence[int]) -> State:
    """Lay the living people's views over one another. Once all of them are out, the fog lifts."""
    living = [person for person in people if person in state.living]
    if game.vision is None or not living:
        return state._replace(hidden=EMPTY)
    views = {person: game.view(state, person, Random(0)) for person in living}
    each = views.values()
    tiles = zip(*(view.grid for view in each), strict=True)
    return views[living[0]]._replace(
        grid=bytes(next((tile for tile in seen if tile != FOG), FOG) for seen in tiles),
        cells=tuple(max(view.cells[agent] for view in each) for agent in PLAYERS),  # UNSEEN is the least
        ammo=tuple(state.ammo[agent] if agent in people else UNKNOWN for agent in PLAYERS),
        blast=tuple(state.blast[agent] if agent in people else UNKNOWN for agent in PLAYERS),
        kicks=tuple(agent in people and state.kicks[agent] for agent in PLAYERS),
        bombs=tuple(dict.fromkeys(bomb for view in each for bomb in view.bombs)),
        fires=tuple(sorted({fire for view in each for fire in view.fires})),
    )
