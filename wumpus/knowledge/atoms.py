"""The atoms in which an agent describes a cave. Each row of `things.py` gives two letters.

    P3,1   a pit is in (3,1)                    B2,1   a breeze is felt in (2,1)
    W1,3   a Wumpus is in (1,3), alive or not   S1,2   a stench is smelt in (1,2)
    Dead1,3   that Wumpus has been killed       S1,2'  the same, after a kill may have changed it
    Scream1   the first scream was heard        W1,3_2 where Wumpuses move: one is there in period 2

No atom says "now", so no sentence ever stops being true and none has to be retracted. A kill does not
falsify W1,3; it adds Dead1,3, and what is smelt afterwards is a new atom, with a prime for each kill.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter

from kb import Atom
from wumpus.rooms import Room
from wumpus.rules import Rules
from wumpus.things import PITS, WUMPUSES

PIT, WUMPUS, DEAD, SCREAM = PITS.letter, WUMPUSES.letter, "Dead", "Scream"


@lru_cache(maxsize=4096)
def atom(letter: str, room: Room, primes: int = 0, period: int = 0) -> Atom:
    return Atom(f"{letter}{room[0]},{room[1]}" + (f"_{period}" if period else "") + "'" * primes)


def scream(number: int) -> Atom:
    return Atom(f"{SCREAM}{number}")


def letter_of(name: str) -> str:
    """Give the first part of `read_atom`, more quickly, for a name that `atom` or `scream` made."""
    return name.rstrip("0123456789,_'")


def read_atom(name: str) -> tuple[str, Room | None]:
    """Undo `atom`, as far as the name allows.

    >>> read_atom("S1,2_3'"), read_atom("Scream1")
    (('S', (1, 2)), ('Scream', None))
    """
    found = re.fullmatch(r"([A-Za-z]+)(\d{1,4}),(\d{1,4})(?:_\d+)?'*", name)
    return (found[1], (int(found[2]), int(found[3]))) if found else (name.rstrip("0123456789"), None)


def atom_key(rules: Rules) -> Iterator[tuple[str, str]]:
    """Give an example of each kind of atom that the KB uses under these rules, with its meaning."""
    period = 2 if rules.wumpus_period else 0
    for thing in filter(attrgetter("sign"), rules.things):
        own = period if thing.kind == WUMPUSES.kind else 0
        when = f"in period {own}" if own else "at the start"
        yield atom(thing.letter, (2, 1), 0, own).name, f"(2,1) held {thing.name} {when}"
        yield atom(thing.sign_letter, (1, 1), 0, own).name, f"there was a {thing.sign} in (1,1) {when}"
    yield scream(1).name, "the first scream was heard: an arrow killed a Wumpus"
    yield atom(DEAD, (2, 1), 0, period).name, "a Wumpus was in (2,1), and none is left alive there"
    if not rules.dead_wumpus_smells:
        later = atom(WUMPUSES.sign_letter, (1, 1), 1, period)
        yield later.name, "a prime marks the same question, asked again after a kill or a grab"
    else:
        yield (
            atom(DEAD, (2, 1), 1, period).name,
            "a prime marks the same question, asked again after a later scream",
        )
