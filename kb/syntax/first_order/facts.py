"""A fast path for facts such as Parent(Ann, Bob), of which a KB may have a million.

It takes a fact only if the parser would read it the same: one of a predicate that the parser has seen, with
arguments that can only be constants.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from kb.formula import TRUE
from kb.syntax.first_order.formulas import Predication
from kb.syntax.first_order.signature import Use
from kb.syntax.first_order.spellings import normal_symbol
from kb.syntax.first_order.terms import BUILT_IN, Compound
from kb.syntax.naming import CONVENTIONS, Naming, Sign, Usage
from kb.syntax.passage import Passage

# Its groups are the predicate, the first two arguments, and all further ones.
FACT = re.compile(r" *+([A-Za-z]\w*+)\((\w++)(?:, *+(\w++)((?:, *+\w++)*+))?+\)\.?", re.ASCII)
SURELY_A_CONSTANT = re.compile(r"(?![u-z]_?\d{0,2}$|[a-z]_?\d?$|([a-z])\1$|[XYZ]\d?$|_)\w+", re.ASCII)
EARLY_LETTER = re.compile(r"[a-t]_?\d?", re.ASCII)  # a stated convention leaves no doubt about it
PLAIN_VALUE = re.compile(r"[A-Z][a-z]*+\d++|\d++")
CONSTANT = Use(False, 0)


class NotPlain(Exception):
    """A fact may be at fault, so the parser must read them all, and say where."""


class _Terms(dict[str, Compound]):
    """The term of each constant, which all its facts share."""

    def __missing__(self, name: str) -> Compound:
        term = self[name] = (name,)
        return term


class PlainFacts:
    """`atoms` has those of some sentences that are plain facts, by their places among the sentences."""

    def __init__(self, sentences: Sequence[object]) -> None:
        self.atoms: dict[int, Compound] = {}
        self.typed = _Terms()  # the constants of the texts
        self.exact: dict[str, None] = {}  # and those of the formulas
        terms = self.typed
        for place, sentence in enumerate(sentences):
            text = sentence.text if type(sentence) is not str and isinstance(sentence, Passage) else sentence
            if type(text) is str and (found := FACT.fullmatch(text)):
                name, first, second, further = found.groups()
                atom: Compound = (name, terms[first], terms[second]) if second else (name, terms[first])
                if further:
                    atom += tuple([terms[each] for each in further.replace(",", " ").split()])
                self.atoms[place] = atom
            elif type(sentence) is Predication and (names := constants_of(sentence.atom)):
                self.atoms[place] = sentence.atom
                self.exact.update(dict.fromkeys(names))

    def leave_doubtful(self, convention: str | None, known: Mapping[str, Use]) -> None:
        """Leave to the parser each fact that may have a variable, and the first of each new predicate."""
        doubtful = {(name,) for name in self.typed if not SURELY_A_CONSTANT.fullmatch(name)}
        if convention:
            doubtful = {term for term in doubtful if not EARLY_LETTER.fullmatch(term[0])}
            doubtful.update(zip(filter(CONVENTIONS[convention], self.typed)))
        if doubtful:
            self.atoms = {place: atom for place, atom in self.atoms.items() if doubtful.isdisjoint(atom)}
            self.typed = _Terms({name: term for name, term in self.typed.items() if term not in doubtful})
        firsts = {(atom[0], len(atom)): place for place, atom in reversed(self.atoms.items())}
        for (name, size), place in firsts.items():
            if known.get(name) != (True, size - 1):
                del self.atoms[place]

    def tell_nothing_new(self, naming: Naming) -> bool:
        """Say whether it is plain that these facts change nothing in how names are read."""
        for name in self.constants():
            if (Sign.WORD_CONSTANT if name[0].islower() else Sign.CAPITALISED_CONSTANT) not in naming.signs:
                return False
        return not naming.open and not naming.variables

    def usage(self, of_interest: Iterable[str]) -> Usage:
        """Sum up what the facts show of names: those of interest, and one constant in each case."""
        names = [name for name in of_interest if name in self.typed or name in self.exact]
        names += _first(
            name for name in (*self.typed, *self.exact) if name[0].isupper() and name[1:].islower()
        )
        names += _first(name for name in self.typed if name[0].isupper())
        names += _first(name for name in self.typed if name[0].islower())
        return Usage(TRUE, dict.fromkeys(names, 1), ())

    def constants(self) -> list[str]:
        return [*self.typed, *self.exact]


def _first(names: Iterator[str]) -> list[str]:
    return [*islice(names, 1)]


def constants_of(atom: Compound) -> tuple[str, ...] | None:
    """Give the arguments of an atom if all are constants. An equation or a comparison is no fact."""
    try:
        names: tuple[str, ...] = sum(atom[1:], ())  # a constant is a tuple of one name
    except TypeError:  # and a variable is no tuple
        return None
    return names if len(names) == len(atom) - 1 and atom[0] not in BUILT_IN else None


def facts_of(predicate: str, rows: Iterable[Iterable[object]]) -> list[Predication]:
    """Make a fact of each row. Each value is a constant, whatever it looks like.

    >>> print(*facts_of("Lives", [("x", "New York"), ("Ann", 7)]))
    Lives("x", "New York") Lives(Ann, 7)
    """
    terms: dict[str, Compound] = {}
    name, facts = _symbol(predicate), list[Predication]()
    for number, row in enumerate(rows, 1):
        values = [row] if isinstance(row, str) or not isinstance(row, Iterable) else row
        texts = ["" if value is None else str(value) for value in values]
        if facts and len(texts) != len(facts[0].atom) - 1:
            sizes = f"has {len(texts)} values, but the first has {len(facts[0].atom) - 1}"
            raise ValueError(f"row {number} of {name} {sizes}. Give each row the same number.")
        try:
            atom = (name, *[terms.get(text) or terms.setdefault(text, (_symbol(text),)) for text in texts])
        except ValueError as fault:
            raise ValueError(f"row {number} of {name}: {fault}") from None
        facts.append(Predication(atom))
    return facts


def _symbol(text: str) -> str:
    if PLAIN_VALUE.fullmatch(text):
        return text
    if not (words := " ".join(re.sub('["“”„]', "'", text).split())) or not words.isprintable():
        raise ValueError(f"{text!r} cannot name a thing. Give each value some printable text.")
    return normal_symbol(f'"{words}"')
