"""The referee: it alone sees the cave, carries out actions and keeps the score."""

from collections import Counter
from enum import StrEnum
from itertools import islice

from pathing.grid import Heading, turn_left, turn_right
from wumpus.cave import Cave
from wumpus.rooms import EAST, Room, neighbours, rooms_ahead
from wumpus.rules import Action, Percept, Rules


class Outcome(StrEnum):
    CLIMBED = "climbed"
    CLEARED = "cleared"
    DIED = "died"
    FORFEITED = "forfeited"
    QUIT = "quit"


class World:
    """One game in progress."""

    def __init__(self, cave: Cave, rules: Rules) -> None:
        cave.check_start()
        self.cave, self.rules = cave, rules
        self.room: Room = cave.start
        self.heading: Heading = EAST
        self.living = set(cave.wumpuses)
        self.gold_left = set(cave.gold)
        self.moves = self.arrows = self.score = 0
        self.points: Counter[str] = Counter()  # the score by item
        self.outcome: Outcome | None = None
        self._bump = self._scream = False

    @property
    def gold(self) -> int:
        """The pieces of gold that the agent holds."""
        return len(self.cave.gold) - len(self.gold_left)

    def percept(self) -> Percept:
        """Sense the agent's room, as the last action left it."""
        near = [self.room, *neighbours(self.room, self.cave.width, self.cave.height)]
        smelly = self.cave.wumpuses if self.rules.dead_wumpus_smells else self.living
        breeze, stench = not self.cave.pits.isdisjoint(near), not smelly.isdisjoint(near)
        return Percept(breeze, stench, self.room in self.gold_left, self._bump, self._scream)

    def perform(self, action: Action) -> None:
        """Carry out one action. One that cannot work here, such as a grab without gold, changes nothing."""
        if self.outcome is not None:
            raise RuntimeError(f"the game is over: the agent {self.outcome}")
        self._bump = self._scream = False
        self._award("actions", self.rules.every_action)
        match action:
            case Action.FORWARD:
                self._forward()
            case Action.LEFT:
                self.heading = turn_left(self.heading)
            case Action.RIGHT:
                self.heading = turn_right(self.heading)
            case Action.SHOOT if self.arrows != self.rules.arrows:
                self._shoot()
            case Action.GRAB if self.room in self.gold_left:
                self.gold_left.remove(self.room)
                self._award("gold", self.rules.gold_grabbed)
                self._end_if_cleared()
            case Action.CLIMB if self.room == self.cave.start:
                self._award("climb", self.rules.climb)
                self._award("gold", self.rules.gold_home if self.gold else 0)
                self.outcome = Outcome.CLIMBED

    def _forward(self) -> None:
        ahead = next(rooms_ahead(self.room, self.heading, self.cave.width, self.cave.height), None)
        if ahead is None:
            self._bump = True
            return
        self.room = ahead
        self.moves += 1
        self._award("steps", self.rules.step)
        if ahead in self.cave.pits or ahead in self.living:
            self._award("death", self.rules.death)
            self.outcome = Outcome.DIED

    def _shoot(self) -> None:
        self.arrows += 1
        self._award("arrows", self.rules.arrow)
        ahead = rooms_ahead(self.room, self.heading, self.cave.width, self.cave.height)
        victim = next((room for room in islice(ahead, self.rules.arrow_range) if room in self.living), None)
        if victim is not None:
            self.living.remove(victim)
            self._scream = True
            self._end_if_cleared()

    def _end_if_cleared(self) -> None:
        if self.rules.ends_when_cleared and not self.gold_left and not self.living:
            self.outcome = Outcome.CLEARED

    def _award(self, item: str, points: int) -> None:
        if points:
            self.points[item] += points
            self.score += points
