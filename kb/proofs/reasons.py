"""The fewest sentences behind an answer.

A query follows from sentences that are unsatisfiable together with its negation, the denial. Such a set of
sentences is called an unsatisfiable core.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from kb.clauses.cnf import Encoding
from kb.clauses.vocabulary import Clause, Literal, Vocabulary
from kb.deadline import Deadline
from kb.engines.engine import Engine
from kb.formula import Formula

Index = defaultdict[int, list[Encoding]]  # the sentences that mention each variable
Occurrences = defaultdict[Literal, list[tuple[Encoding, Clause]]]  # the clauses that hold each literal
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
        for clause in sentence.clauses:
            for literal in clause:
                mentioning = self.of[abs(literal)]
                if not mentioning or mentioning[-1] is not sentence:
                    mentioning.append(sentence)

    def nearest_first(self, denial: Encoding) -> Iterator[Encoding]:
        """Order the sentences by how many shared atoms it takes to get to them from the denial."""
        seen, followed, agenda = set(), set(), [denial]
        for reached in agenda:
            for clause in reached.clauses:
                for literal in clause:
                    if (variable := abs(literal)) not in followed:
                        followed.add(variable)
                        for sentence in self.of.get(variable, ()):
                            if sentence not in seen:
                                seen.add(sentence)
                                agenda.append(sentence)
                                yield sentence
        yield from (sentence for sentence in self.place if sentence not in seen)

    def widening(self, denial: Encoding, deadline: Deadline) -> Iterator[list[Encoding]]:
        """Yield the sentences nearest to the denial, three times as many each time, and at last all."""
        further = self.nearest_first(denial)
        near = list(islice(further, NEAREST))
        yield near
        while more := list(deadline.pace(islice(further, 2 * len(near)))):
            yield (near := near + more)


@dataclass
class Question:
    """A query, and all that explaining it draws on."""

    query: Formula
    denial: Encoding
    sentences: Sequence[Formula]  # in the order in which they were told
    told: Mentions  # their encodings
    vocabulary: Vocabulary
    engine: type[Engine]
    deadline: Deadline

    def sentences_of(self, core: Iterable[Encoding]) -> list[Formula]:
        return [self.sentences[place] for place in sorted(map(self.told.place.__getitem__, core))]

    def core_among(self, near: list[Encoding]) -> list[Encoding] | None:
        found = self.engine.core_finder(near, self.denial, self.deadline)(near)
        return found if isinstance(found, list) else None

    def nearby_core(self) -> list[Encoding]:
        """Find a core for a query that follows, going further out until there is one."""
        cores = map(self.core_among, self.told.widening(self.denial, self.deadline))
        return next(core for core in cores if core is not None)

    def minimal_core(self, core: list[Encoding]) -> list[Encoding]:
        """Drop sentences, the farthest first, until the core needs every one that is left."""
        denial, deadline = self.denial, self.deadline
        examine = self.engine.core_finder(core, denial, deadline)
        occurrences: Occurrences = defaultdict(list)
        for sentence in deadline.pace([*core, denial]):
            for clause in sentence.clauses:
                for literal in clause:
                    occurrences[literal].append((sentence, clause))
        variables, kept, needed = set(map(abs, occurrences)), {*core, denial}, {denial}
        for candidate in deadline.pace(reversed(core)):
            if candidate in needed or candidate not in kept:
                continue
            deadline.check()
            found = examine([sentence for sentence in core if sentence is not candidate])
            if isinstance(found, list):
                core, kept = found, {*found, denial}
            else:
                model = found | {-variable for variable in variables if variable not in found}
                _rotate(model, candidate, kept, needed, occurrences, deadline)
        return core


def _rotate(
    model: set[Literal],
    falsified: Encoding,
    core: set[Encoding],
    needed: set[Encoding],
    occurrences: Occurrences,
    deadline: Deadline,
) -> None:
    """Mark sentences as needed, by model rotation.

    A sentence is needed if some model satisfies all the others. Flipping one of its literals often gives a
    model that falsifies just one other sentence, which is then needed too, with no search.
    """

    def repairs(sentence: Encoding) -> list[Literal]:
        """List the literals whose flip makes all the false clauses of a sentence true."""
        first, *others = filter(model.isdisjoint, sentence.clauses)
        return sorted(set(first).intersection(*others))

    needed.add(falsified)
    stack = [(0, repairs(falsified))]  # each flip so far, with those that are still to be tried after it
    while stack:
        deadline.check()
        flipped, untried = stack[-1]
        if not untried:
            model ^= {flipped, -flipped}
            stack.pop()
            continue
        literal = untried.pop()
        touched = [(sentence, clause) for sentence, clause in occurrences[-literal] if sentence in core]
        if all(sentence in needed for sentence, _ in touched):
            continue
        model ^= {literal, -literal}
        now_false = {sentence for sentence, clause in touched if model.isdisjoint(clause)}
        if len(now_false) == 1 and (falsified := now_false.pop()) not in needed:
            needed.add(falsified)
            stack.append((literal, repairs(falsified)))
        else:
            model ^= {literal, -literal}
