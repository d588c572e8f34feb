"""The operators of evolution: selection, crossover and mutation, for genes of any kind."""

from collections.abc import Callable, Sequence
from math import exp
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


def one_point_crossover(mother: Sequence[Gene], father: Sequence[Gene], random: Random) -> tuple[Gene, ...]:
    """Take the mother's genes up to a cut, and the father's after it."""
    cut = random.randrange(1, max(len(mother), 2))
    return (*mother[:cut], *father[cut:])


def two_point_crossover(mother: Sequence[Gene], father: Sequence[Gene], random: Random) -> tuple[Gene, ...]:
    """Take the father's genes between two cuts, and the mother's outside them."""
    if len(mother) < 3:
        return one_point_crossover(mother, father, random)
    start, end = sorted(random.sample(range(1, len(mother)), 2))
    return (*mother[:start], *father[start:end], *mother[end:])


def uniform_mutation(
    genes: Sequence[Gene], rate: float, change: Callable[[Gene, Random], Gene], random: Random, least: int = 0
) -> tuple[Gene, ...]:
    """Change each gene with probability `rate`, and then others, until `least` have been."""
    mutant, spared = list(genes), []
    for place in range(len(genes)):
        if random.random() < rate:
            mutant[place] = change(genes[place], random)
        else:
            spared.append(place)
    if (lacking := least - (len(genes) - len(spared))) > 0:
        for place in random.sample(spared, lacking):
            mutant[place] = change(genes[place], random)
    return tuple(mutant)


def softmax_mutation(
    genes: Sequence[Gene], count: int, change: Callable[[Gene, Random], Gene], random: Random
) -> tuple[Gene, ...]:
    """Change `count` genes, favouring early ones: the odds fall by e with each quarter of the length."""
    mutant, places = list(genes), range(len(genes))
    odds = [exp(-4 * place / len(genes)) for place in places]
    for _ in range(count):
        [place] = random.choices(places, odds)
        mutant[place], odds[place] = change(genes[place], random), 0
    return tuple(mutant)
