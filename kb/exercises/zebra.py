"""A zebra puzzle. There is one solution, it needs every clue, and no step takes two sentences."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, reduce
from itertools import permutations, product
from operator import and_, or_
from random import Random
from typing import NamedTuple

from kb.counting.columns import Column
from kb.exercises.sheets import Exercise, joined
from kb.explaining.step import Step
from kb.fol.base import FolKB
from kb.formula import And, Formula
from kb.output.documents import Document, Fields, Outline, Paragraph, Table, notation

TITLE = "Zebra puzzles"
INSTRUCTIONS = (
    "Four houses stand in a row. They are numbered 1 to 4, from left to right. "
    "In each house there is one person, one pet and one musical instrument. "
    "Write the clues in first-order logic, with a constant for the house of each person, pet and instrument. "
    "Then find out, step by step, what is in each house. End with a line that starts with “Answer:”."
)
QUESTION = "Who lives with the zebra?"
HOUSES, CLUES = (1, 2, 3, 4), 7
GROUPS = {
    "people": ["Ada", "Ben", "Chen", "Dora", "Emil", "Fatima", "Goran", "Hana"],
    "pets": ["Cat", "Dog", "Fox", "Horse", "Parrot", "Rabbit", "Snail"],  # and always the zebra
    "instruments": ["Cello", "Drum", "Flute", "Guitar", "Harp", "Piano", "Trumpet", "Violin"],
}


class Wording(NamedTuple):
    """A kind of clue, about one thing or two. `holds` takes their houses."""

    english: str
    logic: str
    holds: Callable[..., bool]


class Thing(NamedTuple):
    """A person, a pet or an instrument, known by its group and by its house in the solution."""

    group: int
    house: int


class Clue(NamedTuple):
    wording: Wording
    things: tuple[Thing, ...]


def _in_house(house: int) -> Wording:
    return Wording(f"{{}} is in house {house}", f"{{}} = {house}", lambda a: a == house)


RELATIONS = [
    Wording("{} is in the same house as {}", "{} = {}", lambda a, b: a == b),
    Wording("{} is not in the same house as {}", "{} != {}", lambda a, b: a != b),
    Wording("{} is next door to {}", "abs({} - {}) = 1", lambda a, b: abs(a - b) == 1),
    Wording("{} is one house to the left of {}", "{} + 1 = {}", lambda a, b: a + 1 == b),
    Wording("{} is somewhere to the left of {}", "{} < {}", lambda a, b: a < b),
]
PLACES = [
    Wording("{} is at one end of the row", "{0} = 1 | {0} = 4", lambda a: a in (1, 4)),
    *map(_in_house, HOUSES),
]
THINGS = [Thing(group, house) for group in range(len(GROUPS)) for house in HOUSES]


def draw(random: Random) -> Exercise | None:
    clues = needed_clues(random)
    people, pets, instruments = (random.sample(each, len(HOUSES)) for each in GROUPS.values())
    zebra = Thing(1, random.choice(HOUSES))
    names = dict(zip(THINGS, [*people, *pets, *instruments], strict=True)) | {zebra: "Zebra"}
    if len(clues) != CLUES or any({*clue.things} == {zebra, zebra._replace(group=0)} for clue in clues):
        return None
    groups = [sorted(names[each] for each in THINGS if each.group == n) for n in range(len(GROUPS))]
    declarations = ["sort House = {1..4}", *(f"constant {', '.join(each)} in House" for each in groups)]
    rules = [f"distinct({', '.join(each)})" for each in groups]
    written = [clue.wording.logic.format(*map(names.get, clue.things)) for clue in clues]
    kb = FolKB(*declarations, *rules, *written, timeout=None)
    labels = [
        *(f"the rule that the {group} are in different houses" for group in GROUPS),
        *(f"clue {number}" for number in range(1, CLUES + 1)),
    ]
    steps = []
    for step in kb.explain():
        if len(step.sentences) > 1:
            return None
        steps.append(step)

    english = [clue.wording.english.format(*(called(names[each]) for each in clue.things)) for clue in clues]
    there = [
        f"The {title} are {joined([*map(called, its)])}." for title, its in zip(GROUPS, groups, strict=True)
    ]
    question = Document(
        Paragraph(" ".join(there)),
        Outline([(1, f"({number}) {capitalised(each)}.") for number, each in enumerate(english, 1)]),
        Paragraph(QUESTION),
    )
    rows = [[str(house), *(names[each] for each in THINGS if each.house == house)] for house in HOUSES]
    worked = Document(
        Paragraph("Each constant is the number of a house. Two things of one kind are in different houses:"),
        Outline([(1, line) for line in (*declarations, *map(notation, rules))]),
        Paragraph("The clues say:"),
        Fields((f"Clue {number}", notation(each)) for number, each in enumerate(written, 1)),
        *map(Paragraph, argument(steps, dict(zip(kb.sentences, labels, strict=True)))),
        Table(["House", "Person", "Pet", "Instrument"], rows),
        Paragraph(f"Answer: {people[zebra.house - 1]} lives with the zebra."),
    )
    answer = And.of([kb.read(f"{name} = {thing.house}") for thing, name in names.items()])
    marking = {"kind": "list", "text": QUESTION, "choices": groups[0], "key": [people[zebra.house - 1]]}
    return Exercise(question, worked, kb.sentences, answer, shape(clues), declarations, marking)


# Choosing the clues


def needed_clues(random: Random) -> list[Clue]:
    """Add true clues until only the solution is left, and then drop each that the others make needless."""
    clues: list[Clue] = []
    while not is_solved(clues):
        wording = random.choice(PLACES if random.random() < 0.2 else RELATIONS)
        clues.append(random.choice(true_clues(wording)))
    for clue in random.sample(clues, len(clues)):
        clues.remove(clue)
        if not is_solved(clues):
            clues.append(clue)
    return clues


@cache
def true_clues(wording: Wording) -> list[Clue]:
    subjects = permutations(THINGS, 1 if wording in PLACES else 2)
    return [Clue(wording, things) for things in subjects if wording.holds(*(each.house for each in things))]


def is_solved(clues: Sequence[Clue]) -> bool:
    return bool(clues) and reduce(and_, map(where_true, clues)).bit_count() == 1


@cache
def where_true(clue: Clue) -> Column:
    """Give a clue's column in the table of all the ways to fill the houses."""
    placings = (houses for houses in product(HOUSES, repeat=len(clue.things)) if clue.wording.holds(*houses))
    return reduce(or_, (reduce(and_, map(where_placed, clue.things, houses)) for houses in placings))


@cache
def where_placed(thing: Thing, house: int) -> Column:
    rows = product(permutations(HOUSES), repeat=len(GROUPS))
    return int("".join("1" if row[thing.group][thing.house - 1] == house else "0" for row in rows), 2)


def shape(clues: Sequence[Clue]) -> int:
    """Sum up clues, whatever their order, the names, the order of the groups and the direction of the row."""

    def image(clue: Clue, groups: Sequence[int], houses: Sequence[int]) -> tuple[int, ...]:
        # The houses in the solution tell which thing is on the left, and which house a clue names.
        kind = min([*RELATIONS, *PLACES].index(clue.wording), len(RELATIONS) + 1)
        return kind, *sorted(10 * groups[each.group] + houses[each.house - 1] for each in clue.things)

    views = product(permutations(range(len(GROUPS))), [HOUSES, HOUSES[::-1]])
    return hash(tuple(min(sorted(image(clue, *view) for clue in clues) for view in views)))


# Putting it into words


def argument(steps: Iterable[Step], labels: Mapping[Formula, str]) -> Iterator[str]:
    found_in: dict[Formula, int] = {}
    for number, step in enumerate(steps, 1):
        found_in |= dict.fromkeys(step.conclusions, number)
        words = [f"Step {number}."]
        if step.facts:
            earlier = [str(each) for each in sorted({found_in[fact] for fact in step.facts})]
            words.append(
                f"From {'steps' if earlier[1:] else 'step'} {joined(earlier)}, {claimed(step.facts)}."
            )
        reasons = [labels[each] for each in step.sentences]
        words.append(f"By {joined(reasons)}," if reasons else "So")
        yield " ".join([*words, f"{claimed(step.conclusions)}."])


def claimed(literals: Iterable[Formula]) -> str:
    """Put literals such as Ada != 1 and Ada != 3 into words: Ada is not in house 1 or 3."""
    houses = defaultdict(list)
    for literal in literals:
        name, sign, house = str(literal).split()
        houses[f"{called(name)} is {'in' if sign == '=' else 'not in'} house"].append(house)
    return joined([f"{start} {joined(numbers, 'or')}" for start, numbers in houses.items()])


def called(name: str) -> str:
    return name if name in GROUPS["people"] else f"the {name.lower()}"


def capitalised(words: str) -> str:
    return words[0].upper() + words[1:]
