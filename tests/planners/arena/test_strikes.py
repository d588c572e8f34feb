from itertools import permutations

import pytest

from planners.arena import Job, Result
from planners.arena.strikes import Strikes


def job(player, number):
    return Job(f"{number} {player}", int, turn=(player, number))


def excused_after(failures):
    strikes = Strikes()
    for number in failures:
        strikes.note(job("a", number), Result("", failure="it hung"))
    return [(player, n) for player in "ab" for n in range(1, 9) if strikes.excuse(job(player, n))]


@pytest.mark.parametrize("order", list(permutations([4, 5, 6])))
def test_three_failures_in_a_row_excuse_only_that_players_later_games(order):
    assert excused_after(order) == [("a", 7), ("a", 8)]


def test_scattered_failures_withdraw_nobody():
    assert excused_after([1, 2, 4, 5, 7]) == []
