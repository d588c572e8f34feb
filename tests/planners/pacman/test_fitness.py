import pytest

from planners.arena import game_seed, open_arena
from planners.pacman.fitness import SPARE_MOVES, Judge, Task, tuning_seeds
from planners.pacman.layout import parse_layout
from planners.pacman.mazes import open_layout
from planners.pacman.rules import Pacman
from planners.tuning import Individual

CORRIDOR = Task(Pacman(parse_layout("%%%%%%%\n%P   .%\n%%%%%%%")), "expectimax:depth=1")
HAUNTED = Task(Pacman(open_layout("small")), "expectimax:depth=1")
HUNGRY, FASTING = (-20, 10, 1, -100), (1000, -10, 0, 0)


@pytest.fixture(scope="module")
def arena():
    with open_arena(workers=1) as arena:
        yield arena


def test_fitness_is_the_mean_score_and_a_pacman_who_stops_eating_soon_loses(arena):
    four_steps_a_dot_and_a_win, starved = -4 + 10 + 500, -(4 + SPARE_MOVES) - 500
    fitness = Judge(CORRIDOR, arena, seed=1, games=2).fitness([HUNGRY, FASTING], 0)
    assert fitness == [four_steps_a_dot_and_a_win, starved]


def test_the_comparison_plays_by_the_ordinary_rules(arena):
    comparison = Judge(CORRIDOR, arena, seed=1, games=1).compare(FASTING, HUNGRY, games=2)
    assert (comparison.start.scores, comparison.gain) == ([-1000, -1000], (1506, 0))


def test_a_generation_shares_its_games_and_the_next_has_others(arena):
    judge, same_player = Judge(HAUNTED, arena, seed=1, games=3), tuple(2 * weight for weight in HUNGRY)
    one, other = judge.fitness([HUNGRY, same_player], 0)
    assert one == other != judge.fitness([HUNGRY], 1)[0]


def test_scores_keep_the_order_of_their_seeds_across_jobs(arena):
    scores = Judge(HAUNTED, arena, seed=1, games=1).scores([HUNGRY, HUNGRY], range(12), impatient=False)
    assert scores == 2 * [HAUNTED.scores(HUNGRY, range(12), impatient=False)]


def test_the_playoff_unseats_a_lucky_leader(arena):
    generation = [Individual(FASTING, 900), Individual(HUNGRY, 500), Individual(FASTING, 0)]
    assert Judge(CORRIDOR, arena, seed=1, games=1).best(generation) == HUNGRY


def test_tuning_never_sees_the_seeds_of_the_comparison():
    assert min(tuning_seeds(1, "playoff", 1000)) >= 2**32 > max(game_seed(1, game) for game in range(1000))


def test_a_game_that_breaks_stops_the_tuning(arena):
    with pytest.raises(ChildProcessError, match="tuning cannot go on"):
        Judge(CORRIDOR, arena, seed=1, games=1).fitness([("heavy", 0, 0, 0)], 0)
