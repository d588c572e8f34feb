"""From percepts to sentences, and from entailment back to rooms: what to TELL the KB, and what to ASK it."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from kb import KB, Formula, Verdict
from pathing.grid import Heading, turn_left, turn_right
from wumpus.knowledge import axioms
from wumpus.knowledge.atoms import PIT, WUMPUS, atom, scream
from wumpus.rooms import EAST, Room, label, neighbours, rooms_ahead
from wumpus.rules import Action, Briefing, Percept

COUNTED = 24  # the most undecided rooms to which a count of pits or Wumpuses is applied
FOLLOWED = 8  # the suspects along an arrow's flight of which the KB is told that it may have killed them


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
    """What an agent knows of a cave: where it is, a KB, and the answers that the KB has given so far."""

    def __init__(self, briefing: Briefing, engine: str = "sat", shortcuts: bool = True) -> None:
        self.briefing, self.rules = briefing, briefing.rules
        if not axioms.can_describe_kills(self.rules):
            raise ValueError("the built-in agents need rules with arrow_range=1 or dead_wumpus_smells=True")
        self.width, self.height = briefing.width or 1000, briefing.height or 1000
        self.kb = KB(engine=engine, shortcuts=shortcuts)
        self.room, self.heading, self.shots = briefing.start, EAST, 0
        self.told: list[Formula] = []  # what the last percept added to the KB
        self.learned: list[Finding] = []  # what that settled
        self.examined: list[Room] = []  # the rooms that were asked about
        self.visited: dict[Room, Percept] = {}  # with what was last sensed there
        self.clues: set[Room] = set()  # of those, the ones that have had a breeze or a stench
        self.holds: dict[str, dict[Room, bool]] = {PIT: {}, WUMPUS: {}}  # every answer that is proven
        self.safe: set[Room] = set()
        self.pits: set[Room] = set()
        self.living: set[Room] = set()  # the rooms proven to hold a living Wumpus
        self.undecided: dict[Room, None] = {}  # the rooms met that have a question still open
        self.stale: set[Room] = set()  # visited rooms whose stench may have changed since
        self.struck: set[Room] = set()  # where an arrow killed, or may have
        self.dead: set[Room] = set()  # of those, where no Wumpus can be alive
        self.kills = 0
        self.counts = {PIT: briefing.pits, WUMPUS: 1 if self.rules.one_wumpus else briefing.wumpuses}
        self.located: dict[str, list[Room]] = {PIT: [], WUMPUS: []}
        self.counted: dict[Formula, tuple[str, int]] = {}  # see `_tell_counted`
        self._lair: tuple[Formula, Sequence[Room]] | None = None  # evidence that confines the only Wumpus
        self._neighbours: dict[Room, list[Room]] = {}
        self._affected: list[Room] = []  # the rooms to ask about again

    def perceive(self, action: Action | None, percept: Percept) -> None:
        """Take in an action, None before the first, and the percept that it left."""
        self.told, self.learned, self.examined = [], [], []
        match action:
            case Action.FORWARD if not percept.bump:
                self.room = self.room[0] + self.heading[0], self.room[1] + self.heading[1]
            case Action.LEFT:
                self.heading = turn_left(self.heading)
            case Action.RIGHT:
                self.heading = turn_right(self.heading)
            case Action.SHOOT if self.shots != self.rules.arrows:
                self.shots += 1
                self._tell_shot(percept.scream)
        if self.room not in self.visited or self.room in self.stale:
            self._tell_percept(self.room, percept)
        self._reflect()

    def around(self, room: Room) -> list[Room]:
        if room not in self._neighbours:
            self._neighbours[room] = neighbours(room, self.width, self.height)
        return self._neighbours[room]

    def smelt_from(self, room: Room) -> list[Room]:
        return axioms.stench_sources(self.rules, room, self.around(room), self.struck)

    def flight(self, room: Room, heading: Heading) -> list[Room]:
        """List the rooms that an arrow would cross."""
        ahead = rooms_ahead(room, heading, self.width, self.height)
        return list(islice(ahead, self.rules.arrow_range))

    def frontier(self) -> list[Room]:
        """List the unsafe rooms beside a visited one that might yet be entered or shot at."""
        rooms = dict.fromkeys([*self.undecided, *sorted(self.living)])
        return [room for room in rooms if room not in self.safe]

    def safety(self, room: Room) -> Formula:
        return axioms.safe(room, room in self.struck)

    # Telling

    def _tell(self, *sentences: Formula) -> None:
        self.kb.tell(*sentences)
        self.told += sentences

    def _tell_percept(self, room: Room, percept: Percept) -> None:
        around, sources = self.around(room), self.smelt_from(room)
        self._meet([room, *around])
        if room not in self.safe:
            self._tell(*self.safety(room).operands)
        if room not in self.visited:
            self._tell(*axioms.breeze(room, around, percept.breeze))
        self.visited[room] = percept
        self.stale.discard(room)
        if percept.breeze or percept.stench:
            self.clues.add(room)

        stenches_gone = max(len(around) - len(sources), 0)
        meaning, stench = axioms.stench(room, sources, percept.stench, stenches_gone)
        self._tell(meaning, stench)
        if percept.stench and self.counts[WUMPUS] == 1:
            self._corner_the_wumpus(stench, sources)
        if percept.stench and percept.breeze:  # elsewhere it says nothing new
            suspects = [beside for beside in around if beside in self.undecided and beside not in self.safe]
            self._tell(*axioms.apart(self.rules, suspects))

    def _tell_shot(self, screamed: bool) -> None:
        flight = self.flight(self.room, self.heading)
        suspects = [r for r in flight if r not in self.safe and self.holds[WUMPUS].get(r) is not False]
        self._affected += suspects
        if not screamed:
            self._tell(*(axioms.no_living_wumpus(room, room in self.struck) for room in suspects))
            return
        self.kills += 1
        heard, alone = scream(self.kills), self.counts[WUMPUS] == 1
        self._tell(*axioms.hit(heard, suspects))
        for place, suspect in enumerate(suspects if alone else suspects[:FOLLOWED]):
            self._tell(axioms.killed(heard, suspect, nearer=() if alone else suspects[:place]))
            self.struck.add(suspect)
            if suspect in self.living:
                self.undecided[suspect] = None
        if alone:
            self._corner_the_wumpus(heard, suspects)
        if not self.rules.dead_wumpus_smells:
            self.stale.update(r for victim in suspects for r in self.around(victim) if r in self.visited)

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
            self._tell_counted(WUMPUS, axioms.no_more_than(1, WUMPUS, rooms))
        for room in self.undecided:
            self._rule_out(room)
        self._affected += self.undecided

    def _rule_out(self, room: Room) -> None:
        if self._lair and room not in self._lair[1] and room not in self.holds[WUMPUS]:
            self._tell_counted(WUMPUS, axioms.nowhere_else(self._lair[0], room))

    def _tell_counted(self, hazard: str, sentence: Formula, unmet: int = 0) -> None:
        """Tell a sentence that rests on a hazard's count, less the `unmet` rooms that it does not name."""
        if sentence not in self.counted:
            self.counted[sentence] = hazard, unmet
            self._tell(sentence)

    def _tell_count(self, hazard: str) -> None:
        """Apply a count to the rooms that hold the hazard or may. The KB itself subtracts those located."""
        count, decided, located = self.counts[hazard], self.holds[hazard], self.located[hazard]
        if count is None or (hazard == WUMPUS and self._lair):
            return
        suspects = [room for room in self.undecided if room not in decided]
        if len(suspects) > COUNTED and len(located) < count:
            return
        unmet = self.width * self.height - len(decided) - len(suspects)
        rooms, before = located + suspects, len(self.counted)
        if count < len(rooms):
            self._tell_counted(hazard, axioms.no_more_than(count, hazard, rooms))
        if count > len(located) + unmet:
            clear = [room for room, held in decided.items() if not held]
            self._tell_counted(hazard, axioms.no_fewer_than(count, hazard, rooms, clear, unmet), unmet)
        if len(self.counted) > before:
            self._affected += self.undecided

    # Asking

    def _reflect(self) -> None:
        """Ask the KB what the latest sentences settle."""
        while self._affected:
            rooms, self._affected = self.linked(self._affected), []
            self.examined += rooms
            for room in rooms:
                self._examine(room)
            if len(self.safe) == len(self.visited):  # counts slow the KB, so they wait until no room is safe
                self._tell_count(PIT)
                self._tell_count(WUMPUS)

    def linked(self, rooms: Iterable[Room]) -> list[Room]:
        """List the undecided rooms that a chain of clues links to these. No other can affect them."""
        linked = [room for room in dict.fromkeys(rooms) if room in self.undecided]
        seen = set(linked)
        for room in linked:
            near = [each for clue in self.around(room) if clue in self.clues for each in self.around(clue)]
            for other in [*near, *self._lair[1]] if self._lair and room in self._lair[1] else near:
                if other in self.undecided and other not in seen:
                    seen.add(other)
                    linked.append(other)
        return linked

    def _examine(self, room: Room) -> None:
        pit, wumpus = self._decide(PIT, room), self._decide(WUMPUS, room)
        shot_into = room in self.struck
        harmless = wumpus is False or (shot_into and self.kb.ask(axioms.no_living_wumpus(room, shot_into)))
        if harmless and shot_into:
            self.dead.add(room)
            self.living.discard(room)
        elif wumpus and room not in self.living and not shot_into:
            self.living.add(room)
            self.learned.append(Finding(room, Status.WUMPUS))
        if pit and room not in self.pits:
            self.pits.add(room)
            self.learned.append(Finding(room, Status.PIT))
        if pit is False and harmless and room not in self.safe:
            self.safe.add(room)
            self.learned.append(Finding(room, Status.SAFE))
        if pit is not None and wumpus is not None and (harmless or room in self.living):
            del self.undecided[room]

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
