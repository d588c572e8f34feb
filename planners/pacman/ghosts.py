"""The two kinds of ghost."""

from collections.abc import Sequence
from random import Random

from planners.game import draw
from planners.pacman.rules import Pacman
from planners.pacman.state import COLUMN, HALF_STEP, State

PREFERENCE = 0.8  # the chance that a directional ghost does what it prefers


class RandomGhost:
    """Takes any legal action."""

    def __init__(self, game: Pacman, player: int, random: Random) -> None:
        self.game, self.player, self.random = game, player, random

    @staticmethod
    def chances(game: Pacman, state: State, player: int) -> Sequence[tuple[str, float]]:
        return game.chances(state, player)

    def act(self, state: State) -> str:
        return draw(self.chances(self.game, state, self.player), self.random)


class DirectionalGhost(RandomGhost):
    """Mostly heads for Pac-Man as the crow flies, or away from him when it is scared."""

    @staticmethod
    def chances(game: Pacman, state: State, player: int) -> Sequence[tuple[str, float]]:
        actions = game.actions(state, player)
        if len(actions) == 1:
            return [(actions[0], 1.0)]
        place, _, scared = state.ghosts[player - 1]
        x, y = divmod(state.pacman, COLUMN)
        ends = (divmod(place + HALF_STEP[action] * (1 if scared else 2), COLUMN) for action in actions)
        gaps = [abs(end_x - x) + abs(end_y - y) for end_x, end_y in ends]
        best = max(gaps) if scared else min(gaps)
        preferred, anyway = PREFERENCE / gaps.count(best), (1 - PREFERENCE) / len(actions)
        return [(way, anyway + preferred * (gap == best)) for way, gap in zip(actions, gaps, strict=True)]


GHOSTS = {"random": RandomGhost, "directional": DirectionalGhost}
