"""Depth-first search, and watching a search."""

import pytest

from pathing import Watched, bfs, dfs


class Letters:
    start = "A"

    def __init__(self, goal):
        self.goal = goal

    def successors(self, letter):
        return [(to, letter + to, 2) for to in {"A": "DB", "B": "AC", "C": "DA", "D": ""}[letter]]

    def is_goal(self, letter):
        return letter == self.goal


def test_depth_first_search_goes_deep_past_a_short_cut():
    route = dfs(Letters("D"))
    assert (route.actions, route.cost, route.expanded) == (["AB", "BC", "CD"], 6, 3)


@pytest.mark.parametrize(("search", "order"), [(dfs, "ABCD"), (bfs, "ADBC")])
def test_a_watcher_sees_each_state_once_in_the_order_of_expansion(search, order):
    seen = []
    assert search(Watched(Letters("Z"), seen.append)) is None
    assert "".join(seen) == order
