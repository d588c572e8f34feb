"""Hints about names that may be slips, though the answer is right for the text as it stands."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice

from kb.errors import ParseError
from kb.formula import Atom
from kb.syntax.parser import parse

MOST = 5  # hints of one kind


def atom_warnings(known: Collection[str], asked: Collection[str] = ()) -> list[str]:
    """Name the atoms of a query that no sentence has, and quoted atoms that look like sentences.

    >>> atom_warnings(["Rain"], ["Snow"])
    ['no sentence mentions Snow.']
    """
    mentioned = set(known)
    strangers = [name for name in asked if mentioned and name not in mentioned]
    warnings = [f"no sentence mentions {', '.join(strangers)}."] if strangers else []
    return [*warnings, *islice(_quoted_sentences(dict.fromkeys([*known, *asked])), MOST)]


def closed_warning(name: str, predicates: Collection[str]) -> str:
    """Point out a name in a `closed` line that closes nothing. It may be misspelt."""
    from difflib import get_close_matches  # only a slip pays for loading it

    guess = "".join(f" Did you mean {near}?" for near in get_close_matches(name, predicates, n=1))
    return f"{name} is declared closed, but no sentence has that predicate.{guess}"


def _quoted_sentences(atoms: Collection[str]) -> Iterator[str]:
    for name in (name for name in atoms if name.startswith('"')):
        with suppress(ParseError):
            inside, in_words = parse(name[1:-1]), name[1:-1].replace(" ", "").isalnum()
            if not isinstance(inside, Atom) and (not in_words or any(each in atoms for each in inside.atoms)):
                yield f"{name} is one atom, because of its quotes. Remove them if it is a sentence."
