"""Under any rules and whoever plays, the real cave is a model of the KB, and each verdict is true of it."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from wumpus import RULES, Action, Cave, Outcome
from wumpus.episode import Run
from wumpus.knowledge.atoms import read_atom
from wumpus.knowledge.tracker import Knowledge
from wumpus.things import GAS, THINGS
from wumpus.world import World, brief

CHOICES = {
    "arrows": [None, 1, 2],
    "arrow_range": [None, 1, 2],
    "dead_wumpus_smells": [False, True],
    "size_told": [False, True],
    "wumpus_period": [None, None, 3, 5],
    "stacks": [False, True],
    "things": [THINGS, THINGS[:3], (*THINGS[:3], replace(GAS, harm=40))],
}


def variant(random):
    rules = random.choice(list(RULES.values()))
    changed = random.sample(sorted(CHOICES), random.choice([0, 1, 2, 4]))
    return replace(rules, **{name: random.choice(CHOICES[name]) for name in changed})


def cave_for(rules, random):
    width, height = random.randint(3, 6), random.randint(2, 6)
    rooms = list(product(range(1, width + 1), range(1, height + 1)))[1:]
    wumpuses = random.sample(rooms, 1 if rules.one_wumpus else random.randint(0, 3))
    pits = [r for r in rooms if random.random() < 0.1 and not (rules.hazards_apart and r in wumpuses)]
    free = [room for room in rooms if room not in pits and room not in wumpuses] or rooms
    things = {"pits": pits, "wumpuses": wumpuses, "gold": random.sample(free, 1)}
    things |= {kind: random.sample(rooms, 3) for kind in ("gas", "potions") if kind in rules.kinds}
    counts = {kind: dict.fromkeys(found, 1) for kind, found in things.items()}
    if rules.stacks and wumpuses and not rules.one_wumpus:
        counts["wumpuses"][wumpuses[0]] = 2
    return Cave.of(width, height, (1, 1), counts)


class Witness:
    """Holds knowledge against the referee's world."""

    def __init__(self, known):
        self.known, self.wumpuses = known, {}

    def check_verdicts(self, world):
        known, left = self.known, world.left
        self.wumpuses.setdefault(known.wumpuses.period, set(world.living))
        hazards = {room for thing in world.rules.things if thing.harm for room in left[thing.kind]}
        assert (known.room, known.heading) == (world.room, world.heading)
        assert known.safe.isdisjoint(hazards) and known.passable.isdisjoint(left["pits"])
        for trail in known.trails:
            assert trail.found <= set(left[trail.thing.kind])
            assert not any(map(trail.is_clear, left[trail.thing.kind]))

    def check_sentences(self, cave):
        kb, places = self.known.kb, {thing.letter: getattr(cave, thing.kind) for thing in THINGS}
        for name in kb.atoms:
            letter, room = read_atom(name)
            rooms = self.wumpuses[int(name.partition("_")[2] or 0)] if letter == "W" else places.get(letter)
            if rooms is not None:
                kb.tell(name if room in rooms else f"~{name}")
        assert kb.model() is not None


def wander(seed):
    random = Random(seed)
    rules = variant(random)
    cave = cave_for(rules, random)
    known = Knowledge(brief(cave, rules, random.random() < 0.3)[0])
    witness = Witness(known)
    for _ in range(3):
        world, action = World(cave, rules, random), None
        while not world.outcome and world.actions < 60:
            known.perceive(action, world.percept())
            witness.check_verdicts(world)
            ahead = world.room[0] + world.heading[0], world.room[1] + world.heading[1]
            is_deadly = ahead in world.living or ahead in cave.pits
            actions = [Action.FORWARD, Action.LEFT, Action.RIGHT, Action.SHOOT, Action.GRAB]
            action = random.choices(actions, [0.3 if is_deadly else 8, 3, 2, 1, 1])[0]
            world.perform(action)
        known.restart(died=world.outcome is Outcome.DIED and action is Action.FORWARD)
    witness.check_sentences(cave)


def play_checked(seed):
    random = Random(seed)
    rules = variant(random)
    cave, agent = cave_for(rules, random), random.choice(["logical", "hunter", "utility:budget=50"])
    engine, counts = random.choice(["sat", "resolution"]), random.random() < 0.3
    run = Run(cave, agent, rules, engine=engine, tell_counts=counts, seed=seed, tries=2)
    witness, act = Witness(run.agent.knowledge), run.agent.act

    def checked(percept):
        action = act(percept)
        witness.check_verdicts(run.world)
        return action

    run.agent.act = checked
    for again in False, True:
        run = run.again() if again else run
        assert all(step.reason for step in run)
        may_die = agent.startswith("utility") or rules.wumpus_period
        assert run.world.outcome not in (Outcome.FORFEITED, None if may_die else Outcome.DIED), (
            run.world.cause
        )
    witness.check_sentences(cave)


@pytest.mark.parametrize("game", [wander, play_checked])
def test_all_that_is_told_and_proven_is_true_of_the_cave(game):
    for seed in range(80):
        game(seed)
