import pytest

from tests.wumpus.closure import reachable
from wumpus import TEXTBOOK, MapError, play, solvable_cave


@pytest.mark.parametrize("counts", [(7, 7, 7), (25, 10, 12), (90, 0, 9), (0, 0, 99), (60, 39, 0)])
@pytest.mark.parametrize("seed", range(3))
def test_all_the_gold_can_be_reached_without_risk(counts, seed):
    cave = solvable_cave(*counts, start=(1, 10), seed=seed)
    assert (len(cave.pits), len(cave.wumpuses), len(cave.gold)) == counts
    assert len(cave.pits | cave.wumpuses | cave.gold | {cave.start}) == sum(counts) + 1
    assert cave.gold <= reachable(cave)
    assert cave == solvable_cave(*counts, start=(1, 10), seed=seed)


def test_under_textbook_rules_one_arrow_is_enough():
    assert all(
        play(solvable_cave(3, 3, 1, size=5, seed=s, rules=TEXTBOOK), rules=TEXTBOOK).gold for s in range(20)
    )


@pytest.mark.parametrize(
    ("counts", "size", "message"),
    [((6, 1, 1), 3, "allow no solvable cave"), ((1, 1, 1), 101, "at most 100x100")],
)
def test_hopeless_counts_are_refused(counts, size, message):
    with pytest.raises(MapError, match=message):
        solvable_cave(*counts, size=size, start=(1, 1), seed=0)
