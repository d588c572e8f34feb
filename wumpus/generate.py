"""Random caves. The same seed gives the same cave."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import product
from random import Random

from wumpus.cave import Cave, MapError
from wumpus.rooms import Room
from wumpus.rules import TEXTBOOK, Rules
from wumpus.things import PITS

# Given the rules, a size or None for the usual one, and a seed.
Recipe = Callable[[Rules, int | None, int | None], Cave]

# Irvine's tournament has 2,500 worlds of 4x4, and 500 of each other shape up to 7x7.
TOURNAMENT = dict.fromkeys(product(range(4, 8), repeat=2), 500) | {(4, 4): 2500}
# HCMUS prescribed no random caves in 2024. These are the medians of 29 students' maps, for 100 rooms.
DENSITIES = {"pits": 5, "wumpuses": 5, "gold": 6, "gas": 3, "potions": 2}


def draw_cave(rules: Rules, *, size: int | None = None, seed: int | None = None) -> Cave:
    """Draw a cave as the assignment with these rules does. A `size` makes it a square of that side.

    >>> draw_cave(TEXTBOOK, seed=1).width
    4
    """
    if rules.caves not in RECIPES:
        raise MapError(f"there is no recipe for {rules.caves!r} caves. Choose from: {', '.join(RECIPES)}.")
    if size is not None and Cave(size, size).width == 1:
        raise MapError("a 1x1 cave has no room for the Wumpus and the gold. Ask for a size of 2 or more.")
    return RECIPES[rules.caves](rules, size, seed)


def random_cave(
    pits: int, wumpuses: int, gold: int, *, size: int = 10, start: Room = (1, 1), seed: int | None = None
) -> Cave:
    """Scatter things uniformly over a square cave: no two in one room, and none in the start room.

    >>> len(random_cave(7, 7, 7, seed=1).pits)
    7
    """
    rooms = _rooms_but_the_start(Cave(size, size, start))
    for name, count in ("pits", pits), ("Wumpuses", wumpuses), ("gold", gold):
        if count < 0:
            raise MapError(f"a cave cannot have {count} {name}. Ask for 0 or more.")
    total = pits + wumpuses + gold
    if total > len(rooms):
        raise MapError(
            f"the pits, Wumpuses and gold number {total}, but a {size}x{size} cave has room for {len(rooms)} "
            "besides the start. Ask for fewer, or for a larger size."
        )
    chosen, hazards = Random(seed).sample(rooms, total), pits + wumpuses
    return Cave(size, size, start, chosen[:pits], chosen[pits:hazards], chosen[hazards:])


def random_textbook_cave(size: int = 4, *, seed: int | None = None, pit_chance: float | None = None) -> Cave:
    """Draw a cave as Russell and Norvig do: the pits, the Wumpus and the gold are placed independently."""
    return draw_cave(replace(TEXTBOOK, pit_chance=pit_chance), size=size, seed=seed)


def _course(rules: Rules, size: int | None, seed: int | None) -> Cave:
    """Seven each of pits, Wumpuses and gold, with the start at the top left."""
    size = size or 10
    return random_cave(7, 7, 7, size=size, start=(1, size), seed=seed)


def _textbook(rules: Rules, size: int | None, seed: int | None) -> Cave:
    return _independent(rules, size or 4, size or 4, Random(seed))


def _uci(rules: Rules, size: int | None, seed: int | None) -> Cave:
    """The course's generator writes a pit as row, column, and its shell reads column, row."""
    random = Random(seed)
    [(width, height)] = [(size, size)] if size else random.choices([*TOURNAMENT], [*TOURNAMENT.values()])
    cave = _independent(rules, width, height, random)
    return replace(cave, pits=frozenset((y, x) for x, y in cave.pits if y <= width and x <= height))


def _hcmus_2024(rules: Rules, size: int | None, seed: int | None) -> Cave:
    """A pit has its room to itself. Every other thing falls anywhere else, so some share a room or stack."""
    random, size = Random(seed), size or 10
    rooms = _rooms_but_the_start(Cave(size, size))
    counts = {kind: max(round(DENSITIES[kind] * size * size / 100), 1) for kind in rules.kinds}
    pits = set(random.sample(rooms, counts.pop(PITS.kind)))
    rooms = [room for room in rooms if room not in pits]
    drawn = {PITS.kind: Counter(pits)}
    for kind, count in counts.items():
        fallen = random.choices(rooms, k=count)
        drawn[kind] = Counter(fallen if rules.stacks and rules.kinds[kind].ends != "never" else set(fallen))
    return Cave.of(size, size, (1, 1), drawn)


def _hcmus_2025(rules: Rules, size: int | None, seed: int | None) -> Cave:
    """Two Wumpuses, pits in the other rooms, and the gold in any room left, which may be the start."""
    random, size = Random(seed), size or 8
    rooms = _rooms_but_the_start(Cave(size, size))
    wumpuses = random.sample(rooms, 2)
    pits = set(_pits(rules, rooms, random)).difference(wumpuses)
    free = [room for room in rooms if room not in pits and room not in wumpuses]
    return Cave(size, size, (1, 1), pits, wumpuses, gold=[random.choice([(1, 1), *free])])


RECIPES: dict[str, Recipe] = {
    "course": _course,
    "textbook": _textbook,
    "hcmus-2024": _hcmus_2024,
    "hcmus-2025": _hcmus_2025,
    "uci": _uci,
}


def _independent(rules: Rules, width: int, height: int, random: Random) -> Cave:
    """Place the pits, one Wumpus and one gold anywhere but at the start, each regardless of the others."""
    rooms = _rooms_but_the_start(Cave(width, height))
    pits = _pits(rules, rooms, random)
    return Cave(width, height, (1, 1), pits, wumpuses=[random.choice(rooms)], gold=[random.choice(rooms)])


def _pits(rules: Rules, rooms: list[Room], random: Random) -> list[Room]:
    chance = TEXTBOOK.pit_chance if rules.pit_chance is None else rules.pit_chance
    assert chance is not None
    return [room for room in rooms if random.random() < chance]


def _rooms_but_the_start(cave: Cave) -> list[Room]:
    rooms = product(range(1, cave.width + 1), range(1, cave.height + 1))
    return [room for room in rooms if room != cave.start]
