"""Classic Pac-Man. Pac-Man is player 0 and moves first; then each ghost moves in turn."""

from collections.abc import Sequence

from pathing.grid import Cell
from planners.game import Advice, Game
from planners.pacman.advice import advise
from planners.pacman.layout import Layout, LayoutError
from planners.pacman.state import (
    BETWEEN_CELLS,
    DOT,
    GHOST,
    HALF_STEP,
    LOSS,
    LOST,
    MOVE,
    REVERSE,
    SCARED_MOVES,
    STOP,
    TOUCHING,
    WIN,
    WON,
    Ghost,
    Place,
    State,
    bits_of,
    place_of,
)
from planners.pacman.state import cell_of as cell_of  # the docs show it in this module

MOST_GHOSTS = 4  # unless more are asked for

_make = tuple.__new__  # a named tuple's own constructor would take a third of the forward model's time


class Pacman(Game[State, str]):
    """One maze, with its first `ghosts` ghosts."""

    idle = STOP

    def __init__(self, layout: Layout, ghosts: int | None = None) -> None:
        if ghosts is not None and ghosts < 0:
            raise LayoutError(f"a game cannot have {ghosts} ghosts. Ask for 0 or more.")
        starts = layout.ghosts[: MOST_GHOSTS if ghosts is None else ghosts]
        self.layout, self.players = layout, 1 + len(starts)
        self.dot_at, self.capsule_at = bits_of(layout.food), bits_of(layout.capsules)
        self._fresh = tuple(Ghost(place_of(cell)) for cell in starts)
        self._pacman = place_of(layout.pacman)
        self._exits = {place_of(cell): tuple(layout.exits(cell)) for cell in layout.graph}
        self._ghost_actions: dict[tuple[Place, str], tuple[str, ...]] = {}

    def start(self) -> State:
        food, capsules = (1 << len(self.dot_at)) - 1, (1 << len(self.capsule_at)) - 1
        return State(0, self._pacman, STOP, self._fresh, food, capsules, 0, None)

    def movers(self, state: State) -> Sequence[int]:
        return () if state.outcome else (state.turn,)

    def actions(self, state: State, player: int) -> Sequence[str]:
        if state.outcome:
            return ()
        if not player:
            return (*self._exits[state.pacman], STOP)
        pose = state.ghosts[player - 1][:2]
        if pose not in self._ghost_actions:
            place, direction = pose
            exits = (direction,) if place & BETWEEN_CELLS else self._exits[place]
            onward = tuple(action for action in exits if action != REVERSE[direction])
            self._ghost_actions[pose] = onward or exits or (STOP,)  # it stops only if it is walled in
        return self._ghost_actions[pose]

    def result(self, state: State, actions: Sequence[str]) -> State:
        turn, pacman, direction, ghosts, food, capsules, score, outcome = state
        [action] = actions
        if turn:
            place, _, scared = ghosts[turn - 1]
            place += HALF_STEP[action] * (1 if scared else 2)
            if scared == 1:
                place += place & BETWEEN_CELLS  # back on a cell: a half goes up, whichever way it was heading
            moved = _make(Ghost, (place, action, scared and scared - 1))
            ghosts = (*ghosts[: turn - 1], moved, *ghosts[turn:])
            met = [turn - 1] if place - pacman in TOUCHING else []
        else:
            pacman += 2 * HALF_STEP[action]
            direction = direction if action == STOP else action
            score += MOVE
            if dot := food & self.dot_at.get(pacman, 0):
                food ^= dot
                score, outcome = (score + DOT, None) if food else (score + DOT + WIN, WON)
            if capsule := capsules & self.capsule_at.get(pacman, 0):
                capsules ^= capsule
                ghosts = tuple(ghost._replace(scared=SCARED_MOVES) for ghost in ghosts)
            met = [i for i, ghost in enumerate(ghosts) if ghost[0] - pacman in TOUCHING]
        for i in met:
            if ghosts[i].scared:
                score, ghosts = score + GHOST, (*ghosts[:i], self._fresh[i], *ghosts[i + 1 :])
            elif outcome != WON:
                score, outcome = score + LOSS, LOST
        turn = (turn + 1) % self.players
        return _make(State, (turn, pacman, direction, ghosts, food, capsules, score, outcome))

    def scores(self, state: State) -> Sequence[float]:
        return [state.score] + [-state.score] * (self.players - 1)

    def advice(self) -> Advice[State, str]:
        return advise(self, self.layout)

    def food_in(self, state: State) -> list[Cell]:
        return [cell for i, cell in enumerate(self.layout.food) if state.food >> i & 1]

    def capsules_in(self, state: State) -> list[Cell]:
        return [cell for i, cell in enumerate(self.layout.capsules) if state.capsules >> i & 1]
