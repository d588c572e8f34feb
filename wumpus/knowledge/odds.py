"""How likely a room is to hold a hazard, now and after percepts that are only imagined.

Sets of rooms are bit masks here, because a look-ahead builds thousands of them.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import compress, product, repeat
from math import prod
from operator import is_
from typing import NamedTuple

from kb.counting.counter import count_by_size
from wumpus.knowledge.atoms import PIT, WUMPUS
from wumpus.knowledge.tracker import Knowledge
from wumpus.knowledge.trail import Trail
from wumpus.rooms import Room, neighbours

WINDOW = 12  # the side of the largest square of rooms whose models are counted exactly
BITS = [1 << place for place in range(WINDOW * WINDOW)]


class Urn(NamedTuple):
    """A prior for one kind of thing, as Pólya's urn: the next room holds one with chance hits / total.

    Each room seen changes both numbers by `step`: 0 for a known density, -1 for a known count (drawing
    without replacement), and +1 for a density that is learnt (a beta prior).
    """

    hits: float
    total: float
    step: int

    @property
    def density(self) -> float:
        return self.hits / self.total if self.total > 0 else 0.0

    def after(self, found: int, seen: int) -> Urn:
        return Urn(self.hits + self.step * found, self.total + self.step * seen, self.step)

    @lru_cache(maxsize=1 << 14)  # noqa: B019 - an urn is three numbers
    def chance(self, found: int, seen: int) -> float:
        """Give the chance that, of so many rooms, some particular `found` hold one and the rest do not."""
        tops = [self.hits + self.step * i for i in range(found)]
        tops += [self.total - self.hits + self.step * i for i in range(seen - found)]
        return prod(max(top, 0) / (self.total + self.step * i) for i, top in enumerate(tops))


UNKNOWN_HAZARDS = Urn(1, 12, +1)  # a weak prior: about one room in twelve


class Field(NamedTuple):
    """The evidence about one kind of hazard."""

    prior: Urn
    present: int = 0
    absent: int = 0
    clues: frozenset[int] = frozenset()  # sets of undecided rooms, each of which holds at least one
    slain: int = 0  # how many were there at first and are gone now: the prior counts them as found

    def knowing(self, present: int = 0, absent: int = 0, clue: int | None = None) -> Field | None:
        """Add evidence. None: it is impossible."""
        present, absent = self.present | present, self.absent | absent
        clues = [rooms & ~absent for rooms in (self.clues if clue is None else (*self.clues, clue))]
        if present & absent or not all(clues):
            return None
        for rooms in clues:
            if rooms.bit_count() == 1:
                present |= rooms
        unexplained = frozenset([rooms for rooms in clues if not rooms & present])
        return Field(self.prior, present, absent, unexplained, self.slain)

    def summed_up(self) -> Field:
        """Fold the decided rooms into the prior. The undecided keep their chances, which then cost less."""
        found, seen = self.present.bit_count() + self.slain, (self.present | self.absent).bit_count()
        return Field(self.prior.after(found, seen), clues=self.clues)


NO_HAZARD = Field(Urn(0, 1, 0))


def each_room(rooms: int) -> Iterator[int]:
    while rooms:
        yield (room := rooms & -rooms)
        rooms ^= room


@lru_cache(maxsize=1 << 14)
def _layouts(clues: frozenset[int]) -> list[int]:
    """Count the ways to satisfy the clues with 0, 1, 2... hazards."""
    numbers: dict[int, int] = {}  # from 1 up, so that clues of the same shape are counted once, anywhere
    shape = [
        tuple([numbers.setdefault(room, len(numbers) + 1) for room in each_room(rooms)])
        for rooms in sorted(clues)
    ]
    return _layouts_of_shape(tuple(shape))


@lru_cache(maxsize=1 << 14)
def _layouts_of_shape(clauses: tuple[tuple[int, ...], ...]) -> list[int]:
    return count_by_size(list(map(list, clauses)))


@lru_cache(maxsize=1 << 16)
def weight(field: Field | None) -> float:
    """Give the prior probability of the evidence."""
    if field is None:
        return 0.0
    layouts, found = _layouts(field.clues), field.present.bit_count() + field.slain
    seen = (field.present | field.absent).bit_count() + len(layouts) - 1
    return sum(ways * field.prior.chance(found + more, seen) for more, ways in enumerate(layouts) if ways)


@lru_cache(maxsize=1 << 16)
def risk(field: Field, room: int) -> float:
    return weight(field.knowing(present=room)) / weight(field) if field.prior.hits else 0.0


def risk_apart(field: Field, other: Field, room: int, shared: int) -> float:
    """Give the `risk`, given that none of the `shared` rooms holds both this hazard and the other."""
    total = _weight_apart(field, other, shared) if shared else 0
    if total <= 0:
        return risk(field, room)
    return _weight_apart(field.knowing(present=room), other, shared) / total


@lru_cache(maxsize=1 << 14)
def _weight_apart(field: Field | None, other: Field | None, shared: int) -> float:
    """Split on a shared room: either this hazard is absent from it, or it is there and the other is not."""
    if field is None or other is None or not shared:
        return weight(field) * weight(other)
    room = next(each_room(shared))
    cases = (field.knowing(absent=room), other), (field.knowing(present=room), other.knowing(absent=room))
    return sum(_weight_apart(*case, shared ^ room) for case in cases)


Outcomes = list[tuple[float, Field]]


@lru_cache(maxsize=1 << 16)
def on_entering(field: Field, room: int, around: int) -> Outcomes:
    """List what surviving in a room could show, sensing the hazard or not, each with its chance."""
    if not field.prior.hits:
        return [(1.0, field)]
    outcomes = field.knowing(absent=room | around), field.knowing(absent=room, clue=around)
    return [(weight(after) / weight(field), after) for after in outcomes if after and weight(after)]


@lru_cache(maxsize=1 << 14)
def on_shooting(field: Field, flight: tuple[int, ...]) -> Outcomes:
    """List what an arrow could do. A Wumpus that dies leaves the field, with the clues that it explains."""
    chances: dict[Field, float] = {}
    passed = 0
    for room in flight:
        if (hit := field.knowing(present=room, absent=passed)) and weight(hit):
            rest = hit._replace(present=hit.present ^ room, absent=hit.absent | room, slain=hit.slain + 1)
            rest = rest if rest.prior.after(rest.slain, 0).hits else NO_HAZARD
            chances[rest] = chances.get(rest, 0) + weight(hit) / weight(field)
        passed |= room
    if (miss := field.knowing(absent=passed)) and weight(miss):
        chances[miss] = chances.get(miss, 0) + weight(miss) / weight(field)
    return [(chance, after) for after, chance in chances.items()]


class Odds:
    """An agent's knowledge of the rooms around a centre, as one field for pits and one for living Wumpuses.

    In a cave that fits the window the chances are exact. In a larger one they are an approximation: clues
    that reach outside are left out, and the rest of the cave counts only as a sample of the density.
    A hidden size is guessed, and a stench that a kill may have ended is left out.
    """

    def __init__(self, knowledge: Knowledge, centre: Room) -> None:
        self.knowledge = knowledge
        self.size = width, height = knowledge.likely_size()
        window = product(_span(centre[0], width), _span(centre[1], height))
        self.bits = dict(zip(window, BITS, strict=False))
        self.whole = len(self.bits) == width * height
        self.around = knowledge.around if None not in knowledge.walls else self._within_likely_size
        self.fields = {PIT: self._pits(), WUMPUS: self._wumpuses()}

    def __contains__(self, room: Room) -> bool:
        """Say whether the room and its neighbours are in view."""
        return room in self.bits and all(map(self.bits.get, self.around(room)))

    def mask(self, rooms: Iterable[Room]) -> int:
        return sum(filter(None, map(self.bits.get, rooms)))

    def chance(self, hazard: str, room: Room) -> float:
        return risk(self.fields[hazard], self.bits[room])

    def danger(self, room: Room) -> float:
        return 1 - (1 - self.chance(PIT, room)) * (1 - self.chance(WUMPUS, room))

    def say(self, chance: float) -> str:
        if not self.whole:
            return f"about {chance:.0%}, counting only nearby clues"
        return f"about {chance:.0%}" if None in self.knowledge.walls else f"{chance:.0%}"

    def _within_likely_size(self, room: Room) -> list[Room]:
        return neighbours(room, *self.size)

    def _pits(self) -> Field:
        pits, chance = self.knowledge.pits, self.knowledge.rules.pit_chance
        usual = Urn(chance, 1, 0) if chance is not None and 0 < chance < 1 else UNKNOWN_HAZARDS
        return self._field(pits, self._counted(pits.count) or usual, len(pits.located))

    def _wumpuses(self) -> Field:
        hunt = self.knowledge.wumpuses
        if hunt.kills == hunt.count:
            return NO_HAZARD
        located = len(hunt.located) - sum([hunt.holds.get(room, False) for room in hunt.unsure])
        somewhere = hunt.kills - (located - len(hunt.found))  # the kills whose room is not known
        prior = self._counted(None if hunt.count is None else hunt.count - somewhere)
        return self._field(hunt, prior or UNKNOWN_HAZARDS, located)

    def _counted(self, count: int | None) -> Urn | None:
        if count is None or self.knowledge.rules.stacks:
            return None
        spare = max(count - 1, 0) if None in self.knowledge.walls else 0  # the guessed size may be too small
        return Urn(count, prod(self.size) + spare, -1)

    def _field(self, trail: Trail, prior: Urn, located: int) -> Field:
        """Gather the evidence in the window. `located` counts the things found anywhere, dead or alive."""
        view = self.bits.keys()
        values = list(map(trail.holds.get, view))
        held, empty = list(compress(view, values)), sum(compress(BITS, map(is_, values, repeat(False))))
        present = self.mask(trail.found.intersection(held))
        gone = self.mask(trail.gone.intersection(view)) & ~present if trail.gone else 0
        slain = (self.mask(held) & gone).bit_count()
        outside = 0 if self.whole else len(trail.holds) - len(held) - empty.bit_count()
        prior = prior.after(located - present.bit_count() - slain, outside)
        field: Field | None = Field(prior, present, empty | gone, slain=slain)
        for room in filter(trail.sensed.get, view):
            if field and (sources := trail.unexplained(room)) and room in self:
                field = field.knowing(clue=self.mask(sources))
        assert field, "the KB is consistent, and this says no more than it does"
        return field


def _span(centre: int, size: int) -> range:
    first = max(1, min(centre - WINDOW // 2, size - WINDOW + 1))
    return range(first, min(first + WINDOW, size + 1))
