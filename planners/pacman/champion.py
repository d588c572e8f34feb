"""The strongest Pac-Man here: expectimax as deep as its budget allows, on an estimate of the final score."""

from functools import partial
from math import log
from random import Random

from planners.harness.budget import Budget
from planners.minimax import Search
from planners.pacman.ghosts import GHOSTS
from planners.pacman.heuristics import Nearest
from planners.pacman.rules import Pacman
from planners.pacman.state import DOT, GHOST, LOST, STOP, WIN, WON, State, cell_of
from planners.planner import CallsOption, SecondsOption

CALLS = 1200  # of the forward model, for one move
DEATH = 3000  # what dying costs beyond its points: the rest of the game, and some caution
CAPSULE = 0.7  # what a capsule in reserve is worth, as a share of eating every ghost
PREY = 0.9  # what a scared ghost within reach is worth, as a share of eating it
CHASE = 2.0  # points for each step to a scared ghost
WALK = 0.6  # points for each step to the next thing to eat


class Champion:
    """It watches the ghosts to learn which kind they are. `calls` and `seconds` limit a move's search."""

    def __init__(
        self,
        game: Pacman,
        player: int,
        random: Random,
        *,
        calls: CallsOption = None,
        seconds: SecondsOption = None,
    ) -> None:
        self.game, layout = game, game.layout
        self.budget = Budget(calls=CALLS if calls is None and seconds is None else calls, seconds=seconds)
        self.nearest_food = Nearest(layout, layout.food)
        self.nearest_capsule = Nearest(layout, layout.capsules)
        self.dot_bonus = WALK * layout.largest_distance + 1  # so that eating pays even if the next dot is far
        self.evidence = dict.fromkeys(GHOSTS.values(), 0.0)  # the log-likelihood of each kind of ghost
        self.expected: State | None = None  # after its own last move
        self.reason = ""

    def act(self, state: State) -> str:
        self.watch_ghosts(state)
        kind = max(self.evidence, key=self.evidence.__getitem__)
        search = Search(self.game, 0, self.evaluate, opponents=partial(kind.chances, self.game))
        decision = search.decide(state, self.budget)
        best = decision.value - 1e-6
        equals = [action for action, value in decision.values.items() if value >= best]
        # Of equals, take the one that gains at once, or it could put off the same gain for ever.
        action = max(equals, key=lambda a: (self.evaluate(self.game.result(state, [a])), a != STOP))
        self.expected, self.reason = self.game.result(state, [action]), decision.explain()
        return action

    def watch_ghosts(self, state: State) -> None:
        """Credit each kind of ghost with how likely it was to make the moves just seen."""
        if self.expected is None:
            return
        for player, ghost in enumerate(state.ghosts, 1):
            for kind in self.evidence:
                chances = dict(kind.chances(self.game, self.expected, player))
                self.evidence[kind] += log(chances.get(ghost.direction, 1))  # one just eaten shows nothing

    def evaluate(self, state: State) -> float:
        """Estimate the final score: the points so far, plus those still to be had, less the walking."""
        _, pacman, _, ghosts, food, capsules, score, outcome = state
        if outcome == WON:
            return score + self.dot_bonus
        value = score + WIN + (DOT - self.dot_bonus) * food.bit_count()
        if outcome == LOST:
            return value - DEATH
        hunting = False
        for place, _, scared in ghosts:
            if not scared:
                continue
            steps = self.game.layout.distances(cell_of(pacman)).get(cell_of(place))
            if steps is not None and steps < scared:
                value += GHOST * PREY - CHASE * steps
                hunting = True
        to_food = self.nearest_food(pacman, food) or 0
        if ghosts and capsules and (to_capsule := self.nearest_capsule(pacman, capsules)) is not None:
            value += CAPSULE * GHOST * len(ghosts) * capsules.bit_count()
            # The last dot ends the game, so the capsules come before it.
            to_food = to_capsule if food.bit_count() <= 1 else min(to_food, to_capsule)
        return value if hunting else value - WALK * to_food
