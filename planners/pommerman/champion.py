"""The champion plays for room: the cells in which an agent can stay alive.

It guards its own against the worst reply, and narrows its enemies' against their likely ones. Plugging a dead
end, standing in an exit and kicking a bomb are not coded as tactics: they just leave an enemy less room.
"""

from collections.abc import Mapping
from random import Random

from planners.pommerman.board import EVERYWHERE, FOG, showing
from planners.pommerman.encounter import Encounter, Stakes
from planners.pommerman.errands import Errand, Errands
from planners.pommerman.forecast import Forecast
from planners.pommerman.habits import Habits
from planners.pommerman.memory import recall
from planners.pommerman.peril import CUT_OFF
from planners.pommerman.rules import Pommerman
from planners.pommerman.state import LAY, PLAYERS, STOP, State

BOMB_PRICE = 0.004  # in the units of `peril`, as all values here are
NOISE = 0.001  # breaks ties at random, so that it cannot go round in a cycle


class Champion:
    """Takes the action with the best sum of its threat, minus its risk, and its worth for an errand."""

    def __init__(self, game: Pommerman, player: int, random: Random) -> None:
        self.game, self.player, self.random = game, player, random
        self.habits = [Habits() for _ in PLAYERS]
        self.unvisited = EVERYWHERE
        self.last: tuple[Encounter, str] | None = None
        self.reason = ""

    def act(self, view: State) -> str:
        state = self.catch_up(view)
        errand, encounter = self.choose_errand(state), Encounter(self.game, state, self.player, self.habits)
        stakes = {action: encounter.stakes(action) for action in encounter.options(self.player)}

        def value(action: str) -> float:
            worth = errand.worth if action in errand.actions else -BOMB_PRICE * (action == LAY)
            return stakes[action].threat - stakes[action].risk + worth + NOISE * self.random.random()

        action = max(stakes, key=value)
        self.reason = explain(action, stakes, errand)
        self.last = encounter, action
        return action

    def catch_up(self, view: State) -> State:
        """Learn from the last tick, and give the view with its fog filled from memory."""
        self.unvisited &= showing(view.grid, FOG)
        if not self.last or self.last[0].state.tick + 1 != view.tick:
            return view
        encounter, action = self.last
        encounter.learn(action, view)
        return recall(self.game, encounter.state, view)

    def choose_errand(self, state: State) -> Errand:
        errands = Errands(state, Forecast(state, self.game.collapse), self.player)
        if errand := errands.first(self.game.enemies(state, self.player), self.unvisited):
            return errand
        self.unvisited = EVERYWHERE  # the enemies have moved since, so the search starts again
        return Errand("Waiting", [STOP], 0.0)


def explain(action: str, stakes: Mapping[str, Stakes], errand: Errand) -> str:
    """Name the errand, or else what the action gains most over running it."""
    (risk, threat), usual = stakes[action], stakes.get(errand.actions[0], stakes[STOP])
    if risk > CUT_OFF and threat < risk:
        motive = "In danger"
    elif action in errand.actions:
        motive = errand.name
    else:
        motive = "Attacking" if threat - usual.threat > usual.risk - risk else "Keeping safe"
    return f"{motive}: risk {risk:.2f}, threat {threat:.2f}."
