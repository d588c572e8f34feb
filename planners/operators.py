"""The operators of evolution: selection, crossover and mutation, for genes of any kind."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

Gene = TypeVar("Gene")
Selection = Callable[[Sequence[float], Random], int]  # from everyone's fitness to the index of one parent


def rank_selection(fitness: Sequence[float], random: Random) -> int:
    """Choose in proportion to rank: 1 for the least fit, n for the fittest. Equals share their ranks."""
    ranks = [sum(other < own for other in fitness) + (fitness.count(own) + 1) / 2 for own in fitness]
    return random.choices(range(len(fitness)), ranks)[0]


def roulette_selection(fitness: Sequence[float], random: Random) -> int:
    """Choose in proportion to fitness. That may be negative, so it is measured from the lowest."""
    lowest = min(fitness)
    shares = [own - lowest for own in fitness]
    return random.choices(range(len(fitness)), shares if any(shares) else None)[0]


def tournament_selection(fitness: Sequence[float], random: Random, size: int = 2) -> int:
    """Choose the fittest of a few who are drawn at random."""
    return max(random.sample(range(len(fitness)), size), key=fitness.__getitem__)


SELECTIONS: dict[str, Selection] = {
    "rank": rank_selection,
    "tournament": tournament_selection,
    "roulette": roulette_selection,
}


def uniform_crossover(mother: Sequence[Gene], father: Sequence[Gene], random: Random) -> tuple[Gene, ...]:
    """Take each gene from either parent, at the toss of a coin."""
    return tuple(random.choice(pair) for pair in zip(mother, father, strict=True))


def uniform_mutation(
    genes: Sequence[Gene], rate: float, change: Callable[[Gene, Random], Gene], random: Random
) -> tuple[Gene, ...]:
    """Change each gene, with probability `rate`."""
    return tuple(change(gene, random) if random.random() < rate else gene for gene in genes)
