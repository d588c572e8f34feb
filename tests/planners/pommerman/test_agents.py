from itertools import islice
from random import Random

import pytest

from planners.game import play
from planners.harness.spec import resolve
from planners.pommerman import Pommerman, parse_state
from planners.pommerman.agents import AGENTS
from planners.pommerman.board import cell_at, members
from planners.pommerman.champion import Champion
from planners.pommerman.forecast import Forecast
from planners.pommerman.habits import Habits, Kind
from planners.pommerman.memory import recall
from planners.pommerman.rule_based import RuleBased
from planners.pommerman.state import MOVES, Bomb

GAME = Pommerman()


def position(*rows, bombs=(), **fields):
    """A bomb is (x, y, life, blast)."""
    laid = tuple(Bomb(cell_at(x, y), life, blast, 1) for x, y, life, blast in bombs)
    return GAME.suppose(parse_state(rows)._replace(bombs=laid), {})._replace(**fields)


def choices(agent, state, game=GAME):
    return {agent(game, 0, Random(seed)).act(state) for seed in range(12)}


def match(game, *specs, seed=0):
    agents = [resolve(spec, AGENTS)(game, player, Random(seed + player)) for player, spec in enumerate(specs)]
    return play(game, agents, Random(0))


def can_live(state):
    """The oracle: try every walk of agent 0 in the rules themselves."""
    states = {state}
    for _ in range(15):
        following = (GAME.suppose(each, {0: move}) for each in states for move in MOVES)
        states = {each.cells[0]: each for each in following if 0 in each.living}.values()
    return bool(states)


def test_the_forecast_agrees_with_trying_every_walk():
    verdicts = []
    for seed in range(150):
        random = Random(seed)
        tiles = [["#w...."[random.randrange(6)] for _ in range(4)] for _ in range(4)]
        (x, y), *spots = random.sample([(x, y) for x in range(4) for y in range(4)], 4)
        tiles[y][x] = "0"
        for u, v in spots:
            tiles[v][u] = "."
        bombs = [(*spot, random.randint(1, 9), random.randint(2, 5)) for spot in spots]
        state = position(*map("".join, tiles), "", "12", bombs=bombs)
        verdicts.append(can_live(state))
        assert Forecast(state, collapse=True).survives(state.cells[0]) == verdicts[-1], seed
    assert 20 < sum(verdicts) < 130


def test_the_forecast_follows_a_sliding_bomb_and_the_collapse():
    sliding = parse_state(["......#01"])._replace(bombs=(Bomb(cell_at(0, 0), 2, 2, 0, velocity=1),))
    assert members(Forecast(sliding, collapse=True).doomed) == [2, 3, 4]
    late = parse_state(["0.", "#1"])._replace(tick=495)
    assert [members(Forecast(late, collapse).doomed) for collapse in (True, False)] == [[0, 1], []]


@pytest.mark.parametrize(
    ("rows", "fields", "expected"),
    [
        (["..01", "#.##"], {"bombs": [(0, 0, 3, 3)]}, "left"),  # escaping comes before an enemy
        (["...A01"], {}, "bomb"),
        (["A.0..1"], {}, "right"),  # an enemy within 3 comes before a power-up
        (["A.0w..1"], {}, "left"),  # a power-up within 2 comes before wood
        (["A..0w.1"], {}, "bomb"),
        (["...0.w#1"], {}, "right"),
    ],
)
def test_rule_based_follows_its_first_rule_that_applies(rows, fields, expected):
    assert choices(RuleBased, position(*rows, **fields)) == {expected}


@pytest.mark.parametrize(
    "state", [position(".0.w#1", ammo=(0,) * 4), position(".0..w#1"), position(".0...1"), position(".0..A#1")]
)
def test_rule_based_wanders_if_it_has_no_bomb_or_all_is_too_far(state):
    assert choices(RuleBased, state) == {"left", "right"}


def test_rule_based_does_not_turn_back_while_there_is_somewhere_new():
    state, agent = position("0......#1"), RuleBased(GAME, 0, Random(0))
    for _ in range(6):
        state = GAME.suppose(state, {0: agent.act(state)})
    assert state.cells[0] == 6


@pytest.mark.parametrize("agent", [RuleBased, Champion])
def test_no_bomb_is_laid_without_a_way_out(agent):
    assert "bomb" not in choices(agent, position(".0w#1"))
    assert "bomb" not in choices(agent, position(".01"))
    assert choices(agent, position("..0w#1")) == {"bomb"}


@pytest.mark.parametrize("agent", [RuleBased, Champion])
def test_an_agent_leaves_the_ring_before_it_collapses(agent):
    state = position("0..", "#.#", "#.1", tick=499)
    assert choices(agent, state) == {"right"}


def test_the_champion_plugs_a_dead_end():
    assert choices(Champion, position("#1#..", ".0...", ".....")) == {"bomb"}


def test_the_champion_stands_in_the_only_exit():
    state = position("..1#.", "##0..", ".....", bombs=[(0, 0, 4, 3)], ammo=(0,) * 4)
    assert choices(Champion, state) == {"stop"}


def test_the_champion_kicks_its_way_out():
    state = position("0....#1", "#.###", bombs=[(1, 0, 6, 9)], kicks=(True,) * 4)
    assert choices(Champion, state) == {"right"}


def test_the_champion_spares_its_mate():
    assert "bomb" not in choices(Champion, position("#2#..#1", ".0...", "....."), Pommerman(mode="team"))


def test_a_bomb_that_has_gone_out_of_sight_is_remembered():
    game = Pommerman(vision=1)
    state = position(".0...#1", bombs=[(0, 0, 3, 3)])
    known = game.view(state, 0, Random(0))
    for _ in range(3):
        state = game.suppose(state, {0: "right"})
        known = recall(game, known, game.view(state, 0, Random(0)))
        assert (known.bombs, known.grid[:4]) == (state.bombs, state.grid[:4])
    assert sorted(known.fires[0].cells) == [0, 1, 2]


def test_habits_come_to_expect_what_is_done():
    habits, offered = Habits(), {"up": Kind("daring", "kick"), "stop": Kind("fatal", "stop")}
    assert habits.chances(offered)["up"] > 0.9
    for _ in range(8):
        habits.learn(offered, ["stop"])
    assert habits.chances(offered)["stop"] > 0.7


class Duel(Pommerman):
    def start(self):
        return parse_state(["0......", "...#...", "#.....#", ".#.#..1"])


def test_the_champion_beats_rule_based_in_a_small_room_with_nooks():
    ends = [[*match(Duel(seed), "champion", "rule-based", seed=seed)][-1].state for seed in range(6)]
    assert sum(end.outcomes[0] == "win" for end in ends) >= 5


def test_two_rule_based_that_want_one_cell_do_not_bounce_for_ever():
    state, agents = position("0.1"), [RuleBased(GAME, player, Random(player)) for player in (0, 1)]
    for _ in range(20):
        state = GAME.result(state, [agent.act(state) for agent in agents])
        if 1 in state.cells:
            break
    assert 1 in state.cells


@pytest.mark.parametrize(("mode", "vision"), [("ffa", None), ("team", 0), ("ffa", 1), ("team", 4)])
def test_the_agents_play_every_variant_and_give_reasons(mode, vision):
    game = Pommerman(3, mode=mode, vision=vision)
    moves = [*islice(match(game, "champion", "rule-based", "mcts:iterations=6", "rhea:iterations=4"), 60)]
    assert len(moves) > 9 and all(all(move.reasons) for move in moves)
