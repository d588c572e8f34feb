"""Where the hidden opponents can be: an exact filter over the noisy distances and the vanished dots."""

from collections import defaultdict
from functools import partial

from pathing.grid import Cell
from planners.pacman.capture.rules import Capture, State, opponents_of

Belief = dict[Cell, float]


class Tracker:
    """`beliefs` has just the cells where each opponent can be. Their chances assume a random walk."""

    def __init__(self, game: Capture, team: int) -> None:
        self.game, self.team = game, team
        self.beliefs: dict[int, Belief] = {other: {game.starts[other]: 1.0} for other in opponents_of(team)}
        self._left = game.start()  # the view as this team's last move left it

    def observe(self, view: State) -> None:
        """Take in the view at one of this team's turns. One opponent has moved since the last."""
        mover = (view.turn - 1) % 4
        for other, belief in self.beliefs.items():
            if cell := view.runners[other].cell:
                self.beliefs[other] = {cell: 1.0}
                continue
            if other == mover:
                belief = self._moved(other, belief, view)
            fits = partial(self.game.could_be_at, view, view.turn, other)
            fitting = {cell: chance for cell, chance in belief.items() if fits(cell)}
            if not fitting:  # only under an engine whose rules differ from ours
                fitting = dict.fromkeys(filter(fits, self.game.moves), 1.0)
            if total := sum(fitting.values()):
                belief = {cell: max(chance / total, 1e-12) for cell, chance in fitting.items()}
            self.beliefs[other] = belief

    def acted(self, view: State, action: str) -> None:
        """Take in this team's own move, which may have sent an opponent back to its start."""
        self._left = self.game.result(view, [action])
        for other in self.beliefs:
            if cell := self._left.runners[other].cell:
                self.beliefs[other] = {cell: 1.0}

    def likeliest(self, other: int) -> Cell:
        return max(self.beliefs[other], key=self.beliefs[other].__getitem__)

    def _moved(self, other: int, belief: Belief, view: State) -> Belief:
        game, left = self.game, self._left
        ours = {left.cell_of(player) for player in (self.team, self.team + 2)}
        eaten = set(game.on_side((left.food - view.food) | (left.capsules - view.capsules), self.team))
        edible = (view.food | view.capsules) & (left.food | left.capsules)
        after: Belief = defaultdict(float)
        for cell, chance in belief.items():
            for step in (steps := game.moves[cell].values()):
                if step in ours:  # it may have been eaten there, and sent back to its start
                    after[game.starts[other]] += chance / len(steps)
                if step in eaten if eaten else not (step in edible and game.side(step) == self.team):
                    after[step] += chance / len(steps)
        return after
