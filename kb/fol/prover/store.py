"""The clauses of each sentence, kept between questions."""

from collections import ChainMap
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from itertools import chain, filterfalse
from typing import NamedTuple

from kb.deadline import Deadline
from kb.fol.clausify import Namer, clauses_of
from kb.formula import Formula
from kb.syntax.first_order.formulas import symbols
from kb.syntax.first_order.terms import EQUALS, Literal, subterms

Clauses = list[tuple[Literal, ...]]


class Converted(NamedTuple):
    clauses: Clauses
    symbols: tuple[str, ...]  # of the sentence


def is_horn(clause: Sequence[Literal]) -> bool:
    """Chaining knows nothing of equality, so an equation does not count."""
    return sum(positive for positive, _ in clause) <= 1 and all(atom[0] != EQUALS for _, atom in clause)


class Basis:
    """Converted sentences, and what every question needs to know of them all. It is never changed."""

    def __init__(self, sentences: Sequence[Formula], converted: dict[Formula, Converted]) -> None:
        self.sentences, self.converted = sentences, converted

    @cached_property
    def mentions(self) -> dict[str, list[Formula]]:
        """The sentences that have each symbol."""
        mentions: dict[str, list[Formula]] = {}
        for source, converted in self.converted.items():
            for symbol in converted.symbols:
                mentions.setdefault(symbol, []).append(source)
        return mentions

    def rarity(self, sentence: Formula) -> int:
        """Count the sentences that have this one's rarest symbol."""
        return min([len(self.mentions[symbol]) for symbol in self.converted[sentence].symbols])

    @cached_property
    def places(self) -> dict[Formula, int]:
        return {sentence: place for place, sentence in enumerate(self.converted)}

    @cached_property
    def is_horn(self) -> bool:
        return all(is_horn(clause) for each in self.converted.values() for clause in each.clauses)


class Store:
    """Each question says which sentences hold, so one that is retracted does no harm here."""

    def __init__(self) -> None:
        self._kept: dict[Formula, Converted] = {}
        self._invented: set[str] = set()  # the Skolem symbols and defined predicates in kept clauses
        self._taken: dict[str, None] = {}  # those, and the symbols of the kept sentences
        self._basis = Basis((), {})  # of the last question

    def converted(
        self, sentences: Sequence[Formula], denial: Formula, deadline: Deadline
    ) -> tuple[Basis, Mapping[Formula, Converted]]:
        """Convert the sentences, and then add the negated query. A time-out or Ctrl-C keeps what is done.

        Given the very tuple that it was given last, it does not go through the sentences again.
        """
        is_same = sentences is self._basis.sentences
        unknown = () if is_same else filterfalse(self._kept.__contains__, sentences)
        new = {each: symbols([each]) for each in deadline.pace(unknown)}
        asked = symbols([denial])
        taken = set[str]().union(asked, *new.values())
        if not self._invented.isdisjoint(taken) or len(self._kept) > 2 * len(sentences) + 2:
            self._basis, self._kept = (
                Basis((), {}),
                {},
            )  # a new sentence has an invented name, or most are gone
            self._invented, self._taken = set(), {}
            return self.converted(sentences, denial, deadline)
        self._taken |= dict.fromkeys(chain(*new.values()))
        namer = Namer(ChainMap(self._taken, dict.fromkeys(asked)), deadline)
        for source, own in new.items():
            converted = _convert(source, own, namer)
            self._invented.update(invented := _symbols_of(converted.clauses) - own)
            self._taken |= dict.fromkeys(invented)
            self._kept[source] = converted
        if not is_same:
            self._basis = Basis(tuple(sentences), {each: self._kept[each] for each in sentences})
        query = {denial: self._kept.get(denial) or _convert(denial, asked, namer)}
        return self._basis, ChainMap(query, self._basis.converted)


def _convert(source: Formula, own: Collection[str], namer: Namer) -> Converted:
    converted = Converted(clauses_of(source, namer), tuple(sorted(own)))
    namer.conversion.clear()  # a proof converts its own sentences again
    namer.deadline.check(len(converted.clauses))
    return converted


def _symbols_of(clauses: Clauses) -> set[str]:
    terms = (term for clause in clauses for _, atom in clause for term in subterms(atom))
    return {term[0] for term in terms if type(term) is tuple}
