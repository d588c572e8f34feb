"""Capture the flag. Players 0 and 2 are red and own the left half; 1 and 3 are blue.

A runner is a ghost on its own side and a Pac-Man on the other. Dots score when they are carried home.
"""

from collections import deque
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from pathing.grid import Cell, manhattan
from planners.game import CHANCE, Game
from planners.pacman.layout import Layout, LayoutError
from planners.pacman.state import SCARED_MOVES, STOP

RED, BLUE = 0, 1  # a player's team is its number modulo 2
COLOURS = "red", "blue"
MOVE_LIMIT = 1200  # by all four together
SIGHT = 5  # Manhattan distance, through walls
NOISE = 6  # the most by which a sensed distance is off
SPARE_DOTS = 2  # a team wins at once by returning all but so many of a side's dots
AROUND = (-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)  # in the order of `_dump`


class Runner(NamedTuple):
    cell: Cell | None  # None in a view: out of sight
    direction: str | None = STOP
    is_pacman: bool = False
    scared: int = 0  # moves left
    carrying: int = 0
    returned: int = 0


class State(NamedTuple):
    turn: int  # CHANCE before the first move: a coin picks the team that starts
    runners: tuple[Runner, ...]
    food: frozenset[Cell]
    capsules: frozenset[Cell]
    score: int  # red's returned dots minus blue's
    moves_left: int  # for all four together
    over: bool = False
    noisy: tuple[int, ...] = ()  # in a view: the sensed distance from the viewer to each player

    def cell_of(self, player: int) -> Cell:
        """Say where a player is, for one that is in sight."""
        cell = self.runners[player].cell
        assert cell is not None, f"player {player} is out of sight"
        return cell


def opponents_of(player: int) -> tuple[int, int]:
    return 1 - player % 2, 3 - player % 2


def mate_of(player: int) -> int:
    return (player + 2) % 4


class Capture(Game[State, str]):
    """One maze. The forward model also works on a view: opponents out of sight then take no part."""

    players = 4

    def __init__(self, layout: Layout, limit: int = MOVE_LIMIT) -> None:
        self.layout, self.limit, self.starts = layout, limit, layout.ghosts
        self.middle = layout.width // 2  # blue's first column
        if [self.side(cell) for cell in self.starts] != [RED, BLUE, RED, BLUE]:
            cause = "a capture maze needs the starts 1 and 3 in its left half, and 2 and 4 in its right"
            raise LayoutError(f"{layout.name}: {cause}.")
        self.dots_to_win = max(len(layout.food) // 2 - SPARE_DOTS, 1)
        # From each cell: the legal actions, and where they lead.
        self.moves = {cell: layout.exits(cell) | {STOP: cell} for cell in layout.graph}

    def side(self, cell: Cell) -> int:
        return RED if cell[0] < self.middle else BLUE

    def on_side(self, cells: frozenset[Cell], team: int) -> list[Cell]:
        """Pick the cells in a team's own half, in order."""
        return sorted(cell for cell in cells if self.side(cell) == team)

    def border(self, team: int) -> list[Cell]:
        """List the cells of a team's half from which one step leads into the other."""
        column = [(self.middle - (team == RED), y) for y in range(self.layout.height)]
        return [c for c in column if any(self.side(to) != team for to in self.moves.get(c, {}).values())]

    def start(self) -> State:
        food, capsules = frozenset(self.layout.food), frozenset(self.layout.capsules)
        return State(CHANCE, tuple(map(Runner, self.starts)), food, capsules, 0, self.limit)

    def movers(self, state: State) -> Sequence[int]:
        return () if state.over else (state.turn,)

    def actions(self, state: State, player: int) -> Sequence[str]:
        return COLOURS if player == CHANCE else tuple(self.moves[state.cell_of(player)])

    def scores(self, state: State) -> Sequence[float]:
        return [state.score, -state.score] * 2

    def view(self, state: State, player: int, random: Random) -> State:
        ours = state.cell_of(player), state.cell_of(mate_of(player))
        cells = [state.cell_of(other) for other in range(4)]
        runners = (
            runner
            if any(manhattan(cell, own) <= SIGHT for own in ours)
            else runner._replace(cell=None, direction=None)
            for runner, cell in zip(state.runners, cells, strict=True)
        )
        noisy = (manhattan(ours[0], cell) + random.randint(-NOISE, NOISE) for cell in cells)
        return state._replace(runners=tuple(runners), noisy=tuple(noisy))

    def guess(self, view: State, player: int, random: Random) -> State:
        def placed(other: int, runner: Runner) -> Runner:
            if runner.cell:
                return runner
            cells = [cell for cell in self.moves if self.could_be_at(view, player, other, cell)]
            return runner._replace(cell=random.choice(cells), direction=STOP)

        return view._replace(runners=tuple(map(placed, range(4), view.runners)), noisy=())

    def could_be_at(self, view: State, viewer: int, hidden: int, cell: Cell) -> bool:
        """Say whether one view allows a hidden opponent to be in a cell."""
        distance = manhattan(view.cell_of(viewer), cell)
        return (
            distance > SIGHT
            and abs(distance - view.noisy[hidden]) <= NOISE
            and (self.side(cell) != hidden % 2) == view.runners[hidden].is_pacman
            and manhattan(view.cell_of(mate_of(viewer)), cell) > SIGHT
        )

    def result(self, state: State, actions: Sequence[str]) -> State:
        [action] = actions
        player, runners, food, capsules, score, moves_left, over, _ = state
        if player == CHANCE:
            return state._replace(turn=COLOURS.index(action))
        team, cell = player % 2, self.moves[state.cell_of(player)][action]
        _, direction, _, scared, carrying, returned = runners[player]
        is_pacman, after = self.side(cell) != team, list(runners)
        if not is_pacman and carrying:
            score += carrying if team == RED else -carrying
            returned, carrying = returned + carrying, 0
            over = returned + runners[mate_of(player)].returned >= self.dots_to_win
        if is_pacman and cell in food:
            food, carrying = food - {cell}, carrying + 1
        if is_pacman and cell in capsules:
            capsules -= {cell}
            for other in opponents_of(player):
                after[other] = after[other]._replace(scared=SCARED_MOVES)
        direction = direction if action == STOP else action
        after[player] = Runner(cell, direction, is_pacman, scared, carrying, returned)

        for other in opponents_of(player):
            mover, rival = after[player], after[other]
            if rival.cell == mover.cell and mover.is_pacman == is_pacman != rival.is_pacman:
                pacman, ghost = (player, other) if is_pacman else (other, player)
                loser = ghost if after[ghost].scared else pacman
                food |= self._dump(after[loser], after, food | capsules)
                after[loser] = Runner(self.starts[loser], returned=after[loser].returned)
        if after[player].scared:
            after[player] = after[player]._replace(scared=after[player].scared - 1)
        over = over or moves_left <= 1
        return State((player + 1) % 4, tuple(after), food, capsules, score, moves_left - 1, over)

    def _dump(self, dying: Runner, runners: list[Runner], taken: frozenset[Cell]) -> set[Cell]:
        """Scatter the dots that a runner carried over the nearest free cells of that side, through walls."""
        assert dying.cell
        dots: set[Cell] = set()
        queue, seen, side = deque([dying.cell]), {dying.cell}, self.side(dying.cell)
        occupied = {*taken, *(runner.cell for runner in runners)}
        reach = self.layout.width + self.layout.height  # with too few free cells, the rest are lost
        while queue and len(dots) < dying.carrying:
            x, y = point = queue.popleft()
            if point in self.moves and self.side(point) == side and point not in occupied:
                dots.add(point)
            around = ((x + dx, y + dy) for dx, dy in AROUND)
            fresh = [each for each in around if each not in seen and manhattan(each, dying.cell) <= reach]
            seen.update(fresh)
            queue += fresh
        return dots
