"""Man(x) beside Man(Socrates). As two atoms they are unrelated, which is not what their writer means."""

import re
from collections import Counter
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from kb.formula import Atom, Formula
from kb.syntax.naming import Doubt, Naming, Shape, Sign, Standing, Usage, shape_of

APPLICATION = re.compile(r'"?([^("]+)\(([^()]+)\)"?')
NUMBERED = re.compile(r"[u-z]\d{3,}")  # x100 is no instance of x99
# How much an argument looks like a variable. Any other shape has 0.
GENERALITY = {Shape.VARIABLE: 3, Shape.LETTER: 2, Shape.DOUBLED: 2, Shape.PROLOG: 2, Shape.WORD: 1}

Place = tuple[str, int, int]  # a predicate, its number of arguments, and which of them


class Argument(NamedTuple):
    generality: int
    name: str
    atom: str


class Finding(NamedTuple):
    general: Argument
    instance: Argument
    is_certain: bool  # whether first-order logic is the place for it, or nothing in the text settles that


class Instances:
    """An index of the typed atoms that have arguments."""

    def __init__(self) -> None:
        self.generalities: dict[Place, dict[int, str]] = {}  # an argument of each generality
        self.patterns: set[tuple[object, ...]] = (
            set()
        )  # each predicate with the generalities of its arguments
        self.constants: set[Shape] = set()  # the shapes of the names that were suspect, but are no variables

    def is_suspect(self, atom: str) -> bool:
        """Note a new atom, and say whether it is a general form or an instance of an earlier one."""
        predicate, _, rest = atom.partition("(")
        names = rest.rstrip(')"').split(",")
        pattern = predicate, *map(_generality, names)
        if pattern in self.patterns:  # as for nearly every atom
            return False
        self.patterns.add(pattern)
        suspects = []
        for place, argument in _arguments(atom):
            seen = self.generalities.setdefault(place, {})
            seen[argument.generality] = argument.name
            suspects += [
                seen[max(other, argument.generality)] for other in seen if other != argument.generality
            ]
        return any(shape_of(name) not in self.constants for name in suspects)

    def clear(self) -> None:
        self.patterns.clear()
        self.generalities.clear()

    def find(
        self, sentences: Sequence[Formula], typed: Collection[str], quoted: Iterable[str]
    ) -> Finding | None:
        """Give a pair whose general argument is a variable by the rules for names, or may be one."""
        exact = {argument.name for atom in quoted for _, argument in _arguments(atom)}
        # An x settles most first-order text, and then the sentences need not be gone through.
        usages = cache(lambda: [_usage(sentence, typed) for sentence in sentences])
        variables = cache(lambda: _variables_in(usages(), exact))
        for general, instance in pairs(typed):
            name, shape = general.name, shape_of(general.name)
            if name in exact:
                continue
            if shape is Shape.VARIABLE:
                return Finding(general, instance, name in ("x", "y", "z") or _stands_twice(name, usages()))
            if name in variables():
                return Finding(general, instance, True)
            if instance.name in variables() and instance.name[0].isupper():  # man(Person) beside man(bob)
                return Finding(instance, general, True)
            if shape is Shape.PROLOG and instance.name.isalpha() and len(instance.name) > 1:
                return Finding(general, instance, False)
            self.constants.add(shape)
        return None


def pairs(atoms: Iterable[str]) -> Iterator[tuple[Argument, Argument]]:
    """Yield each argument that has a more particular one in its place, with that one."""
    places: dict[Place, list[Argument]] = {}
    for atom in atoms:
        for place, argument in _arguments(atom):
            places.setdefault(place, []).append(argument)
    for arguments in places.values():
        instance = min(arguments)
        yield from (
            (argument, instance) for argument in arguments if argument.generality > instance.generality
        )


def _arguments(atom: str) -> Iterator[tuple[Place, Argument]]:
    if found := APPLICATION.fullmatch(atom):
        names = found[2].split(",")
        for n, name in enumerate(names):
            if (generality := _generality(name)) is not None:
                yield (found[1], len(names), n), Argument(generality, name, atom)


@lru_cache(maxsize=4096)
def _generality(name: str) -> int | None:
    return GENERALITY.get(shape_of(name), 0) if name and not NUMBERED.fullmatch(name) else None


def _usage(sentence: Formula, typed: Container[str]) -> Usage:
    atoms = [piece.name for piece in sentence.pieces() if isinstance(piece, Atom) and piece.name in typed]
    found = [each for atom in atoms for each in _arguments(atom)]
    return Usage(sentence, Counter(argument.name for _, argument in found), [place[0] for place, _ in found])


def _variables_in(usages: Sequence[Usage], constants: Container[str]) -> Collection[str]:
    """Give the doubtful names that are variables. If one cannot be judged, give all of its shape."""
    in_facts = {
        name for usage in usages for name, how in usage.standings().items() if how is Standing.IN_A_FACT
    }
    signs = [] if in_facts.isdisjoint("abcde") else [Sign.LETTER_CONSTANT]  # as in On(a, Table)
    try:
        return Naming(frozenset(signs)).after(usages, None, constants).variables
    except Doubt as doubt:
        return {name for usage in usages for name in usage.names if shape_of(name) is shape_of(doubt.name)}


def _stands_twice(name: str, usages: Sequence[Usage]) -> bool:
    """The v of Red(v) -> ~Red(sa) may well be Victoria. A variable always stands twice."""
    return all(usage.names.get(name, 2) > 1 for usage in usages)
