"""The referee under the assignments' rules and under variants. Each figure is worked from the handout."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from wumpus import COURSE, RULES, Action, Cave, Percept
from wumpus.things import GAS, GOLD, PITS, POTIONS, WUMPUSES
from wumpus.world import World

ACTIONS = {action.value[0]: action for action in Action}
H24, H25, MOVING, UCI, WSU = map(RULES.get, ["hcmus-2024", "hcmus-2025", "hcmus-2025-moving", "uci", "wsu"])


def after(letters, rules, seed=0, **things):
    """Play actions, given by their first letters, in a 4x4 cave."""
    world = World(Cave(4, 4, **things), rules, Random(seed))
    for letter in letters.replace(" ", ""):
        world.perform(ACTIONS[letter])
    return world


@pytest.mark.parametrize(
    ("rules", "prices"),
    [
        # step, turn, bump, shot, grab of nothing, heal with nothing, climb, grab of gold, gold home, death
        (H24, [-10, -10, -10, -100, -10, -10, 10, 4990, 10, -10_010]),
        (H25, [-1, -1, -1, -10, 0, 0, 0, 10, 1000, -1001]),
        (MOVING, [-1, -1, -1, -10, 0, 0, 0, 10, 1000, -1001]),
        (UCI, [-1, -1, -1, -11, -1, -1, -1, -1, 999, -1001]),
        (WSU, [-1, -1, -1, -10, -1, -1, -1, -1, 999, -1001]),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_each_action_has_the_handouts_price(rules, prices):
    grab, home = (after(letters, rules, gold=[(1, 1)]).score for letters in ("g", "gc"))
    step, turn, shot, empty_grab, heal, climb = (after(letter, rules).score for letter in "flsghc")
    bump, death = after("f", rules, start=(4, 4)).score, after("f", rules, pits=[(1, 2), (2, 1)]).score
    assert [step, turn, bump, shot, empty_grab, heal, climb, grab, home - grab, death] == prices


def test_only_the_2024_agent_starts_facing_north():
    assert {name for name, rules in RULES.items() if after("f", rules).room == (1, 2)} == {"hcmus-2024"}


def test_gas_and_potions_are_sensed_from_beside_and_seen_from_within():
    things = {"gas": [(1, 2)], "potions": [(1, 3)]}
    percepts = [after("f" * steps, H24, **things).percept() for steps in range(3)]
    assert percepts == [Percept(whiff=True), Percept(gas=True, glow=True), Percept(whiff=True, potion=True)]


def test_gas_takes_a_quarter_at_each_entry_and_the_fourth_kills():
    assert after("f llll", H24, gas=[(1, 2)]).health == 75
    assert after("ff ll f", H24, gas=[(1, 2)]).health == 50
    world = after("fff r f", H24, gas=[(1, 2), (1, 3), (1, 4), (2, 4)])
    assert (world.outcome, world.score, world.cause) == (
        "died",
        -10_050,
        "the agent choked on the gas in (2,4)",
    )


def test_a_grabbed_potion_stops_glowing_and_heals_a_quarter_once():
    things = {"gas": [(1, 2), (1, 3)], "potions": [(1, 3)]}
    assert [after(letters, H24, **things).health for letters in ("ffh", "ffg", "ffgh", "ffghh")] == [
        50,
        50,
        75,
        75,
    ]
    assert [after(letters, H24, **things).percept().glow for letters in ("fff", "ffgf")] == [True, False]


def test_health_never_exceeds_the_whole():
    world = after("gh", H24, potions=[(1, 1)])
    assert (world.health, world.held["potions"]) == (100, 0)


def test_a_grab_takes_one_thing_and_gold_first():
    things = {"gold": [(1, 1)], "potions": [(1, 1)], "stacks": {"gold": {(1, 1): 2}}}
    held = [+after("g" * grabs, H24, **things).held for grabs in (1, 2, 3)]
    assert held == [{"gold": 1}, {"gold": 2}, {"gold": 2, "potions": 1}]


def test_an_arrow_kills_one_wumpus_of_a_stack():
    things = {"wumpuses": [(1, 2)], "stacks": {"wumpuses": {(1, 2): 2}}}
    assert after("s", H24, **things).percept() == Percept(scream=True, stench=True)
    assert after("ss", H24, **things).percept() == Percept(scream=True)
    assert [after(letters, H24, **things).outcome for letters in ("sf", "ssf")] == ["died", None]


def test_rules_without_gas_or_stacks_ignore_them():
    world = after("f gg", H25, gas=[(2, 1)], gold=[(2, 1)], stacks={"gold": {(2, 1): 2}})
    assert (world.health, world.gold, world.percept()) == (100, 1, Percept())


def test_the_one_2025_arrow_flies_to_the_first_wumpus_whose_stench_ends():
    world = after("s f", H25, wumpuses=[(3, 1), (4, 1)])
    assert (world.living, world.percept()) == ({(4, 1): 1}, Percept())
    assert after("s s", H25, wumpuses=[(3, 1), (4, 1)]).living == {(4, 1): 1}


def test_wumpuses_move_after_every_fifth_action_of_any_kind():
    world, moved = after("", MOVING, wumpuses=[(3, 3)]), []
    for number, letter in enumerate("lgshr" * 2, 1):
        world.perform(ACTIONS[letter])
        moved += [number] * len(world.wumpus_moves)
    assert moved[0] == 5 and set(moved) <= {5, 10}
    assert after("l" * 20, H25, wumpuses=[(3, 3)]).living == {(3, 3): 1}


def test_a_wumpus_draws_one_of_four_directions_and_stays_if_that_is_blocked():
    games = (after("ggggg", MOVING, seed, wumpuses=[(4, 3)], pits=[(4, 4)]) for seed in range(800))
    shares = Counter(room for world in games for room in world.living)
    assert shares == pytest.approx({(4, 3): 400, (3, 3): 200, (4, 2): 200}, abs=45)


def test_a_wumpus_does_not_enter_anothers_room():
    things = {"wumpuses": [(4, 3), (4, 4)], "pits": [(3, 3), (3, 4), (4, 2)]}
    assert after("g" * 100, MOVING, **things).living == {(4, 3): 1, (4, 4): 1}


def test_a_moving_wumpus_takes_its_stench_along_and_kills_on_arrival():
    world = after("gggg", MOVING, wumpuses=[(3, 1)])
    world.perform(Action.GRAB, [((3, 1), (2, 1))])
    assert world.percept().stench
    for _ in range(5):
        world.perform(Action.GRAB, [((2, 1), (1, 1))])
    assert (world.outcome, world.score) == ("died", -1000)


@pytest.mark.parametrize(("rules", "actions", "score"), [(UCI, 991, -1001), (WSU, 1000, -1009)])
def test_an_endless_game_is_stopped_without_a_penalty(rules, actions, score):
    assert after("s" + "l" * (actions - 2), rules).outcome is None
    world = after("s" + "l" * (actions - 1), rules)
    assert (world.outcome, world.score) == ("stopped", score)


@pytest.mark.parametrize("rules", [UCI, WSU])
def test_a_scream_lasts_one_turn_and_the_dead_wumpus_still_smells(rules):
    assert after("s", rules, wumpuses=[(2, 1)]).percept() == Percept(stench=True, scream=True)
    assert after("sf", rules, wumpuses=[(2, 1)]).percept() == Percept(stench=True)


def test_a_variant_can_change_what_gas_and_potions_do():
    harsh = replace(H24, things=(PITS, WUMPUSES, GOLD, replace(GAS, harm=60), replace(POTIONS, heals=10)))
    things = {"gas": [(1, 2), (1, 3)], "potions": [(1, 2)]}
    assert (after("fgh", harsh, **things).health, after("ff", harsh, **things).outcome) == (50, "died")


def test_a_variant_can_change_the_arrows_and_the_wumpuses_pace():
    rules = replace(COURSE, arrows=2, arrow_range=2, ends_when_cleared=False)
    assert after("ss f", rules, wumpuses=[(3, 1), (4, 1)]).living == {(4, 1): 1}
    assert after("ss f s", rules, wumpuses=[(3, 1), (4, 1)]).living == {(4, 1): 1}
    assert after("s f s", rules, wumpuses=[(3, 1), (4, 1)]).living == {}
    assert after("l", replace(rules, wumpus_period=1), wumpuses=[(3, 3)]).wumpus_moves


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"heading": "north"}, "heading"),
        ({"arrow_range": 0}, "arrow_range"),
        ({"max_actions": 0}, "max_actions"),
        ({"things": (PITS, replace(WUMPUSES, ends="never"), GOLD)}, "'ends' of wumpuses"),
        ({"things": (PITS, WUMPUSES, replace(GOLD, sign="glow"))}, "'sign' of gold"),
    ],
)
def test_a_variant_that_could_not_be_played_as_written_is_refused(change, named):
    with pytest.raises(ValueError, match=named):
        replace(H24, **change)
