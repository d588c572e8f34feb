"""What the kinds of exercise share: drawing different ones, and setting them out as a sheet and a key."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Protocol

from kb.formula import And, Atom, Formula, Iff, Implies, Not, Or, Xor
from kb.output.documents import Document, Heading, Outline, Paragraph, notation

LETTERS = "ABCDEGHJKLMNPQRSUWXYZ"  # T and F look like truth values, V like "or", I and O like digits
CONNECTIVES = Not, And, Or, Xor, Implies, Iff
PATIENCE = 200  # after this many repeats in a row, few new exercises are left to find


@dataclass(frozen=True)
class Exercise:
    question: Document
    solution: Document
    sentences: Sequence[Formula]  # what is given, in logic
    answer: Formula  # it follows from the sentences; in `unify`, their common instance or false
    shape: int  # the same for two exercises that differ only in their names and their order
    declarations: Sequence[str] = ()  # the sorts and constants of first-order sentences
    marking: Mapping[str, object] = field(default_factory=dict)  # its [[question]] in an assignment


Draw = Callable[[Random], Exercise | None]  # None: this one was not of the right difficulty


class Kind(Protocol):
    TITLE: str
    INSTRUCTIONS: str

    def draw(self, random: Random) -> Exercise | None: ...


def different(draw: Draw, seed: int) -> Iterator[Exercise]:
    """Yield exercises, no two of the same shape, until new ones are hard to come by."""
    random, seen, repeats = Random(str(seed)), set(), 0  # as a number, -1 would be the same seed as 1
    while repeats < PATIENCE:
        if exercise := draw(random):
            repeats = repeats + 1 if exercise.shape in seen else 0
            if not repeats:
                seen.add(exercise.shape)
                yield exercise


def shape_of(formulas: Sequence[Formula]) -> int:
    """Sum up formulas, whatever their order, their atoms' names and the order of symmetric operands.

    This is colour refinement: an atom's next colour tells where it stands among the colours of the others.

    >>> from kb import parse
    >>> a, b, c = (shape_of([parse(text)]) for text in ["A & B -> A", "Q & P -> P", "A & B -> C"])
    >>> a == b, a == c
    (True, False)
    """

    def coloured(marked: str, part: Formula, operands: list[int]) -> int:
        if isinstance(part, Atom):  # only numbers are hashed, since a string's hash changes from run to run
            return hash((colours[part.name], part.name == marked))
        return hash(
            (CONNECTIVES.index(type(part)), *(operands if type(part) is Implies else sorted(operands)))
        )

    places = {name: [f for f in formulas if name in f.atoms] for each in formulas for name in each.atoms}
    colours = dict.fromkeys(places, 0)
    for _ in range(3):
        views = {name: [f.fold(partial(coloured, name)) for f in places[name]] for name in places}
        colours = {name: hash(tuple(sorted(view))) for name, view in views.items()}
    return hash(tuple(sorted(colours.values())))


def atoms(random: Random, count: int) -> list[Formula]:
    """Give the first letters of the alphabet, in an order that tells nothing of their roles."""
    return [Atom(letter) for letter in random.sample(LETTERS[:count], count)]


def listed(sentences: Sequence[Formula]) -> Outline:
    return Outline([(1, f"({number}) {notation(each)}") for number, each in enumerate(sentences, 1)])


def to_prove(sentences: Sequence[Formula], query: Formula, calculus: str) -> dict[str, object]:
    """Give the `marking` of an exercise that asks for a proof."""
    return {"kind": "proof", "calculus": calculus, "given": list(map(str, sentences)), "query": str(query)}


def joined(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if words[1:] else words[0]


def sheet(kind: Kind, exercises: Sequence[Exercise]) -> Document:
    return Document(Heading(kind.TITLE), Paragraph(kind.INSTRUCTIONS), *_numbered(exercises, solved=False))


def key(kind: Kind, exercises: Sequence[Exercise], origin: str) -> Document:
    return Document(Heading(f"{kind.TITLE}: key"), Paragraph(origin), *_numbered(exercises, solved=True))


def _numbered(exercises: Sequence[Exercise], *, solved: bool) -> Iterator[Document]:
    for number, exercise in enumerate(exercises, 1):
        solution = Document(Heading("Solution", 3), exercise.solution) if solved else Document()
        yield Document(Heading(f"Exercise {number}", 2), exercise.question, solution)
