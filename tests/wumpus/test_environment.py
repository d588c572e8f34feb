import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from wumpus import COURSE, TEXTBOOK, load_cave, play
from wumpus.environment import ACTIONS, WumpusEnv


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", [COURSE, TEXTBOOK], ids=lambda rules: rules.name)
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
