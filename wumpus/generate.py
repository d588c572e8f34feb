"""Random caves. The same seed gives the same cave."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from itertools import product
from random import Random

from wumpus.cave import Cave, MapError
from wumpus.episode import play
from wumpus.rooms import Room, neighbours
from wumpus.rules import COURSE, TEXTBOOK, Rules
from wumpus.things import GAS, GOLD, PITS, POTIONS, THINGS, WUMPUSES

Counts = Mapping[str, int]  # of things, by kind
# Given the rules, a size or None for the usual one, the counts that are not to be the usual ones, and a seed.
Recipe = Callable[[Rules, int | None, Counts, int | None], Cave]

# Irvine's tournament has 2,500 worlds of 4x4, and 500 of each other shape up to 7x7.
TOURNAMENT = dict.fromkeys(product(range(4, 8), repeat=2), 500) | {(4, 4): 2500}
# HCMUS prescribed no random caves in 2024. These are the medians of 29 students' maps, for 100 rooms.
DENSITIES = {"pits": 5, "wumpuses": 5, "gold": 6, "gas": 3, "potions": 2}

# For solvable caves.
MAX_SOLVABLE_SIZE = 100  # each candidate is played through
ATTEMPTS = 300
FREE_ATTEMPTS = 20  # the first attempts, in which the hazards may lie anywhere
ADVICE = "Ask for fewer things, or for a larger size."
NONE_FOUND = f"in {ATTEMPTS} tries, no cave with these counts was solvable. {ADVICE}"


def draw_cave(
    rules: Rules,
    *,
    size: int | None = None,
    counts: Counts | None = None,
    start: Room | None = None,
    seed: int | None = None,
) -> Cave:
    """Draw a cave as the assignment with these rules does. A `size` makes it a square of that side.

    >>> draw_cave(TEXTBOOK, seed=1).width, len(draw_cave(TEXTBOOK, counts={"pits": 5}).pits)
    (4, 5)
    """
    if rules.caves not in RECIPES:
        raise MapError(f"there is no recipe for {rules.caves!r} caves. Choose from: {', '.join(RECIPES)}.")
    if size is not None and Cave(size, size).width == 1:
        raise MapError("a 1x1 cave has no room for the Wumpus and the gold. Ask for a size of 2 or more.")
    counts = counts or {}
    for kind, count in counts.items():
        if kind not in rules.kinds:
            raise MapError(f"the {rules.name} rules have no {kind}. They have {', '.join(rules.kinds)}.")
        if count < 0:
            raise MapError(f"a cave cannot have {count} {kind}. Ask for 0 or more.")
    cave = RECIPES[rules.caves](rules, size, counts, seed)
    cave = _furnished(cave, rules, counts, Random(None if seed is None else f"furnish {seed}"))
    return _starting_in(start, cave) if start else cave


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


def _course(rules: Rules, size: int | None, counts: Counts, seed: int | None) -> Cave:
    """Seven each of pits, Wumpuses and gold, with the start at the top left."""
    size = size or 10
    pits, wumpuses, gold = (counts.get(thing.kind, 7) for thing in (PITS, WUMPUSES, GOLD))
    return random_cave(pits, wumpuses, gold, size=size, start=(1, size), seed=seed)


def _textbook(rules: Rules, size: int | None, counts: Counts, seed: int | None) -> Cave:
    return _independent(rules, size or 4, size or 4, counts, Random(seed))


def _uci(rules: Rules, size: int | None, counts: Counts, seed: int | None) -> Cave:
    """The course's generator writes a pit as row, column, and its shell reads column, row."""
    random = Random(seed)
    [(width, height)] = [(size, size)] if size else random.choices([*TOURNAMENT], [*TOURNAMENT.values()])
    cave = _independent(rules, width, height, counts, random)
    if PITS.kind in counts:  # so none may be lost
        return cave
    return replace(cave, pits=frozenset((y, x) for x, y in cave.pits if y <= width and x <= height))


def _hcmus_2024(rules: Rules, size: int | None, counts: Counts, seed: int | None) -> Cave:
    """A pit has its room to itself. Every other thing falls anywhere else, so some share a room or stack."""
    random, size = Random(seed), size or 10
    rooms = _rooms_but_the_start(Cave(size, size))
    pits = set(_sample(rooms, counts.get(PITS.kind, _usual(PITS.kind, size * size)), PITS.kind, random))
    rooms = [room for room in rooms if room not in pits]
    others = (kind for kind in rules.kinds if kind != PITS.kind)
    drawn = {kind: _scatter(kind, rooms, size * size, rules, counts, random) for kind in others}
    return Cave.of(size, size, (1, 1), {PITS.kind: Counter(pits), **drawn})


def _hcmus_2025(rules: Rules, size: int | None, counts: Counts, seed: int | None) -> Cave:
    """Two Wumpuses, pits in the other rooms, and the gold in any room left, which may be the start."""
    random, size = Random(seed), size or 8
    rooms = _rooms_but_the_start(Cave(size, size))
    wumpuses = set(_sample(rooms, counts.get(WUMPUSES.kind, 2), WUMPUSES.kind, random))
    pits = set(_pits(rules, rooms, counts, random, kept_free=wumpuses))
    free = [(1, 1), *(room for room in rooms if room not in pits and room not in wumpuses)]
    return Cave(
        size, size, (1, 1), pits, wumpuses, _sample(free, counts.get(GOLD.kind, 1), GOLD.kind, random)
    )


RECIPES: dict[str, Recipe] = {
    "course": _course,
    "textbook": _textbook,
    "hcmus-2024": _hcmus_2024,
    "hcmus-2025": _hcmus_2025,
    "uci": _uci,
}


def _independent(rules: Rules, width: int, height: int, counts: Counts, random: Random) -> Cave:
    """Place the pits, one Wumpus and one gold anywhere but at the start, each regardless of the others."""
    rooms = _rooms_but_the_start(Cave(width, height))
    pits = _pits(rules, rooms, counts, random)
    wumpuses, gold = (
        _sample(rooms, counts.get(each.kind, 1), each.kind, random) for each in (WUMPUSES, GOLD)
    )
    return Cave(width, height, (1, 1), pits, wumpuses, gold)


def _pits(
    rules: Rules, rooms: list[Room], counts: Counts, random: Random, kept_free: Collection[Room] = ()
) -> list[Room]:
    if PITS.kind in counts:
        return _sample(
            [room for room in rooms if room not in kept_free], counts[PITS.kind], PITS.kind, random
        )
    chance = TEXTBOOK.pit_chance if rules.pit_chance is None else rules.pit_chance
    assert chance is not None
    return [room for room in rooms if random.random() < chance and room not in kept_free]


def _furnished(cave: Cave, rules: Rules, counts: Counts, random: Random) -> Cave:
    """Add the gas and potions of a variant whose recipe knows nothing of them."""
    missing = [each.kind for each in (GAS, POTIONS) if each.kind in rules.kinds and not cave.count(each.kind)]
    if not missing:
        return cave
    rooms = [room for room in _rooms_but_the_start(cave) if room not in cave.pits]
    held = {thing.kind: cave.count(thing.kind) for thing in THINGS}
    held |= {kind: _scatter(kind, rooms, cave.width * cave.height, rules, counts, random) for kind in missing}
    return Cave.of(cave.width, cave.height, cave.start, held)


def _scatter(
    kind: str, rooms: list[Room], area: int, rules: Rules, counts: Counts, random: Random
) -> Counter[Room]:
    """Drop the things of a kind into some rooms. Only those that can be used up form stacks."""
    if kind not in counts:
        fallen = random.choices(rooms, k=_usual(kind, area) if rooms else 0)
        return Counter(fallen if rules.stacks and rules.kinds[kind].ends != "never" else set(fallen))
    return Counter(_sample(rooms, counts[kind], kind, random))


def _usual(kind: str, area: int) -> int:
    return max(round(DENSITIES[kind] * area / 100), 1)


def _sample(rooms: list[Room], count: int, kind: str, random: Random) -> list[Room]:
    if count > len(rooms):
        cause = f"the cave has room for {len(rooms)} {kind}, not {count}"
        raise MapError(f"{cause}. Ask for fewer, or for a larger size.")
    return random.sample(rooms, count)


def _starting_in(start: Room, cave: Cave) -> Cave:
    """Exchange a room with the usual start, so that the new one is as harmless."""
    swap = {start: cave.start, cave.start: start}
    held = {each.kind: {swap.get(r, r): n for r, n in cave.count(each.kind).items()} for each in THINGS}
    return Cave.of(cave.width, cave.height, start, held)


def _rooms_but_the_start(cave: Cave) -> list[Room]:
    rooms = product(range(1, cave.width + 1), range(1, cave.height + 1))
    return [room for room in rooms if room != cave.start]


def solvable_cave(
    pits: int,
    wumpuses: int,
    gold: int,
    *,
    size: int = 10,
    start: Room = (1, 1),
    seed: int | None = None,
    rules: Rules = COURSE,
) -> Cave:
    """Make a cave for exercises, in which all the gold can be reached without risk.

    Scatter the hazards, see where the agent `logical` can go, and put the gold there.
    """
    _check_solvable_size(size)
    plain = random_cave(pits, wumpuses, gold, size=size, start=start, seed=seed)  # it checks the counts
    if not gold:
        return plain
    random, side = Random(seed), range(1, size + 1)
    rooms = list(product(side, side))
    hazards, doors = pits + wumpuses, len(neighbours(start, size, size))
    if hazards > len(rooms) - 1 - doors:
        cause = f"one of the {hazards} hazards must lie beside the start, and then no room can be proven safe"
        raise MapError(f"these counts allow no solvable cave: {cause}. {ADVICE}")
    for attempt in range(ATTEMPTS):
        kept_free = _clearing(start, 1 if attempt < FREE_ATTEMPTS else gold + 1, size, random)
        if hazards > len(rooms) - len(kept_free):  # perhaps the Wumpuses can be shot out of the clearing
            kept_free = _clearing(start, 1, size, random)
        placed = random.sample([room for room in rooms if room not in kept_free], hazards)
        cave = Cave(size, size, start, placed[:pits], placed[pits:])
        if solvable := _with_gold_in_reach(cave, gold, rules, random):
            return solvable
    raise MapError(NONE_FOUND)


def draw_solvable_cave(
    rules: Rules,
    *,
    size: int | None = None,
    counts: Counts | None = None,
    start: Room | None = None,
    seed: int | None = None,
) -> Cave:
    """Draw caves as `draw_cave` does, until one has room for its gold where the agent `logical` can go."""
    _check_solvable_size(size or 0)
    random = Random(seed)
    for _ in range(ATTEMPTS):
        cave = draw_cave(rules, size=size, counts=counts, start=start, seed=random.getrandbits(32))
        if solvable := _with_gold_in_reach(cave, cave.count(GOLD.kind).total(), rules, random):
            return solvable
    raise MapError(NONE_FOUND)


def _check_solvable_size(size: int) -> None:
    if size > MAX_SOLVABLE_SIZE:
        most = MAX_SOLVABLE_SIZE
        raise MapError(f"a solvable cave has at most {most}x{most} rooms. Ask for a smaller size.")


def _with_gold_in_reach(cave: Cave, gold: int, rules: Rules, random: Random) -> Cave | None:
    """Nothing can be promised of Wumpuses that move, so here they stand still."""
    cave = replace(cave, gold=frozenset())
    walk = play(cave, "logical", replace(rules, ends_when_cleared=False, wumpus_period=None)).path
    reached = sorted(set(walk) - cave.wumpuses - cave.gas - {cave.start})
    return replace(cave, gold=frozenset(random.sample(reached, gold))) if len(reached) >= gold else None


def _clearing(start: Room, at_least: int, size: int, random: Random) -> set[Room]:
    """Grow a compact patch whose rooms, if it holds no hazard, each lie beside a room with no percept."""
    patch = {start, *neighbours(start, size, size)}
    while len(patch) < at_least:
        edge = sorted({beside for room in patch for beside in neighbours(room, size, size)} - patch)
        if len(patch) + len(edge) <= at_least:
            patch.update(edge)
            continue
        gains = [gain for room in sorted(patch) if (gain := set(neighbours(room, size, size)) - patch)]
        fitting = [gain for gain in gains if len(patch) + len(gain) <= at_least]
        patch |= random.choice(fitting) if fitting else min(gains, key=len)
    return patch
