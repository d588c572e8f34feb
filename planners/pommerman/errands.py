"""What the champion does when nothing is at stake: collect, dig, hunt or explore."""

from typing import NamedTuple

from pathing.bitgrid import Cells
from planners.pommerman.board import BITS, FOG, MORE_AMMO, MORE_BLAST, POWER_UPS, RIGID, WOOD, showing
from planners.pommerman.forecast import Forecast, places
from planners.pommerman.state import LAY, State

URGENT, USEFUL, OPTIONAL = 0.02, 0.01, 0.004  # the peril that a step of an errand is worth
NEARBY, ANYWHERE = 12, 40  # ticks of walking


class Errand(NamedTuple):
    name: str
    actions: list[str]  # any of these furthers it
    worth: float


class Errands:
    """The errands open to one agent in one state."""

    def __init__(self, state: State, forecast: Forecast, player: int) -> None:
        self.state, self.forecast, self.player = state, forecast, player
        self.cell = state.cells[player]
        self.others = places(state, set(state.living) - {player})

    def first(self, enemies: list[int], unvisited: Cells) -> Errand | None:
        return (
            self.collect()
            or self.dig(NEARBY)
            or self.walk("Hunting", BITS.spread(places(self.state, enemies)), ANYWHERE, OPTIONAL)
            or self.dig(ANYWHERE)
            or self.explore(unvisited)
        )

    def explore(self, unvisited: Cells) -> Errand | None:
        grid = self.state.grid
        edge = BITS.spread(unvisited & ~showing(grid, RIGID)) & ~showing(grid, RIGID, WOOD, FOG)
        return self.walk("Exploring", edge, ANYWHERE, OPTIONAL)

    def collect(self) -> Errand | None:
        wanted = (MORE_AMMO, MORE_BLAST) if self.state.kicks[self.player] else POWER_UPS
        return self.walk("Collecting a power-up", showing(self.state.grid, *wanted), NEARBY, URGENT)

    def dig(self, ticks: int) -> Errand | None:
        wood = showing(self.state.grid, WOOD) & ~self.forecast.doomed
        beside = BITS.spread(wood) & ~wood
        if beside >> self.cell & 1 and self.state.can_lay(self.player):
            return Errand("Bombing wood", [LAY], URGENT)
        return self.walk("Going to wood", beside & ~self.forecast.doomed, ticks, USEFUL)

    def walk(self, name: str, goals: Cells, ticks: int, worth: float) -> Errand | None:
        moves = self.forecast.route(self.cell, goals, ticks, self.others) if goals else []
        return Errand(name, moves, worth) if moves else None
