"""Gas in a large map. The limits are lowered here, so that a small cave counts as large."""

from dataclasses import replace
from itertools import product
from random import Random

import networkx as nx
import pytest

from pathing import grid_graph
from tests.wumpus.agents.promises import broken_promise
from wumpus import RULES, Cave, play
from wumpus.agents import explorer, health
from wumpus.agents.logical import LogicalAgent
from wumpus.episode import Run
from wumpus.knowledge.tracker import Knowledge
from wumpus.things import GAS, GOLD, PITS, POTIONS, WUMPUSES
from wumpus.world import brief

GASSY = RULES["hcmus-2024"]


@pytest.fixture
def small_limits(monkeypatch):
    monkeypatch.setattr(explorer, "SMALL_MAP", 4)
    for name, value in {"SMALL_MAP": 4, "NEAR": 1, "MARGIN": 1}.items():
        monkeypatch.setattr(health, name, value)


def gassy_cave(seed):
    rooms = [room for room in product(range(1, 11), repeat=2) if sum(room) > 4]
    Random(seed).shuffle(rooms)
    return Cave(10, 10, (1, 1), rooms[:2], rooms[2:4], rooms[4:14], gas=rooms[14:26], potions=rooms[26:34])


@pytest.mark.parametrize("seed", range(6))
def test_a_map_that_is_taken_up_again_has_every_room_in_reach(seed, small_limits):
    run, maps, returns = Run(gassy_cave(seed), "logical", replace(GASSY, size_told=seed < 4)), [None], 0
    for _ in run:
        agent, known = run.agent, run.agent.knowledge
        if agent.map is not maps[-1]:
            returns += any(agent.map is earlier for earlier in maps)
            maps.append(agent.map)
        if agent.opened and agent.room in known.safe:
            assert set(agent.map) == nx.node_connected_component(grid_graph(known.safe), agent.room)
            assert agent.map.keys() - known.visited <= agent.tour.members
    assert returns


@pytest.mark.parametrize("seed", range(6))
def test_searching_nearby_first_keeps_the_promises(seed, small_limits):
    assert broken_promise(gassy_cave(seed), "hunter", GASSY, tries=2) is None


@pytest.mark.parametrize("seed", range(8))
def test_advice_that_is_followed_leads_out_of_the_cave(seed, small_limits):
    class Follower:
        def __init__(self, briefing):
            self.adviser, self.last = LogicalAgent(briefing), None

        def act(self, percept):
            self.last, _ = self.adviser.advise(self.last, percept)
            return self.last

    assert play(gassy_cave(seed), Follower, GASSY).outcome == "climbed"


def test_gas_far_away_is_crossed_once_the_gas_nearby_is_done(small_limits):
    corridor = Cave(
        30, 1, (15, 1), gold={(1, 1), (30, 1)}, gas={(3, 1), (28, 1)}, potions={(x, 1) for x in range(8, 14)}
    )
    assert play(corridor, "logical", replace(GASSY, every_action=0)).gold == 2


@pytest.mark.parametrize(("harm", "heals"), [(25, 25), (40, 15), (30, 90)])
def test_the_spare_doses_are_those_that_can_be_survived(harm, heals):
    things = PITS, WUMPUSES, GOLD, replace(GAS, harm=harm), replace(POTIONS, heals=heals)
    briefing, _ = brief(gassy_cave(0), replace(GASSY, things=things))
    for left, potions in product([1, 25, 26, 60, 100], range(5)):
        body = health.Health(Knowledge(briefing))
        body.left, body.potions = left, potions
        spare, survived = body.spare(), -1
        while body.left > 0:
            while body.potions and body.left <= harm:
                body.heal()
            body.left, survived = body.left - harm, survived + 1
        assert spare == survived
