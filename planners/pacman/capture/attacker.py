"""The raider: each turn it picks one goal problem, and plays the first move of its solution."""

from collections import Counter
from collections.abc import Collection

from pathing.grid import Cell
from planners.pacman.capture.dots import survey
from planners.pacman.capture.goals import HARMLESS, Plan, ghosts_in_sight, head_for, steps
from planners.pacman.capture.rules import SPARE_DOTS, Capture, State, opponents_of

CHASED, SHAKEN_OFF = 3, 6  # steps from a ghost at which an escape begins, and beyond which it ends
SLACK = 8  # moves kept in hand for detours on the last way home, and one more for each dot at stake
REVISIT_COST = 3  # what each fruitless visit to a cell adds to its cost


class Attacker:
    """Two things keep it from dithering at a threshold: an escape begins and ends at different distances,
    and cells grow dearer with each visit since the last dot, until another way in is cheaper."""

    def __init__(self, game: Capture, team: int) -> None:
        self.game, self.team = game, team
        self.home = game.border(team)
        self.safe, pockets = survey(game, team)
        self.choke_of = {cell: pocket.choke for pocket in pockets for cell in pocket.cells}
        self.escaping = False
        self.carrying = 0
        self.visits: Counter[Cell] = Counter()

    def plan(self, view: State) -> Plan | None:
        """None: it is at home, and there is nothing to raid or no time for it."""
        self.observe(view)
        if self.raid_is_over(view):
            return self.retreat(view, "Home: few dots or few moves are left.")
        return (
            self.escape(view)
            or self.dangerous_food(view)
            or self.safe_food(view)
            or self.capsule(view)
            or self.any_food(view)
            or self.retreat(view, "Home: no dot can be reached.")
        )

    def retreat(self, view: State, reason: str) -> Plan | None:
        if not view.runners[view.turn].is_pacman:
            return None
        return head_for(self.game, view, self.winnable(view, self.home), reason)

    def escape(self, view: State) -> Plan | None:
        if not self.escaping:
            return None
        refuges = self.winnable(view, self.home + self.theirs(view.capsules))
        return head_for(self.game, view, refuges, "Escape: run for home or a capsule.")

    def dangerous_food(self, view: State) -> Plan | None:
        here = view.cell_of(view.turn)
        time = min(view.runners[other].scared for other in opponents_of(self.team)) - HARMLESS
        dangerous = self.theirs(view.food - self.safe)
        dots = [dot for dot in dangerous if steps(self.game, here, [dot]) + self.depth(dot) <= time]
        return self.raid(view, dots, "Dangerous food: the ghosts are scared.")

    def safe_food(self, view: State) -> Plan | None:
        return self.raid(view, view.food & self.safe, "Food: head for a safe dot.")

    def capsule(self, view: State) -> Plan | None:
        return self.raid(view, self.theirs(view.capsules), "Capsule: only dangerous food is left.")

    def any_food(self, view: State) -> Plan | None:
        return self.raid(view, self.theirs(view.food), "Food: no safe dot or capsule is left.")

    def raid(self, view: State, goals: Collection[Cell], reason: str) -> Plan | None:
        return head_for(self.game, view, goals, reason, toll=lambda cell: REVISIT_COST * self.visits[cell])

    def observe(self, view: State) -> None:
        runner, here = view.runners[view.turn], view.cell_of(view.turn)
        if runner.carrying != self.carrying:
            self.visits.clear()
        self.carrying = runner.carrying
        self.visits[here] += 1
        self.escaping = runner.is_pacman and any(self.chases(ghost, here) for ghost in ghosts_in_sight(view))

    def chases(self, ghost: Cell, here: Cell) -> bool:
        """Say whether a ghost is close, or about to shut the pocket that the raider is in."""
        way_out = self.choke_of.get(here, here)
        lead = steps(self.game, way_out, [ghost]) - self.depth(here)
        return lead <= (SHAKEN_OFF if self.escaping else CHASED)

    def raid_is_over(self, view: State) -> bool:
        here = view.cell_of(view.turn)
        way_home = steps(self.game, here, self.home) + self.carrying if self.carrying else 0
        return len(self.theirs(view.food)) <= SPARE_DOTS or view.moves_left // 4 <= way_home + SLACK

    def winnable(self, view: State, refuges: list[Cell]) -> list[Cell]:
        """Keep the refuges that no visible ghost can reach first, unless that leaves none."""
        game, here, ghosts = self.game, view.cell_of(view.turn), ghosts_in_sight(view)
        return [cell for cell in refuges if steps(game, cell, [here]) < steps(game, cell, ghosts)] or refuges

    def depth(self, cell: Cell) -> int:
        return steps(self.game, self.choke_of[cell], [cell]) if cell in self.choke_of else 0

    def theirs(self, cells: frozenset[Cell]) -> list[Cell]:
        return self.game.on_side(cells, 1 - self.team)
