"""Random caves for exercises: all their gold can be reached without risk."""

from dataclasses import replace
from itertools import product
from random import Random

from wumpus.cave import Cave, MapError
from wumpus.episode import play
from wumpus.generate import Counts, draw_cave, random_cave
from wumpus.rooms import Room, neighbours
from wumpus.rules import COURSE, Rules
from wumpus.things import GOLD

MAX_SIZE = 100  # each candidate is played through
ATTEMPTS = 300
UNHELPED = 20  # the attempts in which the hazards may lie anywhere
ADVICE = "Ask for fewer things, or for a larger size."
NONE_FOUND = f"in {ATTEMPTS} tries, no cave with these counts was solvable. {ADVICE}"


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
    """Scatter the hazards, see where the agent `logical` can go, and put the gold there."""
    _check_size(size)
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
        kept_free = _clearing(start, 1 if attempt < UNHELPED else gold + 1, size, random)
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
    _check_size(size or 0)
    random = Random(seed)
    for _ in range(ATTEMPTS):
        cave = draw_cave(rules, size=size, counts=counts, start=start, seed=random.getrandbits(32))
        if solvable := _with_gold_in_reach(cave, cave.count(GOLD.kind).total(), rules, random):
            return solvable
    raise MapError(NONE_FOUND)


def _check_size(size: int) -> None:
    if size > MAX_SIZE:
        raise MapError(f"a solvable cave has at most {MAX_SIZE}x{MAX_SIZE} rooms. Ask for a smaller size.")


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
