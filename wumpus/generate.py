"""Random caves. The same seed gives the same cave."""

from itertools import product
from random import Random

from wumpus.cave import Cave, MapError
from wumpus.rooms import Room
from wumpus.rules import TEXTBOOK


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
    rooms = _rooms_but_the_start(Cave(size, size))
    if not rooms:
        raise MapError("a 1x1 cave has no room for the Wumpus and the gold. Ask for a size of 2 or more.")
    chance = TEXTBOOK.pit_chance if pit_chance is None else pit_chance
    assert chance is not None
    random = Random(seed)
    pits = [room for room in rooms if random.random() < chance]
    return Cave(size, size, (1, 1), pits, wumpuses=[random.choice(rooms)], gold=[random.choice(rooms)])


def _rooms_but_the_start(cave: Cave) -> list[Room]:
    rooms = product(range(1, cave.width + 1), range(1, cave.height + 1))
    return [room for room in rooms if room != cave.start]
