"""The champion's attack: go for a dot or for home, by moves from which no ghost can force a catch."""

from collections.abc import Callable
from random import Random

from pathing.bitgrid import first_ring
from pathing.grid import Cell
from planners.pacman.capture.duel import NEVER, Duel, Table
from planners.pacman.capture.rules import SPARE_DOTS, mate_of
from planners.pacman.capture.situation import Situation

Costs = dict[Cell, float]  # in steps, for each cell that a move leads to

CLOSE = 8  # steps within which a ghost turns a walk into a duel
PINCER_ROUNDS = 6
FEINT = 14  # turns spent on one way in or out, when none can be forced
LOAD = 3  # dots that are worth taking home as soon as a ghost is close
FULL = 9  # dots that are worth taking home anyway
SPARE_CAPSULE = 12  # the detour that saves a capsule while the ghosts are still scared
BLOCKED_DETOUR = 50  # the detour that stands for a way that a ghost blocks


class Raider:
    """One player's attack. It remembers its target, so that it does not dither."""

    def __init__(self, duel: Duel, random: Random) -> None:
        self.duel, self.random = duel, random
        self.target: Cell | None = None
        self.feint_left = 0

    def choose(self, now: Situation, recalled: bool, mates_target: Cell | None) -> tuple[str, str]:
        """Give an action and its reason."""
        duel, capsules = self.duel, self.duel.mask(now.capsules)
        close = [ghost for ghost in now.ghosts if now.distance(now.here, ghost) <= CLOSE]
        raid = self.forced(now, duel.raid(duel.mask(now.food), capsules), close[:1]) if close else {}
        can_raid = not close or min(raid.values()) < NEVER
        self.feint_left = max(self.feint_left - 1, 0)

        if why := "Called back" if recalled else self.why_go_home(now, bool(close), can_raid):
            costs, how = self.go_home(now, close)
            reason = f"{why}: {how}."
        elif close and can_raid and not self.feint_left:
            costs, reason = raid, f"A dot or a capsule can be forced within {min(raid.values()) + 1} moves."
        else:
            self.target = self.pick_target(now, close, can_raid, mates_target)
            costs = self.ways_to(now, self.target, close)
            reason = f"{'Try another way in, to' if self.feint_left else 'Head for'} {self.target}."

        caution = 40 + 40 * now.me.carrying  # the cost of certain death, in steps
        if now.turns_left <= now.from_home(now.here) + 1:
            caution = 0  # any detour loses the load just as surely

        def cost(action: str) -> float:
            cell = now.moves[action]
            risk = caution * self.danger(now, cell, close, capsules)
            return min(costs[cell], 100) + risk + 0.3 * (cell == now.here) + self.random.random() / 100

        return min(now.moves, key=cost), reason

    def forced(self, now: Situation, tables: list[Table], ghosts: list[Cell]) -> Costs:
        """Count the rounds in which each move forces what the tables are about, against each ghost alone."""
        duel, cells = self.duel, now.moves.values()
        return {cell: max(duel.rounds(tables, duel.bit[cell], ghost) for ghost in ghosts) for cell in cells}

    def why_go_home(self, now: Situation, chased: bool, can_raid: bool) -> str | None:
        carrying, steps = now.me.carrying, now.from_home(now.here)
        if not now.food or (len(now.food) <= SPARE_DOTS and steps):
            return "The dots that are left are not needed"
        if not carrying:
            return None
        if carrying + now.me.returned + now.mate.returned >= now.game.dots_to_win:
            return "These dots win the game"
        if now.turns_left <= steps + 4 + steps // 2:
            return "Time is short"
        next_dot = now.nearest(now.here, now.food)
        if not can_raid or (chased and carrying >= LOAD and next_dot > 1):
            return "A ghost is close"
        if now.ghosts and next_dot > 2 and (carrying >= FULL or next_dot >= 2 * steps + 2):
            return "The load is worth more than the next dot"
        return None

    def go_home(self, now: Situation, close: list[Cell]) -> tuple[Costs, str]:
        walk: Costs = {cell: now.from_home(cell) for cell in now.moves.values()}
        duel, capsules = self.duel, now.capsules if now.turns_left > 25 else []
        escape = self.forced(now, duel.escape(duel.mask(capsules)), now.ghosts) if now.ghosts else walk
        if min(escape.values()) < NEVER:
            self.target, self.feint_left = None, 0
            return {cell: escape[cell] + walk[cell] / 10 for cell in walk}, "go home"
        doors = now.border + capsules
        if not close or now.turns_left <= 2 * min(walk.values()) + 4:
            door = min(doors, key=lambda d: 2 * now.distance(now.here, d) - now.nearest(d, now.ghosts))
            return self.ways_to(now, door, close), f"make for {door}, the way out that is least well guarded"
        # A perfect ghost could hold every way out, but one that follows will sooner or later leave one open.
        if not self.feint_left or self.target is None or self.target == now.here:
            clear = ~duel.spread(duel.mask(close)) | duel.bit[now.here]
            reachable = sum(duel.rings(duel.bit[now.here], clear)) & clear & duel.half
            cells = [cell for cell, bit in duel.bit.items() if bit & reachable]
            self.target, self.feint_left = self.random.choice(cells + doors[:1]), FEINT
        return self.ways_to(now, self.target, close), f"no way out can be forced, so lure it to {self.target}"

    def pick_target(
        self, now: Situation, close: list[Cell], can_raid: bool, mates_target: Cell | None
    ) -> Cell:
        prizes = now.food + now.capsules if now.ghosts else now.food
        if self.feint_left and self.target in prizes:
            if can_raid and close and now.me.is_pacman:
                self.feint_left = 0
            return self.target
        self.feint_left = 0 if can_raid else FEINT
        if not can_raid:
            return self.random.choice(prizes)
        mate = now.view.cell_of(mate_of(now.player))
        steps_to = self.steps_from(now, now.here, [])

        def price(prize: Cell) -> float:
            steps = steps_to(prize)
            guarded = max(0, min(steps + 3 - now.nearest(prize, now.ghosts), 10))
            contested = mates_target is not None and now.distance(mates_target, prize) < 5
            shared = contested and now.distance(mate, prize) <= steps
            return steps + guarded + 8 * shared - 2 * (prize == self.target) - 3 * (prize in now.capsules)

        return min(prizes, key=price)

    def ways_to(self, now: Situation, target: Cell, close: list[Cell]) -> Costs:
        steps_to = self.steps_from(now, target, close)
        return {cell: steps_to(cell) for cell in now.moves.values()}

    def steps_from(self, now: Situation, source: Cell, close: list[Cell]) -> Callable[[Cell], float]:
        """Count steps by ways that keep clear of the close ghosts, or else of capsules worth saving."""
        duel = self.duel
        if close:
            blocked, detour = duel.spread(duel.spread(duel.mask(close))) & duel.half, BLOCKED_DETOUR
        else:
            blocked, detour = 0 if now.ghosts else duel.mask(now.capsules), SPARE_CAPSULE
        clear = ~blocked | duel.bit[source]
        rings = duel.rings(duel.bit[source], clear)

        def steps_to(cell: Cell) -> float:
            around = first_ring(rings, duel.bit[cell] & clear, NEVER)
            return min(around, now.distance(source, cell) + detour)

        return steps_to

    def danger(self, now: Situation, cell: Cell, close: list[Cell], capsules: int) -> float:
        """Estimate the chance of being caught after a move to this cell; a later catch counts for less."""
        duel, bit = self.duel, self.duel.bit[cell]
        if now.game.side(cell) == now.team:
            eaters = [now.opponents[other] for other in now.invaders] if now.me.scared else []
            return now.nearest(cell, eaters) <= 1
        survival, risk = duel.survival(capsules), 0.0
        for other in now.threats:
            for ghost, chance in now.beliefs[other].items():
                if not survival[-1][ghost] & bit:
                    lasts = sum(bool(table[ghost] & bit) for table in survival)
                    risk += chance * (1 + 2 / (1 + lasts))
        if len(close) == 2 and not duel.pincer(close[0], close[1], PINCER_ROUNDS, capsules) & bit:
            risk += 0.7
        return risk
