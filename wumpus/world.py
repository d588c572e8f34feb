"""The referee: it alone sees the cave, carries out actions and keeps the score."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from itertools import islice
from random import Random

from pathing.grid import HEADINGS, Heading, turn_left, turn_right
from wumpus.cave import Cave
from wumpus.rooms import Room, around, label, rooms_ahead
from wumpus.rules import CLIMB, FORWARD, GRAB, HEAL, LEFT, RIGHT, SHOOT, Action, Percept, Rules
from wumpus.things import FULL_HEALTH, GOLD, PITS, WUMPUSES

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
