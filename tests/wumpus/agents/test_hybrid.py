from dataclasses import replace
from itertools import product
from random import Random

import pytest

from kb import KB
from pathing.grid import HEADINGS
from wumpus import COURSE, RULES, TEXTBOOK, Action, Cave, Outcome, SpecError, load_cave, play
from wumpus.agents.hybrid.routes import by_astar, by_satplan
from wumpus.episode import Run, play_tries
from wumpus.generate import random_cave, random_textbook_cave
from wumpus.rooms import HEADING_NAMES

FITTING = {
    "textbook": TEXTBOOK,
    "course": COURSE,
    "hcmus-2025": RULES["hcmus-2025"],
    "endless flying arrows": replace(TEXTBOOK, arrows=None),
    "no arrow": replace(COURSE, arrows=0),
}


@pytest.mark.parametrize("rules", FITTING.values(), ids=FITTING)
def test_what_it_proves_is_true_of_the_cave_and_it_always_knows_its_pose_and_arrow(rules):
    kills = 0
    for seed in range(6):
        run = Run(random_cave(seed % 2, 1 + seed // 3, 1, size=3, seed=seed), "hybrid", rules)
        world, agent = run.world, run.agent
        deadly, armed = {*world.cave.pits, *world.living}, rules.arrows != 0
        for t, step in enumerate(run):
            assert step.reason and deadly.isdisjoint(agent.safe)
            assert agent.kb.ask(f"L{step.room[0]},{step.room[1]}_{t}")
            assert agent.kb.ask(f"Facing{HEADING_NAMES[step.heading].title()}_{t}")
            assert agent.kb.ask(f"HaveArrow_{t}") == armed
            deadly, armed = {*world.cave.pits, *world.living}, world.arrows != rules.arrows
        assert world.outcome in (Outcome.CLIMBED, Outcome.CLEARED)
        truth = {"P": world.cave.pits, "W": world.cave.wumpuses}
        layout = [f"{'~' * ((x, y) not in truth[k])}{k}{x},{y}" for x, y in agent.rooms for k in truth]
        assert not agent.kb.ask(f"~({' & '.join(layout)})")  # so nothing false of the cave follows
        kills += len(world.corpses)
    assert bool(kills) == (rules.arrows != 0)


@pytest.mark.parametrize("spec", ["hybrid", "hybrid:planner=satplan", "hybrid:engine=resolution"])
def test_it_brings_home_the_gold_of_figure_7_2(spec):
    assert play(load_cave("textbook.txt"), spec, TEXTBOOK).success


def test_it_finds_the_gold_wherever_logical_does_without_a_shot():
    caves = [random_textbook_cave(3, seed=seed) for seed in range(25)]
    easy = [cave for cave in caves if play(cave, "logical", replace(TEXTBOOK, arrows=0)).success]
    assert easy and all(play(cave, "hybrid", TEXTBOOK).success for cave in easy)


def test_satplan_finds_routes_as_short_as_those_of_astar():
    random, lengths = Random(1), set()
    for _ in range(15):
        rooms = random.sample([*product(range(1, 4), repeat=2)], 6)
        start, goal = ((room, random.choice(HEADINGS)) for room in rooms[:2])
        lengths.add(length := len(by_astar(start, [goal], rooms)))
        assert len(by_satplan(start, [goal], rooms, "sat")) == length
    assert min(lengths) == 0 and max(lengths) > 5


def test_it_enters_an_unproven_room_only_with_the_option():
    cave = Cave(2, 2, (1, 1), pits=[(2, 1), (1, 2)], wumpuses=[(2, 2)], gold=[(2, 2)])
    assert play(cave, "hybrid", TEXTBOOK).outcome is Outcome.CLIMBED
    risky = play(cave, "hybrid:risk=yes", TEXTBOOK)
    assert risky.outcome is Outcome.DIED and "take the risk" in risky.steps[-1].reason


def test_the_full_report_holds_the_whole_knowledge_base():
    run = Run(load_cave("textbook.txt"), "hybrid:report=all", TEXTBOOK)
    assert KB(*(sentence for step in run for sentence in step.told)).sentences == run.agent.kb.sentences


def test_a_second_try_begins_afresh():
    first, second = play_tries(random_cave(0, 1, 1, size=2, seed=1), "hybrid", TEXTBOOK, tries=2)
    assert first.steps == second.steps and second.steps[-1].action is Action.CLIMB


@pytest.mark.parametrize(
    ("rules", "size", "message"),
    [
        (RULES["uci"], 4, "needs to be told the size"),
        (RULES["hcmus-2024"], 4, "only the usual pits"),
        (RULES["hcmus-2025-moving"], 4, "needs Wumpuses that stay"),
        (replace(TEXTBOOK, arrows=2), 4, "at most one arrow"),
        (TEXTBOOK, 11, "at most 100 rooms"),
    ],
)
def test_a_game_that_its_axioms_do_not_fit_is_refused(rules, size, message):
    with pytest.raises(SpecError, match=message):
        play(Cave(size, size), "hybrid", rules)
