"""What the champion does when nothing is at stake: collect, dig, hunt or explore."""

from typing import NamedTuple

from pathing.bitgrid import Cells
from planners.pommerman.board import BITS, CAN_KICK, FOG, MORE_AMMO, MORE_BLAST, RIGID, WOOD, showing
from planners.pommerman.forecast import Forecast, places
from planners.pommerman.state import LAY, State

KEEN, WILLING, IDLY = 0.02, 0.01, 0.004  # the peril that a step of an errand is worth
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
        prey, walls = places(self.state, enemies), showing(self.state.grid, RIGID, WOOD, FOG)
        return (
            self.collect()
            or self.dig(NEARBY)
            or self.walk("Hunting", BITS.spread(prey), ANYWHERE, IDLY)
            or self.dig(ANYWHERE)
            or self.walk(
                "Exploring",
                BITS.spread(unvisited & ~showing(self.state.grid, RIGID)) & ~walls,
                ANYWHERE,
                IDLY,
            )
        )

    def collect(self) -> Errand | None:
        wanted = (
            (MORE_AMMO, MORE_BLAST) if self.state.kicks[self.player] else (MORE_AMMO, MORE_BLAST, CAN_KICK)
        )
        return self.walk("Collecting a power-up", showing(self.state.grid, *wanted), NEARBY, KEEN)

    def dig(self, ticks: int) -> Errand | None:
        wood = showing(self.state.grid, WOOD) & ~self.forecast.doomed
        beside = BITS.spread(wood) & ~wood
        if beside >> self.cell & 1 and self.state.can_lay(self.player):
            return Errand("Bombing wood", [LAY], KEEN)
        return self.walk("Going to wood", beside & ~self.forecast.doomed, ticks, WILLING)

    def walk(self, name: str, goals: Cells, ticks: int, worth: float) -> Errand | None:
        moves = self.forecast.route(self.cell, goals, ticks, self.others) if goals else []
        return Errand(name, moves, worth) if moves else None
