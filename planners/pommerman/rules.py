"""Pommerman as a game for the planners: four agents, who all act at once."""

from collections.abc import Mapping, Sequence
from copy import copy
from functools import cache
from random import Random
from typing import Self

from planners.game import Advice, Game, Heuristic
from planners.pommerman.board import CELLS, EMPTY, FOG, SIZE, STARTS, Cell, draw_board, grid_of, point_of
from planners.pommerman.heuristics import POINTS, Heuristics, keep_off_flames
from planners.pommerman.state import ACTIONS, PLAYERS, STOP, UNDECIDED, UNSEEN, WIN, State
from planners.pommerman.tick import FREE_FOR_ALL, TEAMS, advance

MODES = {"ffa": FREE_FOR_ALL, "team": TEAMS}
UNKNOWN_BOARD = State(0, grid_of(["?" * SIZE] * SIZE), EMPTY, STARTS)


class Pommerman(Game[State, str]):
    """The seed draws the board. An agent sees `vision` cells each way, or everything if that is None.

    >>> game = Pommerman(seed=1, mode="team")
    >>> state = game.result(game.start(), ["bomb", "up", "stop", "stop"])
    >>> state.ammo, game.enemies(state, 0)
    ((0, 1, 1, 1), [1, 3])
    """

    players = len(PLAYERS)
    idle = STOP

    def __init__(
        self, seed: int = 0, *, mode: str = "ffa", vision: int | None = None, collapse: bool = True
    ) -> None:
        if mode not in MODES:
            raise ValueError(f"there is no mode {mode!r}. Choose ffa or team.")
        if vision is not None and vision < 0:
            raise ValueError(f"the vision range must be 0 or more, not {vision}. Leave it out to see all.")
        self.mode, self.vision, self.collapse, self.sides = mode, vision, collapse, MODES[mode]
        self.board = State(0, *draw_board(Random(f"board {seed}")), STARTS)

    def start(self) -> State:
        return self.board

    def public(self) -> Self:
        """Keep the rules, and start on a board that is all fog."""
        rules = copy(self)
        rules.board = UNKNOWN_BOARD
        return rules

    def movers(self, state: State) -> Sequence[int]:
        return state.living if UNDECIDED in state.outcomes else ()

    def actions(self, state: State, player: int) -> Sequence[str]:
        return ACTIONS

    def result(self, state: State, actions: Sequence[str]) -> State:
        return advance(state, actions, self.sides, self.collapse)

    def scores(self, state: State) -> Sequence[float]:
        """Give 1 for a win, 0.5 for a tie and -1 for a loss. `state.outcomes` has the words."""
        return [POINTS[outcome] for outcome in state.outcomes]

    def winners(self, state: State) -> list[int]:
        return [agent for agent in PLAYERS if state.outcomes[agent] == WIN]

    def enemies(self, state: State, player: int) -> list[int]:
        """List the living agents of other sides, seen or not."""
        return [agent for agent in state.living if self.sides[agent] != self.sides[player]]

    def suppose(self, state: State, actions: Mapping[int, str]) -> State:
        """Give the next state if some agents act, and the rest stop."""
        return self.result(state, [actions.get(agent, STOP) for agent in state.living])

    def view(self, state: State, player: int, random: Random) -> State:
        """Drop the hidden power-ups and, with a vision range, all that is beyond it and the others' powers.

        The forward model plays on a view as it is: fog is a passage, and an unseen agent does nothing.
        """
        if self.vision is None:
            return state._replace(hidden=EMPTY)
        fog, grid = _fog(state.cells[player], self.vision), bytearray(state.grid)
        for cell in fog:
            grid[cell] = FOG
        known = [state if agent == player else UNKNOWN_BOARD for agent in PLAYERS]
        return state._replace(
            grid=bytes(grid),
            hidden=EMPTY,
            cells=tuple(UNSEEN if cell in fog else cell for cell in state.cells),
            ammo=tuple(known[agent].ammo[agent] for agent in PLAYERS),
            blast=tuple(known[agent].blast[agent] for agent in PLAYERS),
            kicks=tuple(known[agent].kicks[agent] for agent in PLAYERS),
            bombs=tuple(bomb for bomb in state.bombs if bomb.cell not in fog),
            fires=tuple(fire for fire in state.fires_outside(fog) if fire.cells),
        )

    def advice(self) -> Advice[State, str]:
        judge = Heuristics(self.sides)
        heuristics: dict[str, Heuristic[State]] = {"custom": judge.custom, "advanced": judge.advanced}
        heuristics |= {"win-score": judge.win_score, "player-count": judge.player_count}
        return Advice(heuristics, policies={"off-flames": keep_off_flames})


@cache
def _fog(centre: Cell, vision: int) -> frozenset[Cell]:
    x, y = point_of(centre)
    points = {cell: point_of(cell) for cell in CELLS}
    return frozenset(cell for cell, (u, v) in points.items() if max(abs(u - x), abs(v - y)) > vision)
