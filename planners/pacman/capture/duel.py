"""The chase between a Pac-Man and a ghost, solved exactly by working back from its ends.

A table gives, for each cell of a ghost that is about to move, a bit mask of cells for the Pac-Man. One step
back is one round of minimax for all of those cells at once: whatever the ghost does, he has an answer.
"""

from functools import lru_cache
from itertools import product

from pathing.bitgrid import BitGrid
from pathing.grid import Cell
from planners.pacman.capture.rules import Capture

Table = dict[Cell, int]
NEVER = 999  # rounds
RAID_ROUNDS = 40  # the longest raid that is worked out


class Duel:
    """Chases in the half that `team` defends."""

    def __init__(self, game: Capture, team: int) -> None:
        grid = BitGrid(game.moves)
        self.mask, self.spread, self.rings = grid.pack, grid.spread, grid.rings
        self.bit = {cell: grid.bit(cell) for cell in game.moves}
        self.open = self.mask(game.moves)
        self.half = self.mask(cell for cell in game.moves if game.side(cell) == team)
        self.steps = {cell: tuple(moves.values()) for cell, moves in game.moves.items()}
        self.survival = lru_cache(maxsize=4)(self._survival)
        self.escape = lru_cache(maxsize=4)(self._escape)
        self.raid = lru_cache(maxsize=8)(self._raid)
        self.pincer = lru_cache(maxsize=200_000)(self._pincer)

    def rounds(self, tables: list[Table], pacman: int, ghost: Cell) -> int:
        """Find the first of some growing tables that holds one of Pac-Man's cells."""
        if not tables[-1][ghost] & pacman:
            return NEVER
        return next(number for number, table in enumerate(tables) if table[ghost] & pacman)

    def _survival(self, capsules: int) -> list[Table]:
        """Table n: he cannot be caught within n rounds. The last: he cannot be caught at all."""
        refuge = self._refuge(capsules)
        start = {ghost: self.open & ~bit | refuge for ghost, bit in self.bit.items()}
        return self._work_back(start, dict.fromkeys(start, refuge), NEVER)

    def _escape(self, capsules: int) -> list[Table]:
        """Table n: he can force his way home, or to a capsule, within n rounds."""
        refuges = dict.fromkeys(self.bit, self._refuge(capsules))
        return self._work_back(refuges, refuges, NEVER)

    def _raid(self, food: int, capsules: int) -> list[Table]:
        """Table n: within n rounds he can force his way to a capsule, or to a dot that is no trap."""
        prizes = {ghost: food & safe | capsules for ghost, safe in self.survival(capsules)[-1].items()}
        return self._work_back(prizes, prizes, RAID_ROUNDS)

    def _pincer(self, first: Cell, second: Cell, rounds: int, capsules: int) -> int:
        """Give the cells in which he outlasts two ghosts for some rounds, and after that either one alone."""
        if not rounds:
            alone = self.survival(capsules)[-1]
            return alone[first] & alone[second]
        cells = self.half & ~(self.bit[first] | self.bit[second])
        for a, b in product(self.steps[first], self.steps[second]):
            cells &= self.spread(self.pincer(a, b, rounds - 1, capsules)) & ~(self.bit[a] | self.bit[b])
        return cells | self._refuge(capsules)

    def _refuge(self, capsules: int) -> int:
        return self.open & ~self.half | capsules

    def _work_back(self, start: Table, won: Table, most: int) -> list[Table]:
        """Step back from `start` until nothing changes. In `won` the chase is over."""
        tables = [start]
        while len(tables) <= most:
            answered = {g: self.spread(cells) & ~(self.bit[g] & self.half) for g, cells in tables[-1].items()}
            earlier = {}
            for ghost, steps in self.steps.items():
                cells = self.open
                for step in steps:
                    cells &= answered[step]
                earlier[ghost] = cells | won[ghost]
            if earlier == tables[-1]:
                break
            tables.append(earlier)
        return tables
