"""Possible worlds. An agent tells its KB only what may decide a move, but a world must obey all the rules."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from kb import KB, And, Atom, Formula, Or, at_least
from pathing.grid import Heading
from wumpus.knowledge import axioms
from wumpus.knowledge.atoms import WUMPUS, atom
from wumpus.knowledge.hunt import Hunt
from wumpus.knowledge.tracker import Knowledge
from wumpus.knowledge.trail import Trail
from wumpus.rooms import MAX_SIZE, Room, rooms_ahead

CORPSES = "corpses"
SEEN_AHEAD = 2  # towards a hidden wall, a world reaches so many rooms beyond the furthest visited

Layout = dict[str, list[Room]]  # by kind, and for CORPSES: which of some rooms hold one, in a possible world


class Arrow(NamedTuple):
    origin: Room
    heading: Heading
    scream: bool


class Scene(NamedTuple):
    """One moment of a game. The knowledge moves on, so this keeps the parts of it that change."""

    known: Knowledge
    hunt: Hunt
    dead: Mapping[Room, Atom]  # as the hunt had it
    arrows: tuple[Arrow, ...]  # those shot in this try and period
    walls: tuple[int | None, ...]
    farthest: tuple[int, ...]
    graves: tuple[tuple[Room, Atom], ...]  # the `dead` of this try's earlier periods
    attempt: int  # which try this is, from 1

    @property
    def size(self) -> tuple[int, int]:
        """The cave's size, or as much of it as a world shows."""
        width, height = (
            wall or far + SEEN_AHEAD for wall, far in zip(self.walls, self.farthest, strict=True)
        )
        return width, height

    @property
    def limits(self) -> tuple[int, int]:
        """The largest size that the cave may have."""
        return self.walls[0] or MAX_SIZE, self.walls[1] or MAX_SIZE

    @property
    def counted(self) -> list[tuple[Trail, int]]:
        """The things of which the agent knows the number, each with that number."""
        return [(trail, trail.count) for trail in (self.known.pits, self.hunt) if trail.count is not None]

    def flight(self, arrow: Arrow, size: tuple[int, int] | None = None) -> list[Room]:
        ahead = rooms_ahead(arrow.origin, arrow.heading, *(size or self.size))
        return list(islice(ahead, self.known.rules.arrow_range))

    def apart(self, rooms: Collection[Room]) -> list[Formula]:
        pit, wumpus = self.known.pits.atom, self.hunt.atom
        return [axioms.apart(pit(room), wumpus(room)) for room in rooms if self.known.rules.hazards_apart]

    def missed(self, rooms: Collection[Room]) -> Iterator[Formula]:
        """An arrow that missed has cleared its whole flight, however far off the wall is."""
        for arrow in self.arrows:
            if arrow.scream:
                return  # a later one may have flown over a corpse
            yield from (~self.hunt.atom(room) for room in self.flight(arrow, self.limits) if room in rooms)

    def struck(self) -> list[Formula]:
        """A scream came from a room that the world shows, if need be from the last before a hidden wall."""
        hits = (arrow for arrow in self.arrows if arrow.scream and None in self.walls)
        return [Or.of(list(map(self.hunt.atom, self.flight(arrow)))) for arrow in hits]

    def totals(self, trail: Trail, count: int, rooms: Collection[Room], whole: bool) -> Iterator[Formula]:
        """These rooms hold at most so many, and no fewer if no other room can hold any."""
        atoms = list(map(trail.atom, rooms))
        if count < len(atoms):
            yield axioms.no_more_than(count, atoms)
        if whole and count and not (trail is self.hunt and self.known.rules.stacks):
            yield at_least(count, atoms)

    def layout(
        self, kb: KB, claims: list[Formula], rooms: Collection[Room], periods: Sequence[int] = ()
    ) -> Layout | None:
        """Find a world that fits the KB and the claims, and say what it puts in these rooms.

        For each of the earlier `periods`, it also says where the Wumpuses were then.
        """
        trails = self.known.pits, self.hunt, *self.known.others
        names = {trail.thing.kind: {room: trail.atom(room).name for room in rooms} for trail in trails}
        for period in periods:
            then = {room: atom(WUMPUS, room, 0, period).name for room in rooms}
            names[f"{self.hunt.thing.kind} in period {period}"] = then
        dead = {room: self.dead[room].name for room in rooms if room in self.dead}
        wanted = [name for each in (*names.values(), dead) for name in each.values()]
        wanted += [killed.name for _, killed in self.graves]
        world = kb.counterexample(~And.of(claims) if claims else False, wanted)
        if world is None:
            return None
        layout = {kind: [room for room, name in each.items() if world[name]] for kind, each in names.items()}
        held = layout[self.hunt.thing.kind]
        corpses = [room for room in held if room in dead and world[dead[room]]]
        for arrow in self.arrows if None in self.walls else ():  # the KB has not followed it all the way
            flight = self.flight(arrow)
            if arrow.scream and not any(room in corpses for room in flight):
                corpses += [room for room in flight if room in held][:1]
        living = [room for room in held if room not in corpses]
        corpses += [room for room, killed in self.graves if world[killed.name]]
        return layout | {self.hunt.thing.kind: living} | ({CORPSES: corpses} if corpses else {})
