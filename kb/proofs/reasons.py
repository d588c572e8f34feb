"""The fewest sentences behind an answer. A query follows from those that clash with its negation."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from kb.clauses.cnf import Encoding
from kb.clauses.vocabulary import Literal
from kb.deadline import Deadline
from kb.engines.engine import Engine

NEAREST = 16  # how many sentences are tried first


class Mentions:
    """Which sentences mention each variable. With it, finding a reason costs no more in a larger KB."""

    def __init__(self, sentences: Iterable[Encoding]) -> None:
        self.of: defaultdict[int, list[Encoding]] = defaultdict(list)
        self.place: dict[Encoding, int] = {}
        for sentence in sentences:
            self.add(sentence)

    def add(self, sentence: Encoding) -> None:
        self.place[sentence] = len(self.place)
        for variable in _variables(sentence):
            self.of[variable].append(sentence)

    def nearest_first(self, denial: Encoding) -> Iterator[Encoding]:
        """Order the sentences by how many shared atoms it takes to get to them from the denial."""
        seen, followed, agenda = set(), set(), [denial]
        for reached in agenda:
            for variable in _variables(reached):
                for sentence in () if variable in followed else self.of.get(variable, ()):
                    if sentence not in seen:
                        seen.add(sentence)
                        agenda.append(sentence)
                        yield sentence
                followed.add(variable)
        yield from (sentence for sentence in self.place if sentence not in seen)


def _variables(sentence: Encoding) -> dict[int, None]:
    return dict.fromkeys(abs(literal) for clause in sentence.clauses for literal in clause)


def nearby_clash(
    engine: type[Engine], told: Mentions, denial: Encoding, deadline: Deadline
) -> list[Encoding]:
    """Find sentences that clash with the denial, as near to it as may be. All of them together must."""
    further = told.nearest_first(denial)
    near = list(islice(further, NEAREST))
    while not isinstance(found := engine.clash_finder(near, denial, deadline)(near), list):
        assert len(near) < len(told.place), "the caller has checked that they clash"
        near += islice(further, 2 * len(near))
    return found


def minimal_clash(
    engine: type[Engine], told: Mentions, denial: Encoding, deadline: Deadline
) -> list[Encoding]:
    """Drop sentences, the farthest first, until the clash needs every one that is left."""
    clash = nearby_clash(engine, told, denial, deadline)
    examine, mentions = engine.clash_finder(clash, denial, deadline), Mentions([*clash, denial]).of
    needed = {denial}
    for candidate in reversed(clash):
        if candidate in needed or candidate not in clash:
            continue
        deadline.check()
        found = examine([sentence for sentence in clash if sentence is not candidate])
        if isinstance(found, list):
            clash = found
        else:
            model = found | {-variable for variable in mentions if variable not in found}
            _rotate(model, candidate, {*clash, denial}, needed, mentions)
    return clash


def _rotate(
    model: set[Literal],
    broken: Encoding,
    clash: set[Encoding],
    needed: set[Encoding],
    mentions: dict[int, list[Encoding]],
) -> None:
    """A model of all sentences but one shows that it is needed. Often one flip shows the same of the next."""
    while broken not in needed:
        needed.add(broken)
        for literal in next(filter(model.isdisjoint, broken.clauses)):
            model ^= {literal, -literal}
            touched = (sentence for sentence in mentions[abs(literal)] if sentence in clash)
            now_broken = [sentence for sentence in touched if any(map(model.isdisjoint, sentence.clauses))]
            if len(now_broken) == 1 and now_broken[0] not in needed:
                broken = now_broken[0]
                break
            model ^= {literal, -literal}
