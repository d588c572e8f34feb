from itertools import product
from random import Random

import pytest

from kb import And, Or, at, parse, satplan

FLUENTS, ACTIONS = "ABCD", ["Push", "Pull", "Kick"]


def random_problem(seed):
    """Give a start, a goal and, for each action, what it needs and what it sets, all as partial states."""
    random = Random(seed)

    def some(count):
        return {name: random.random() < 0.5 for name in random.sample(FLUENTS, count)}

    return some(4), some(2), {action: (some(random.randrange(2)), some(2)) for action in ACTIONS}


def holds(part, t):
    return And.of([at(name, t) if value else ~at(name, t) for name, value in part.items()])


def shortest(start, goal, actions, t_max):
    """List the shortest plans, by breadth-first search."""
    layer = [([], start)]
    for _ in range(t_max + 1):
        if plans := [plan for plan, state in layer if goal.items() <= state.items()]:
            return plans
        layer = [
            ([*plan, action], state | sets)
            for (plan, state), (action, (needs, sets)) in product(layer, actions.items())
            if needs.items() <= state.items()
        ]
    return [None]


@pytest.mark.parametrize("engine", ["sat", "resolution"])
def test_a_plan_is_one_of_the_shortest_that_breadth_first_search_finds(engine):
    lengths = set()
    for start, goal, actions in map(random_problem, range(80)):

        def transition(t, actions=actions):
            for action, (needs, _) in actions.items():
                yield at(action, t).implies(holds(needs, t))
            for name in FLUENTS:
                makes, ends = (
                    Or.of([at(action, t) for action, (_, sets) in actions.items() if sets.get(name) is value])
                    for value in (True, False)
                )
                yield at(name, t + 1).iff(makes | at(name, t) & ~ends)

        def reached(t, goal=goal):
            return holds(goal, t)

        plan = satplan(holds(start, 0), transition, reached, 4, actions=ACTIONS, engine=engine)
        assert plan in shortest(start, goal, actions, 4)
        lengths.add(plan if plan is None else len(plan))
    assert {None, 0, 1, 2} <= lengths


def count_up(t):
    return [f"One_{t + 1} <=> One_{t} | Add_{t}", f"Two_{t + 1} <=> Two_{t} | One_{t} & Add_{t}"]


def two(t):
    return f"Two_{t}"


def test_t_max_is_the_longest_plan_allowed():
    plans = [satplan("~One_0 & ~Two_0", count_up, two, t_max, actions=["Wait", "Add"]) for t_max in (1, 2)]
    assert plans == [None, ["Add", "Add"]]


def test_a_fluent_that_init_leaves_open_is_named_and_gives_no_false_plan():
    with pytest.raises(ValueError, match=r"only by luck.*One_0"):
        satplan("~Two_0", count_up, two, 5, actions=["Add"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"init": ["One_0", "~One_0"]}, "init contradicts itself"),
        ({"goal": "Two"}, "goal is a function of the time"),
        ({"t_max": -1}, "t_max is a whole number"),
        ({"actions": "Add"}, "actions is a list"),
        ({"actions": []}, "actions is a list"),
    ],
)
def test_a_wrong_argument_is_named(change, message):
    given = {"init": "~One_0 & ~Two_0", "transition": count_up, "goal": two, "t_max": 3, "actions": ["Add"]}
    with pytest.raises((TypeError, ValueError), match=message):
        satplan(**given | change)


@pytest.mark.parametrize("name", ["Lit", "L1,2", "At(Home)", "P[1,2]", '"in bed"', "S'"])
def test_a_timed_atom_can_be_written_and_read_back(name):
    assert parse(str(at(name, 3))) == at(parse(name), 3) != at(name, 4)
