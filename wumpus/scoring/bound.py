"""An upper bound on the points still to be won: the exact answer to an easier problem.

In the easier problem only pits block the way, nothing hurts, and there is no limit on arrows or actions. What
remains is to choose some gold and an order for it, which dynamic programming over subsets does (Held-Karp).
"""

from collections import Counter
from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import product
from math import inf

from pathing.grid import HEADINGS, Heading, turn_left, turn_right
from wumpus.rooms import Room
from wumpus.things import FULL_HEALTH, PITS, WUMPUSES
from wumpus.world import World

MOST_WORK = 400_000  # for one cave. The unit is one comparison of two tours
POSE_WORK = 4  # of finding the cost of a walk from one pose

Pose = tuple[Room, Heading | None]  # the heading is None where turns cost nothing
Costs = list[float]  # of the walk to some place, from each pose by its number
Option = tuple[Costs, float]  # a place to go next, and the most that can be won from there on


class TooMuchWork(Exception):
    """The search has reached its limit."""


class Work:
    """Counts work and not seconds, so that a cave gets the same answer on every machine."""

    def __init__(self) -> None:
        self.left = MOST_WORK

    def expect(self, units: int) -> None:
        """Give up at once if so much work, which is still to come, would be too much."""
        if units > self.left:
            raise TooMuchWork

    def spend(self, units: int) -> None:
        self.expect(units)
        self.left -= units


class Bound:
    """`world` is a game that has not begun. With `may_stop`, the game can end anywhere at no price."""

    def __init__(self, world: World, work: Work, *, turns_matter: bool, may_stop: bool) -> None:
        cave, rules = world.cave, world.rules
        self.rules, self.work = rules, work
        self.headings: tuple[Heading | None, ...] = HEADINGS if turns_matter else (None,)
        self.grab, self.shot = rules.every_action + rules.gold_grabbed, rules.every_action + rules.arrow
        self.quitting = 0 if may_stop else rules.death
        walks = 1 + len(world.gold_left) * len(self.headings)
        work.expect(POSE_WORK * cave.width * cave.height * len(self.headings) * (walks + 1))

        pits = world.left[PITS.kind] if rules.kinds[PITS.kind].harm >= FULL_HEALTH else Counter()
        rooms = product(range(1, cave.width + 1), range(1, cave.height + 1))
        poses = product((room for room in rooms if room not in pits), self.headings)
        self.numbers = {pose: number for number, pose in enumerate(poses)}
        self.ways_in = [list(self._ways_into(pose)) for pose in self.numbers]
        self.home = self._costs_to((cave.start, heading) for heading in self.headings)
        self.anywhere: Costs = [0] * len(self.numbers)

        self.gold = {room: count for room, count in world.gold_left.items() if self._is_in_reach(room)}
        self.can_clear = rules.ends_when_cleared and len(self.gold) == len(world.gold_left)
        if self.grab > 0:
            work.expect((len(self.gold) * len(self.headings)) ** 2 * 2 ** len(self.gold) // 4)
        self.walks = {pose: self._costs_to([pose]) for pose in product(self.gold, self.headings)}
        deadly = rules.kinds[WUMPUSES.kind].harm >= FULL_HEALTH
        self.guards = {room: world.living[room] for room in self.gold if deadly and room in world.living}
        self._known: dict[tuple[frozenset[Room], bool, bool], list[Option]] = {}

    def points(self, pose: Pose, gold: frozenset[Room], has_gold: bool, living: tuple[Room, ...]) -> float:
        """Bound what can be won from a pose, while some rooms still hold gold and some Wumpuses live."""
        number = self.numbers[pose]
        most = self._best(number, self._options(gold, has_gold, False))
        for room, guards in self.guards.items():
            if room in gold:  # the options pay for all its guards, but some may have been shot already
                most -= self.shot * (guards - living.count(room))
        if self.can_clear:
            shots = self.shot * len(living)
            if shots + sum(map(self._prize, gold)) > most:
                most = max(most, shots + self._best(number, self._options(gold, True, True)))
        return most

    def _best(self, pose: int, options: list[Option]) -> float:
        self.work.spend(len(options))
        return max([points - costs[pose] for costs, points in options])

    def _options(self, gold: frozenset[Room], has_gold: bool, clearing: bool) -> list[Option]:
        """List what can be done next. An agent that is `clearing` the cave takes all gold, and stays."""
        if options := self._known.get(key := (gold, has_gold, clearing)):
            return options
        if clearing:
            options = [] if gold else [(self.anywhere, 0)]
        else:
            climb = self.rules.every_action + self.rules.climb + (self.rules.gold_home if has_gold else 0)
            options = [(self.home, climb), (self.anywhere, self.quitting)]
        for room in gold.intersection(self.gold) if clearing or self.grab > 0 or not has_gold else ():
            prize = self._prize(room) + (0 if clearing else self.shot * self.guards.get(room, 0))
            later = self._options(gold - {room}, True, clearing)
            for heading in self.headings:
                pose = room, heading
                options.append((self.walks[pose], prize + self._best(self.numbers[pose], later)))
        self._known[key] = options
        return options

    def _prize(self, room: Room) -> int:
        return max(self.grab, self.grab * self.gold[room])

    def _is_in_reach(self, room: Room) -> bool:
        number = self.numbers.get((room, self.headings[0]))
        return number is not None and self.home[number] < inf

    def _ways_into(self, pose: Pose) -> Iterable[tuple[int, int]]:
        """Give each pose from which one action leads to this one, with the cost of that action."""
        ((x, y), heading), rules = pose, self.rules
        for dx, dy in [heading] if heading else HEADINGS:
            if (behind := self.numbers.get(((x - dx, y - dy), heading))) is not None:
                yield behind, -(rules.every_action + rules.step)
        if heading:
            for turn in turn_left, turn_right:
                yield self.numbers[(x, y), turn(heading)], -(rules.every_action + rules.turn)

    def _costs_to(self, goals: Iterable[Pose]) -> Costs:
        """Run Dijkstra's algorithm backwards from the goals."""
        self.work.spend(POSE_WORK * len(self.numbers))
        costs, frontier = [inf] * len(self.numbers), sorted((0, self.numbers[goal]) for goal in goals)
        for _, goal in frontier:
            costs[goal] = 0
        while frontier:
            so_far, pose = heappop(frontier)
            for earlier, cost in self.ways_in[pose]:
                if (total := so_far + cost) < costs[earlier]:
                    costs[earlier] = total
                    heappush(frontier, (total, earlier))
        return costs
