"""The Wumpus World in a few quantified axioms (after Russell and Norvig, section 8.3.4).

A propositional agent needs its sentences again for every room. Here only the percepts name rooms.
"""

from collections.abc import Iterator

from kb import FolKB
from wumpus import TEXTBOOK, load_cave, play

AXIOMS = [
    "sort N = {1..4}",
    "forall x, y. Breezy(x, y) <=> exists u, v. abs(u - x) + abs(v - y) = 1 & Pit(u, v)",
    "forall x, y. Smelly(x, y) <=> exists u, v. abs(u - x) + abs(v - y) = 1 & Wumpus(u, v)",
    "forall x, y. Safe(x, y) <=> ~Pit(x, y) & ~Wumpus(x, y)",
]
VERDICTS = ["Safe", "Pit", "Wumpus"]


def rooms(kb: FolKB, verdict: str) -> list[str]:
    return ["({x},{y})".format_map(answer) for answer in kb.find(f"{verdict}(x, y)")]


def exploration() -> Iterator[tuple[str, dict[str, list[str]]]]:
    """Follow the logical agent through the textbook's cave. In each new room, say what can be proved."""
    kb = FolKB(*AXIOMS, "Safe(1, 1)")
    steps = play(load_cave("textbook.txt"), "logical", TEXTBOOK).steps
    for (x, y), percept in {step.room: step.percept for step in steps}.items():
        here = f"({x},{y})"
        kb.tell(f"Breezy{here}" if percept.breeze else f"~Breezy{here}")
        kb.tell(f"Smelly{here}" if percept.stench else f"~Smelly{here}")
        yield here, {verdict: rooms(kb, verdict) for verdict in VERDICTS}


if __name__ == "__main__":
    for room, known in exploration():
        print(f"In {room}.", *(f"{verdict}: {', '.join(its)}." for verdict, its in known.items() if its))
