"""The four heuristics of the Java engine, and a policy for rollouts.

Each heuristic is given the root of a search and a player, and returns the evaluation for that search.
"""

from random import Random

from pathing.bitgrid import first_ring
from planners.game import Evaluation
from planners.pommerman.board import (
    AGENT_TILES,
    BITS,
    BOMB,
    FLAME,
    FOG,
    HEADINGS,
    PASSAGE,
    POWER_UPS,
    WOOD,
    Cell,
    point_of,
    showing,
)
from planners.pommerman.state import ACTIONS, LOSS, PLAYERS, STEPS, TIE, UNDECIDED, UNSEEN, WIN, State
from planners.pommerman.tick import TEAMS, Sides

POINTS = {WIN: 1.0, TIE: 0.5, UNDECIDED: 0.0, LOSS: -1.0}
FARTHEST = 10


class Heuristics:
    """One agent's judgement. It measures wood against the amount in the first root that it is given."""

    def __init__(self, sides: Sides) -> None:
        self.sides, self._all_wood = sides, 0

    def win_score(self, root: State, player: int) -> Evaluation[State]:
        return lambda state: POINTS[state.outcomes[player]]

    def player_count(self, root: State, player: int) -> Evaluation[State]:
        """Until the outcome is known, the fewer others are alive the better."""
        return lambda state: POINTS[state.outcomes[player]] or 1 / (len(state.living) - 1)

    def custom(self, root: State, player: int) -> Evaluation[State]:
        """Reward dead enemies, living mates, burnt wood, a longer blast and the power to kick."""
        lives, per_wood = self._lives(player, alone=0.5, in_team=0.4), 0.1 / self._wood_scale(root)

        def worth(state: State) -> float:
            others = sum([lives[agent] for agent in state.living])
            return others - per_wood * state.grid.count(WOOD) + 0.015 * state.blast[player]

        at_root = worth(root)
        return _unless_decided(player, lambda state: worth(state) - at_root + 0.15 * state.kicks[player])

    def advanced(self, root: State, player: int) -> Evaluation[State]:
        """Also reward safety from bombs, and nearness to an enemy and to a power-up."""
        lives, per_wood = self._lives(player, alone=0.3, in_team=0.2), 0.05 / self._wood_scale(root)
        foes = [AGENT_TILES[agent] for agent in PLAYERS if self.sides[agent] != self.sides[player]]
        open_tiles = PASSAGE, *POWER_UPS, *(tile for tile in AGENT_TILES if tile not in foes)

        def worth(state: State) -> float:
            cell, grid = state.cells[player], state.grid
            total = sum(lives[agent] for agent in state.living) - per_wood * grid.count(WOOD)
            total += 0.05 * state.kicks[player] + 0.005 * state.blast[player]
            if cell == UNSEEN:
                return total
            threats = _threats(state, cell)
            around = BITS.rings(1 << cell, showing(grid, *open_tiles), FARTHEST)
            to_enemy = first_ring(around, showing(grid, *foes), FARTHEST)
            to_power_up = first_ring(around, showing(grid, *POWER_UPS), FARTHEST)
            safe = _safe_moves(grid, cell, threats, (*open_tiles, FOG))
            return total + 0.05 * (safe - len(threats)) - 0.01 * to_enemy - 0.005 * to_power_up

        at_root = worth(root)
        return _unless_decided(player, lambda state: (worth(state) - at_root) / 2)

    def _lives(self, player: int, alone: float, in_team: float) -> list[float]:
        """Say what each agent's being alive is worth to a player, given the weight of all its enemies."""
        enemy = -(in_team if self.sides == TEAMS else alone) / 3
        ours = self.sides[player]
        return [enemy if self.sides[agent] != ours else 0.1 * (agent != player) for agent in PLAYERS]

    def _wood_scale(self, root: State) -> int:
        self._all_wood = self._all_wood or 1 + root.grid.count(WOOD)
        return self._all_wood


def _unless_decided(player: int, evaluate: Evaluation[State]) -> Evaluation[State]:
    def value(state: State) -> float:
        outcome = state.outcomes[player]
        return POINTS[outcome] if outcome in (WIN, LOSS) else evaluate(state)

    return value


def _threats(state: State, cell: Cell) -> set[int]:
    """Give the headings in which a bomb shows, no farther off than its blast, whatever is between."""
    (x, y), threats = point_of(cell), set()
    for bomb in state.bombs:
        u, v = point_of(bomb.cell)
        if state.grid[bomb.cell] == BOMB and (u == x or v == y):
            distance = abs(u - x) + abs(v - y)
            if 0 < distance <= bomb.blast:
                threats.add((bomb.cell - cell) // distance)
    return threats


def _safe_moves(grid: bytes, cell: Cell, threats: set[int], walkable: tuple[int, ...]) -> int:
    if len(threats) == len(HEADINGS):  # the only hope is a neighbour with a way out to the side
        return any(
            grid[cell + step] in walkable and grid[cell + step + turn] in walkable
            for step in HEADINGS
            for turn in HEADINGS
            if abs(turn) != abs(step)
        )
    safe = [step for step in (0, *HEADINGS) if step not in threats and grid[cell + step] in walkable]
    return len(safe) or len(threats)


def keep_off_flames(state: State, player: int, random: Random) -> str:
    """Act at random, but never step into a flame."""
    grid, cell = state.grid, state.cells[player]
    while True:
        action = ACTIONS[int(random.random() * len(ACTIONS))]
        step = STEPS[action]
        if not step or grid[cell + step] != FLAME:
            return action
