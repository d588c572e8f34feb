"""One turn as the champion sees it: a view, the beliefs about the hidden opponents, and the distances."""

from collections.abc import Iterable

from pathing.grid import Cell
from planners.pacman.capture.rules import RED, Capture, State, mate_of, opponents_of
from planners.pacman.capture.tracker import Tracker

FAR = 9999  # the distance to a cell that cannot be reached
FEW_SCARED_MOVES = 6  # a scared ghost with no more moves left than this is feared again


class Situation:
    def __init__(self, game: Capture, view: State, tracker: Tracker) -> None:
        self.game, self.view, self.beliefs = game, view, tracker.beliefs
        self.player, self.team = view.turn, view.turn % 2
        self.me, self.mate = view.runners[self.player], view.runners[mate_of(self.player)]
        self.here = view.cell_of(self.player)
        self.moves = game.moves[self.here]
        self.opponents = {other: tracker.likeliest(other) for other in opponents_of(self.player)}
        self.invaders = [other for other in self.opponents if view.runners[other].is_pacman]
        self.threats = [other for other in self.opponents if view.runners[other].scared <= FEW_SCARED_MOVES]
        cells = (self.opponents[other] for other in self.threats)
        self.ghosts = sorted(cells, key=lambda cell: self.distance(self.here, cell))  # the nearest first
        self.lead = view.score if self.team == RED else -view.score
        self.turns_left = view.moves_left // 4
        edible = view.food, view.capsules
        self.food, self.capsules = (game.on_side(cells, 1 - self.team) for cells in edible)
        self.our_food, self.our_capsules = (game.on_side(cells, self.team) for cells in edible)
        self.border = game.border(self.team)

    def distance(self, a: Cell, b: Cell) -> int:
        return self.game.layout.distances(a).get(b, FAR)

    def nearest(self, cell: Cell, targets: Iterable[Cell]) -> int:
        distances = self.game.layout.distances(cell)
        return min((distances.get(target, FAR) for target in targets), default=FAR)

    def from_home(self, cell: Cell) -> int:
        return 0 if self.game.side(cell) == self.team else self.nearest(cell, self.border)
