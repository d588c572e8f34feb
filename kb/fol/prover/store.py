"""The clauses of each sentence, kept between questions, and the order in which a query reaches them."""

from collections.abc import Collection, Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from kb.deadline import Deadline
from kb.fol.clausify import Namer, clausify
from kb.formula import Formula
from kb.syntax.first_order.formulas import symbols
from kb.syntax.first_order.terms import Literal, subterms

Clauses = list[tuple[Literal, ...]]


class Converted(NamedTuple):
    clauses: Clauses
    symbols: tuple[str, ...]  # of the sentence


class Store:
    """Each question says which sentences hold, so one that is retracted does no harm here."""

    def __init__(self) -> None:
        self._kept: dict[Formula, Converted] = {}
        self._invented: set[str] = set()  # the Skolem symbols and defined predicates in kept clauses

    def converted(
        self, sentences: Sequence[Formula], denial: Formula, deadline: Deadline
    ) -> dict[Formula, Converted]:
        """Convert the sentences and the negated query. What is done before a time-out or Ctrl-C is kept."""
        sources = dict.fromkeys([*sentences, denial])
        new = {each: symbols([each]) for each in deadline.pace(sources) if each not in self._kept}
        taken = set[str]().union(*new.values())
        if not self._invented.isdisjoint(taken) or len(self._kept) > 2 * len(sources):
            self._kept.clear()  # a new sentence uses an invented name, or most of the old ones are gone
            self._invented.clear()
            return self.converted(sentences, denial, deadline)
        taken.update(self._invented, *(each.symbols for each in self._kept.values()))
        namer, for_now = Namer(taken, deadline), {}
        for source, own in new.items():
            converted = Converted(clausify(source, namer), tuple(sorted(own)))
            namer.conversion.clear()  # a proof converts its own sentences again
            deadline.check(len(converted.clauses))
            if source is denial:
                for_now[source] = converted
            else:
                self._invented.update(_symbols_of(converted.clauses) - own)
                self._kept[source] = converted
        return {source: for_now.get(source) or self._kept[source] for source in sources}


def _symbols_of(clauses: Clauses) -> set[str]:
    terms = (term for clause in clauses for _, atom in clause for term in subterms(atom))
    return {term[0] for term in terms if type(term) is tuple}


def nearest_first(sources: dict[Formula, Converted], goals: Collection[Formula]) -> Iterator[Formula]:
    """Yield the goals, and then the sentences that shared symbols lead to, by Dijkstra's algorithm.

    A step costs as much as its symbol has sentences, since a rare symbol says more about relevance.
    """
    mentions: dict[str, list[Formula]] = {}
    for source, converted in sources.items():
        for symbol in converted.symbols:
            mentions.setdefault(symbol, []).append(source)
    frontier: list[tuple[int, str, list[Formula]]] = [(0, "", [*goals])]
    reached: set[Formula] = set()
    while frontier:
        distance, _, sentences = heappop(frontier)
        for sentence in sentences:
            if sentence not in reached:
                reached.add(sentence)
                yield sentence
                for symbol in sources[sentence].symbols:
                    if further := mentions.pop(symbol, None):
                        heappush(frontier, (distance + len(further), symbol, further))
