from collections import Counter
from random import Random

import pytest

from planners.operators import SELECTIONS, uniform_crossover, uniform_mutation

DRAWS = 4000


@pytest.mark.parametrize(
    ("name", "fitness", "shares"),
    [
        ("rank", [1000, -5, 0], [3 / 6, 1 / 6, 2 / 6]),
        ("rank", [7, 7, 0], [2.5 / 6, 2.5 / 6, 1 / 6]),
        ("roulette", [20, -10, 0], [3 / 4, 0, 1 / 4]),
        ("roulette", [-3, -3], [1 / 2, 1 / 2]),
        ("tournament", [1000, -5, 0], [2 / 3, 0, 1 / 3]),
    ],
)
def test_parents_are_chosen_as_often_as_the_selection_promises(name, fitness, shares):
    random = Random(1)
    chosen = Counter(SELECTIONS[name](fitness, random) for _ in range(DRAWS))
    assert [chosen[i] / DRAWS for i in range(len(fitness))] == pytest.approx(shares, abs=0.03)


def test_crossover_makes_every_mixture_and_keeps_each_gene_in_its_place():
    random = Random(1)
    assert {"".join(uniform_crossover("ab", "AB", random)) for _ in range(100)} == {"ab", "aB", "Ab", "AB"}


@pytest.mark.parametrize("rate", [0, 0.35, 1])
def test_mutation_redraws_genes_at_its_rate(rate):
    mutant = uniform_mutation([0] * DRAWS, rate, lambda gene, random: 1, Random(1))
    assert sum(mutant) / DRAWS == pytest.approx(rate, abs=0.03)
