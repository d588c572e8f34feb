"""Knights and knaves. There is one solution, it needs every statement, and it takes one supposition."""

from collections.abc import Callable, Mapping
from functools import reduce
from itertools import product
from operator import and_
from random import Random

from kb.counting.columns import Column, Page
from kb.exercises.sheets import Exercise, joined, shape_of
from kb.formula import And, Atom, Formula, Iff, Implies
from kb.output.documents import Document, Fields, Outline, Paragraph, notation

TITLE = "Knights and knaves"
INSTRUCTIONS = (
    "Everyone on this island is a knight, who always tells the truth, or a knave, who always lies. "
    "Write what you are told in propositional logic, and find out who is which. "
    "Read “if” as the implication of logic: it is false only if its condition is true and the rest false. "
    "End with a line that starts with “Answer:”."
)
NAMES = ["Ada", "Amir", "Anna"], ["Bea", "Ben", "Bo"], ["Carl", "Chen", "Cleo"], ["Dan", "Dev", "Dora"]
STATEMENTS: dict[str, Callable[..., Formula]] = {  # no two mean the same
    "{0} is a knight.": lambda a: a,
    "{0} is a knave.": lambda a: ~a,
    "{0} and {1} are both knights.": lambda a, b: a & b,
    "{0} and {1} are both knaves.": lambda a, b: ~a & ~b,
    "{0} is a knight and {1} is a knave.": lambda a, b: a & ~b,
    "At least one of {0} and {1} is a knight.": lambda a, b: a | b,
    "At least one of {0} and {1} is a knave.": lambda a, b: ~a | ~b,
    "If {0} is a knight, then so is {1}.": Implies,
    "{0} and {1} are of the same kind.": Iff,
    "Exactly one of {0} and {1} is a knight.": lambda a, b: a ^ b,
}
CASES = Page("ABCD", {})  # the truth table: an atom is an initial, and says that its bearer is a knight


def draw(random: Random) -> Exercise | None:
    names = [random.choice(each) for each in NAMES]
    said, sentences = {}, []
    for speaker in names:
        words, meaning = random.choice(list(STATEMENTS.items()))
        subjects = random.sample([name for name in names if name != speaker], words.count("{"))
        said[speaker] = words.format(*subjects)
        sentences.append(Iff(Atom(speaker[0]), meaning(*(Atom(name[0]) for name in subjects))))
    allowed = dict(zip(names, map(CASES.where_true, sentences), strict=True))
    solution = reduce(and_, allowed.values())
    without = [reduce(and_, (allowed[name] for name in names if name != silent)) for silent in names]
    if solution.bit_count() != 1 or solution in without or not (reasoning := argument(allowed, solution)):
        return None
    knights = {name: bool(solution & cases(name, True)) for name in names}
    answer = And(*(Atom(name[0]) if knight else ~Atom(name[0]) for name, knight in knights.items()))
    question = Outline([(1, f"{speaker} says: “{words}”") for speaker, words in said.items()])
    worked = Document(
        Paragraph(f"Let {notation('A')} mean that {names[0]} is a knight, and so on. The statements say:"),
        Fields(zip(names, map(notation, sentences), strict=True)),
        *map(Paragraph, reasoning),
        Paragraph(f"Answer: {joined([described(*each) for each in knights.items()])}."),
    )
    marking = {
        "kind": "model",
        "given": list(map(str, sentences)),
        "atoms": {name: name[0] for name in names},
        "values": ["knight", "knave"],
    }
    return Exercise(Document(question), worked, sentences, answer, shape_of(sentences), marking=marking)


def cases(name: str, knight: bool) -> Column:
    return CASES.atoms[name[0]] ^ (0 if knight else CASES.everywhere)


def described(name: str, knight: bool) -> str:
    return f"{name} is a {'knight' if knight else 'knave'}"


def argument(allowed: Mapping[str, Column], solution: Column) -> list[str] | None:
    """Find an islander whose wrong kind leads to a contradiction, and whose right kind settles the rest."""
    for name in allowed:
        knight = bool(solution & cases(name, True))
        wrong, left = consequences(allowed, cases(name, not knight))
        right, found = consequences(allowed, cases(name, knight))
        if not left and found == solution:
            return [
                " ".join([f"Suppose that {described(name, not knight)}.", *wrong]),
                " ".join([f"So {described(name, knight)}.", *right]),
            ]
    return None


def consequences(allowed: Mapping[str, Column], possible: Column) -> tuple[list[str], Column]:
    """Draw conclusions from one statement at a time. Give them in words, and the cases that are left."""
    lines = []
    while not (clashing := [speaker for speaker in allowed if not possible & allowed[speaker]]):
        for speaker, name, knight in product(allowed, allowed, (True, False)):
            others = possible & cases(name, not knight)
            if others and not others & allowed[speaker]:
                lines.append(f"By {speaker}'s statement, {described(name, knight)}.")
                possible ^= others
                break
        else:
            return lines, possible
    return [*lines, f"But then {clashing[0]} could not have said that: a contradiction."], 0
