"""Why an agent died, told from the true states."""

from planners.pommerman import State
from planners.pommerman.board import FLAME, RIGID, Cell
from planners.pommerman.state import BURN, STEPS
from planners.pommerman.tick import rays


class DeathCauses:
    """Follows a game tick by tick, since a flame does not record whose bomb lit it."""

    def __init__(self) -> None:
        self.owners: dict[Cell, set[int]] = {}  # of the bombs whose flames are in a cell

    def observe(self, before: State, state: State) -> None:
        self.owners = {cell: owners for cell, owners in self.owners.items() if before.grid[cell] == FLAME}
        lit = {cell for fire in state.fires if fire.due == before.tick + BURN for cell in fire.cells}
        left = {(bomb.owner, bomb.due) for bomb in state.bombs}
        for bomb in before.bombs:
            centre = bomb.cell + bomb.velocity if bomb.cell + bomb.velocity in lit else bomb.cell
            if centre in lit and (bomb.owner, bomb.due) not in left:
                for cell in lit.intersection(rays(before.grid, centre, bomb.blast)):
                    self.owners.setdefault(cell, set()).add(bomb.owner)

    def cause(self, before: State, state: State, agent: int, action: str) -> str:
        cell = state.cells[agent]
        if state.grid[cell] == RIGID:
            return "crushed by the wall"
        if FLAME in (before.grid[cell], state.grid[cell]):
            return f"caught in the blast of {self._bomb(cell, agent)}"
        return f"killed by a step {action} into the flames of {self._bomb(cell + STEPS[action], agent)}"

    def _bomb(self, cell: Cell, victim: int) -> str:
        owners = sorted(self.owners.get(cell, ()))
        bombs = ("its own bomb" if owner == victim else f"agent {owner}'s bomb" for owner in owners)
        return " and ".join(bombs) or "a bomb"
