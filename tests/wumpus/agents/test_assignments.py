"""What the built-in agents do with gas, hidden walls, several tries and Wumpuses that move."""

from dataclasses import replace

import pytest

from wumpus import RULES, Action, Cave, play
from wumpus.episode import Run, play_tries
from wumpus.formats import parse_cave
from wumpus.generate import draw_cave
from wumpus.knowledge.commentary import Commentator

AGENTS = "logical", "hunter", "utility"
GAS, MOVING = RULES["hcmus-2024"], RULES["hcmus-2025-moving"]


def corridor(rooms):
    return Cave.of(len(rooms), 1, (1, 1), {
        kind: {(x, 1): 1 for x, letter in enumerate(rooms, 1) if letter == wanted}
        for kind, wanted in [("gas", "x"), ("potions", "+"), ("gold", "G")]
    })  # fmt: skip


@pytest.mark.parametrize("agent", AGENTS)
@pytest.mark.parametrize(
    ("rooms", "gold"), [("..x..G", 1), ("..x..x..G", 0), ("++x..x..G", 1), ("..xxx.G", 0)], ids=str
)
def test_gas_is_crossed_only_with_the_health_to_cross_back(agent, rooms, gold):
    episode = play(corridor(rooms), agent, GAS)
    assert (episode.outcome, episode.gold) == ("climbed", gold)


def test_gas_is_not_crossed_for_gold_that_is_worth_nothing():
    episode = play(corridor("..x..G"), "logical", replace(GAS, gold_grabbed=1))
    assert max(episode.path) == (2, 1)


def test_a_stack_takes_an_arrow_for_each_wumpus_and_a_grab_for_each_chest():
    episode = play(parse_cave("3\nP.P.P\n-.-.-\nA.-.W,W,G,G\n"), "hunter", GAS)
    assert (episode.outcome, episode.gold) == ("climbed", 2)
    assert sum(step.percept.scream for step in episode.steps) == 2


@pytest.mark.parametrize("agent", AGENTS)
def test_an_agent_that_is_not_told_the_size_acts_alike_until_it_meets_a_wall(agent):
    games = [play(Cave(n, n, (1, 1), (), [(n, 2)], [(2, n)]), agent, RULES["uci"]).steps for n in (5, 9)]
    parting = next(n for n, (a, b) in enumerate(zip(*games, strict=False)) if a.percept != b.percept)
    assert parting > 2 and len({tuple(step.action for step in game[:parting]) for game in games}) == 1


@pytest.mark.parametrize("agent", AGENTS)
def test_a_second_try_goes_straight_to_the_gold(agent):
    first, second = play_tries(Cave(4, 4, (1, 1), (), [(4, 4)], [(1, 3)]), agent, RULES["wsu"], 2)
    assert second.path == [(1, 1), (1, 2), (1, 3), (1, 2), (1, 1)] and second.score > first.score


def test_no_room_kills_utility_twice():
    deaths = 0
    for seed in range(25):
        episodes = play_tries(draw_cave(RULES["wsu"], seed=seed), "utility:budget=50", RULES["wsu"], 6)
        pits = [episode.path[-1] for episode in episodes if "pit" in episode.cause]
        assert len(pits) == len(set(pits))
        deaths += len(pits)
    assert deaths


def test_every_verdict_about_moving_wumpuses_has_a_checked_proof():
    run = Run(Cave(5, 5, (1, 1), [(3, 3)], [(5, 4)], [(5, 5)]), "logical", MOVING, seed=1)
    commentator, action, periods = Commentator(run.briefing), None, set()
    for step in run:
        commentator.follow(action, step.percept)
        action = step.action
        for reason in map(commentator.explain, commentator.knowledge.learned):
            assert reason.proof.check()
            names = {name for sentence in reason.sentences for name in sentence.atoms}
            periods.add(len({name.partition("_")[2] for name in names if name[0] == "W"}))
    assert 2 in periods  # some proof reaches back to the period before


def test_an_agent_is_never_beside_a_wumpus_when_they_move_if_it_has_had_a_choice():
    for seed in range(20):
        steps = play(draw_cave(MOVING, seed=seed), "logical", MOVING, seed=seed).steps
        for step in steps[4::5]:
            if step.percept.stench and step.action not in (Action.FORWARD, Action.CLIMB):
                assert step.reason.startswith("Cornered"), step
