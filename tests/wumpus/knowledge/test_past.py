"""The worlds of a game with moving Wumpuses, against every history that the referee allows."""

from copy import deepcopy
from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest

from pathing.grid import HEADINGS
from wumpus import RULES, Action, Cave
from wumpus.knowledge.commentary import Commentator
from wumpus.world import World, brief

ROOMS = list(product(range(1, 4), range(1, 4)))
MOVING = replace(RULES["hcmus-2025-moving"], wumpus_period=2)
DEEDS = [Action.FORWARD, Action.LEFT, Action.GRAB, Action.SHOOT]


class Dice:
    def __init__(self, throws):
        self.throws = iter(throws)

    def choice(self, _):
        return next(self.throws)


def state(world):
    return frozenset(world.cave.pits), frozenset(world.living), frozenset(world.corpses)


def successors(world, action):
    moves = (world.actions + 1) % world.rules.wumpus_period == 0
    for throws in product(HEADINGS, repeat=len(world.living)) if moves else [()]:
        other = deepcopy(world, {id(each): each for each in (world.cave, world.rules, *world.rules.things)})
        other.random = Dice(throws)
        other.perform(action)
        other.random = None
        yield other


def histories(seed, rules):
    """Play at random. After each action, give the commentator and every state that fits the percepts."""
    random = Random(seed)
    pit, *wumpuses = random.sample([room for room in ROOMS if sum(room) > 3], 3)
    true = World(Cave(3, 3, pits=[pit], wumpuses=wumpuses), rules, random)
    commentator, action = Commentator(brief(true.cave, rules, tell_counts=True)[0]), None
    worlds = [
        World(Cave(3, 3, pits=[pit], wumpuses=pair), rules, Dice(()))
        for pit in ROOMS[1:]
        for pair in combinations(ROOMS[1:], 2)
        if pit not in pair
    ]
    while not true.outcome and true.actions < 7:
        fitting = {state(w): w for w in worlds if not w.outcome and w.percept() == true.percept()}
        commentator.follow(action, true.percept())
        yield commentator, set(fitting), state(true)
        true.perform(action := random.choices(DEEDS, [2, 1, 2, 1])[0])
        worlds = [other for world in fitting.values() for other in successors(world, action)]


@pytest.mark.parametrize("seed", range(12))
def test_a_world_is_offered_exactly_where_some_history_gives_every_percept(seed):
    rules = replace(MOVING, dead_wumpus_smells=seed % 2 == 1, arrows=2)
    for commentator, states, true in histories(seed, rules):
        assert true in states
        for doubt in commentator.doubts():
            for deadly, world in (False, doubt.safe), (True, doubt.unsafe):
                possible = {each for each in states if (doubt.room in each[0] | each[1]) == deadly}
                if world is None:
                    assert not possible
                else:
                    kinds = "pits", "wumpuses", "corpses"
                    assert tuple(frozenset(world.get(kind, ())) for kind in kinds) in possible


def test_a_game_too_large_to_follow_has_no_worlds():
    world = World(Cave(13, 13, pits=[(2, 1)], wumpuses=[(9, 9)]), MOVING)
    commentator = Commentator(brief(world.cave, MOVING)[0])
    commentator.follow(None, world.percept())
    assert {(doubt.safe, doubt.unsafe) for doubt in commentator.doubts()} == {(None, None)}


def test_the_chances_of_moving_wumpuses_match_how_often_the_referee_puts_one_there():
    rules, random = replace(MOVING, pit_chance=None), Random(1)
    actions = [Action.FORWARD, Action.GRAB, Action.GRAB, Action.GRAB]
    rooms, games = list(product(range(1, 5), range(1, 5)))[1:], {}
    for _ in range(12_000):
        world = World(Cave(4, 4, wumpuses=random.sample(rooms, 2)), rules, random)
        percepts = [world.percept()]
        for action in actions:
            if not world.outcome:
                world.perform(action)
                percepts.append(world.percept())
        if not world.outcome:
            games.setdefault(tuple(percepts), []).append(world)
    common = {percepts: worlds for percepts, worlds in games.items() if len(worlds) > 600}
    assert any(percept.stench for percepts in common for percept in percepts)
    compared = 0
    for percepts, worlds in common.items():
        commentator = Commentator(brief(worlds[0].cave, rules, tell_counts=True)[0])
        for action, percept in zip([None, *actions], percepts, strict=True):
            commentator.follow(action, percept)
        odds = commentator.odds([])
        for room, (_, chance) in odds.items():
            seen = sum(room in world.living for world in worlds) / len(worlds)
            assert chance == pytest.approx(seen, abs=0.05)
            compared += seen > 0.1
    assert compared
