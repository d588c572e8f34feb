"""The trail of one kind of thing: what its signs tell the KB, and where the KB then proves it to be."""

from collections.abc import Iterable, Sequence

from kb import Atom, Formula, Not, Verdict
from wumpus.knowledge import axioms
from wumpus.knowledge.atoms import atom
from wumpus.knowledge.survey import Clue, Survey
from wumpus.rooms import Room, label
from wumpus.rules import Percept
from wumpus.things import Thing

COUNTED = 24  # the most undecided rooms to which a count of pits or Wumpuses is applied
HOLDS = {Verdict.ENTAILED: True, Verdict.CONTRADICTED: False, Verdict.UNKNOWN: None}


class Trail:
    """Works from a row of `things.py`, so it serves pits, gas and potions alike."""

    period = 0  # of things that never move
    plural = "pits"  # only pits and Wumpuses have their counts told

    def __init__(self, thing: Thing, survey: Survey, count: int | None = None) -> None:
        self.thing, self.survey, self.count = thing, survey, count
        self.sensed: dict[Room, bool] = {}  # whether each room has had the sign
        self.holds: dict[Room, bool] = {}  # the value of each room's atom, where that is proven
        self.located: list[Room] = []  # where it is true
        self.found: set[Room] = set()  # where the thing is proven to be now
        self.gone: set[Room] = set()  # where it is proven not to be any more, if it ever was

    def atom(self, room: Room) -> Atom:
        return atom(self.thing.letter, room, 0, self.period)

    def present(self, room: Room) -> Formula:
        return self.atom(room)

    def absent(self, room: Room) -> Formula:
        return Not(self.atom(room))

    def is_clear(self, room: Room) -> bool:
        """Say whether the room is proven free of the thing."""
        return self.holds.get(room) is False or room in self.gone

    def is_open(self, room: Room) -> bool:
        return room not in self.found and not self.is_clear(room)

    def enter(self, room: Room, percept: Percept) -> None:
        """Tell what the agent's own room shows. A thing that cannot be seen is one that would have killed."""
        if not self.thing.sight:
            if not self.is_clear(room):
                self.survey.tell(self.absent(room))
        elif room not in self.holds:
            self.survey.tell(axioms.literal(self.atom(room), getattr(percept, self.thing.sight)))

    def sense(self, room: Room, percept: Percept) -> None:
        """Tell what the sign in a room means, and whether it is there."""
        around, thing = self.survey.around(room), self.thing
        sources = around if self.gone.isdisjoint(around) else tuple(r for r in around if r not in self.gone)
        self.sensed[room] = sensed = getattr(percept, thing.sign)
        primes = len(around) - len(sources)
        self.survey.tell_sign((thing.sign_letter, room, sensed, primes, self.period, thing.letter, sources))

    def unexplained(self, room: Room) -> Sequence[Room] | None:
        """List the rooms of which one must hold the thing, by a sign here that nothing yet accounts for."""
        around = self.survey.around(room)
        return around if self.sensed.get(room) and self.found.isdisjoint(around) else None

    def decide(self, room: Room) -> bool | None:
        """Say whether the room holds the thing, or None if the KB entails neither answer."""
        if (held := self.holds.get(room)) is None:
            verdict = self.survey.memory.classify(atom(self.thing.letter, room, 0, self.period).name)
            if verdict not in HOLDS:
                raise ValueError(f"the percepts around {label(room)} contradict the rules or the briefing")
            if (held := HOLDS[verdict]) is not None:
                self.holds[room] = held
            if held:
                self.located.append(room)
        return held

    def apply_count(self) -> None:
        """Apply the count to the rooms that hold the thing or may. The KB itself subtracts those located."""
        survey, count, located = self.survey, self.count, self.located
        if count is None:
            return
        suspects = [room for room in survey.undecided if room not in self.holds]
        if len(suspects) > COUNTED and len(located) < count:
            return
        unmet = survey.width * survey.height - len(self.holds) - len(suspects)
        rooms, before = located + suspects, len(survey.told)
        if count < len(rooms):
            self._tell_counted(axioms.no_more_than(count, self._atoms(rooms)))
        if count > len(located) + unmet and not survey.rules.stacks:
            clear = self._atoms(room for room, held in self.holds.items() if not held)
            self._tell_counted(axioms.no_fewer_than(count, self._atoms(rooms), clear, unmet), unmet)
        if len(survey.told) > before:
            survey.affected += survey.undecided

    def _tell_counted(self, sentence: Formula, unmet: int = 0) -> None:
        """Tell a sentence that rests on the count, less the `unmet` rooms that it does not name."""
        text = f"the number of {self.plural} in the cave, which is {self.count}"
        text += f", less at most {unmet} in the {unmet} of its rooms not yet met" if unmet else ""
        self.survey.tell_because(Clue(self.survey.briefing.start, text), sentence)

    def _atoms(self, rooms: Iterable[Room]) -> list[Atom]:
        return list(map(self.atom, rooms))
