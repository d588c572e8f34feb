"""What a game's percepts prove, and why: for any player, since it needs only the actions and the percepts."""

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import product
from typing import NamedTuple

from kb import KB, And, Atom, Formula, Not, Proof
from kb.deadline import Deadline
from kb.explaining.step import Step
from pathing.grid import manhattan
from wumpus.knowledge.atoms import PIT, WUMPUS, letter_of, read_atom, scream
from wumpus.knowledge.belief import Belief
from wumpus.knowledge.hunt import Hunt
from wumpus.knowledge.odds import WINDOW, Field, Odds, risk, risk_apart
from wumpus.knowledge.past import Past
from wumpus.knowledge.prowl import Prowl
from wumpus.knowledge.scene import Arrow, Layout, Scene
from wumpus.knowledge.survey import Clue
from wumpus.knowledge.tracker import STATUS_OF, Finding, Knowledge, Status
from wumpus.rooms import Room, label
from wumpus.rules import Action, Briefing, Percept

PROOF_SECONDS = 2.0
PROOF_STEPS = 500  # nobody reads a longer one
LONG_PROOF = 14  # one of more steps than this gets an explanation too
RIVALS = 5  # the nearest rooms in which a room's odds keep a pit and a Wumpus apart
TOGETHER = 40  # a count or a scream ties distant rooms together; up to so many are drawn as one group


class Reason(NamedTuple):
    query: Formula
    sentences: list[Formula]
    clues: list[Clue]
    proof: Proof | None  # None: it would be too long

    def explanation(self) -> list[Step]:
        """Explain a long proof in easy steps. There are none if it is short, or if they take too long."""
        if self.proof and len(self.proof.steps) <= LONG_PROOF:
            return []
        steps, deadline = [], Deadline(PROOF_SECONDS)
        try:
            for step in KB(*self.sentences, timeout=PROOF_SECONDS).explain(self.query):
                deadline.check(0)
                steps.append(step)
        except TimeoutError:
            return []
        return steps


class Doubt(NamedTuple):
    """A room with a question open. Both layouts cover its whole group; other groups are independent of it.

    Where the Wumpuses move they cover the whole cave, and both are None if the game is too large to follow.
    """

    room: Room
    group: int
    usual: Layout  # the same for each room of the group
    safe: Layout | None  # or at least not deadly, while that is in doubt
    unsafe: Layout | None
    clues: list[Clue]


class Commentator:
    """Follows a game with a built-in agent's fresh `knowledge`, or with its own, which is told the same."""

    def __init__(self, briefing: Briefing, knowledge: Knowledge | None = None) -> None:
        self.knowledge = knowledge or Knowledge(briefing)
        self.knowledge.keep_all()  # a proof may need any sentence
        self.told: list[Formula] = []
        self.clues: dict[Formula, Clue] = {}  # the told sentences that report a percept or a count
        self.attempt = 1  # which try this is
        self.killed_in: dict[str, int] = {}  # the try of which each Dead atom speaks
        self.scene = self._scene({}, (), ())
        self.past = Past(self.knowledge) if briefing.rules.wumpus_period else None
        self._belief: Belief | None = None
        if self.past and self.past.followed and (count := self.knowledge.wumpuses.count) is not None:
            self._belief = Belief(self.knowledge, self.past.rooms, count)
        self._followers: list[Past | Belief] = [each for each in (self.past, self._belief) if each]
        self._prowl = Prowl(self.knowledge)  # rougher chances, where the belief has none
        self._sensed_in: dict[tuple[str, Room], int] = {}  # the try in which a sign was last told of a room
        self.tied: list[Room] = []  # the rooms in doubt that a count or a scream ties together
        self._graves: dict[tuple[Room, Formula], Hunt] = {}  # where a Wumpus may lie dead, by what claim
        self._last_tie: tuple[list[Room], list[Formula], Scene] | None = None
        self._groups = 0

    def _scene(
        self, dead: Mapping[Room, Atom], arrows: tuple[Arrow, ...], graves: tuple[tuple[Room, Atom], ...]
    ) -> Scene:
        known = self.knowledge
        outline = tuple(known.walls), tuple(known.farthest)
        return Scene(known, known.wumpuses, dead, arrows, *outline, graves, self.attempt)

    def follow(self, action: Action | None, percept: Percept) -> None:
        """Take in an action, None before the first, and the percept that it left."""
        known, hunt, shots = self.knowledge, self.knowledge.wumpuses, self.knowledge.shots
        known.perceive(action, percept)
        before = self.scene
        dead, arrows, graves = before.dead, before.arrows, before.graves
        if known.shots > shots:
            arrows += (Arrow(known.room, known.heading, percept.scream),)
        if percept.scream or len(dead) != len(hunt.dead):
            for room, killed in hunt.dead.items() - dead.items():
                self.killed_in[killed.name] = self.attempt
                # An arrow that flies one room hit a Wumpus there, though another of a stack may be alive.
                sure = known.rules.stacks and known.rules.arrow_range == 1
                self._graves[room, And(hunt.atom(room), scream(known.screams) if sure else killed)] = hunt
            dead = dict(hunt.dead)
        grew = None in self.scene.walls and (known.told or percept.bump)
        if hunt is not known.wumpuses:
            self.scene = self._scene({}, (), (*graves, *dead.items()))
        elif grew or arrows is not before.arrows:
            self.scene = self._scene(dead, arrows, graves)
        for follower in self._followers:
            follower.follow(before, self.scene, arrows[-1] if known.shots > shots else None, percept)
        self._prowl.watch()
        self.told += known.told
        for sentence in known.told:
            if clue := known.grounds.get(sentence) or self._read(sentence):
                self.clues.setdefault(sentence, self._dated(clue, self.attempt))
            elif percept.scream and scream(known.screams).name in sentence.atoms:
                shot = f"the shot from {label(known.room)} that brought a scream"
                self.clues.setdefault(sentence, self._dated(Clue(known.room, shot), self.attempt))

    def restart(self, died: bool) -> None:
        """Begin another try in the same cave."""
        self.knowledge.restart(died)
        self.told += self.knowledge.told
        for sentence in self.knowledge.told:
            room, text = self.knowledge.grounds[sentence]
            self.clues[sentence] = Clue(room, f"{text} in try {self.attempt}")
        self.attempt += 1
        self.scene, self._graves, self._prowl = self._scene({}, (), ()), {}, Prowl(self.knowledge)
        for follower in self._followers:
            follower.restart()

    def _dated(self, clue: Clue, attempt: int) -> Clue:
        """Say which try a clue comes from, if there are several."""
        several = self.knowledge.briefing.tries > 1 or self.attempt > 1
        return Clue(clue.room, f"{clue.text} (try {attempt})") if several else clue

    def report_all_as_new(self) -> None:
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
        return self.reason_from(query, kb.why(query))

    def reason_from(self, query: Formula, sentences: list[Formula] | None) -> Reason:
        """Add a proof, and the percepts behind them, to the sentences from which a query follows."""
        assert sentences is not None, "the query follows"
        try:
            proof = KB(*sentences, timeout=PROOF_SECONDS).prove(query)
        except TimeoutError:
            proof = None
        clues = list(dict.fromkeys(self.clues[each] for each in sentences if each in self.clues))
        return Reason(query, sentences, clues, proof if proof and len(proof.steps) <= PROOF_STEPS else None)

    def corpses(self) -> list[tuple[Room, Formula]]:
        """List the rooms newly proven to hold a dead Wumpus, each with the sentence that says so."""
        if not self._graves:
            return []
        graves, kb = self._graves, self.knowledge.kb
        proven = [grave for grave, hunt in graves.items() if hunt.holds.get(grave[0]) and kb.ask(grave[1])]
        self._graves = {
            grave: hunt
            for grave, hunt in graves.items()
            if grave not in proven and hunt.holds.get(grave[0]) is not False
        }
        return proven

    def doubts(self) -> list[Doubt]:
        """Describe afresh each room in doubt that the last percept could have affected."""
        known, before, last = self.knowledge, self.tied, self._last_tie
        if self.past:  # any percept may rule out a whole world
            asked = known.undecided if self.past.followed else dict.fromkeys(known.examined)
            rooms = [room for room in asked if room in known.undecided]
            pairs = self.past.pairs(self.scene, rooms)
            return [
                Doubt(room, 0, {}, *pairs.get(room, (None, None)), self._warnings_of(room)) for room in rooms
            ]
        self.tied, rules = self._tie()
        self._last_tie = self.tied, rules, self.scene
        doubts: dict[Room, Doubt] = {}
        if self.tied and (self._last_tie != last or any(room in self.tied for room in known.examined)):
            with known.kb.assuming(*rules):  # encoding a count is slow, so all the rooms share one encoding
                doubts = {doubt.room: doubt for doubt in self._describe(self.tied)}
        for first in *known.examined, *before:
            if first not in doubts and first in known.undecided and first not in self.tied:
                doubts |= {doubt.room: doubt for doubt in self._describe(known.linked([first]))}
        return list(doubts.values())

    def _tie(self) -> tuple[list[Room], list[Formula]]:
        """List the rooms that a count or a scream ties together, and the sentences that tie them."""
        known, scene, hunt = self.knowledge, self.scene, self.scene.hunt
        if not scene.counted and known.rules.arrow_range == 1:
            return [], []
        flights = [(arrow.scream, room) for arrow in scene.arrows for room in scene.flight(arrow)]
        rooms = [room for heard, room in flights if heard and (room not in hunt.holds or room in hunt.unsure)]
        owed = [(trail, count - len(trail.located)) for trail, count in scene.counted]
        width, height = scene.limits
        open_rooms = max((width * height - len(trail.holds) for trail, _ in owed), default=0)
        spare = open_rooms - len(known.undecided) - len(flights)
        missing = sum(count for _, count in owed)
        whole = (
            missing > 0 and spare <= missing and open_rooms <= TOGETHER
        )  # the fog may be too small for them
        for trail, count in owed:
            met = product(range(1, width + 1), range(1, height + 1)) if whole else known.undecided
            suspects = [room for room in met if room not in trail.holds]
            if whole or count < len(suspects) + len(rooms):
                rooms += suspects
        rooms = list(dict.fromkeys([*known.linked(rooms), *rooms]))
        if not 0 < len(rooms) <= TOGETHER:
            return [], []
        rules = [*scene.missed(rooms), *scene.struck()]
        for trail, count in owed:
            rules += scene.totals(trail, count, [room for room in rooms if room not in trail.holds], whole)
        return rooms, rules

    def _describe(self, group: list[Room]) -> list[Doubt]:
        known, scene = self.knowledge, self.scene
        both = [
            room for room in group if False not in (known.pits.holds.get(room), scene.hunt.holds.get(room))
        ]
        rules = scene.apart(both)
        usual = scene.layout(known.kb, rules, group)
        assert usual, "the true cave fits the KB and the rules"
        self._groups += 1
        doubts = []
        safe: Layout | None
        unsafe: Layout | None
        for room in group:
            safety = known.claim(room, Status.SAFE if room in known.passable else Status.PASSABLE)
            harms = [known.pits, scene.hunt, *(known.harms if room in known.passable else ())]
            if any(room in usual[trail.thing.kind] for trail in harms):  # the usual world is one of the two
                safe, unsafe = scene.layout(known.kb, [safety, *rules], group), usual
            else:
                safe, unsafe = usual, scene.layout(known.kb, [Not(safety), *rules], group)
            doubts.append(Doubt(room, self._groups, usual, safe, unsafe, self._warnings_of(room)))
        return doubts

    def rooms_in(self, names: Iterable[str]) -> list[Room]:
        """List the rooms of the cave of whose contents these atoms speak."""
        letters = [trail.thing.letter for trail in self.knowledge.trails]
        rooms = {room for letter, room in map(read_atom, names) if room and letter in letters}
        return sorted(
            (x, y) for x, y in rooms if 0 < x <= self.knowledge.width and 0 < y <= self.knowledge.height
        )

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
        near = {room: odds.bits[room] for room in sorted(rooms) if room in odds}
        shared = []
        if known.rules.hazards_apart:
            pits = pits.knowing(absent=odds.mask(filter(known.wumpuses.holds.get, near))) or pits
            wumpuses = wumpuses.knowing(absent=pits.present) or wumpuses
            decided = pits.present | pits.absent | wumpuses.present | wumpuses.absent
            shared = [room for room, bit in near.items() if not bit & decided]
        summed = pits.summed_up(), wumpuses.summed_up()

        def chance(field: Field, rest: Field, other: Field, room: Room) -> float:
            if near[room] & (field.present | field.absent):
                return bool(near[room] & field.present)
            if not shared:
                return risk(rest, near[room])
            rivals = sorted(shared, key=partial(manhattan, room))[:RIVALS]
            return risk_apart(rest, other, near[room], odds.mask(rivals))

        if self.past:  # the field of the Wumpuses holds only this period's stenches
            moving = (self._belief if self._belief and self._belief.weights else self._prowl).chances()
            return {room: (chance(pits, *summed, room), moving(room)) for room in near}
        return {
            room: (chance(pits, *summed, room), chance(wumpuses, summed[1], summed[0], room)) for room in near
        }

    def _read(self, sentence: Formula) -> Clue | None:
        """Put into words a literal that reports the agent's own room."""
        denied, room = type(sentence) is Not, self.knowledge.room
        subject = sentence.operands[0] if denied else sentence
        if not isinstance(subject, Atom):
            return None
        letter = letter_of(subject.name)
        for thing in self.knowledge.rules.things:
            if letter == thing.sign_letter:
                self._sensed_in[thing.sign, room] = self.attempt
                return Clue(room, f"{'no' if denied else 'a'} {thing.sign} in {label(room)}")
            if letter == thing.letter and thing.sight:
                return Clue(room, f"finding {f'no {thing.sight}' if denied else thing.name} in {label(room)}")
        return Clue(room, f"being alive in {label(room)}")

    def _warnings_of(self, room: Room) -> list[Clue]:
        known = self.knowledge
        return [
            self._dated(
                Clue(beside, f"a {trail.thing.sign} in {label(beside)}"),
                self._sensed_in[trail.thing.sign, beside],
            )
            for beside in known.around(room)
            for trail in known.trails
            if trail.sensed.get(beside) and room not in trail.holds
        ]
