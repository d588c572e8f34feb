from dataclasses import replace
from itertools import combinations, islice
from random import Random
from types import SimpleNamespace

import pytest

from tests.wumpus.closure import reachable
from tests.wumpus.test_episode import scripted
from wumpus import COURSE, RULES, Cave, random_cave
from wumpus.episode import Run
from wumpus.generate import draw_cave
from wumpus.scoring.audit import audit, died_walking

CAVE = Cave(4, 2, pits=[(3, 1)], wumpuses=[(4, 2)], gold=[(2, 2)])


def audits(cave, rules, *tries):
    script = iter(" ".join(tries).split())
    run = Run(cave, lambda _: SimpleNamespace(act=lambda _: next(script)), rules, tries=len(tries))
    return audit(list(all_tries(run)))


def all_tries(run):
    for number in range(run.briefing.tries):
        list(run := run.again() if number else run)
        yield run


@pytest.mark.parametrize(
    ("actions", "unproven", "untried"),
    [
        ("climb", 0, 2),
        ("forward forward", 1, 1),  # into the pit; (1,2) is left
        ("forward left forward left forward left forward climb", 1, 1),  # (2,2) by luck; it clears (3,2)
        ("left forward right forward right forward right forward climb", 0, 1),  # the same rooms, proven
        ("left forward forward left left forward climb", 0, 2),  # a bump is no move
        ("left forward left left forward climb", 0, 2),  # and (1,3) is no room, though no wall was found
    ],
)
@pytest.mark.parametrize("rules", ["course", "uci"])
def test_it_counts_gambles_and_rooms_left_untried(rules, actions, unproven, untried):
    assert audits(CAVE, RULES[rules], actions) == [(unproven, untried)]


def test_a_later_try_may_use_what_an_earlier_one_found():
    round_trip = "forward left forward left forward left forward climb"
    assert audits(CAVE, RULES["wsu"], "forward forward", round_trip, round_trip)[::2] == [(1, 1), (0, 1)]


def test_an_agent_that_enters_all_that_is_provable_has_a_clean_sheet():
    for seed in range(10):
        cave = random_cave(4, 0, 30, size=6, seed=seed) if seed else Cave(2, 2, gold=[(2, 2)])
        list(run := Run(cave, "logical", COURSE))
        [(unproven, untried)] = audit([run])
        assert unproven == 0 and (untried == 0) == (run.visited == reachable(cave))


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_no_fatal_step_is_ever_counted_as_proven(rules):
    for seed in range(10):
        run = Run(draw_cave(rules, size=5, seed=seed), "random", rules, seed=seed, tries=3)
        runs = list(all_tries(run))
        for run, found in zip(runs, audit(runs), strict=True):
            assert found.unproven_moves >= (run.world.room in run.world.cave.pits)


def test_a_move_that_only_a_count_proves_safe_is_no_gamble():
    """The only pit is beside (2,1), so the breeze in (1,2) puts it in (2,2), and (3,1) is safe."""
    cave = Cave(3, 3, pits=[(2, 2)], gold=[(3, 3)])
    actions = "forward left left forward right forward left left forward left forward forward"
    for tell_counts, unproven in (True, 0), (False, 1):
        script = iter(actions.split())
        run = Run(
            cave,
            lambda _, script=script: SimpleNamespace(act=lambda _: next(script)),
            tell_counts=tell_counts,
        )
        list(islice(run, len(actions.split())))
        assert audit([run])[0].unproven_moves == unproven


def provable(cave, seen):
    """By trying every 3x3 world of one Wumpus, find the rooms that are safe in all that fit what was seen."""
    rooms = [(x, y) for x in (1, 2, 3) for y in (1, 2, 3)]
    unseen, safe = [room for room in rooms if room not in seen], set(rooms)

    def signs(hazards):
        return [any(abs(x - a) + abs(y - b) == 1 for a, b in hazards) for x, y in seen]

    for pits in (each for count in range(len(unseen) + 1) for each in combinations(unseen, count)):
        if signs(pits) == signs(cave.pits):
            safe -= set(pits)
    return safe - {room for room in unseen if signs([room]) == signs(cave.wumpuses)}


def test_the_counts_agree_with_trying_every_world():
    for seed in range(60):
        cave, random = draw_cave(RULES["textbook"], size=3, seed=seed), Random(seed)
        walker = SimpleNamespace(
            act=lambda _, random=random: random.choice(["forward", "forward", "left", "right"])
        )
        list(islice(run := Run(cave, lambda _, walker=walker: walker, RULES["textbook"]), 25))
        path = run.episode().path
        gambles = sum(room not in provable(cave, path[:n]) for n, room in enumerate(path) if n)
        assert audit([run])[0].unproven_moves == gambles, seed


@pytest.mark.parametrize("action", ["forward", "grab"])
def test_only_a_death_on_a_step_tells_of_the_room_ahead(action):
    rules = replace(RULES["hcmus-2025-moving"], wumpus_period=1)
    run = Run(Cave(2, 1, wumpuses=[(2, 1)]), scripted([action] * 99), rules, seed=1)
    list(run)
    assert (run.world.outcome, died_walking(run)) == ("died", action == "forward")
