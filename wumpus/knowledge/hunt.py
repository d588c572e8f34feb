"""The trail of the Wumpuses, which arrows can kill and which may move."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Self

from kb import Atom, Formula, Verdict
from pathing.grid import Heading
from wumpus.knowledge import axioms
from wumpus.knowledge.atoms import DEAD, atom
from wumpus.knowledge.survey import Clue, Survey
from wumpus.knowledge.trail import Trail
from wumpus.rooms import Room, label
from wumpus.rules import Percept
from wumpus.things import WUMPUSES

FOLLOWED = 8  # the suspects along an arrow's flight of which the KB is told whether it killed them


@dataclass
class Shot:
    origin: Room
    heading: Heading
    scream: Atom | None
    crossed: int = 0  # how many rooms of its flight the KB has been told about
    suspects: list[Room] = field(default_factory=list)  # those that may have held a living Wumpus
    targets: list[Formula] = field(default_factory=list)  # and the sentences that say that they did


class Hunt(Trail):
    """Covers the time in which no Wumpus moves: a whole game, or one period. `found` holds the living."""

    plural = "Wumpuses"

    def __init__(self, survey: Survey, count: int | None, period: int) -> None:
        super().__init__(survey.rules.kinds[WUMPUSES.kind], survey, count)
        self.period, self.kills = period, 0
        self.dead: dict[Room, Atom] = {}  # where an arrow may have killed, with the atom that says so
        self.unsure: set[Room] = set()  # of those, the rooms not proven to hold a living Wumpus or none
        self.stale: set[Room] = set()  # the rooms whose stench may have changed since it was smelt
        self.lair: tuple[Formula, Collection[Room]] | None = None  # evidence that confines the only Wumpus
        self.corpses: set[Room] = set()  # rooms that may smell of a Wumpus killed earlier
        self._flying: list[Shot] = []  # the shots towards a wall that is still hidden
        self._screams: Counter[Room] = Counter()  # how many may have come from each room, in any try
        self._primes: dict[Room, int] = {}  # of each room's latest stench atom, if it has any

    def present(self, room: Room) -> Formula:
        return axioms.alive(self.atom(room), self.dead.get(room))

    def absent(self, room: Room) -> Formula:
        return axioms.none_alive(self.atom(room), self.dead.get(room))

    def decide(self, room: Room) -> bool | None:
        """Say whether the room holds a living Wumpus."""
        held = Trail.decide(self, room)
        if room not in self.dead:
            return held
        if room in self.unsure:
            verdict = self.survey.memory.classify_sentence(self.present(room))
            if verdict is Verdict.UNKNOWN:
                return None
            self.unsure.remove(room)
            if verdict is Verdict.CONTRADICTED:
                self.gone.add(room)
        return room not in self.gone

    # Stenches

    def sense(self, room: Room, percept: Percept) -> None:
        around, smelt = self.survey.around(room), percept.stench
        if (
            room in self.sensed
            or self.corpses
            or room in self.dead
            or not self.dead.keys().isdisjoint(around)
        ):
            sources = self._sense_after_a_shot(room, smelt)
        else:
            sources = around
            Trail.sense(self, room, percept)
        if smelt and self.count == 1 and sources:
            self._corner(self._stench(room), sources)

    def _sense_after_a_shot(self, room: Room, smelt: bool) -> Sequence[Room]:
        """Give the stench a new atom if it may have changed. List the rooms of which it proves one held."""
        around, primes = self.survey.around(room), 0
        if self.survey.rules.dead_wumpus_smells:
            sources = [room, *around] if room in self.dead else around
            causes: list[Formula] = list(map(self.atom, sources))
        else:
            sources = [beside for beside in around if beside not in self.gone]
            causes, primes = list(map(self.present, sources)), sum([beside in self.dead for beside in around])
        self._primes[room] = max(primes, self._primes.get(room, 0) + (room in self.sensed))
        self.sensed[room], stench = smelt, self._stench(room)
        self.stale.discard(room)
        if self.corpses.isdisjoint([room, *around]):
            self.survey.tell(*axioms.sensed(stench, smelt, causes))
            return sources
        self.survey.tell(axioms.smelt_among_corpses(stench, causes), axioms.literal(stench, smelt))
        return []

    def _stench(self, room: Room) -> Atom:
        return atom(self.thing.sign_letter, room, self._primes.get(room, 0), self.period)

    def unexplained(self, room: Room) -> Sequence[Room] | None:
        sources = super().unexplained(room)
        if sources is None or room in self.stale:
            return None
        if self.survey.rules.dead_wumpus_smells:
            for near in room, *sources:
                if near in self.corpses or (near in self._screams and self.holds.get(near) is not False):
                    return None
        return sources

    # Arrows

    def shoot(self, scream: Atom | None) -> None:
        """Tell what a shot from the agent's place shows."""
        shot = Shot(self.survey.room, self.survey.heading, scream)
        self._flying.append(shot)
        self.follow_arrows()
        if scream is not None:
            self.kills += 1
            if self.count == 1:
                self._corner(scream, shot.suspects)
            if self.lair and self._flying:  # no sentence yet says where the scream may have come from
                for room in self.lair[1]:
                    if room not in shot.suspects and not self.is_clear(room):
                        self._tell_counted(axioms.nowhere_else(scream, self.atom(room)))
                        self.survey.affected.append(room)

    def follow_arrows(self) -> None:
        """Follow each arrow as far as the cave is known to go."""
        for shot in self._flying[:]:
            flight = self.survey.flight(shot.origin, shot.heading)
            rooms = [room for room in flight[shot.crossed :] if not self.is_clear(room)]
            shot.crossed = len(flight)
            if not self.survey.flies_farther(shot.heading, len(flight)):
                self._flying.remove(shot)
                if shot.scream is not None:
                    meaning, _ = axioms.sensed(shot.scream, True, [*shot.targets, *map(self.present, rooms)])
                    self.survey.tell(meaning)
            self.survey.affected += rooms
            if shot.scream is None:
                for room in rooms:
                    clue = Clue(shot.origin, f"no scream after a shot from {label(shot.origin)}")
                    self.survey.tell_because(clue, self.absent(room))
                continue
            self.survey.tell_because(
                Clue(shot.origin, f"a scream, heard in {label(shot.origin)}"), shot.scream
            )
            for room in rooms:
                self._strike(room, shot.scream, shot.targets)
                shot.suspects.append(room)
            for room in rooms[:FOLLOWED]:
                self.decide(room)

    def _strike(self, room: Room, scream: Atom, nearer: list[Formula]) -> None:
        """The scream may have come from this room, unless one of the `nearer` targets stopped the arrow."""
        survey, target, before = self.survey, self.present(room), self.dead.get(room)
        self.dead[room] = dead = atom(DEAD, room, self._screams[room], self.period)
        self._screams[room] += 1
        if before is not None:
            survey.tell(axioms.stays_dead(before, dead))
        if self.count == 1:
            survey.tell(axioms.killed(scream, target, (), dead))
        elif len(nearer) < FOLLOWED:
            if not survey.rules.stacks:  # else another may live on in the same room
                survey.tell(axioms.killed(scream, target, nearer, dead))
            if nearer:
                survey.tell(axioms.spared(nearer, dead, before))
        nearer.append(target)
        self.unsure.add(room)
        if room in self.found:
            self.found.remove(room)
            survey.undecided[room] = None
        self._spoil_stenches(room)

    def _spoil_stenches(self, room: Room) -> None:
        if not self.survey.rules.dead_wumpus_smells:
            self.stale.update(beside for beside in self.survey.around(room) if beside in self.sensed)

    # The count

    def meet(self, room: Room) -> None:
        """Tell what the count says of a room, where that needs no other room."""
        if room in self.holds:
            return
        if self.period and self.count == 0:
            self._tell_counted(self.absent(room))
        elif self.lair and room not in self.lair[1]:
            self._tell_counted(axioms.nowhere_else(self.lair[0], self.atom(room)))

    def apply_count(self) -> None:
        if not self.lair and not self.period:
            super().apply_count()

    def _corner(self, evidence: Formula, rooms: Collection[Room]) -> None:
        """There is only one, and the evidence puts it in one of these rooms."""
        if self.lair:
            return
        self.lair = evidence, rooms
        if len(rooms) > 1:
            self._tell_counted(axioms.no_more_than(1, self._atoms(rooms)))
        for room in self.survey.undecided:
            self.meet(room)
        self.survey.affected += self.survey.undecided

    # Time

    def next_period(self, rooms: Collection[Room]) -> Self:
        """Begin the trail of the next period, and link these rooms' new atoms to the old."""
        survey = self.survey
        later = type(self)(survey, None if self.count is None else self.count - self.kills, self.period + 1)
        later.corpses = self.corpses | (self.dead.keys() if survey.rules.dead_wumpus_smells else set())
        for room in rooms:
            survey.tell(
                axioms.came_from(later.atom(room), [*map(self.present, [room, *survey.around(room)])])
            )
        return later

    def revive(self) -> list[Room]:
        """Begin another try, in which no Wumpus has been shot. List the rooms that this concerns."""
        rooms = list(self.dead)
        for room in rooms:
            self._spoil_stenches(room)
        self.found.difference_update(rooms)
        if any(self.lair and self.lair[0] is shot.scream for shot in self._flying):
            self.lair = None  # its rooms will no longer grow with the cave
        self.kills = 0
        for record in self.dead, self.unsure, self.gone, self._flying:
            record.clear()
        return rooms
