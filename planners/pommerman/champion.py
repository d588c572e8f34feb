"""The champion tries each action against each reply of the agents near it, and compares everybody's peril.

Nothing here names a tactic. Plugging a dead end with a bomb, standing in an exit and kicking a bomb at an
enemy all win because they leave it less room. Of the others it assumes only that they would rather live.
"""

from random import Random
from typing import NamedTuple

from pathing.grid import manhattan
from planners.pommerman.board import EVERYWHERE, FOG, SOLID, point_of, showing
from planners.pommerman.errands import Errand, Errands
from planners.pommerman.forecast import Forecast
from planners.pommerman.memory import recall
from planners.pommerman.peril import DOOMED, hurry, peril
from planners.pommerman.rules import Pommerman
from planners.pommerman.state import LAY, MOVES, STEPS, STOP, UNSEEN, State

NEAR = 4  # steps; an agent farther off is taken to stand still for this tick
BLUNDER, DARING = (
    0.02,
    0.5,
)  # how likely a fatal reply is, and one that ends in a coming blast; a safe one is 1
BOLDNESS = 1.0  # an enemy's peril against one's own
BOMB_PRICE = 0.004
WHIM = 0.001  # breaks ties, and so any cycle


class Prospect(NamedTuple):
    """A state that may come next."""

    state: State
    forecast: Forecast
    risk: float  # the champion's own peril


class Champion:
    """Keeps its own room wide against the worst reply, and narrows its enemies' against the likely ones."""

    def __init__(self, game: Pommerman, player: int, random: Random) -> None:
        self.game, self.player, self.random = game, player, random
        self.known: State | None = None
        self.unvisited = EVERYWHERE
        self.reason = ""

    def act(self, view: State) -> str:
        state = self.known = recall(self.game, self.known, view) if self.known else view
        errand = self.choose_errand(state, view)
        weighed = Encounter(self.game, state, self.player).weigh()

        def value(action: str) -> float:
            risk, harm = weighed[action]
            worth = errand.worth if action in errand.actions else -BOMB_PRICE * (action == LAY)
            return BOLDNESS * harm - risk + worth + WHIM * self.random.random()

        action = max(weighed, key=value)
        risk, harm = weighed[action]
        if action in errand.actions:
            motive = errand.name
        elif harm > max(weighed[other][1] for other in errand.actions if other in weighed) + errand.worth:
            motive = "Attacking"
        else:
            motive = "Keeping safe"
        self.reason = f"{motive}: risk {risk:.2f}, threat {harm:.2f}."
        return action

    def choose_errand(self, state: State, view: State) -> Errand:
        self.unvisited &= showing(view.grid, FOG)
        errands = Errands(state, Forecast(state, self.game.collapse), self.player)
        if errand := errands.first(self.game.enemies(state, self.player), self.unvisited):
            return errand
        self.unvisited = EVERYWHERE  # the enemies have moved since, so the search starts again
        return Errand("Waiting", [STOP], 0.0)


class Encounter:
    """The next tick, as one agent sees it."""

    def __init__(self, game: Pommerman, state: State, player: int) -> None:
        self.game, self.state, self.player = game, state, player
        self.others = [agent for agent in state.living if agent != player and state.cells[agent] != UNSEEN]
        here = point_of(state.cells[player])
        self.near = [agent for agent in self.others if manhattan(here, point_of(state.cells[agent])) <= NEAR]
        self._prospects: dict[State, Prospect] = {}

    def weigh(self) -> dict[str, tuple[float, float]]:
        """Give each action its risk, which is the worst peril plus the expected, and its expected harm."""
        replies = {agent: self.replies(agent) for agent in self.near}
        weighed = {}
        for action in self.options(self.player):
            quiet = self.prospect({self.player: action})
            worst, expected = quiet.risk, []
            harm = sum(self.harm(quiet, agent) for agent in self.others if agent not in replies)
            for agent, chances in replies.items():
                met = [
                    (self.prospect({self.player: action, agent: reply}), p) for reply, p in chances.items()
                ]
                worst = max(worst, *(prospect.risk for prospect, _ in met))
                expected.append(sum(p * prospect.risk for prospect, p in met))
                harm += sum(p * self.harm(prospect, agent) for prospect, p in met)
            weighed[action] = worst + max(expected, default=worst), harm
        return weighed

    def options(self, agent: int) -> list[str]:
        """List the actions that differ from one another."""
        grid, cell = self.state.grid, self.state.cells[agent]
        moves = [move for move in MOVES if move == STOP or grid[cell + STEPS[move]] not in SOLID]
        return [*moves, LAY] if self.state.can_lay(agent) else moves

    def replies(self, agent: int) -> dict[str, float]:
        """Guess the chance of each action of another agent."""
        weights = {}
        for reply in self.options(agent):
            state, forecast, _ = self.prospect({agent: reply})
            cell = state.cells[agent]
            if agent not in state.living or not forecast.survives(cell):
                weights[reply] = BLUNDER
            else:
                weights[reply] = DARING if forecast.doomed >> cell & 1 else 1.0
        return {reply: weight / sum(weights.values()) for reply, weight in weights.items()}

    def prospect(self, actions: dict[int, str]) -> Prospect:
        state = self.game.suppose(self.state, actions)
        if state not in self._prospects:
            forecast = Forecast(state, self.game.collapse)
            risk = peril(state, forecast, self.player, self.others)
            if self.near and risk < DOOMED:
                risk = min(risk + hurry(state, forecast, self.player), DOOMED)
            self._prospects[state] = Prospect(state, forecast, risk)
        return self._prospects[state]

    def harm(self, prospect: Prospect, agent: int) -> float:
        """An enemy's peril is a gain, as far as the champion lives to enjoy it. A mate's is a loss."""
        danger = peril(prospect.state, prospect.forecast, agent, [self.player])
        if self.game.sides[agent] == self.game.sides[self.player]:
            return -danger
        return danger * (1 - prospect.risk)
