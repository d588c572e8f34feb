"""What Pac-Man tells the planners for any game: two heuristics, and a policy for rollouts."""

from collections.abc import Callable
from functools import partial
from random import Random

from planners.game import Advice, Game, Heuristic
from planners.pacman.heuristics import FourFeatures, Nearest, Weights
from planners.pacman.layout import Layout
from planners.pacman.state import DOT, GHOST, HALF_STEP, LOSS, WON, Place, State

DEATH, LATE_DEATH, DISCOUNT = 5000, 50, 0.6  # dying n moves ahead costs LATE_DEATH + DEATH * DISCOUNT**n
PERIL = 0.2  # the share of that cost for standing where a ghost can strike
WALK = 2  # points for each step to the nearest dot; a move itself costs 1
NOISE = 3  # a rollout may take a step that leaves it up to so much further from the food
STEP = {action: 2 * half for action, half in HALF_STEP.items()}
ONE_STEP = frozenset(STEP.values())


class Forager:
    """Eats what is near, and keeps out of the ghosts' reach."""

    def __init__(self, game: Game[State, str], layout: Layout) -> None:
        self.game, self.nearest_food = game, Nearest(layout, layout.food)
        self.dot_bonus = WALK * layout.largest_distance  # so that eating pays even if the next dot is far

    def worth(self, root: State, state: State) -> float:
        """A death far ahead costs little: there is time to plan again, and a random plan seldom flees."""
        walk = WALK * self._to_food(state, state.pacman)
        value = state.score - self.dot_bonus * state.food.bit_count() - walk
        if state.outcome == WON or not (state.outcome or in_reach(state, state.pacman)):
            return value
        penalty = LATE_DEATH + DEATH * DISCOUNT ** moves_between(root, state)
        return value - LOSS - penalty if state.outcome else value - PERIL * penalty

    def move(self, state: State, player: int, random: Random) -> str:
        """Pac-Man drifts towards the food. A ghost strikes if it can, and otherwise wanders."""
        actions = self.game.actions(state, player)
        if player:
            place, _, scared = state.ghosts[player - 1]
            if not scared and state.pacman - place in ONE_STEP:
                actions = [action for action in actions if place + STEP[action] == state.pacman] or actions
            return actions[int(random.random() * len(actions))]

        def cost(action: str) -> tuple[bool, float]:
            place = state.pacman + STEP[action]
            return in_reach(state, place), self._to_food(state, place) + NOISE * random.random()

        return min(actions, key=cost)

    def _to_food(self, state: State, place: Place) -> int:
        return self.nearest_food(place, state.food) or 0


def in_reach(state: State, place: Place) -> bool:
    """Say whether a ghost that is not scared is within a step of a place."""
    return any(ghost - place in ONE_STEP and not scared for ghost, _, scared in state.ghosts)


def moves_between(root: State, state: State) -> int:
    """Count Pac-Man's moves to a state that is not won. Each costs a point, so the score is a clock."""
    eaten = root.food.bit_count() - state.food.bit_count()
    unspent = root.score + DOT * eaten + (LOSS if state.outcome else 0)
    return (unspent - state.score) % GHOST  # any ghosts eaten drop out, and no search looks 200 moves ahead


def advise(game: Game[State, str], layout: Layout) -> Advice[State, str]:
    forager, features = Forager(game, layout), FourFeatures(layout, Weights())
    heuristics = {"forage": _zero_sum(forager.worth), "features": _zero_sum(lambda _, end: features(end))}
    return Advice(heuristics, policies={"forage": forager.move})


def _zero_sum(worth: Callable[[State, State], float]) -> Heuristic[State]:
    """The ghosts want the opposite of Pac-Man."""
    return lambda root, player: (lambda state: -worth(root, state)) if player else partial(worth, root)
