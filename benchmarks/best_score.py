"""Check `best_score` against an exhaustive search through the referee.

python -m benchmarks.best_score [CAVES]
"""

import sys
from collections import Counter, deque
from copy import copy
from itertools import product
from random import Random

from wumpus import RULES, Cave, Rules
from wumpus.scoring.best import best_score
from wumpus.world import World


def exhaustive_best(cave: Cave, rules: Rules) -> int:
    """Try every action in every position, and again whenever a position is reached with a higher score."""
    waiting, endings = deque([World(cave, rules)]), set()
    seen: dict[object, list[tuple[int, int]]] = {}
    while waiting:
        before = waiting.popleft()
        for action in rules.actions:
            world = _copy(before)
            world.perform(action)
            if world.outcome:
                endings.add(world.score)
                continue
            # A near limit on actions is part of the position. With a far one, fewer actions are better.
            clock = world.actions if rules.max_actions else 0
            rivals = seen.setdefault(_position(world), [])
            if not any(score >= world.score and actions <= clock for score, actions in rivals):
                rivals.append((world.score, clock))
                waiting.append(world)
    return max(endings)


def _position(world: World) -> object:
    rules = world.rules
    left = [frozenset(rooms.items()) for rooms in world.left.values()]
    arrows = world.arrows if rules.arrows is not None else 0
    clock = world.actions if rules.max_actions and rules.max_actions < 100 else 0
    return world.room, world.heading, world.health, arrows, clock, frozenset((+world.held).items()), *left


def _copy(world: World) -> World:
    """Copy what an action changes. `deepcopy` takes twenty times as long."""
    twin = copy(world)
    twin.left = {kind: rooms.copy() for kind, rooms in world.left.items()}
    twin.living, twin.gold_left = twin.left["wumpuses"], twin.left["gold"]
    twin.held, twin.points, twin.corpses = world.held.copy(), Counter(), set()
    twin._hazards = [(twin.left[thing.kind], thing) for _, thing in world._hazards]
    return twin


def small_cave(rules: Rules, random: Random) -> Cave:
    """Draw a crowded cave, in which things share rooms and stack."""
    width, height = random.choice([(2, 2), (3, 2), (3, 3), (4, 3), (4, 4), (7, 1), (1, 6), (5, 2)])
    rooms = list(product(range(1, width + 1), range(1, height + 1)))
    start = random.choice([rooms[0], random.choice(rooms)])
    others = [room for room in rooms if room != start]
    most = {"pits": len(rooms) // 4, "wumpuses": 2, "gold": 3, "gas": 6, "potions": 2}
    counts = {
        kind: Counter(random.choices(others if thing.harm else rooms, k=random.randint(0, most[kind])))
        for kind, thing in rules.kinds.items()
    }
    return Cave.of(width, height, start, counts)


def main(caves: int = 200) -> None:
    for rules in RULES.values():
        if not rules.wumpus_period:
            random = Random(rules.name)
            drawn = [small_cave(rules, random) for _ in range(caves)]
            same = sum(best_score(cave, rules) == exhaustive_best(cave, rules) for cave in drawn)
            print(f"{rules.name}: equal in {same} of {caves} caves", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
