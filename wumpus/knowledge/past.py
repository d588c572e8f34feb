"""Possible worlds where the Wumpuses move: each has a whole history that gives every percept so far.

An agent's KB links a period to the last in only a few rooms. This one is also told the rule of every move,
for every room, as in planning by propositional inference (Russell and Norvig, section 7.7.4).
"""

from collections.abc import Iterable, Iterator
from itertools import product

from kb import KB, And, Atom, Formula, Iff, Implies, Not, Or, at_least, at_most
from pathing.grid import HEADINGS
from wumpus.knowledge import axioms
from wumpus.knowledge.atoms import WUMPUS, atom
from wumpus.knowledge.hunt import Hunt
from wumpus.knowledge.odds import WINDOW
from wumpus.knowledge.scene import Arrow, Layout, Scene
from wumpus.knowledge.tracker import Knowledge
from wumpus.rooms import HEADING_NAMES, Room
from wumpus.rules import Percept

ROOM_PERIODS = 2560  # the most rooms times periods that are followed: 40 periods of an 8x8 cave
SECONDS = 2.0  # to find one world


class Past:
    """Follows a game until it outgrows the limits. From then on it offers no worlds."""

    def __init__(self, known: Knowledge) -> None:
        self.known, self.kb = known, KB(timeout=SECONDS)
        small = known.width * known.height <= WINDOW**2
        self.followed = small and not known.rules.stacks
        self.rooms = list(product(range(1, known.width + 1), range(1, known.height + 1))) if small else []
        self.sentences: list[Formula] = []
        self._lengths: dict[int, int] = {}  # how many there were, by the number in the agent's KB
        self._heard = 0  # of the agent's sentences
        self._first = known.wumpuses
        if self.followed:
            self._tell(self._opening())

    def follow(self, before: Scene, after: Scene, arrow: Arrow | None, percept: Percept) -> None:
        """Take in an action, once the agent's knowledge has."""
        known, hunt = self.known, before.hunt
        self.followed &= len(self.rooms) * known.wumpuses.period <= ROOM_PERIODS
        if not self.followed:
            return
        self._tell(known.told)
        if arrow:
            self._tell(self._shot(before, arrow))
        if hunt is not known.wumpuses:
            self._tell([hunt.absent(known.room), *self._moves(hunt, known.wumpuses)])
        around = known.around(known.room)
        sources = list(map(known.wumpuses.present, around))
        if known.rules.dead_wumpus_smells:
            sources += [dead for room, dead in after.graves if room == known.room or room in around]
            sources += [after.dead[room] for room in (known.room, *around) if room in after.dead]
        self._tell([Or.of(sources) if percept.stench else Not(Or.of(sources))])
        self._heard += len(known.told)
        self._lengths[self._heard] = len(self.sentences)

    def restart(self) -> None:
        """In another try, the Wumpuses begin where they first did."""
        self._heard += len(self.known.told)
        if self.followed:
            self._tell(Iff(self.known.wumpuses.atom(room), self._first.atom(room)) for room in self.rooms)

    def as_of(self, heard: int) -> KB | None:
        """Give the KB as it was when the agent's held so many sentences, if the game was still followed."""
        if (length := self._lengths.get(heard)) is None:
            return None
        return self.kb if length == len(self.sentences) else KB(*self.sentences[:length], timeout=SECONDS)

    def pairs(self, scene: Scene, rooms: Iterable[Room]) -> dict[Room, tuple[Layout | None, Layout | None]]:
        """Give for each room a world in which it is safe and one in which it is not, where there are such."""
        known, worlds = self.known, list[Layout]()

        def find(room: Room, safe: bool) -> Layout | None:
            harms = [known.pits, scene.hunt, *(known.harms if room in known.passable else ())]
            for world in worlds:  # one world serves many rooms
                if all(room not in world[trail.thing.kind] for trail in harms) == safe:
                    return world
            safety = And.of([trail.absent(room) for trail in harms])
            if found := scene.layout(self.kb, [safety if safe else Not(safety)], self.rooms):
                worlds.append(found)
            return found

        try:
            return {room: (find(room, True), find(room, False)) for room in rooms if self.followed}
        except TimeoutError:
            self.followed = False
            return {}

    def _tell(self, sentences: Iterable[Formula]) -> None:
        sentences = list(sentences)
        self.sentences += sentences
        self.kb.tell(*sentences)

    def _opening(self) -> Iterator[Formula]:
        known = self.known
        for trail in known.pits, self._first:
            if trail.count is not None:
                atoms = list(map(trail.atom, self.rooms))
                yield from (at_least(trail.count, atoms), at_most(trail.count, atoms))
        if known.rules.hazards_apart:
            yield from (axioms.apart(known.pits.atom(room), self._first.atom(room)) for room in self.rooms)

    def _shot(self, before: Scene, arrow: Arrow) -> Iterator[Formula]:
        """An arrow kills the first living Wumpus in its flight, and no other."""
        hunt = before.hunt
        nearer: list[Formula] = []
        for room in before.flight(arrow):
            target = axioms.alive(hunt.atom(room), earlier := before.dead.get(room))
            if (dead := hunt.dead.get(room)) is not None and dead != earlier:
                hit = And.of([target, *map(Not, nearer)])
                yield Iff(dead, hit if earlier is None else Or(earlier, hit))
            nearer.append(target)
        yield Or.of(nearer) if arrow.scream else Not(Or.of(nearer))

    def _moves(self, hunt: Hunt, later: Hunt) -> Iterator[Formula]:
        """Each Wumpus in turn takes one step. It can stay only beside a wall, a pit or another Wumpus."""
        around, pit = self.known.around, self.known.pits.atom

        def goes(room: Room, goal: Room) -> Atom:
            way = HEADING_NAMES.get((goal[0] - room[0], goal[1] - room[1]), "stay")
            return atom(WUMPUS + way, room, 0, hunt.period)

        def obstacles(room: Room, goal: Room) -> list[Formula]:
            """The Wumpuses move in the order of their rooms."""
            arrived = [goes(other, goal) for other in around(goal) if other < room]
            return [pit(goal), goes(goal, goal) if goal < room else hunt.present(goal), *arrived]

        for room in self.rooms:
            near = [room, *around(room)]
            choices = [goes(room, goal) for goal in near]
            yield Iff(hunt.present(room), Or.of(choices))
            yield Iff(later.atom(room), Or.of([goes(origin, room) for origin in near]))
            for i, goal in enumerate(around(room), 1):
                yield Implies(choices[i], Not(Or.of([*choices[:i], *obstacles(room, goal)])))
            if len(around(room)) == len(HEADINGS):
                yield Implies(
                    choices[0], Or.of([each for goal in near[1:] for each in obstacles(room, goal)])
                )
