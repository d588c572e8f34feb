"""WALKSAT (Russell and Norvig, figure 7.18): local search for a model. It cannot show that none exists."""

from random import Random

from kb.deadline import Deadline
from kb.syntax.sentences import Sentences
from kb.textbook.assignments import Clauses, FullModel
from kb.textbook.errors import keeping
from kb.textbook.traces import Walk


def walksat(
    *sentences: Sentences,
    p: float = 0.5,
    max_flips: int = 10_000,
    seed: int | None = None,
    timeout: float | None = None,
) -> Walk:
    """Flip a symbol of one false clause after another: with probability p any symbol, or else the best.

    >>> walksat("A | B", "~A", seed=1).model
    {'A': False, 'B': True}
    """
    if not 0 <= p <= 1:
        raise ValueError(f"p is a probability, from 0 to 1, not {p!r}")
    if max_flips < 0:
        raise ValueError(f"max_flips is a whole number from 0 up, not {max_flips!r}")
    deadline, clauses, random = Deadline(timeout), Clauses(sentences), Random(seed)

    model = FullModel(clauses, {random.choice((symbol, -symbol)) for symbol in clauses.variables})
    flips_can_help = all(clauses.all)  # none makes the empty clause true
    with keeping(lambda: Walk(None, model.start, tuple(model.flips))):
        while model.false_clauses and flips_can_help and len(model.flips) < max_flips:
            deadline.check()
            clause = random.choice(list(model.false_clauses.values()))
            literals = random.sample(clause, len(clause))  # in random order, so that ties fall at random
            if random.random() < p:
                model.flip_to(literals[0], "random", clause)
            else:
                model.flip_to(max(literals, key=model.gain), "greedy", clause)
    return Walk(None if model.false_clauses else clauses.model(model.true), model.start, tuple(model.flips))
