"""What the rooms not yet seen are worth, given the gold found so far."""

from functools import lru_cache
from math import comb, prod

from wumpus.knowledge.odds import Urn
from wumpus.knowledge.tracker import Knowledge

UNKNOWN_GOLD = Urn(1.15, 6.5, +1)  # a weak prior: about one room in six
STEPS_PER_ROOM = 1.3  # that exploring takes, with the backtracking
TURNS_PER_ROOM = 1.0
CAUGHT = 0.005, 0.03  # the risk that exploring a room runs among moving Wumpuses, with an arrow and without
SAMPLES = 1, 2, 4, 8, 16  # the numbers of rooms after which the agent imagines deciding again
REACHED_SHARE = 0.5  # the share of the remaining rooms that it expects to reach if it then goes on


class Prospects:
    """The gold that a search can hope for, and what it costs."""

    def __init__(self, knowledge: Knowledge, gold_held: int, gold_found: int, tries_left: int) -> None:
        """`gold_found` counts that of earlier tries too. What is found now pays in each later one."""
        rules, rooms, rooms_seen = knowledge.rules, prod(knowledge.likely_size()), len(knowledge.visited)
        count = 1 if rules.one_gold else None if rules.stacks else knowledge.briefing.gold
        self.gold = (UNKNOWN_GOLD if count is None else Urn(count, rooms, -1)).after(gold_found, rooms_seen)
        self.prize = tries_left * (
            rules.gold_grabbed + rules.every_action + (not gold_held) * rules.gold_home
        )
        self.first_is_last = rules.one_gold or not rules.gold_grabbed  # a second piece would earn nothing
        step, turn = rules.step + rules.every_action, rules.turn + rules.every_action
        is_hunted = rules.wumpus_period and knowledge.wumpuses.kills != knowledge.wumpuses.count
        self.peril = -rules.death * CAUGHT[knowledge.shots == rules.arrows] if is_hunted else 0.0
        self.room_cost = self.peril - STEPS_PER_ROOM * step - TURNS_PER_ROOM * turn
        self.unseen = rooms - rooms_seen
        self.room_value = _room_value(self.gold, self.prize, self.room_cost, min(self.unseen, 100))

    def of_searching(self, rooms: float, seen_first: int = 0) -> float:
        """Estimate the points from searching so many rooms, after some others that held no gold."""
        if not self.first_is_last:
            return rooms * max(self.room_value, 0)
        density = self.gold.after(0, seen_first).density
        return min(rooms, 1 / density) * max(self.prize * density - self.room_cost, 0) if density else 0.0


@lru_cache(maxsize=4096)
def _room_value(gold: Urn, prize: float, cost: float, rooms: int) -> float:
    """Give the net points of a room, with what it teaches: the search goes on only in a rich cave."""
    plain = prize * gold.density - cost
    if gold.step <= 0:
        return plain
    best = plain
    for sample in (size for size in SAMPLES if size < rooms):
        afterwards = sum(
            comb(sample, found)
            * gold.chance(found, sample)
            * max(prize * gold.after(found, sample).density - cost, 0)
            for found in range(sample + 1)
        )
        best = max(best, (sample * plain + REACHED_SHARE * (rooms - sample) * afterwards) / rooms)
    return best
