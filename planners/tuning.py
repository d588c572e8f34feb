"""A genetic algorithm (Russell and Norvig, chapter 4) over lists of numbers, for a fitness that may be noisy.

>>> from itertools import islice
>>> def near_500(genomes, generation):
...     return [-abs(gene - 500) for (gene,) in genomes]
>>> *_, last = islice(evolve(Evolution(genes=1), near_500, seed=1), 100)
>>> round(last[0].genome[0], -2)
500.0
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from math import isfinite
from random import Random
from typing import NamedTuple

from planners.operators import SELECTIONS, uniform_crossover, uniform_mutation

Genome = tuple[float, ...]
Fitness = Callable[[Sequence[Genome], int], Sequence[float]]  # of a whole generation, given its number

REDRAWN = 0.2  # the share of mutations that draw a gene anew
RESCALE = 30  # the others multiply or divide it by up to this


class Individual(NamedTuple):
    genome: Genome
    fitness: float


Generation = list[Individual]  # the fittest first


@dataclass(frozen=True, kw_only=True)
class Evolution:
    """How one generation follows from another."""

    genes: int
    low: float = -2000.0
    high: float = 2000.0
    population: int = 16
    selection: str = "rank"
    crossover: float = 0.8  # the chance that a child has two parents
    mutation: float = 0.35  # the chance that a gene changes
    elites: int = 2  # the fittest, who pass on unchanged

    def __post_init__(self) -> None:
        if not (self.low < self.high and isfinite(self.high - self.low)):
            raise ValueError(
                f"genes cannot range from {self.low:g} to {self.high:g}. Give finite ends, the lower first."
            )
        if self.population < 2:
            raise ValueError(f"a population of {self.population} cannot breed. Make it 2 or more.")
        if not 0 <= self.elites < self.population:
            raise ValueError(
                f"a population of {self.population} can have 0 to {self.population - 1} elites, "
                f"not {self.elites}: it needs room for a child."
            )
        if self.selection not in SELECTIONS:
            raise ValueError(
                f"there is no selection {self.selection!r}. Choose from {', '.join(SELECTIONS)}."
            )
        for name, chance in ("crossover", self.crossover), ("mutation", self.mutation):
            if not 0 <= chance <= 1:
                raise ValueError(f"the chance of {name} must be from 0 to 1, not {chance:g}.")

    def random_gene(self, random: Random) -> float:
        return random.uniform(self.low, self.high)

    def mutant(self, gene: float, random: Random) -> float:
        """Usually rescale a gene: good weights differ by orders of magnitude, and uniform draws seldom do."""
        if random.random() < REDRAWN:
            return self.random_gene(random)
        return min(max(gene * RESCALE ** random.uniform(-1, 1), self.low), self.high)

    def founders(self, random: Random) -> list[Genome]:
        return [tuple(self.random_gene(random) for _ in range(self.genes)) for _ in range(self.population)]

    def successors(self, parents: Generation, random: Random) -> list[Genome]:
        elites = [genome for genome, _ in parents[: self.elites]]
        return elites + [self.child(parents, random) for _ in range(self.population - self.elites)]

    def child(self, parents: Generation, random: Random) -> Genome:
        select, fitness = SELECTIONS[self.selection], [parent.fitness for parent in parents]
        mother, father = (parents[select(fitness, random)].genome for _ in range(2))
        genome = uniform_crossover(mother, father, random) if random.random() < self.crossover else mother
        return uniform_mutation(genome, self.mutation, self.mutant, random)


def evolve(
    evolution: Evolution, fitness: Fitness, seed: int, history: Sequence[Generation] = ()
) -> Iterator[Generation]:
    """Yield the generations that follow a history, without end. Generation 0 is random.

    Elites are measured again with the others, so one lucky measurement does not keep a genome alive.
    """
    latest = history[-1] if history else None
    for number in count(len(history)):
        random = Random(f"generation {number} of {seed}")  # so a history is all that it takes to resume
        genomes = evolution.successors(latest, random) if latest else evolution.founders(random)
        latest = ranked(genomes, fitness(genomes, number))
        yield latest


def ranked(genomes: Sequence[Genome], fitness: Sequence[float]) -> Generation:
    """Put the fittest first. Equals keep their order."""
    individuals = [Individual(*pair) for pair in zip(genomes, fitness, strict=True)]
    return sorted(individuals, key=lambda individual: -individual.fitness)
