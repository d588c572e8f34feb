"""The champion's attack: go for a dot or for home, by moves from which no ghost can force a catch."""

from random import Random

from pathing.grid import Cell
from planners.pacman.capture.duel import NEVER, Duel
from planners.pacman.capture.rules import SPARE_DOTS, mate_of
from planners.pacman.capture.situation import Situation

CLOSE = 8  # steps within which a ghost turns a walk into a duel
PINCER_ROUNDS = 6
FEINT = 14  # turns spent on one way in, when none can be forced
LOAD = 3  # dots that are worth taking home as soon as a ghost is close
FULL = 9  # dots that are worth taking home anyway


class Raider:
    """One player's attack. It remembers its target, so that it does not dither."""

    def __init__(self, duel: Duel, random: Random) -> None:
        self.duel, self.random = duel, random
        self.target: Cell | None = None
        self.feint_left = 0

    def choose(self, now: Situation, recalled: bool, mates_target: Cell | None) -> tuple[str, str]:
        """Give an action and its reason."""
        duel, capsules = self.duel, self.duel.mask(now.capsules)
        ghosts = sorted(
            (now.opponents[other] for other in now.threats), key=lambda g: now.distance(now.here, g)
        )
        close = [ghost for ghost in ghosts if now.distance(now.here, ghost) <= CLOSE]
        raids = duel.raid(duel.mask(now.food), capsules) if close else []
        raid = {cell: duel.rounds(raids, duel.bit[cell], close[0]) for cell in now.moves.values() if close}
        can_raid = not close or min(raid.values()) < NEVER

        if why := "Called back" if recalled else self.why_go_home(now, bool(close), can_raid):
            self.target, reason = None, f"{why}: go home."
            cost = {cell: self.way_home(now, cell, ghosts, capsules) for cell in now.moves.values()}
        elif close and can_raid and not self.feint_left:
            reason = f"A dot or a capsule can be forced within {min(raid.values()) + 1} moves."
            cost = dict(raid)
        else:
            self.pick_target(now, close, can_raid, mates_target)
            assert self.target
            reason = f"{'Try another way in, to' if self.feint_left else 'Head for'} {self.target}."
            cost = {cell: self.way_round(now, cell, self.target, close) for cell in now.moves.values()}

        caution = 40 + 40 * now.me.carrying  # the steps that certain death is worth
        for cell in cost:
            cost[cell] = min(cost[cell], 100) + caution * self.danger(now, cell, close, capsules)
            cost[cell] += 20 * (cell in now.capsules and not now.threats) + 0.3 * (cell == now.here)
        return min(now.moves, key=lambda action: cost[now.moves[action]] + self.random.random() / 100), reason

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
        if now.threats and next_dot > 2 and (carrying >= FULL or next_dot >= 2 * steps + 2):
            return "The load is worth more than the next dot"
        return None

    def way_home(self, now: Situation, cell: Cell, ghosts: list[Cell], capsules: int) -> float:
        if not ghosts:
            return now.from_home(cell)
        escapes = self.duel.escape(capsules if now.turns_left > 25 else 0)
        rounds = max(self.duel.rounds(escapes, self.duel.bit[cell], ghost) for ghost in ghosts)
        if rounds < NEVER:
            return rounds + now.from_home(cell) / 10
        exits = [
            *now.border,
            *now.capsules,
        ]  # none can be forced: make for the one that is least well guarded
        return 60 + min(2 * now.distance(cell, door) - now.nearest(door, ghosts) for door in exits) / 2

    def pick_target(
        self, now: Situation, close: list[Cell], can_raid: bool, mates_target: Cell | None
    ) -> None:
        prizes = now.food + now.capsules * bool(now.threats)
        self.feint_left = max(self.feint_left - 1, 0)
        if self.feint_left and self.target in prizes:
            if can_raid and close and now.me.is_pacman:
                self.feint_left = 0
            return
        if not can_raid:
            self.target, self.feint_left = self.random.choice(prizes), FEINT
            return
        ghosts = [now.opponents[other] for other in now.threats]
        mate = now.view.cell_of(mate_of(now.player))

        def price(prize: Cell) -> float:
            steps = now.distance(now.here, prize)
            guarded = max(0, min(steps + 3 - now.nearest(prize, ghosts), 10))
            shared = (
                mates_target and now.distance(mates_target, prize) < 5 and now.distance(mate, prize) <= steps
            )
            return (
                steps + guarded + 8 * bool(shared) - 2 * (prize == self.target) - 3 * (prize in now.capsules)
            )

        self.target, self.feint_left = min(prizes, key=price), 0

    def way_round(self, now: Situation, cell: Cell, target: Cell, ghosts: list[Cell]) -> float:
        """Count the steps to the target, by a way that keeps clear of where the ghosts are now."""
        if not ghosts:
            return now.distance(cell, target)
        duel = self.duel
        blocked = duel.spread(duel.spread(duel.mask(ghosts))) & duel.half
        reached, steps = duel.bit[target], 0
        while not reached & duel.bit[cell]:
            if (wider := duel.spread(reached) & ~blocked | reached) == reached:
                return 50 + now.distance(cell, target) / 2
            reached, steps = wider, steps + 1
        return steps

    def danger(self, now: Situation, cell: Cell, close: list[Cell], capsules: int) -> float:
        """Estimate the chance of being caught after a move to this cell; a later catch counts for less."""
        duel, bit = self.duel, self.duel.bit[cell]
        if now.game.side(cell) == now.team:
            eaters = [now.opponents[other] for other in now.invaders] * bool(now.me.scared)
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
