"""The vocabulary of the game: what an agent senses, what it can do, what that costs and what it is told."""

from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from typing import Any, NamedTuple, Self

from pathing.grid import HEADINGS, Heading
from wumpus.rooms import EAST, NORTH, Room
from wumpus.things import FULL_HEALTH, GOLD, PITS, THINGS, WUMPUSES, Thing, check_variant


class Action(Enum):
    FORWARD = "forward"
    LEFT = "left"
    RIGHT = "right"
    SHOOT = "shoot"
    GRAB = "grab"
    CLIMB = "climb"
    HEAL = "heal"


# Looking up an enum's member is slow in Python 3.11, so the code that runs at every action uses these.
FORWARD, LEFT, RIGHT, SHOOT, GRAB, CLIMB, HEAL = Action


class _FiveSenses(NamedTuple):
    breeze: bool = False
    stench: bool = False
    glitter: bool = False
    bump: bool = False
    scream: bool = False


class Percept(_FiveSenses):
    """What the agent senses after its last action. It unpacks to five values; any others go by name.

    >>> breeze, stench, glitter, bump, scream = percept = Percept(breeze=True, whiff=True)
    >>> percept.whiff, percept.glow
    (True, False)
    """

    whiff = glow = gas = potion = False

    def __new__(
        cls,
        breeze: bool = False,
        stench: bool = False,
        glitter: bool = False,
        bump: bool = False,
        scream: bool = False,
        **more: bool,
    ) -> Self:
        if unknown := more.keys() - {"whiff", "glow", "gas", "potion"}:
            raise TypeError(f"a percept has no sense called {min(unknown)!r}")
        percept = super().__new__(cls, breeze, stench, glitter, bump, scream)
        vars(percept).update(more)
        return percept

    def _asdict(self) -> dict[str, Any]:
        return super()._asdict() | vars(self)

    def _replace(self, **changes: bool) -> Self:
        return type(self)(**self._asdict() | changes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple) and tuple(self) == tuple(other) and _more(self) == _more(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__

    def __repr__(self) -> str:
        return f"Percept({', '.join(f'{name}={value}' for name, value in self._asdict().items())})"


def _more(percept: object) -> set[str]:
    return {name for name, sensed in getattr(percept, "__dict__", {}).items() if sensed}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One variant of the game. Prices are points: a cost is negative."""

    name: str

    every_action: int = 0
    step: int = 0
    turn: int = 0
    bump: int = 0
    arrow: int = 0
    gold_grabbed: int = 0
    gold_home: int = 0  # paid once, for climbing out with any gold
    climb: int = 0
    death: int = 0

    things: tuple[Thing, ...] = (PITS, WUMPUSES, GOLD)  # a grab takes the first that it can
    stacks: bool = False  # a room may hold several things of a kind
    heading: Heading = EAST  # at the start
    caves: str = "course"  # how random caves are drawn: a key of `generate.RECIPES`
    wumpus_period: int | None = None  # the Wumpuses move after every so many actions
    max_actions: int | None = None  # the game stops after so many
    min_score: int | None = None  # or once the score is below this

    arrows: int | None = None  # None: unlimited
    arrow_range: int | None = None  # in rooms; None: on to the wall
    dead_wumpus_smells: bool = False
    ends_when_cleared: bool = False

    # What an agent may assume before its first percept.
    hazards_apart: bool = False  # a pit and a Wumpus never share a room
    one_wumpus: bool = False
    one_gold: bool = False  # and not in the start room
    pit_chance: float | None = None  # of each room but the start, whatever else it holds
    gold_apart: bool = False  # gold lies in any room free of hazards, the start included
    wumpuses_told: bool = False
    size_told: bool = True

    def __post_init__(self) -> None:
        if not {PITS.kind, WUMPUSES.kind, GOLD.kind} <= set(self.kinds) <= {each.kind for each in THINGS}:
            raise ValueError("things must hold pits, wumpuses and gold, and may add gas and potions")
        for usual in THINGS:
            check_variant(self.kinds.get(usual.kind, usual), usual)
        for name in "wumpus_period", "max_actions", "arrow_range":
            if (value := getattr(self, name)) is not None and value < 1:
                raise ValueError(f"{name} is 1 or more, or None, not {value}")
        if self.heading not in HEADINGS:
            raise ValueError(
                f"heading is one of wumpus.rooms.EAST, NORTH, WEST and SOUTH, not {self.heading!r}"
            )

    @cached_property
    def kinds(self) -> dict[str, Thing]:
        return {thing.kind: thing for thing in self.things}

    @cached_property
    def has_health(self) -> bool:
        """Whether anything hurts without killing."""
        return any(0 < thing.harm < FULL_HEALTH for thing in self.things)

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        """Those that can do anything under these rules."""
        heals = any(thing.heals for thing in self.things)
        return tuple(action for action in Action if heals or action is not Action.HEAL)

    @cached_property
    def senses(self) -> tuple[str, ...]:
        """The names in a percept under these rules."""
        signs = (thing.sign for thing in self.things)
        sights = (thing.sight for thing in self.things)
        return tuple(dict.fromkeys(filter(None, (*Percept._fields, *signs, *sights))))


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
    caves="textbook",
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
HCMUS_2024 = Rules(
    name="hcmus-2024",
    caves="hcmus-2024",
    every_action=-10,
    arrow=-90,  # so a shot costs 100 in all
    gold_grabbed=5000,
    climb=20,  # so a climb nets 10
    death=-10_000,
    things=THINGS,
    stacks=True,
    heading=NORTH,
    arrow_range=1,
)
HCMUS_2025 = Rules(
    name="hcmus-2025",
    caves="hcmus-2025",
    step=-1,
    turn=-1,
    bump=-1,
    arrow=-10,
    gold_grabbed=10,
    gold_home=1000,
    death=-1000,
    arrows=1,
    hazards_apart=True,
    one_gold=True,
    pit_chance=0.2,
    gold_apart=True,
    wumpuses_told=True,
)
HCMUS_2025_MOVING = replace(HCMUS_2025, name="hcmus-2025-moving", wumpus_period=5)
UCI = replace(TEXTBOOK, name="uci", caves="uci", size_told=False, min_score=-1000)
WSU = replace(TEXTBOOK, name="wsu", size_told=False, max_actions=1000, arrow=-9)  # a shot costs 10 in all
RULES = {
    rules.name: rules for rules in (COURSE, TEXTBOOK, HCMUS_2024, HCMUS_2025, HCMUS_2025_MOVING, UCI, WSU)
}


@dataclass(frozen=True)
class Briefing:
    """All that an agent is told before it enters. A count of None is one that it is not told."""

    rules: Rules
    width: int | None  # None only where the rules hide the size
    height: int | None
    start: Room = (1, 1)
    pits: int | None = None
    wumpuses: int | None = None
    gold: int | None = None
    tries: int = 1  # how many times it will play this cave
