"""An agent of this package inside the COMP90054 course framework. This travels in an exported file."""

import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from planners.azul.board import COLOURS, FLOOR, MARKER, Board, make_board
from planners.azul.rules import Azul
from planners.azul.state import NOBODY, Action, State, Take
from planners.azul.table import NO_TILES, add, spell
from planners.game import Agent


def read_state(state: Any, player: int) -> State:
    """Translate the framework's state. That shows the order of the bag, but only the counts are read."""
    return State(
        turn=player,
        factories=tuple(map(read_display, state.factories)),
        centre=read_display(state.centre_pool),
        boards=tuple(map(read_board, state.agents)),
        marker=state.next_first_agent if state.first_agent_taken else NOBODY,
        first=state.first_agent,
        round=1,  # the framework has no limit on rounds, and nothing else depends on their number
        bag=add(NO_TILES, letters(state.bag)),
        lid=add(NO_TILES, letters(state.bag_used)),
    )


def read_board(agent: Any) -> Board:
    lines = [letters([tile] * n) for tile, n in zip(agent.lines_tile, agent.lines_number, strict=True)]
    wall = [letters(n for n in range(5) if agent.grid_state[row][(row + n) % 5]) for row in range(5)]
    floor = MARKER * (sum(agent.floor) - len(agent.floor_tiles)) + letters(agent.floor_tiles)
    return make_board(int(agent.score), lines, wall, floor)


def read_display(display: Any) -> str:
    return spell(tuple(display.tiles[colour] for colour in range(5)))


def read_move(action: Any) -> Take:
    """Translate an action. The framework also offers full lines, which amounts to choosing the floor."""
    _, source, grab = action
    return source, COLOURS[grab.tile_type], grab.pattern_line_dest if grab.num_to_pattern_line else FLOOR


def letters(tiles: Iterable[int]) -> str:
    return "".join(COLOURS[tile] for tile in tiles)


class Entrant:
    """One seat in one game. An error in the agent is reported, and costs one move."""

    def __init__(
        self,
        seat: int,
        factory: Callable[[Azul, int, random.Random], Agent[State, Action]],
        report: Callable[[], object],  # called while the error is being handled
    ) -> None:
        self.id, self.factory, self.report = seat, factory, report
        self.agent: Agent[State, Action] | None = None

    def SelectAction(self, actions: Sequence[Any], game_state: Any) -> Any:
        try:
            if self.agent is None:  # only now is the number of players known, and the framework's seed set
                generator = random.Random(random.getrandbits(64))
                self.agent = self.factory(Azul(len(game_state.agents)), self.id, generator)
            offered: dict[Action, Any] = {read_move(action): action for action in actions}
            return offered[self.agent.act(read_state(game_state, self.id))]
        except Exception:  # the referee's clock raises a BaseException, which passes
            self.report()
            return random.choice(actions)
