"""The baseline: seven rules, of which the first that applies decides."""

from collections import deque
from random import Random

from pathing.bitgrid import Cells
from planners.pommerman.board import BITS, PASSAGE, POWER_UPS, WOOD, Cell, showing
from planners.pommerman.forecast import Forecast, moves_into, places
from planners.pommerman.rules import Pommerman
from planners.pommerman.state import LAY, STEPS, STOP, State

DEPTH = 10  # of its searches
MEMORY = 6  # a cell is recently visited if the agent stood on it in one of the last so many ticks

Choice = tuple[str, str]  # an action, and why


class RuleBased:
    """Escapes, attacks, collects, digs or wanders. Only to escape does it step where a blast is coming."""

    def __init__(self, game: Pommerman, player: int, random: Random) -> None:
        self.game, self.player, self.random = game, player, random
        self.recent: deque[Cell] = deque(maxlen=MEMORY)
        self.last: tuple[int, Cell, str] | None = None  # a tick, where it stood then, and what it did
        self.reason = ""

    def act(self, view: State) -> str:
        self.view, self.cell = view, view.cells[self.player]
        self.forecast = Forecast(view, self.game.collapse)
        self.others = places(view, [agent for agent in view.living if agent != self.player])
        self.clear = showing(view.grid, PASSAGE, *POWER_UPS) & ~self.forecast.doomed
        self.rings = BITS.rings(1 << self.cell, self.clear, DEPTH)
        self.recent.append(self.cell)

        enemies, wood = places(view, self.game.enemies(view, self.player)), showing(view.grid, WOOD)
        action, self.reason = self.escape() or self.give_way(
            self.bomb(enemies, "an enemy")
            or self.approach(enemies, 3, "an enemy")
            or self.approach(showing(view.grid, *POWER_UPS) & self.clear, 2, "a power-up")
            or self.bomb(wood, "wood")
            or self.approach(wood if view.ammo[self.player] else 0, 2, "wood")
            or self.wander()
        )
        self.last = view.tick, self.cell, action
        return action

    def escape(self) -> Choice | None:
        if not self.forecast.doomed >> self.cell & 1:
            return None
        for barred in self.others, 0:  # if the others are in the way, they may yet move
            if moves := self.forecast.route(self.cell, ~self.forecast.doomed, DEPTH, barred):
                return self.random.choice(moves), "Escaping a coming blast."
        first = next(self.forecast.frames(1))
        moves = moves_into(self.cell, first.step(1 << self.cell))
        return self.random.choice(moves or [STOP]), "No shelter from a coming blast is in reach."

    def bomb(self, targets: Cells, name: str) -> Choice | None:
        if not (self.view.can_lay(self.player) and BITS.spread(1 << self.cell) & targets):
            return None
        laid = self.game.suppose(self.view, {self.player: LAY})
        if Forecast(laid, self.game.collapse).survives(self.cell, self.others):
            return LAY, f"Bombing {name}."
        return None

    def approach(self, targets: Cells, within: int, name: str) -> Choice | None:
        """Take a first step of a shortest way to the nearest target, unless that step is into the target."""
        for distance, ring in enumerate(self.rings[1 : within + 1], 1):
            if way := ring & targets:
                for nearer in reversed(self.rings[1:distance]):
                    way = BITS.spread(way) & nearer & self.clear
                if moves := moves_into(self.cell, way & self.clear):
                    return self.random.choice(moves), f"Approaching {name}, {distance} away."
        return None

    def wander(self) -> Choice:
        fresh = self.clear & ~sum({1 << cell for cell in self.recent})
        if moves := moves_into(self.cell, fresh):
            return self.random.choice(moves), "Wandering to a cell not recently visited."
        return self.random.choice(moves_into(self.cell, self.clear) or [STOP]), "Nowhere new to go."

    def give_way(self, choice: Choice) -> Choice:
        """Toss a coin before repeating a step that has bounced, or two agents would bounce for ever."""
        action, _ = choice
        bounced = STEPS[action] and self.last == (self.view.tick - 1, self.cell, action)
        return (STOP, "Giving way after a bounce.") if bounced and self.random.random() < 0.5 else choice
