"""The fewest sentences behind an answer.

A query follows from sentences that are unsatisfiable together with its negation, the denial. Such a set of
sentences is called an unsatisfiable core.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from kb.clauses.cnf import Encoding
from kb.clauses.vocabulary import Literal
from kb.deadline import Deadline
from kb.engines.engine import Engine

Index = defaultdict[int, list[Encoding]]  # the sentences that mention each variable
NEAREST = 16  # how many sentences are tried first


class Mentions:
    """Which sentences mention each variable. With it, finding a reason costs no more in a larger KB."""

    def __init__(self, sentences: Iterable[Encoding]) -> None:
        self.of: Index = defaultdict(list)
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


def nearby_core(engine: type[Engine], told: Mentions, denial: Encoding, deadline: Deadline) -> list[Encoding]:
    """Find a core among the sentences nearest to the denial, going further out until there is one."""
    further = told.nearest_first(denial)
    near = list(islice(further, NEAREST))
    while not isinstance(found := engine.core_finder(near, denial, deadline)(near), list):
        assert len(near) < len(told.place), "the caller has checked that the query follows"
        near += islice(further, 2 * len(near))
    return found


def minimal_core(
    engine: type[Engine], told: Mentions, denial: Encoding, deadline: Deadline
) -> list[Encoding]:
    """Drop sentences, the farthest first, until the core needs every one that is left."""
    core = nearby_core(engine, told, denial, deadline)
    examine, mentions = engine.core_finder(core, denial, deadline), Mentions([*core, denial]).of
    needed = {denial}
    for candidate in reversed(core):
        if candidate in needed or candidate not in core:
            continue
        deadline.check()
        found = examine([sentence for sentence in core if sentence is not candidate])
        if isinstance(found, list):
            core = found
        else:
            model = found | {-variable for variable in mentions if variable not in found}
            _rotate(model, candidate, {*core, denial}, needed, mentions)
    return core


def _rotate(
    model: set[Literal], falsified: Encoding, core: set[Encoding], needed: set[Encoding], mentions: Index
) -> None:
    """Mark sentences as needed, by model rotation.

    A sentence is needed if some model satisfies all the others. Flipping one of its literals often gives a
    model that falsifies just one other sentence, which is then needed too, with no search.
    """
    while falsified not in needed:
        needed.add(falsified)
        for literal in next(filter(model.isdisjoint, falsified.clauses)):
            model ^= {literal, -literal}
            touched = (sentence for sentence in mentions[abs(literal)] if sentence in core)
            now_false = [sentence for sentence in touched if any(map(model.isdisjoint, sentence.clauses))]
            if len(now_false) == 1 and now_false[0] not in needed:
                falsified = now_false[0]
                break
            model ^= {literal, -literal}
