"""From percepts to sentences, and from entailment back to rooms: when to TELL the KB, and what to ASK it."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from kb import And, Formula, Or
from pathing.grid import manhattan, turn_left, turn_right
from wumpus.knowledge import axioms
from wumpus.knowledge.atoms import scream
from wumpus.knowledge.hunt import Hunt
from wumpus.knowledge.memory import WorkingMemory
from wumpus.knowledge.survey import Clue, Survey
from wumpus.knowledge.trail import Trail
from wumpus.rooms import Room, label
from wumpus.rules import FORWARD, GRAB, LEFT, RIGHT, SHOOT, Action, Briefing, Percept
from wumpus.things import GAS, PITS, POTIONS, WUMPUSES

LINKED = 3  # when the Wumpuses move, the verdicts within so many steps of the agent are carried over


class Status(StrEnum):
    SAFE = "safe"
    PIT = "pit"
    WUMPUS = "wumpus"
    GAS = "gas"
    POTION = "potion"
    PASSABLE = "passable"  # no pit or Wumpus, though it may hold gas, which kills at low health
    NO_PIT = "no pit"  # the only lasting verdict, if the Wumpuses move


HOLDING = {Status.PIT: PITS, Status.WUMPUS: WUMPUSES, Status.GAS: GAS, Status.POTION: POTIONS}
STATUS_OF = {thing.kind: status for status, thing in HOLDING.items()}
WORDING = {Status.SAFE: "is safe", Status.PASSABLE: "holds no pit or Wumpus", Status.NO_PIT: "holds no pit"}


class Finding(NamedTuple):
    """Something that the KB has just been found to entail about a room."""

    room: Room
    status: Status

    def __str__(self) -> str:
        return f"{label(self.room)} {WORDING.get(self.status) or f'holds {HOLDING[self.status].name}'}"


class Knowledge(Survey):
    """What an agent knows of a cave: a trail for each thing that has a sign, and what they prove together."""

    def __init__(self, briefing: Briefing, engine: str = "sat", shortcuts: bool = True) -> None:
        super().__init__(briefing, WorkingMemory(engine, shortcuts))
        rules = self.rules
        self.learned: list[Finding] = []  # what the last percept settled
        self.lapsed: list[Room] = []  # the rooms that it left no longer proven safe, or to hold a Wumpus
        self.examined: list[Room] = []  # the rooms that were asked about
        self.clues: set[Room] = set()  # the visited rooms that have had a sign
        self.safe: set[Room] = set()  # proven harmless now
        self.passable: set[Room] = set()  # proven free of all that is deadly and stays where it is
        self.fatal: set[Room] = set()  # where an earlier try ended
        self.actions = self.shots = self.screams = 0
        self.pits = Trail(rules.kinds[PITS.kind], self, briefing.pits)
        self.wumpuses = self._new_hunt(period=1 if rules.wumpus_period else 0)
        others = (thing for thing in rules.things if thing.sign and thing.sight)
        self.others = [Trail(thing, self) for thing in others]  # what can be seen, and survived
        self.harms = [trail for trail in self.others if trail.thing.harm]

    @property
    def trails(self) -> list[Trail]:
        return [self.pits, self.wumpuses, *self.others]

    def perceive(self, action: Action | None, percept: Percept) -> None:
        """Take in an action, None before the first, and the percept that it left."""
        self.clear_told()
        self.learned, self.lapsed, self.examined = [], [], []
        if action is FORWARD and percept.bump:
            self._bump()
        elif action is FORWARD:
            self.room = self.room[0] + self.heading[0], self.room[1] + self.heading[1]
        elif action is LEFT or action is RIGHT:
            self.heading = (turn_left if action is LEFT else turn_right)(self.heading)
        elif action is SHOOT and self.shots != self.rules.arrows:
            self._shoot(percept.scream)
        elif action is GRAB:
            self._grab(percept)
        if action is not None and self.rules.wumpus_period:
            self.actions += 1
            if self.actions % self.rules.wumpus_period == 0:
                self._let_wumpuses_move()
        hunt, room = self.wumpuses, self.room
        # A room that was entered after a kill in an earlier try is in doubt until it is survived again.
        if room not in hunt.sensed or room in hunt.stale or room not in self.passable:
            self._tell_percept(room, percept)
        if self.affected:
            self._reflect()
        if self._unsent:  # somebody may hold the KB itself
            self.send()

    def restart(self, died: bool) -> None:
        """Begin another try in the same cave. All that was told stays true, and a death adds to it."""
        rules, ahead = self.rules, (self.room[0] + self.heading[0], self.room[1] + self.heading[1])
        self.clear_told()
        if died and ahead not in self.passable and ahead in self.undecided:
            self.fatal.add(ahead)
            if not rules.has_health and not rules.wumpus_period:  # else it may have died of something else
                cause = Or(self.pits.present(ahead), self.wumpuses.present(ahead))
                self.tell_because(Clue(ahead, f"dying in {label(ahead)}"), cause)
                self.affected.append(ahead)
                self.send()
        self.room, self.heading, self.actions, self.shots = self.briefing.start, rules.heading, 0, 0
        for trail in self.others:
            trail.found |= trail.gone
            trail.gone.clear()
        if rules.wumpus_period:
            self.wumpuses, self.safe = self._new_hunt(self.wumpuses.period + 1), set()
            return
        for room in filter(self._was_met, self.wumpuses.revive()):
            if not self.wumpuses.is_clear(room):
                self.safe.discard(room)
                self.passable.discard(room)
                self.undecided[room] = None
                self.affected.append(room)

    def frontier(self) -> list[Room]:
        """List the deadly or doubtful rooms beside a visited one that might yet be entered or shot at."""
        rooms = dict.fromkeys([*self.undecided, *sorted(self.wumpuses.found)])
        return [room for room in rooms if room not in self.passable]

    def claim(self, room: Room, status: Status) -> Formula:
        """Give the sentence that a finding stands for."""
        if status in HOLDING:
            [trail] = [trail for trail in self.trails if trail.thing.kind == HOLDING[status].kind]
            return trail.present(room)
        trails = {Status.NO_PIT: 1, Status.PASSABLE: 2}.get(status)
        return And.of([trail.absent(room) for trail in [self.pits, self.wumpuses, *self.harms][:trails]])

    # Telling

    def _tell_percept(self, room: Room, percept: Percept) -> None:
        trails = [self.wumpuses] if room in self.visited else self.trails
        self.visited[room] = percept
        if None in self.walls:
            self.farthest = list(map(max, self.farthest, room))
            self.wumpuses.follow_arrows()
        around = self.around(room)
        self._meet([room, *around])
        for trail in trails:
            trail.enter(room, percept)
        for trail in trails:
            trail.sense(room, percept)
            if trail.sensed[room]:
                self.clues.add(room)
        if percept.stench and percept.breeze:  # elsewhere it says nothing new
            self._keep_apart(
                beside for beside in around if beside in self.undecided and beside not in self.safe
            )

    def _meet(self, rooms: list[Room]) -> None:
        """Open the questions about these rooms, which the agent is in or beside, or once was."""
        self.affected += rooms
        for room in rooms:
            if room not in self.undecided and not (room in self.pits.holds and room in self.wumpuses.holds):
                self.undecided[room] = None
                self.wumpuses.meet(room)
                if room in self.pits.found:
                    self._keep_apart([room])

    def _was_met(self, room: Room) -> bool:
        return room in self.undecided or room in self.pits.holds

    def _keep_apart(self, rooms: Iterable[Room]) -> None:
        if self.rules.hazards_apart:
            self.tell(*(axioms.apart(self.pits.atom(room), self.wumpuses.atom(room)) for room in rooms))

    def _shoot(self, screamed: bool) -> None:
        hunt = self.wumpuses
        living = [room for room in self.flight(self.room, self.heading) if room in hunt.found]
        self.shots += 1
        self.screams += screamed
        hunt.shoot(scream(self.screams) if screamed else None)
        self.lapsed += [room for room in living if room not in hunt.gone]

    def _grab(self, percept: Percept) -> None:
        for trail in self.others:
            if self.room in trail.found and not getattr(percept, trail.thing.sight):
                trail.found.remove(self.room)
                trail.gone.add(self.room)

    def _bump(self) -> None:
        """Nothing lies beyond a wall, and no more is asked about those rooms."""
        beyond = self.find_wall()
        clue = Clue(self.room, f"a bump in {label(self.room)}")
        for room in beyond:
            if self._was_met(room) or room in self.wumpuses.dead:
                self.affected += self.linked([room])
                for trail in self.trails:
                    if trail.holds.pop(room, None) is None:
                        self.tell_because(clue, ~trail.atom(room))
                self.undecided.pop(room, None)
                self.safe.discard(room)
                self.passable.discard(room)
        self.wumpuses.follow_arrows()

    def _let_wumpuses_move(self) -> None:
        """Open a new period. Only atoms of this one and the last are named, so older ones cost nothing."""
        old = self.wumpuses
        for room in self.affected:  # by a shot that was the period's last action
            old.decide(room)
        near = [room for room in old.holds if manhattan(room, self.room) <= LINKED and self._was_met(room)]
        self.wumpuses = old.next_period([room for room in near if old.is_clear(room)])
        self.lapsed += sorted(self.safe | old.found)
        self.safe = set()
        lasting = self.pits, *self.others
        self.undecided = {r: None for r in self.undecided if any(r not in each.holds for each in lasting)}
        self._meet(near)

    def _new_hunt(self, period: int) -> Hunt:
        return Hunt(self, 1 if self.rules.one_wumpus else self.briefing.wumpuses, period)

    # Asking

    def _reflect(self) -> None:
        """Ask the KB what the latest sentences settle."""
        while self.affected:
            rooms, self.affected = self.linked(self.affected), []
            self.examined += rooms
            for room in rooms:
                self._examine(room)
            if len(self.passable) <= len(
                self.visited
            ):  # counts slow the KB, so tell them only when it is stuck
                self.pits.apply_count()
                self.wumpuses.apply_count()

    def linked(self, rooms: Iterable[Room]) -> list[Room]:
        """List the undecided rooms that a chain of clues links to these. No other can affect them."""
        undecided, around, clues, lair = self.undecided, self.around, self.clues, self.wumpuses.lair
        linked = [room for room in dict.fromkeys(rooms) if room in undecided]
        seen = set(linked)
        for room in linked:
            others: list[Room] = []
            for beside in around(room):
                if beside in clues:
                    others += around(beside)
            if lair and room in lair[1]:
                others += lair[1]
            for other in others:
                if other in undecided and other not in seen:
                    seen.add(other)
                    linked.append(other)
        return linked

    def _examine(self, room: Room) -> None:
        if pit := self.pits.decide(room):
            self._note(self.pits, room)
        if wumpus := self.wumpuses.decide(room):
            self._note(self.wumpuses, room)
        settled = pit is not None and wumpus is not None and room in self.wumpuses.holds
        for trail in self.others:
            if present := trail.decide(room):
                self._note(trail, room)
            settled &= present is not None
        if settled:
            del self.undecided[room]
        if pit is not False or room in self.safe:
            return
        if wumpus is False and not (self.harms and self.may_hurt(room)):
            self.safe.add(room)
            self.passable.add(room)
            self.learned.append(Finding(room, Status.SAFE))
        elif (wumpus is False or self.wumpuses.period) and room not in self.passable:
            self.passable.add(room)
            self.learned.append(Finding(room, Status.NO_PIT if self.wumpuses.period else Status.PASSABLE))

    def may_hurt(self, room: Room) -> int:
        """Give the most health that entering a passable room can cost."""
        return sum([trail.thing.harm for trail in self.harms if not trail.is_clear(room)])

    def _note(self, trail: Trail, room: Room) -> None:
        """Make a finding of a thing that is proven to be in a room, unless that is old news."""
        if room not in trail.found and room not in trail.gone:
            trail.found.add(room)
            self.learned.append(Finding(room, STATUS_OF[trail.thing.kind]))
