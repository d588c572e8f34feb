"""Atoms that probably do not mean what their writer meant. They stay as they are: these are only warnings."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import chain, islice

from kb.errors import ParseError
from kb.formula import Atom
from kb.parser import parse
from kb.spellings import has_quantifier

MOST = 5  # warnings of each kind
HOMOGLYPHS = str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧοАВЕКМНОРСТХаеорсух", "ABEZHIKMNOPTYXoABEKMHOPCTXaeopcyx")
SUBSCRIPTING = re.compile(r"(?<=[^\W\d])_(?=[\d{])|[{}\"]")
ARGUMENTS = re.compile(r"([^(\[{]+)[(\[{](.+?)[)\]}]")
ONE_LETTER = re.compile(r"[^\W\d][\d,_']*")


def confusions(atoms: Collection[str]) -> list[str]:
    """Word a warning for each.

    >>> confusions(["Rain", "rain"])
    ['Rain and rain are different atoms, though they differ only in case.']
    """
    kinds = _look_alikes, _glued_disjunctions, _variables, _quoted_sentences, _headings
    return [*chain.from_iterable(islice(kind(dict.fromkeys(atoms)), MOST) for kind in kinds)]


def atom_warnings(known: Collection[str], asked: Collection[str]) -> list[str]:
    """Give the confusions, and name the atoms of a query that no sentence has: they may be misspelt."""
    mentioned = set(known)
    strangers = [name for name in asked if mentioned and name not in mentioned]
    return [f"no sentence mentions {', '.join(strangers)}."] * bool(strangers) + confusions([*known, *asked])


def looks(name: str) -> str:
    """Give the same for names that differ only in typeface, alphabet or the way of writing a subscript.

    >>> looks("𝑥₁"), looks("x_{1}")
    ('x1', 'x1')
    """
    return SUBSCRIPTING.sub("", unicodedata.normalize("NFKC", name).translate(HOMOGLYPHS))


def _look_alikes(atoms: Collection[str]) -> Iterator[str]:
    by_looks = defaultdict(list)
    for name in atoms:
        by_looks[looks(name).casefold()].append(name)
    for names in (names for names in by_looks.values() if len(names) > 1):
        same_letters = len({name.casefold() for name in names}) == 1
        odd = next((letter for letter in "".join(names) if not letter.isascii()), None)
        how = "differ only in case" if same_letters else "look alike"
        how += f" ({odd} is U+{ord(odd):04X})" if odd and not same_letters else ""
        yield f"{' and '.join(names[:MOST])} are different atoms, though they {how}."


def _glued_disjunctions(atoms: Collection[str]) -> Iterator[str]:
    """PvQ is suspect, but Alive is not, even beside an atom e."""
    for name in atoms:
        for letter in "vV":
            parts = [re.sub(r"^\((.*?)\)?$", r"\1", part) for part in name.split(letter)]
            if len(parts) > 1 and any(used := [part in atoms for part in parts]):
                capitalised = letter == "v" and all(part[:1].isupper() for part in parts)
                if all(used) or capitalised or all(map(ONE_LETTER.fullmatch, parts)):
                    meant = " | ".join(parts)
                    yield f"{name} is one atom. If you mean {meant}, put spaces around the {letter}."


def _variables(atoms: Collection[str]) -> Iterator[str]:
    by_predicate = defaultdict(list)
    for name in atoms:
        if found := ARGUMENTS.match(name):
            by_predicate[found[1], found[2].count(",")].append((name, found[2].split(",")))
    for group in by_predicate.values():
        for place in range(len(group[0][1])):
            ranked = sorted(group, key=lambda each: _generality(each[1][place]))
            (instance, constants), (general, variables) = ranked[0], ranked[-1]
            if _generality(constants[place]) < _generality(variables[place]):
                yield (
                    f"{general} and {instance} are unrelated atoms: {variables[place]} is no variable here. "
                    "For first-order logic, add --first-order, or in Python use FolKB."
                )
                break


def _generality(argument: str) -> int:
    """Rate how much an argument looks like a variable: x does, a may, and Socrates does not."""
    return 2 if re.fullmatch(r"[u-zX-Z]\d?", argument) else 1 if re.fullmatch(r"[a-t]", argument) else 0


def _quoted_sentences(atoms: Collection[str]) -> Iterator[str]:
    for name in (name for name in atoms if name.startswith('"')):
        try:
            inside = parse(name[1:-1])
        except ParseError:
            if has_quantifier(name[1:-1]):  # as a spreadsheet saves a line that has a comma
                yield f"{name} is one atom, because of its quotes. Remove them, or add --first-order."
            continue
        in_words = name[1:-1].replace(" ", "").isalnum()
        if not isinstance(inside, Atom) and (not in_words or any(each in atoms for each in inside.atoms)):
            yield f"{name} is one atom, because of its quotes. Remove them if it is a sentence."


def _headings(atoms: Collection[str]) -> Iterator[str]:
    for name in (name for name in ("ASK", "QUERY") if name in atoms):
        yield f"{name} is read as an atom. If it is a heading, the query under it has been told as a fact."
