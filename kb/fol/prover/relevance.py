"""Premise selection: guess which few sentences of a large KB a proof needs, by the symbols they share."""

from collections.abc import Collection, Iterator, Mapping
from heapq import heappop, heappush

from kb.deadline import Deadline
from kb.fol.prover.store import Basis, Converted
from kb.formula import Formula

MENTION = 0.02  # the work of looking at one sentence that has a symbol


def nearest_first(
    basis: Basis, sources: Mapping[Formula, Converted], goals: Collection[Formula]
) -> Iterator[Formula]:
    """Yield the goals, and then the sentences that shared symbols lead to, by Dijkstra's algorithm.

    A step costs as much as its symbol has sentences, since a rare symbol says more about relevance.
    """
    followed: set[str] = set()
    frontier: list[tuple[int, str, list[Formula]]] = [(0, "", [*goals])]
    reached: set[Formula] = set()
    while frontier:
        distance, _, sentences = heappop(frontier)
        for sentence in sentences:
            if sentence not in reached:
                reached.add(sentence)
                yield sentence
                for symbol in sources[sentence].symbols:
                    if symbol not in followed and (further := basis.mentions.get(symbol)):
                        followed.add(symbol)
                        heappush(frontier, (distance + len(further), symbol, further))


def triggered(
    basis: Basis,
    sources: Mapping[Formula, Converted],
    goals: Collection[Formula],
    tolerance: float,
    deadline: Deadline,
) -> Iterator[Formula]:
    """Yield the goals, and then the sentences that their symbols trigger, breadth first.

    This is SInE (Hoder and Voronkov, 2011). A symbol triggers a sentence if it is at most `tolerance` times
    as common as the rarest one there. So a symbol such as IsA does not bring in all its sentences.
    """
    queue, reached, followed = [*goals], set(goals), set[str]()
    yield from goals
    for sentence in queue:
        for symbol in sources[sentence].symbols:
            if symbol not in followed and (further := basis.mentions.get(symbol)):
                followed.add(symbol)
                deadline.check(MENTION * len(further))
                for other in further:
                    if len(further) <= tolerance * basis.rarity(other) and other not in reached:
                        reached.add(other)
                        queue.append(other)
                        yield other
