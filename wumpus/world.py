"""The referee: it alone sees the cave, carries out actions and keeps the score."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import cache
from itertools import islice
from random import Random

from pathing.grid import HEADINGS, Heading, turn_left, turn_right
from wumpus.cave import Cave, LeftOut
from wumpus.rooms import Room, around, label, rooms_ahead, some_rooms
from wumpus.rules import CLIMB, FORWARD, GRAB, HEAL, LEFT, RIGHT, SHOOT, Action, Briefing, Percept, Rules
from wumpus.things import FULL_HEALTH, GAS, GOLD, PITS, THINGS, WUMPUSES

Move = tuple[Room, Room]  # of a Wumpus: from and to


class Outcome(StrEnum):
    CLIMBED = "climbed"
    CLEARED = "cleared"
    DIED = "died"
    FORFEITED = "forfeited"
    QUIT = "quit"
    STOPPED = "stopped"  # by the rules' limit on actions or on the score


class World:
    """One game in progress. `random` draws the Wumpuses' moves, where they make any."""

    def __init__(self, cave: Cave, rules: Rules, random: Random | None = None) -> None:
        cave.check_start()
        self.cave, self.rules, self.random = cave, rules, random or Random()
        self.room: Room = cave.start
        self.heading: Heading = rules.heading
        self.left = {  # how many things of each kind each room still holds
            kind: cave.count(kind) if rules.stacks else Counter(getattr(cave, kind)) for kind in rules.kinds
        }
        self.living, self.gold_left = self.left[WUMPUSES.kind], self.left[GOLD.kind]
        self.held: Counter[str] = Counter()  # what the agent carries, by kind
        self.corpses: set[Room] = set()
        self.health = FULL_HEALTH
        self.actions = self.moves = self.arrows = self.score = 0
        self.achieved = 0  # the things shot or grabbed
        self.points: Counter[str] = Counter()  # the score by item
        self.outcome: Outcome | None = None
        self.cause = ""  # of a death, or of a stop
        self.wumpus_moves: tuple[Move, ...] = ()  # after the last action
        self._bump = self._scream = False
        self._percepts: dict[Room, Percept] = {}  # of the rooms sensed since the cave last changed
        self._sources = [(self.left[t.kind], t.sign, t.sight or t.sign) for t in rules.things]
        self._hazards = [(self.left[thing.kind], thing) for thing in rules.things if thing.harm]

    @property
    def gold(self) -> int:
        """The pieces of gold that the agent holds."""
        return self.held[GOLD.kind]

    def percept(self) -> Percept:
        """Sense the agent's room, as the last action left it."""
        if self._bump or self._scream:
            return self._sense("bump" if self._bump else "scream")
        if (percept := self._percepts.get(self.room)) is None:
            percept = self._percepts[self.room] = self._sense()
        return percept

    def perform(self, action: Action, recorded: Sequence[Move] | None = None) -> None:
        """Carry out one action. One that cannot work here, such as a grab without gold, changes nothing.

        The Wumpuses make the `recorded` moves, as far as the rules allow, in place of random ones.
        """
        if self.outcome is not None:
            raise RuntimeError(f"the game is over: the agent {self.outcome}")
        rules = self.rules
        self._bump = self._scream = False
        self.actions, self.wumpus_moves = self.actions + 1, ()
        if rules.every_action:
            self._award("actions", rules.every_action)
        if action is FORWARD:
            self._forward()
        elif action is LEFT or action is RIGHT:
            self.heading = (turn_left if action is LEFT else turn_right)(self.heading)
            self._award("turns", rules.turn)
        elif action is SHOOT and self.arrows != rules.arrows:
            self._shoot()
        elif action is GRAB:
            self._grab()
        elif action is HEAL:
            self._heal()
        elif action is CLIMB and self.room == self.cave.start:
            self._award("climb", rules.climb)
            self._award("gold", rules.gold_home if self.gold else 0)
            self.outcome = Outcome.CLIMBED
        if rules.wumpus_period and not self.outcome and self.actions % rules.wumpus_period == 0:
            self._move_wumpuses(None if recorded is None else list(recorded))
        if self.actions == rules.max_actions and not self.outcome:
            self.outcome, self.cause = Outcome.STOPPED, f"the game stops after {self.actions} actions"
        if rules.min_score is not None and not self.outcome and self.score < rules.min_score:
            self.outcome, self.cause = Outcome.STOPPED, f"the game stops below {rules.min_score} points"

    def _sense(self, *noises: str) -> Percept:
        room, beside, sensed = self.room, around(self.cave.width, self.cave.height, self.room), [*noises]
        for rooms, sign, sight in self._sources:
            if room in rooms:
                sensed.append(sight)
            if sign and not rooms.keys().isdisjoint(beside):
                sensed.append(sign)
        if self.corpses and self.rules.dead_wumpus_smells and not self.corpses.isdisjoint([room, *beside]):
            sensed.append(WUMPUSES.sign)
        return _percept(self.rules.senses, *sensed)

    def _forward(self) -> None:
        x, y = ahead = self.room[0] + self.heading[0], self.room[1] + self.heading[1]
        if not (0 < x <= self.cave.width and 0 < y <= self.cave.height):
            self._bump = True
            self._award("bumps", self.rules.bump)
            return
        self.room = ahead
        self.moves += 1
        self._award("steps", self.rules.step)
        for rooms, thing in self._hazards:
            if ahead in rooms:
                self._hurt(thing.harm, thing.fate)

    def _hurt(self, harm: int, fate: str) -> None:
        self.health = max(self.health - harm, 0)
        if not self.health and not self.outcome:
            self._award("death", self.rules.death)
            self.outcome, self.cause = Outcome.DIED, f"the agent {fate} in {label(self.room)}"

    def _shoot(self) -> None:
        self.arrows += 1
        self._award("arrows", self.rules.arrow)
        ahead = rooms_ahead(self.room, self.heading, self.cave.width, self.cave.height)
        victim = next((room for room in islice(ahead, self.rules.arrow_range) if room in self.living), None)
        if victim is not None:
            self.corpses.add(victim)
            self._scream = True
            self._achieve(self.living, victim)

    def _grab(self) -> None:
        for thing in self.rules.things:
            if thing.ends == "grabbed" and self.room in self.left[thing.kind]:
                self.held[thing.kind] += 1
                self._award("gold", self.rules.gold_grabbed if thing.kind == GOLD.kind else 0)
                self._achieve(self.left[thing.kind], self.room)
                return

    def _heal(self) -> None:
        cures = (thing for thing in self.rules.things if thing.heals and self.held[thing.kind])
        if cure := next(cures, None):
            self.held[cure.kind] -= 1
            self.health = min(self.health + cure.heals, FULL_HEALTH)

    def _move_wumpuses(self, recorded: list[Move] | None) -> None:
        """Each draws one of four directions, and stays if a wall, a pit or another Wumpus is that way."""
        self._percepts.clear()
        for room in sorted(self.living.elements()):
            if recorded is None:
                dx, dy = self.random.choice(HEADINGS)
                goal = room[0] + dx, room[1] + dy
            else:
                goal = recorded.pop(0)[1] if recorded and recorded[0][0] == room else room
            is_free = goal not in self.left[PITS.kind] and goal not in self.living
            if is_free and goal in around(self.cave.width, self.cave.height, room):
                _take_one(self.living, room)
                self.living[goal] = 1
                self.wumpus_moves += ((room, goal),)
        if self.room in self.living:
            self._hurt(self.rules.kinds[WUMPUSES.kind].harm, "was caught by a moving Wumpus")

    def _achieve(self, things: Counter[Room], room: Room) -> None:
        _take_one(things, room)
        self._percepts.clear()
        self.achieved += 1
        if self.rules.ends_when_cleared and not self.gold_left and not self.living:
            self.outcome = Outcome.CLEARED

    def _award(self, item: str, points: int) -> None:
        if points:
            self.points[item] += points
            self.score += points


def _take_one(things: Counter[Room], room: Room) -> None:
    things[room] -= 1
    if not things[room]:
        del things[room]


@cache
def _percept(senses: tuple[str, ...], *sensed: str) -> Percept:
    return Percept(**{sense: sense in sensed for sense in senses})


def brief(cave: Cave, rules: Rules, tell_counts: bool = False, tries: int = 1) -> tuple[Briefing, list[str]]:
    """Give the briefing, and warnings of where the cave and the rules do not fit each other.

    The briefing is what an agent may be told. A promise of the rules that the cave breaks is withdrawn.
    """
    if tries < 1:
        raise ValueError(f"a cave is tried 1 or more times, not {tries}")
    pits, wumpuses, gold = (
        cave.count(thing.kind).total() if rules.stacks else len(getattr(cave, thing.kind))
        for thing in (PITS, WUMPUSES, GOLD)
    )
    warnings = list(_left_out(cave, rules))
    for name, fact, promise in _broken_promises(cave, rules, wumpuses, gold):
        rules = replace(rules, **{name: False})  # type: ignore[arg-type]
        warnings.append(f"{fact}, so the agent will not assume that {promise}.")
    width, height = (cave.width, cave.height) if rules.size_told else (None, None)
    usual = None, wumpuses if rules.wumpuses_told else None, None
    told_pits, told_wumpuses, told_gold = (pits, wumpuses, gold) if tell_counts else usual
    return Briefing(rules, width, height, cave.start, told_pits, told_wumpuses, told_gold, tries), warnings


def _broken_promises(cave: Cave, rules: Rules, wumpuses: int, gold: int) -> Iterator[tuple[str, str, str]]:
    if rules.hazards_apart and (shared := cave.pits & cave.wumpuses):
        yield "hazards_apart", f"{label(min(shared))} holds a pit and a Wumpus", "the two never share a room"
    if rules.one_wumpus and wumpuses != 1:
        yield "one_wumpus", f"the cave has {wumpuses} Wumpuses", "there is exactly one"
    at_start = cave.start in cave.gold and not rules.gold_apart
    if rules.one_gold and (gold != 1 or at_start):
        fact = "the start room holds gold" if at_start else f"the cave has {gold} gold"
        where = "" if rules.gold_apart else ", away from the start"
        yield "one_gold", fact, f"there is exactly one piece{where}"
    if rules.gold_apart and (shared := frozenset(filter(cave.is_deadly, cave.gold))):
        yield "gold_apart", f"{label(min(shared))} holds gold and a hazard", "gold lies only in safe rooms"


def _left_out(cave: Cave, rules: Rules) -> Iterator[str]:
    """Warn of what the cave holds and these rules do not have, or may spell otherwise."""
    for thing in THINGS:
        if thing.kind not in rules.kinds and (rooms := getattr(cave, thing.kind)):
            dropped = f"was dropped from {some_rooms(rooms)}"
            yield LeftOut(f"{thing.name} is no part of these rules, and {dropped}")
    if GAS.kind in rules.kinds and (rooms := cave.written_pg & cave.pits & cave.gold):
        yield f"PG was read as a pit and gold in {some_rooms(rooms)}. Write P_G for gas, or P,G for the two."
    stacked = {room for kind in rules.kinds for room in cave.stacks.get(kind, ())}
    if stacked and not rules.stacks:
        yield f"a room holds one thing of a kind, so the stack in {some_rooms(stacked)} counts as one."
