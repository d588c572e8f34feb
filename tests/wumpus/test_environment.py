import gymnasium
import pytest
from gymnasium import spaces
from gymnasium.utils.env_checker import check_env

from wumpus import RULES, Action, Cave, load_cave, play
from wumpus.environment import ACTIONS, WumpusEnv
from wumpus.formats import parse_cave


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", RULES)
def test_gymnasiums_own_checks_pass(rules):
    check_env(gymnasium.make("Wumpus-v0", rules=rules).unwrapped)


def test_the_rewards_of_a_game_add_up_to_its_score():
    cave = load_cave("original.txt")
    episode, env, total = play(cave, "logical"), WumpusEnv(cave), 0
    observation, _ = env.reset()
    for step in episode.steps:
        assert (tuple(observation["percept"]), tuple(observation["room"])) == (step.percept, step.room)
        observation, reward, terminated, truncated, info = env.step(ACTIONS.index(step.action))
        total += reward
    assert (total, terminated, truncated, info["outcome"]) == (episode.score, True, False, "climbed")


def test_a_game_that_goes_nowhere_is_truncated():
    env = WumpusEnv(max_actions=3)
    env.reset(seed=0)
    assert [env.step(1)[3] for _ in range(3)] == [False, False, True]


def test_a_number_that_is_no_action_is_refused():
    with pytest.raises(ValueError, match="0 to 5"):
        WumpusEnv().step(-1)


@pytest.mark.parametrize(("rules", "side"), [("course", 10), ("textbook", 4)])
def test_the_first_two_rule_sets_have_five_senses_and_six_actions(rules, side):
    env, two = WumpusEnv(rules=rules), spaces.Discrete(2)
    room = spaces.MultiDiscrete([side, side], start=[1, 1])
    assert env.action_space == spaces.Discrete(6)
    assert env.observation_space == spaces.Dict(
        percept=spaces.MultiBinary(5), room=room, heading=spaces.Discrete(4), has_gold=two, has_arrow=two
    )


def test_a_hidden_size_shows_neither_in_the_space_nor_in_the_time_allowed():
    small, large = (WumpusEnv(rules="wsu", size=size) for size in (4, 9))
    assert (small.observation_space, small.max_actions) == (large.observation_space, large.max_actions)


def test_gas_potions_and_health_are_observed():
    env = WumpusEnv(Cave(2, 2, gas=[(1, 2)], potions=[(1, 2)]), "hcmus-2024")
    env.reset()
    seen = [env.step(action)[0] for action in (Action.FORWARD, Action.GRAB, 6)]
    assert [(each["health"], each["has_potion"]) for each in seen] == [(75, 0), (75, 1), (100, 0)]
    assert list(seen[0]["percept"][5:]) == [0, 0, 1, 1]  # whiff, glow, gas, potion


def test_the_seed_fixes_the_wumpuses_moves():
    def after_waiting(seed):
        env = WumpusEnv("cavern", "hcmus-2025-moving", render_mode="ansi")
        env.reset(seed=seed)
        assert [env.step(1)[0]["since_move"] for _ in range(5)] == [1, 2, 3, 4, 0]
        return env.render()

    assert after_waiting(1) == after_waiting(1) != after_waiting(2)


def test_counts_change_an_assignments_caves_without_losing_their_gas():
    env = gymnasium.make("Wumpus-v0", rules="hcmus-2024", counts=(0, 0, 1), render_mode="ansi")
    env.reset(seed=1)
    cave = parse_cave(env.render().rsplit("\n", 2)[0])
    assert (len(cave.pits), len(cave.wumpuses), len(cave.gold)) == (0, 0, 1)
    assert cave.gas
