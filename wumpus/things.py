"""What a room can hold. Each kind of thing is a row, which the referee, the axioms and every view read."""

from dataclasses import dataclass
from typing import Literal

FULL_HEALTH = 100


@dataclass(frozen=True, kw_only=True)
class Thing:
    """A hazard or an item: how it is sensed, what it does, and what ends it."""

    kind: str  # the attribute of a `Cave` that lists its rooms
    name: str  # as in "(3,1) holds a pit"
    letter: str  # of its atoms: P3,1
    sign: str = ""  # the percept in the rooms beside it
    sign_letter: str = ""  # of that percept's atoms: B2,1
    sight: str = ""  # the percept in its own room
    harm: int = 0  # the health lost on each entry
    fate: str = ""  # of an agent that dies of it
    heals: int = 0  # the health restored when it is used
    ends: Literal["never", "shot", "grabbed"] = "never"  # and its sign with it


PITS = Thing(
    kind="pits",
    name="a pit",
    letter="P",
    sign="breeze",
    sign_letter="B",
    harm=FULL_HEALTH,
    fate="fell into the pit",
)
WUMPUSES = Thing(
    kind="wumpuses",
    name="a Wumpus",
    letter="W",
    sign="stench",
    sign_letter="S",
    harm=FULL_HEALTH,
    fate="was eaten by the Wumpus",
    ends="shot",
)
GOLD = Thing(kind="gold", name="gold", letter="G", sight="glitter", ends="grabbed")
GAS = Thing(
    kind="gas",
    name="poisonous gas",
    letter="Gas",
    sign="whiff",
    sign_letter="Whiff",
    sight="gas",
    harm=25,
    fate="choked on the gas",
)
POTIONS = Thing(
    kind="potions",
    name="a healing potion",
    letter="Potion",
    sign="glow",
    sign_letter="Glow",
    sight="potion",
    heals=25,
    ends="grabbed",
)
THINGS = PITS, WUMPUSES, GOLD, GAS, POTIONS


def check_variant(thing: Thing, usual: Thing) -> None:
    """Refuse a change that the percepts have no place for, or that the referee would ignore."""
    for field in "sign", "sight", "ends":
        if getattr(thing, field) != getattr(usual, field):
            raise ValueError(
                f"a variant cannot change {field!r} of {thing.kind}. It can change harm and heals."
            )
