import json
from pathlib import Path

import pytest

CLIMBER = """
class Agent:
    def __init__(self, briefing):
        import kb
        self.actions = iter(["shoot"] * kb.NUMBER + ["climb"])

    def act(self, percept):
        return next(self.actions)
"""

PLAYER = """
class Agent:
    def __init__(self, game, seat, random):
        self.game, self.seat = game, seat

    def act(self, view):
        import planners
        assert planners.NUMBER == {number}
        return self.game.actions(view, self.seat)[0]
"""


def agents(source, module):
    for number in range(2):
        Path(f"s{number}").mkdir()
        Path(f"s{number}/agent.py").write_text(source.format(number=number))
        Path(f"s{number}/{module}").write_text(f"NUMBER = {number}")
    return "s0/agent.py:Agent s1/agent.py:Agent"


@pytest.mark.parametrize("jobs", [1, 2])
def test_bench_scores_each_agent_with_its_own_kb(wumpus, jobs):
    line = f"bench cave.txt --games 2 --jobs {jobs} --json --agent {agents(CLIMBER, 'kb.py')} logical"
    rows = json.loads(wumpus(line).out)["agents"]
    assert [row["score"]["mean"] for row in rows[:2]] == [10, 10 - 100]
    assert [row["forfeits"] for row in rows] == [0, 0, 0]


def test_two_agents_in_one_game_each_keep_their_own_module(wumpus):
    line = f"azul play --seed 1 --games 2 --jobs 1 --json {agents(PLAYER, 'planners.py')}"
    assert [row["forfeits"] for row in json.loads(wumpus(line).out)["agents"]] == [0, 0]


def test_an_agents_settings_hold_for_it_and_not_for_its_opponent(wumpus):
    for name, top, check in (
        ("meddler", "sys.setrecursionlimit(4321); random.choice = None", "random.choice is None"),
        ("other", "", "random.choice([1]) and sys.getrecursionlimit() != 4321"),
    ):
        Path(f"{name}_setup.py").write_text(f"import random, sys\n{top}")
        source = PLAYER.replace("import planners", f"import random, sys, {name}_setup")
        Path(f"{name}.py").write_text(source.replace("planners.NUMBER == {number}", check))
    line = "azul play --seed 1 --games 2 --jobs 1 --json meddler.py:Agent other.py:Agent"
    assert [row["forfeits"] for row in json.loads(wumpus(line).out)["agents"]] == [0, 0]
