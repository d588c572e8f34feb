"""What a game's percepts prove, and why: for any player, since it needs only the actions and the percepts."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from kb import KB, Atom, Formula, Not, Proof
from wumpus.knowledge import axioms
from wumpus.knowledge.atoms import BREEZE, DEAD, PIT, SCREAM, STENCH, WUMPUS, atom, read_atom
from wumpus.knowledge.odds import Odds
from wumpus.knowledge.tracker import Finding, Knowledge, Status
from wumpus.rooms import Room, label
from wumpus.rules import Action, Briefing, Percept

PROOF_SECONDS = 2.0
PROOF_STEPS = 500  # nobody reads a longer one
TOGETHER = 40  # told counts link all the undecided rooms; up to so many, their worlds are drawn as one
SENSES = {BREEZE: "breeze", STENCH: "stench"}
HAZARDS = {PIT: "pits", WUMPUS: "Wumpuses"}


class Clue(NamedTuple):
    """Something that was sensed or said to the agent, and where."""

    room: Room
    text: str


class Reason(NamedTuple):
    query: Formula
    sentences: list[Formula]
    clues: list[Clue]
    proof: Proof | None  # None: it would be too long


class Layout(NamedTuple):
    """Where the pits and the living Wumpuses are, among some rooms, in one possible world."""

    pits: list[Room]
    wumpuses: list[Room]


class Doubt(NamedTuple):
    """A room with a question open. Both layouts cover its whole group; other groups are independent of it."""

    room: Room
    group: int
    usual: Layout  # the same for each room of the group
    safe: Layout | None
    unsafe: Layout | None
    clues: list[Clue]


class Commentator:
    """Follows a game with a KB of its own, which is told what the built-in agents' would be."""

    def __init__(self, briefing: Briefing) -> None:
        # Until a Wumpus dies, it is no matter whether a dead one smells. So any rules are followed that far.
        self._stops_at_a_kill, self.stopped = not axioms.can_describe_kills(rules := briefing.rules), False
        rules = replace(rules, dead_wumpus_smells=True) if self._stops_at_a_kill else rules
        if rules.pit_chance == 1:  # by such odds, a room without a pit could not exist
            rules = replace(rules, pit_chance=None)
        self.knowledge = Knowledge(replace(briefing, rules=rules))
        self.told: list[Formula] = []
        self._clues: dict[Formula, Clue] = {}  # the told sentences that report a percept or a count
        self._groups = 0

    def follow(self, action: Action | None, percept: Percept) -> None:
        """Take in an action, None before the first, and the percept that it left."""
        self.stopped |= self._stops_at_a_kill and percept.scream
        if self.stopped:
            return
        known = self.knowledge
        known.perceive(action, percept)
        self.told += known.told
        room = known.room
        for sentence in known.told:
            if sentence in known.counted:
                hazard, unmet = known.counted[sentence]
                text = f"the number of {HAZARDS[hazard]} in the cave, which is {known.counts[hazard]}"
                text += f", less at most {unmet} in the {unmet} of its rooms not yet met" if unmet else ""
                self._clues[sentence] = Clue(known.briefing.start, text)
            denied = isinstance(sentence, Not)
            subject = sentence.operands[0] if denied else sentence
            if not isinstance(subject, Atom):
                continue
            letter, _ = read_atom(subject.name)
            if letter == SCREAM:
                text = "a scream, heard in"
            elif letter in SENSES:
                text = f"{'no' if denied else 'a'} {SENSES[letter]} in"
            else:
                text = "no scream after a shot from" if action is Action.SHOOT else "being alive in"
            self._clues[sentence] = Clue(room, f"{text} {label(room)}")

    def explain(self, finding: Finding) -> Reason:
        room, status = finding
        hazard = PIT if status is Status.PIT else WUMPUS
        query = self.knowledge.safety(room) if status is Status.SAFE else atom(hazard, room)
        return self.reason_for(query, self.knowledge.kb)

    def reason_for(self, query: Formula, kb: KB) -> Reason:
        """Explain a query that follows from a KB of this game's sentences."""
        sentences = kb.why(query)
        assert sentences is not None, "the query follows"
        try:
            proof = KB(*sentences, timeout=PROOF_SECONDS).prove(query)
        except TimeoutError:
            proof = None
        clues = list(dict.fromkeys(self._clues[each] for each in sentences if each in self._clues))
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
            usual = self.layout(known.kb, True, group)
            assert usual, "the KB is consistent"
            for room in group:
                safety = known.safety(room)
                safe, unsafe = self.layout(known.kb, safety, group), self.layout(known.kb, Not(safety), group)
                doubts[room] = Doubt(room, self._groups, usual, safe, unsafe, self._warnings_of(room))
        return list(doubts.values())

    def layout(self, kb: KB, claim: Formula | bool, rooms: Iterable[Room]) -> Layout | None:
        """Find a world that fits the KB and the claim, and say what it puts in these rooms."""
        names = {room: [atom(letter, room).name for letter in (PIT, WUMPUS, DEAD)] for room in rooms}
        denial = ~claim if isinstance(claim, Formula) else not claim
        world = kb.counterexample(denial, [name for each in names.values() for name in each])
        if world is None:
            return None
        pits = [room for room, (pit, _, _) in names.items() if world[pit]]
        living = [room for room, (_, wumpus, dead) in names.items() if world[wumpus] and not world[dead]]
        return Layout(pits, living)

    def rooms_in(self, names: Iterable[str]) -> list[Room]:
        """List the rooms of the cave about whose hazards these atoms speak."""
        rooms = {room for letter, room in map(read_atom, names) if room and letter in (PIT, WUMPUS)}
        return sorted(
            (x, y) for x, y in rooms if 0 < x <= self.knowledge.width and 0 < y <= self.knowledge.height
        )

    def kb_for(self, query: Formula, sentences: int, timeout: float) -> KB:
        """Build a KB of the game's first sentences. The agent tells what it knows in advance only where that
        matters to it, so add it for the rooms of this query."""
        kb, known = KB(*self.told[:sentences], timeout=timeout), self.knowledge
        kb.tell(*axioms.apart(known.rules, self.rooms_in(query.atoms)))
        for hazard, count in known.counts.items():
            rooms = [] if count is None else self.rooms_in(kb.atoms + query.atoms)
            possible = [room for room in rooms if not kb.ask(~atom(hazard, room))]
            if count is not None and count < len(possible) <= TOGETHER:
                kb.tell(axioms.no_more_than(count, hazard, possible))
        return kb

    def odds(self) -> dict[Room, tuple[float, float]]:
        """Give the chances of a pit and of a living Wumpus, for the undecided rooms near the agent."""
        odds = Odds(self.knowledge, self.knowledge.room)
        near = (room for room in odds.bits if room in self.knowledge.undecided and room in odds)
        return {room: (odds.chance(PIT, room), odds.chance(WUMPUS, room)) for room in near}

    def _warnings_of(self, room: Room) -> list[Clue]:
        known = self.knowledge
        return [
            Clue(beside, f"a {sense} in {label(beside)}")
            for beside in known.around(room)
            for sense, hazard in (("breeze", PIT), ("stench", WUMPUS))
            if beside in known.visited
            and getattr(known.visited[beside], sense)
            and room not in known.holds[hazard]
        ]
