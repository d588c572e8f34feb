"""The Wumpus World in three quantified axioms (Russell and Norvig, section 8.3.4).

A propositional agent needs its sentences again for every room. Here only the map and the percepts name rooms.
"""

from collections.abc import Iterator
from itertools import product

from kb import FolKB
from wumpus import TEXTBOOK, load_cave, play

AXIOMS = [
    "forall s. Breezy(s) <=> exists r. Adjacent(s, r) & Pit(r)",
    "forall s. Smelly(s) <=> exists r. Adjacent(s, r) & Wumpus(r)",
    "forall s. Safe(s) <=> ~Pit(s) & ~Wumpus(s)",
]
ROOMS = {(x, y): f"R{x}{y}" for x, y in product(range(1, 5), repeat=2)}
VERDICTS = ["Safe", "Pit", "Wumpus"]


def exploration() -> Iterator[tuple[str, dict[str, list[str]]]]:
    """Follow the logical agent through the textbook's cave. In each new room, say what can be proved."""
    kb = FolKB(*AXIOMS, "Safe(R11)")
    steps = play(load_cave("textbook.txt"), "logical", TEXTBOOK).steps
    for (x, y), percept in {step.room: step.percept for step in steps}.items():
        here = ROOMS[x, y]
        beside = " | ".join(f"r = {name}" for (a, b), name in ROOMS.items() if abs(a - x) + abs(b - y) == 1)
        kb.tell(f"forall r. Adjacent({here}, r) <=> {beside}")
        kb.tell(f"Breezy({here})" if percept.breeze else f"~Breezy({here})")
        kb.tell(f"Smelly({here})" if percept.stench else f"~Smelly({here})")
        yield here, {verdict: [answer["r"] for answer in kb.find(f"{verdict}(r)")] for verdict in VERDICTS}


if __name__ == "__main__":
    for room, known in exploration():
        print(
            f"In {room}.", *(f"{verdict}: {', '.join(rooms)}." for verdict, rooms in known.items() if rooms)
        )
