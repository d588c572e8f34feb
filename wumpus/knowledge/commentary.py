"""What a game's percepts prove, and why: for any player, since it needs only the actions and the percepts."""

from collections.abc import Iterable
from typing import NamedTuple

from kb import KB, Atom, Formula, Not, Proof
from wumpus.knowledge import axioms
from wumpus.knowledge.atoms import PIT, WUMPUS, read_atom
from wumpus.knowledge.hunt import Hunt
from wumpus.knowledge.odds import WINDOW, Field, Odds, risk
from wumpus.knowledge.survey import Clue
from wumpus.knowledge.tracker import STATUS_OF, Finding, Knowledge, Status
from wumpus.rooms import Room, label
from wumpus.rules import Action, Briefing, Percept

PROOF_SECONDS = 2.0
PROOF_STEPS = 500  # nobody reads a longer one
TOGETHER = 40  # told counts link all the undecided rooms; up to so many, their worlds are drawn as one


class Reason(NamedTuple):
    query: Formula
    sentences: list[Formula]
    clues: list[Clue]
    proof: Proof | None  # None: it would be too long


Layout = dict[str, list[Room]]  # by kind: which of some rooms hold such a thing, in one possible world
Names = dict[
    str, dict[Room, tuple[str, ...]]
]  # by kind and room: the atom for the thing, and any for its death


class Doubt(NamedTuple):
    """A room with a question open. Both layouts cover its whole group; other groups are independent of it."""

    room: Room
    group: int
    usual: Layout  # the same for each room of the group
    safe: Layout | None  # or at least not deadly, while that is in doubt
    unsafe: Layout | None
    clues: list[Clue]


class Commentator:
    """Follows a game with a KB of its own, which is told what the built-in agents' would be."""

    def __init__(self, briefing: Briefing) -> None:
        self.knowledge = Knowledge(briefing)
        self.told: list[Formula] = []
        self.clues: dict[Formula, Clue] = {}  # the told sentences that report a percept or a count
        self._groups = 0

    def follow(self, action: Action | None, percept: Percept) -> None:
        """Take in an action, None before the first, and the percept that it left."""
        known = self.knowledge
        known.perceive(action, percept)
        self.told += known.told
        for sentence in known.told:
            if clue := known.grounds.get(sentence) or self._read(sentence):
                self.clues.setdefault(sentence, clue)

    def restart(self, died: bool) -> None:
        """Begin another try in the same cave."""
        self.knowledge.restart(died)
        self.told += self.knowledge.told
        self.clues |= {sentence: self.knowledge.grounds[sentence] for sentence in self.knowledge.told}

    def recapitulate(self) -> None:
        """Count all that is known as the last percept's news, for somebody who missed the earlier tries."""
        known = self.knowledge
        passable = Status.NO_PIT if known.wumpuses.period else Status.PASSABLE
        proven = {STATUS_OF[trail.thing.kind]: trail.found for trail in known.trails}
        proven |= {passable: known.passable - known.safe, Status.SAFE: known.safe}
        known.learned = [Finding(room, status) for status, rooms in proven.items() for room in sorted(rooms)]
        known.told, known.examined = self.told[:], list(known.undecided)

    def explain(self, finding: Finding) -> Reason:
        return self.reason_for(self.knowledge.claim(*finding), self.knowledge.kb)

    def reason_for(self, query: Formula, kb: KB) -> Reason:
        """Explain a query that follows from a KB of this game's sentences."""
        sentences = kb.why(query)
        assert sentences is not None, "the query follows"
        try:
            proof = KB(*sentences, timeout=PROOF_SECONDS).prove(query)
        except TimeoutError:
            proof = None
        clues = list(dict.fromkeys(self.clues[each] for each in sentences if each in self.clues))
        return Reason(query, sentences, clues, proof if proof and len(proof.steps) <= PROOF_STEPS else None)

    def doubts(self) -> list[Doubt]:
        """Describe afresh each undecided room that the last percept could have affected."""
        known = self.knowledge
        counted = known.briefing.pits is not None and len(known.undecided) <= TOGETHER
        doubts: dict[Room, Doubt] = {}
        for first in list(known.undecided) if counted and known.examined else known.examined:
            if first in doubts or first not in known.undecided:
                continue
            group = list(known.undecided) if counted else known.linked([first])
            self._groups += 1
            names = self._names(group)
            usual = self._layout(known.kb, True, names)
            assert usual, "the KB is consistent"
            for room in group:
                safety = known.claim(room, Status.SAFE if room in known.passable else Status.PASSABLE)
                safe, unsafe = (self._layout(known.kb, claim, names) for claim in (safety, Not(safety)))
                doubts[room] = Doubt(room, self._groups, usual, safe, unsafe, self._warnings_of(room))
        return list(doubts.values())

    def layout(
        self, kb: KB, claim: Formula | bool, rooms: list[Room], hunt: Hunt | None = None
    ) -> Layout | None:
        """Find a world that fits the KB and the claim, and say what it puts in these rooms.

        A `hunt` stands for the Wumpuses of an earlier period.
        """
        return self._layout(kb, claim, self._names(rooms, hunt))

    def _names(self, rooms: list[Room], hunt: Hunt | None = None) -> Names:
        known = self.knowledge
        trails = known.pits, hunt or known.wumpuses, *known.others
        return {trail.thing.kind: {room: trail.present(room).atoms for room in rooms} for trail in trails}

    def _layout(self, kb: KB, claim: Formula | bool, names: Names) -> Layout | None:
        denial = ~claim if isinstance(claim, Formula) else not claim
        world = kb.counterexample(
            denial, [name for rooms in names.values() for each in rooms.values() for name in each]
        )
        if world is None:
            return None
        return {
            kind: [
                room
                for room, (there, *dead) in rooms.items()
                if world[there] and not any(map(world.get, dead))
            ]
            for kind, rooms in names.items()
        }

    def rooms_in(self, names: Iterable[str]) -> list[Room]:
        """List the rooms of the cave of whose contents these atoms speak."""
        letters = [trail.thing.letter for trail in self.knowledge.trails]
        rooms = {room for letter, room in map(read_atom, names) if room and letter in letters}
        return sorted(
            (x, y) for x, y in rooms if 0 < x <= self.knowledge.width and 0 < y <= self.knowledge.height
        )

    def kb_for(self, query: Formula, sentences: int, timeout: float) -> KB:
        """Build a KB of the game's first sentences. The agent tells what it knows in advance only where that
        matters to it, so add it for the rooms of this query."""
        kb, known = KB(*self.told[:sentences], timeout=timeout), self.knowledge
        if known.rules.hazards_apart:
            for name in query.atoms:
                letter, room = read_atom(name)
                if room in self.rooms_in([name]):
                    wumpus = Atom(name) if letter == WUMPUS else known.wumpuses.atom(room)
                    kb.tell(axioms.apart(known.pits.atom(room), wumpus))
        for trail in known.pits, known.wumpuses:
            if trail.count is not None and not trail.period:
                possible = [
                    each
                    for each in map(trail.atom, self.rooms_in(kb.atoms + query.atoms))
                    if not kb.ask(~each)
                ]
                if trail.count < len(possible) <= TOGETHER:
                    kb.tell(axioms.no_more_than(trail.count, possible))
        return kb

    def odds(self, affected: list[Room]) -> dict[Room, tuple[float, float]]:
        """Give the chances of a pit and of a living Wumpus, for the undecided rooms near the agent.

        In a cave too large for exact chances, a percept hardly moves any but those of the rooms `affected`.
        """
        known = self.knowledge
        rooms = known.undecided if max(known.likely_size()) <= WINDOW else affected
        if not rooms:
            return {}
        odds = Odds(known, known.room)
        pits, wumpuses = odds.fields[PIT], odds.fields[WUMPUS]
        summed = {field: field.summed_up() for field in (pits, wumpuses)}

        def chance(field: Field, room: int) -> float:
            if room & (field.present | field.absent):
                return bool(room & field.present)
            return risk(summed[field], room)

        near = {room: odds.bits[room] for room in sorted(rooms) if room in odds}
        return {room: (chance(pits, bit), chance(wumpuses, bit)) for room, bit in near.items()}

    def _read(self, sentence: Formula) -> Clue | None:
        """Put into words a literal that reports the agent's own room."""
        denied, room = isinstance(sentence, Not), self.knowledge.room
        subject = sentence.operands[0] if denied else sentence
        if not isinstance(subject, Atom):
            return None
        letter, _ = read_atom(subject.name)
        for thing in self.knowledge.rules.things:
            if letter == thing.sign_letter:
                return Clue(room, f"{'no' if denied else 'a'} {thing.sign} in {label(room)}")
            if letter == thing.letter and thing.sight:
                return Clue(room, f"finding {f'no {thing.sight}' if denied else thing.name} in {label(room)}")
        return Clue(room, f"being alive in {label(room)}")

    def _warnings_of(self, room: Room) -> list[Clue]:
        known = self.knowledge
        return [
            Clue(beside, f"a {trail.thing.sign} in {label(beside)}")
            for beside in known.around(room)
            for trail in known.trails
            if trail.sensed.get(beside) and room not in trail.holds
        ]
