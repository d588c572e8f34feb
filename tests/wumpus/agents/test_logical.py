import random
from itertools import product

import pytest

from kb import KB
from tests.wumpus.closure import reachable
from wumpus import COURSE, TEXTBOOK, Action, Briefing, Cave, Percept, load_cave, play
from wumpus.agents import make_agent
from wumpus.episode import Run
from wumpus.generate import random_textbook_cave
from wumpus.knowledge.tracker import Status


def scattered(seed, size=8):
    """A cave of any shape and start, in which things may share a room."""
    rng = random.Random(seed)
    width, height = rng.randint(1, size), rng.randint(2, size)
    rooms = list(product(range(1, width + 1), range(1, height + 1)))
    start = rng.choice(rooms)
    pits, wumpuses = ({r for r in rooms if r != start and rng.random() < p} for p in (0.07, 0.13))
    return Cave(width, height, start, pits, wumpuses, {r for r in rooms if rng.random() < 0.3})


def screams(episode):
    last_kill = episode.outcome == "cleared" and episode.steps[-1].action is Action.SHOOT
    return sum(step.percept.scream for step in episode.steps) + last_kill


def test_in_the_original_cave_it_kills_the_wumpus_and_brings_home_five_gold():
    episode = play(load_cave("original.txt"), "logical")
    assert (episode.outcome, episode.gold, episode.arrows, screams(episode)) == ("climbed", 5, 1, 1)
    assert (8, 3) not in episode.path


@pytest.mark.parametrize("counts", [False, True])
@pytest.mark.parametrize("seed", range(150))
def test_it_takes_exactly_the_gold_that_can_be_reached_without_risk(seed, counts):
    cave = scattered(seed, 5 if counts else 8)
    episode, allowed = play(cave, "logical", tell_counts=counts), reachable(cave, counts=counts)
    assert episode.outcome in ("climbed", "cleared"), episode.cause
    assert set(episode.path) <= allowed
    assert episode.gold == len(cave.gold & allowed)
    assert episode.arrows == screams(episode)


@pytest.mark.parametrize("rules", [COURSE, TEXTBOOK], ids=lambda rules: rules.name)
@pytest.mark.parametrize("tell_counts", [False, True])
def test_every_finding_is_true_of_the_cave_and_each_engine_alone_acts_alike(rules, tell_counts):
    for cave in [*map(scattered, range(60)), *(random_textbook_cave(seed=seed) for seed in range(60))]:
        episode = play(cave, "logical", rules, tell_counts=tell_counts)
        assert episode.outcome in ("climbed", "cleared"), episode.cause
        assert episode.arrows == screams(episode)
        truth = {Status.PIT: cave.pits, Status.WUMPUS: cave.wumpuses}
        for room, status in (finding for step in episode.steps for finding in step.learned):
            assert room in truth[status] if status in truth else room not in cave.pits
        for engine in "sat", "resolution":
            twin = play(cave, "logical:shortcuts=no", rules, tell_counts=tell_counts, engine=engine)
            assert twin.steps == episode.steps


@pytest.mark.parametrize("agent", ["logical", "hunter", "utility"])
def test_an_agent_without_shortcuts_puts_every_question_to_its_engine(agent, engine):
    run = Run(load_cave("original.txt"), f"{agent}:shortcuts=no", engine=engine)
    assert list(run) == play(load_cave("original.txt"), agent, engine=engine).steps
    by_facts, by_model, by_search = run.agent.knowledge.kb.statistics
    assert (by_facts, by_model) == (0, 0) and by_search > 10


@pytest.mark.parametrize("rules", [COURSE, TEXTBOOK], ids=lambda rules: rules.name)
def test_a_room_is_reported_at_the_first_step_at_which_the_sentences_settle_it(rules):
    for cave in map(scattered, range(25)):
        kb, reported = KB(), set()
        for step in play(cave, "logical", rules).steps:
            kb.tell(*step.told)
            reported |= set(step.learned)
            for name in kb.atoms if step.told else ():
                if name[0] == "P":
                    room, where = tuple(map(int, name[1:].split(","))), name[1:]
                    assert kb.ask(name) == ((room, Status.PIT) in reported)
                    safe = kb.ask(f"~P{where} & (W{where} -> Dead{where})")
                    assert safe == ((room, Status.SAFE) in reported)


def test_a_stench_that_outlives_a_kill_reveals_a_second_wumpus():
    cave = Cave(3, 3, (1, 1), set(), {(3, 1), (3, 3), (2, 3)}, {(3, 3)})
    episode = play(cave, "logical")
    assert (episode.outcome, episode.gold, episode.arrows) == ("cleared", 1, 3)


def test_a_room_that_an_arrow_crossed_is_not_a_goal_while_it_is_out_of_reach():
    cave = Cave(1, 4, (1, 1), {(1, 3)}, {(1, 2)}, {(1, 3)})
    assert play(cave, "logical", TEXTBOOK, tell_counts=True).outcome == "climbed"


def test_a_kill_does_not_make_a_room_with_a_pit_safe():
    episode = play(Cave(4, 1, (1, 1), {(3, 1)}, {(3, 1)}, {(4, 1)}), "logical")
    assert (episode.outcome, episode.gold, episode.arrows) == ("climbed", 0, 0)


def test_under_textbook_rules_it_leaves_once_it_has_the_gold():
    episode = play(load_cave("textbook"), "logical", TEXTBOOK)
    actions = [step.action for step in episode.steps]
    assert (episode.outcome, episode.gold) == ("climbed", 1)
    assert actions[actions.index(Action.GRAB) :].count(Action.FORWARD) == 3  # (2,3) is three steps from home


def test_a_breeze_at_the_start_sends_it_home():
    agent = make_agent("logical", Briefing(rules=COURSE, width=10, height=10, start=(1, 1)))
    assert agent.act(Percept(breeze=True)) is Action.CLIMB
    assert "proven safe" in agent.reason


def test_percepts_that_contradict_the_briefing_are_an_error_and_not_a_proof_of_safety():
    agent = make_agent("logical", Briefing(rules=COURSE, width=1, height=1))
    with pytest.raises(ValueError, match="contradict"):
        agent.act(Percept(breeze=True))


@pytest.mark.parametrize("seed", range(5))
def test_the_kb_holds_every_sentence_told_so_far_for_whoever_keeps_it(seed):
    run = Run(scattered(seed))
    kb, told = run.agent.knowledge.kb, set()
    for step in run:
        told.update(step.told)
        assert set(kb.sentences) == told
