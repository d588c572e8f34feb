"""The vocabulary of the game: what an agent senses, what it can do, what that costs and what it is told."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from wumpus.rooms import Room


class Action(Enum):
    FORWARD = "forward"
    LEFT = "left"
    RIGHT = "right"
    SHOOT = "shoot"
    GRAB = "grab"
    CLIMB = "climb"


class Percept(NamedTuple):
    """What the agent senses after its last action."""

    breeze: bool = False
    stench: bool = False
    glitter: bool = False
    bump: bool = False
    scream: bool = False


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One variant of the game. Prices are points: a cost is negative."""

    name: str

    every_action: int = 0
    step: int = 0
    arrow: int = 0
    gold_grabbed: int = 0
    gold_home: int = 0  # paid once, for climbing out with any gold
    climb: int = 0
    death: int = 0

    arrows: int | None = None  # None: unlimited
    arrow_range: int | None = None  # in rooms; None: on to the wall
    dead_wumpus_smells: bool = False
    ends_when_cleared: bool = False

    # What an agent may assume before its first percept.
    hazards_apart: bool = False  # a pit and a Wumpus never share a room
    one_wumpus: bool = False
    one_gold: bool = False  # and not in the start room
    pit_chance: float | None = None  # of each room but the start, whatever else it holds


COURSE = Rules(
    name="course",
    step=-10,
    arrow=-100,
    gold_grabbed=100,
    climb=10,
    death=-10_000,
    arrow_range=1,
    ends_when_cleared=True,
    hazards_apart=True,
)
TEXTBOOK = Rules(
    name="textbook",
    every_action=-1,
    arrow=-10,
    gold_home=1000,
    death=-1000,
    arrows=1,
    dead_wumpus_smells=True,
    one_wumpus=True,
    one_gold=True,
    pit_chance=0.2,
)
RULES = {rules.name: rules for rules in (COURSE, TEXTBOOK)}


@dataclass(frozen=True)
class Briefing:
    """All that an agent is told before it enters. A count of None is one that it is not told."""

    rules: Rules
    width: int
    height: int
    start: Room = (1, 1)
    pits: int | None = None
    wumpuses: int | None = None
    gold: int | None = None
