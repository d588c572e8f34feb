from itertools import islice, pairwise
from math import dist, inf, log, nan

import pytest

from planners.operators import SELECTIONS
from planners.tuning import Evolution, evolve

TARGET = 1500, -700, 0


def nearness(genomes, generation):
    return [-dist(genome, TARGET) for genome in genomes]


def run(generations, seed=1, history=(), **settings):
    return list(islice(evolve(Evolution(genes=3, **settings), nearness, seed, history), generations))


def genomes(generation):
    return {individual.genome for individual in generation}


@pytest.mark.parametrize("selection", SELECTIONS)
def test_evolution_closes_in_on_the_peak(selection):
    first, *_, last = run(100, selection=selection)
    assert dist(last[0].genome, TARGET) < 100 < dist(first[0].genome, TARGET)


def test_the_two_fittest_live_on_in_a_population_of_constant_size():
    for parents, children in pairwise(run(10, mutation=1)):
        assert genomes(parents) & genomes(children) == genomes(parents[:2])
        assert len(children) == 16


def test_genes_stay_in_their_range():
    genes = [gene for generation in run(10, low=-1, high=3) for each in generation for gene in each.genome]
    assert -1 <= min(genes) < -0.9 and 2.9 < max(genes) <= 3


@pytest.mark.parametrize(("crossover", "only_copies"), [(0, True), (1, False)])
def test_without_mutation_only_crossover_makes_anything_new(crossover, only_copies):
    parents, children = run(2, mutation=0, crossover=crossover)
    assert (genomes(children) <= genomes(parents)) == only_copies


def test_a_history_continues_exactly_as_the_whole_run_does():
    whole = run(6)
    assert run(4, history=whole[:2]) == whole[2:] != run(6, seed=2)[2:]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"population": 1}, "cannot breed"),
        ({"elites": 16}, "0 to 15 elites"),
        ({"low": 5, "high": 5}, "from 5 to 5"),
        ({"high": inf}, "finite"),
        ({"mutation": nan}, "mutation must be from 0 to 1"),
        ({"crossover": 80}, "crossover must be from 0 to 1"),
        ({"selection": "natural"}, "rank, tournament, roulette"),
    ],
)
def test_impossible_settings_are_refused(settings, message):
    with pytest.raises(ValueError, match=message):
        Evolution(genes=3, **settings)


def test_evolution_finds_a_weight_that_is_a_thousandth_of_the_range():
    def near_two(genomes, number):
        return [-abs(log(abs(gene) / 2)) for (gene,) in genomes]

    for seed in range(10):
        *_, last = islice(evolve(Evolution(genes=1), near_two, seed), 20)
        assert 1 < abs(last[0].genome[0]) < 4
