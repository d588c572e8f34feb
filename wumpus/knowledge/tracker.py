"""From percepts to sentences, and from entailment back to rooms.

    P3,1   a pit is in (3,1)                    B2,1   a breeze is felt in (2,1)
    W1,3   a Wumpus is in (1,3), alive or not   S1,2   a stench is smelt in (1,2)
    Dead1,3   that Wumpus has been killed       S1,2'  the same, after a neighbour's stench has gone

No atom says "now", so no sentence ever stops being true and none has to be retracted. A kill does not
falsify W1,3; it adds Dead1,3, and what is smelt afterwards is a new atom, with a prime for each kill.
"""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from kb import KB, And, Atom, Formula, Iff, Implies, Not, Or, Verdict, at_least, at_most
from pathing.grid import Heading
from wumpus.rooms import Room, label, neighbours, rooms_ahead
from wumpus.rules import Briefing, Percept

PIT, WUMPUS, BREEZE, STENCH, DEAD, SCREAM = "P", "W", "B", "S", "Dead", "Scream"
COUNTED = 24  # the most undecided rooms to which a count of pits or Wumpuses is applied
FOLLOWED = 8  # the suspects along an arrow's flight of which the KB is told that it may have killed them


@lru_cache(maxsize=4096)
def atom(letter: str, room: Room, primes: int = 0) -> Atom:
    return Atom(f"{letter}{room[0]},{room[1]}" + "'" * primes)


def read_atom(name: str) -> tuple[str, Room | None]:
    """Undo `atom`, as far as the name allows.

    >>> read_atom("S1,2'"), read_atom("Scream1")
    (('S', (1, 2)), ('Scream', None))
    """
    found = re.fullmatch(r"([A-Za-z]+)(\d{1,4}),(\d{1,4})'*", name)
    return (found[1], (int(found[2]), int(found[3]))) if found else (name.rstrip("0123456789"), None)


def any_in(hazard: str, rooms: Iterable[Room]) -> Formula:
    return Or.of([atom(hazard, room) for room in rooms])


class Status(StrEnum):
    SAFE = "safe"
    PIT = "pit"
    WUMPUS = "wumpus"


class Finding(NamedTuple):
    """Something that the KB has just been found to entail about a room."""

    room: Room
    status: Status

    def __str__(self) -> str:
        wording = {Status.SAFE: "is safe", Status.PIT: "holds a pit", Status.WUMPUS: "holds a Wumpus"}
        return f"{label(self.room)} {wording[self.status]}"


class Knowledge:
    """What an agent knows of a cave: a KB, and the answers that it has given so far."""

    def __init__(self, briefing: Briefing, engine: str = "sat") -> None:
        self.briefing, self.rules = briefing, briefing.rules
        if self.rules.arrow_range != 1 and not self.rules.dead_wumpus_smells:
            raise ValueError("the built-in agents need rules with arrow_range=1 or dead_wumpus_smells=True")
        self.kb = KB(engine=engine)
        self.visited: dict[Room, Percept] = {}  # with what was last sensed there
        self.clues: set[Room] = set()  # of those, the ones that have had a breeze or a stench
        self.holds: dict[str, dict[Room, bool]] = {PIT: {}, WUMPUS: {}}  # every answer that is proven
        self.safe: set[Room] = set()
        self.pits: set[Room] = set()
        self.living: set[Room] = set()  # the rooms proven to hold a living Wumpus
        self.undecided: dict[Room, None] = {}  # the rooms met that have a question still open
        self.stale: set[Room] = set()  # visited rooms whose stench may have changed since
        self.struck: set[Room] = set()  # where an arrow did, or may have done, its work
        self.dead: set[Room] = set()  # of those, where no Wumpus can be alive
        self.silent: set[Room] = set()  # where a dead Wumpus no longer smells
        self.examined: list[Room] = []  # the rooms that the last `reflect` asked about
        self.kills = 0
        self.counts = {PIT: briefing.pits, WUMPUS: 1 if self.rules.one_wumpus else briefing.wumpuses}
        self.located: dict[str, list[Room]] = {PIT: [], WUMPUS: []}
        self._lair: tuple[Formula, Sequence[Room]] | None = None  # evidence that confines the only Wumpus
        self._counted: set[Formula] = set()
        self._neighbours: dict[Room, list[Room]] = {}
        self._told: list[Formula] = []
        self._affected: list[Room] = []

    def around(self, room: Room) -> list[Room]:
        if room not in self._neighbours:
            self._neighbours[room] = neighbours(room, self.briefing.width, self.briefing.height)
        return self._neighbours[room]

    def smelt_from(self, room: Room) -> list[Room]:
        """List the rooms in which a Wumpus would be smelt from this one."""
        if self.rules.dead_wumpus_smells and room in self.struck:
            return [room, *self.around(room)]
        return [beside for beside in self.around(room) if beside not in self.silent]

    def flight(self, room: Room, heading: Heading) -> list[Room]:
        """List the rooms that an arrow would cross."""
        ahead = rooms_ahead(room, heading, self.briefing.width, self.briefing.height)
        return list(islice(ahead, self.rules.arrow_range))

    def frontier(self) -> list[Room]:
        """List the unsafe rooms beside a visited one that might yet be entered or shot at."""
        return [
            room for room in dict.fromkeys([*self.undecided, *sorted(self.living)]) if room not in self.safe
        ]

    def safety(self, room: Room) -> Formula:
        """Write the sentence "this room is safe"."""
        return And(Not(atom(PIT, room)), self._no_living_wumpus(room))

    # Telling

    def sense(self, room: Room, percept: Percept) -> None:
        """Take in what the agent senses in a room, and that it is alive there."""
        if room in self.visited and room not in self.stale:
            return
        around = self.around(room)
        self._meet([room, *around])
        if room not in self.safe:
            self._tell(*self.safety(room).operands)
        if room not in self.visited:
            self._observe(atom(BREEZE, room), percept.breeze, any_in(PIT, around))
        self.visited[room] = percept
        self.stale.discard(room)
        if percept.breeze or percept.stench:
            self.clues.add(room)
        sources = self.smelt_from(room)
        stench = atom(STENCH, room, len(self.silent.intersection(around)))
        self._observe(stench, percept.stench, any_in(WUMPUS, sources))
        if percept.stench and self.counts[WUMPUS] == 1:
            self._corner_the_wumpus(stench, sources)
        if percept.stench and percept.breeze and self.rules.hazards_apart:  # elsewhere it says nothing new
            suspects = [beside for beside in around if beside in self.undecided and beside not in self.safe]
            self._tell(*(Not(And(atom(PIT, suspect), atom(WUMPUS, suspect))) for suspect in suspects))

    def shot(self, room: Room, heading: Heading, scream: bool) -> None:
        """Take in that an arrow flew, and whether it killed."""
        flight = self.flight(room, heading)
        suspects = [r for r in flight if r not in self.safe and self.holds[WUMPUS].get(r) is not False]
        self._affected += suspects
        if not scream:
            self._tell(*map(self._no_living_wumpus, suspects))
            return
        self.kills += 1
        heard = Atom(f"{SCREAM}{self.kills}")
        self._observe(heard, True, any_in(WUMPUS, suspects))
        alone = self.counts[WUMPUS] == 1
        for place, suspect in enumerate(suspects if alone else suspects[:FOLLOWED]):
            shields = [] if alone else [Not(atom(WUMPUS, nearer)) for nearer in suspects[:place]]
            self._tell(Implies(And.of([heard, atom(WUMPUS, suspect), *shields]), atom(DEAD, suspect)))
            self.struck.add(suspect)
            if suspect in self.living:
                self.undecided[suspect] = None
        if alone:
            self._corner_the_wumpus(heard, suspects)
        if not self.rules.dead_wumpus_smells:
            self.silent.update(suspects)
            self.stale.update(r for victim in suspects for r in self.around(victim) if r in self.visited)

    def _no_living_wumpus(self, room: Room) -> Formula:
        absent = Not(atom(WUMPUS, room))
        return Or(absent, atom(DEAD, room)) if room in self.struck else absent

    def _tell(self, *sentences: Formula) -> None:
        self.kb.tell(*sentences)
        self._told += sentences

    def _observe(self, sign: Atom, sensed: bool, cause: Formula) -> None:
        self._tell(Iff(sign, cause), sign if sensed else Not(sign))

    def _meet(self, rooms: list[Room]) -> None:
        """Open the questions about these rooms, which the agent is in or beside."""
        self._affected += rooms
        for room in rooms:
            if room not in self.undecided and room not in self.holds[PIT]:
                self.undecided[room] = None
                self._rule_out(room)

    def _corner_the_wumpus(self, evidence: Formula, rooms: Sequence[Room]) -> None:
        """There is only one, and the evidence puts it in one of these rooms."""
        if self._lair:
            return
        self._lair = evidence, rooms
        if len(rooms) > 1:
            self._tell(at_most(1, [atom(WUMPUS, room) for room in rooms]))
        for room in self.undecided:
            self._rule_out(room)
        self._affected += self.undecided

    def _rule_out(self, room: Room) -> None:
        if self._lair and room not in self._lair[1] and room not in self.holds[WUMPUS]:
            self._tell(Implies(self._lair[0], Not(atom(WUMPUS, room))))

    def _use_count(self, hazard: str) -> None:
        """Say how many of the hazards not yet located the undecided rooms can hold, and must hold."""
        count = self.counts[hazard]
        if count is None or (hazard == WUMPUS and self._lair):
            return
        suspects = [atom(hazard, room) for room in self.undecided if room not in self.holds[hazard]]
        left = count - len(self.located[hazard])
        elsewhere = self.briefing.width * self.briefing.height - len(self.holds[hazard]) - len(suspects)
        limits = [at_most(left, suspects)] if left < len(suspects) else []
        limits += [at_least(left - elsewhere, suspects)] if left > elsewhere else []
        if (len(suspects) <= COUNTED or not left) and not self._counted.issuperset(limits):
            self._counted.update(limits)
            self._tell(*limits)
            self._affected += self.undecided

    # Asking

    def reflect(self) -> tuple[list[Formula], list[Finding]]:
        """Ask the KB what the latest sentences settle. Return those sentences, and the findings."""
        findings: list[Finding] = []
        self.examined = []
        while self._affected:
            rooms, self._affected = self.linked(self._affected), []
            self.examined += rooms
            for room in rooms:
                findings += self._examine(room)
            if len(self.safe) == len(self.visited):  # counts are dear to use, so they are the last resort
                self._use_count(PIT)
                self._use_count(WUMPUS)
        told, self._told = self._told, []
        return told, findings

    def linked(self, rooms: Iterable[Room]) -> list[Room]:
        """List the undecided rooms that a chain of clues links to these. No other can affect them."""
        linked = [room for room in dict.fromkeys(rooms) if room in self.undecided]
        seen = set(linked)
        for room in linked:
            near = [
                beside for clue in self.around(room) if clue in self.clues for beside in self.around(clue)
            ]
            for other in [*near, *self._lair[1]] if self._lair and room in self._lair[1] else near:
                if other in self.undecided and other not in seen:
                    seen.add(other)
                    linked.append(other)
        return linked

    def _examine(self, room: Room) -> list[Finding]:
        pit, wumpus = self._decide(PIT, room), self._decide(WUMPUS, room)
        harmless = wumpus is False or (room in self.struck and self.kb.ask(self._no_living_wumpus(room)))
        findings = []
        if harmless and room in self.struck:
            self.dead.add(room)
            self.living.discard(room)
        elif wumpus and room not in self.living and room not in self.struck:
            self.living.add(room)
            findings.append(Finding(room, Status.WUMPUS))
        if pit and room not in self.pits:
            self.pits.add(room)
            findings.append(Finding(room, Status.PIT))
        if pit is False and harmless and room not in self.safe:
            self.safe.add(room)
            findings.append(Finding(room, Status.SAFE))
        if pit is not None and wumpus is not None and (harmless or room in self.living):
            del self.undecided[room]
        return findings

    def _decide(self, hazard: str, room: Room) -> bool | None:
        """Say whether the room holds the hazard, or None if the KB entails neither answer."""
        if room not in self.holds[hazard]:
            verdict = self.kb.classify(atom(hazard, room).name)
            if verdict is Verdict.UNKNOWN:
                return None
            if verdict is Verdict.INCONSISTENT:
                raise ValueError(f"the percepts around {label(room)} contradict the rules or the briefing")
            self.holds[hazard][room] = verdict is Verdict.ENTAILED
            if verdict is Verdict.ENTAILED:
                self.located[hazard].append(room)
        return self.holds[hazard][room]
