"""No forfeit, no unproven step, and no later try worse than an earlier one."""

from dataclasses import replace

import pytest

from tests.wumpus.agents.promises import broken_promise, draw_game
from wumpus import RULES, Action, Cave
from wumpus.agents import find_agent
from wumpus.agents.encore import Encore
from wumpus.agents.hunter import HunterAgent
from wumpus.agents.plans import Plan
from wumpus.agents.rehearsal import Rehearsal
from wumpus.episode import Run, play_tries
from wumpus.formats import load_cave
from wumpus.generate import draw_cave

GAS, MOVING = RULES["hcmus-2024"], RULES["hcmus-2025-moving"]


def test_random_games_keep_the_promises():
    faults = {seed: broken_promise(**draw_game(seed)) for seed in range(150)}
    assert {seed: fault for seed, fault in faults.items() if fault} == {}


def test_an_agent_that_tires_of_waiting_goes_home_by_proven_rooms():
    assert broken_promise(draw_cave(MOVING, size=4, seed=3471), "logical", MOVING, seed=3471) is None


@pytest.mark.parametrize("agent", ["logical", "hunter", "utility"])
def test_a_shot_that_misses_in_a_later_try_is_not_repeated_for_ever(agent):
    assert broken_promise(draw_cave(GAS, seed=177), agent, GAS, 2) is None


def test_a_later_try_takes_the_same_gold_by_a_shorter_way():
    first, second = play_tries(load_cave("fumes"), "logical", GAS, 2)
    assert second.gold == first.gold == 3 and second.score > first.score


def test_utility_steps_out_of_gas_only_with_the_health_to_come_back():
    cave = draw_cave(GAS, size=6, counts={"gas": 8}, seed=568)
    assert broken_promise(cave, "utility", GAS) is None


def test_a_room_that_is_survived_without_the_earlier_kill_is_known_to_be_safe():
    cave = Cave(3, 3, (1, 1), (), [(1, 3), (2, 1), (2, 3), (3, 2)], [(3, 2)], [(1, 3)])
    rules = replace(RULES["textbook"], things=GAS.things)
    assert broken_promise(cave, "utility:budget=30", rules, 2) is None


class Reckless(HunterAgent):
    def next_plan(self):
        return Plan("", [self.room], finish=Action.FORWARD if self.room == (1, 1) else Action.LEFT)


class Forgetful(HunterAgent):
    def restart(self):
        super().restart()
        self.act = lambda percept: Action.CLIMB


def test_the_check_notices_each_broken_promise():
    def fault(agent, pits):
        return broken_promise(Cave(3, 3, (1, 1), pits, (), [(2, 1)]), agent, GAS, 2)

    assert "fell into the pit" in fault(Reckless, [(2, 1), (1, 2)])
    assert "not proven" in fault(Reckless, [(2, 1)])
    assert "going in circles" in fault(Reckless, [])
    assert "try 2 scored" in fault(Forgetful, [])


def test_a_later_try_with_points_to_spare_does_not_search_for_home_at_every_plan(monkeypatch):
    rules = RULES["hcmus-2024"]
    first = Run(draw_cave(rules, size=20, seed=2), find_agent("hunter"), rules, tries=2)
    list(first)
    plans, searches = [], []
    afford, way_to = Encore.afford, Rehearsal.way_to
    monkeypatch.setattr(Encore, "afford", lambda *given: plans.append(1) or afford(*given))
    monkeypatch.setattr(
        Rehearsal, "way_to", lambda self, goals: searches.append(goals) or way_to(self, goals)
    )
    second = first.again()
    list(second)
    assert second.world.score >= first.world.score
    assert searches.count([first.briefing.start]) < len(plans) / 2
