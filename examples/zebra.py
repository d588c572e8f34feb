"""The zebra puzzle: five houses in a row, fourteen clues. Who drinks water, and who owns the zebra?

The atom Tea[2] means "tea is drunk in the second house". Give --proof to see the whole proof.
"""

import sys

from kb import KB, exactly

HOUSES = range(1, 6)
PEOPLE = ["Englishman", "Spaniard", "Ukrainian", "Norwegian", "Japanese"]
KINDS = [
    PEOPLE,
    ["Red", "Green", "Ivory", "Yellow", "Blue"],
    ["Dog", "Snails", "Fox", "Horse", "Zebra"],
    ["Coffee", "Tea", "Milk", "Juice", "Water"],
    ["OldGold", "Kools", "Chesterfields", "LuckyStrike", "Parliaments"],
]


def placed(thing: str, other: str, *offsets: int) -> str:
    """Say that, whichever house has the thing, the other is one of these many houses to its right."""
    places = {h: [f"{other}[{h + offset}]" for offset in offsets if h + offset in HOUSES] for h in HOUSES}
    return " & ".join(f"({thing}[{h}] -> {' | '.join(places[h]) or 'false'})" for h in HOUSES)


def same_house(thing: str, other: str) -> str:
    return placed(thing, other, 0)


def next_door(thing: str, other: str) -> str:
    return placed(thing, other, -1, +1)


CLUES = [
    same_house("Englishman", "Red"),
    same_house("Spaniard", "Dog"),
    same_house("Coffee", "Green"),
    same_house("Ukrainian", "Tea"),
    placed("Ivory", "Green", +1),
    same_house("OldGold", "Snails"),
    same_house("Kools", "Yellow"),
    "Milk[3]",
    "Norwegian[1]",
    next_door("Chesterfields", "Fox"),
    next_door("Kools", "Horse"),
    same_house("LuckyStrike", "Juice"),
    same_house("Japanese", "Parliaments"),
    next_door("Norwegian", "Blue"),
]


def puzzle(engine: str = "sat") -> KB:
    kb = KB(*CLUES, engine=engine)
    for things in KINDS:
        kb.tell(*(exactly(1, [f"{thing}[{h}]" for h in HOUSES]) for thing in things))
        kb.tell(*(exactly(1, [f"{thing}[{h}]" for thing in things]) for h in HOUSES))
    return kb


if __name__ == "__main__":
    kb = puzzle()
    for thing, deed in ("Water", "drinks water"), ("Zebra", "owns the zebra"):
        for person in PEOPLE:
            if proof := kb.prove(same_house(person, thing)):
                print(
                    f"The {person} {deed}. The proof has {len(proof.steps)} steps; checked: {proof.check()}"
                )
                if "--proof" in sys.argv:
                    print(proof)
