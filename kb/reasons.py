"""The fewest sentences behind an answer. A query follows from those that clash with its negation."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from kb.cnf import Encoding
from kb.deadline import Deadline
from kb.engines.engine import Engine
from kb.vocabulary import Literal

NEAREST = 16  # how many sentences are tried first


def nearby_clash(
    engine: type[Engine], sentences: Sequence[Encoding], denial: Encoding, deadline: Deadline
) -> list[Encoding]:
    """Find sentences that clash with the denial, as near to it as may be. All of them together must."""
    ordered, size = list(_nearest_first(sentences, denial)), NEAREST
    while True:
        found = engine.clash_finder(ordered[:size], denial, deadline)(ordered[:size])
        if isinstance(found, list):
            return found
        assert size < len(ordered), "the caller has checked that they clash"
        size *= 3


def minimal_clash(
    engine: type[Engine], sentences: Sequence[Encoding], denial: Encoding, deadline: Deadline
) -> list[Encoding]:
    """Drop sentences, the farthest first, until the clash needs every one that is left."""
    clash = nearby_clash(engine, sentences, denial, deadline)
    examine, mentions = engine.clash_finder(clash, denial, deadline), _mentions([*clash, denial])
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


def _variables(sentence: Encoding) -> dict[int, None]:
    return dict.fromkeys(abs(literal) for clause in sentence.clauses for literal in clause)


def _mentions(sentences: Sequence[Encoding]) -> dict[int, list[Encoding]]:
    mentions = defaultdict(list)
    for sentence in sentences:
        for variable in _variables(sentence):
            mentions[variable].append(sentence)
    return mentions


def _nearest_first(sentences: Sequence[Encoding], denial: Encoding) -> Iterator[Encoding]:
    """Order the sentences by how many shared atoms it takes to get to them from the denial."""
    mentions, seen, agenda = _mentions(sentences), set(), [denial]
    for reached in agenda:
        for variable in _variables(reached):
            fresh = [sentence for sentence in mentions.pop(variable, ()) if sentence not in seen]
            seen.update(fresh)
            agenda += fresh
            yield from fresh
    yield from (sentence for sentence in sentences if sentence not in seen)
