import inspect
import json
from pkgutil import resolve_name

import pytest

from planners.agents import PLANNERS
from planners.harness.spec import resolve


@pytest.mark.parametrize("name", PLANNERS)
def test_every_option_is_listed_with_a_default_that_a_spec_can_give(wumpus, name):
    options = json.loads(wumpus(f"planners {name} --json").out)["planners"][name]["options"]
    parameters = inspect.signature(resolve_name(PLANNERS[name])).parameters.values()
    defaults = {p.name: p.default for p in parameters if p.kind is p.KEYWORD_ONLY and p.name != "until"}
    spec = f"{name}:" + ",".join(f"{option['name']}={option['default']}" for option in options)
    assert resolve(spec, PLANNERS).keywords == defaults
    assert all(option["meaning"] and option["choices"] for option in options)


def test_the_listing_shows_defaults_choices_and_meanings(wumpus):
    lines = wumpus("planners").out.splitlines()
    assert set(PLANNERS) <= set(lines)
    assert lines[lines.index("  opponents=own  (own | random)") + 1].strip().startswith("whether the others")


def test_a_game_lists_its_own_agents_and_defaults(wumpus):
    assert "--game" in wumpus("planners mcts-classic").err
    assert "  exploration=0.1 " in wumpus("planners mcts-classic --game azul").out
    listing = wumpus("planners alphabeta --game pacman").out
    assert "  evaluation=features " in listing and "calls=20000" not in listing
    assert "rule-based" in wumpus("planners --game pommerman").out.splitlines()


def test_a_wrong_name_lists_the_right_ones(wumpus):
    code, out, err = wumpus("planners mtcs")
    assert (code, out) == (2, "") and "no planner 'mtcs'. Choose from mcts, rhea" in err


def test_the_listing_names_the_same_heuristics_as_a_game_that_refuses_one(wumpus):
    assert "      heuristic: custom | advanced | win-score | player-count\n" in wumpus("planners osla").out
    listed = json.loads(wumpus("planners --json").out)["advice"]["azul"]["heuristic"]
    assert listed and ", ".join(listed) in wumpus("azul play osla:heuristic=luck random").err
