"""Random games, and what the agents promise in each. A test plays a few, and a benchmark many."""

from dataclasses import replace
from random import Random

from pathing.grid import HEADINGS
from wumpus import RULES, Action
from wumpus.cave import MapError
from wumpus.episode import Run
from wumpus.generate import draw_cave
from wumpus.knowledge.tracker import Status
from wumpus.things import GAS, GOLD, PITS, POTIONS, THINGS, WUMPUSES

AGENTS = {"logical": 4, "hunter": 4, "utility:budget=30": 3, "utility": 1}  # with how often each plays
VARIANTS = {
    "every_action": [0, -1, -10],
    "step": [0, -1, -10],
    "turn": [0, -1, -5],
    "bump": [0, -20],
    "arrow": [0, -10, -100],
    "gold_grabbed": [0, 100, 5000],
    "gold_home": [0, 1000],
    "climb": [0, 10, 200],
    "things": [
        (PITS, WUMPUSES, GOLD),
        THINGS,
        (PITS, WUMPUSES, GOLD, replace(GAS, harm=40), replace(POTIONS, heals=15)),
        (PITS, WUMPUSES, GOLD, replace(GAS, harm=10)),
    ],
    "heading": HEADINGS,
    "wumpus_period": [None, 1, 2, 3, 5, 8],
    "max_actions": [None, 25, 80],
    "min_score": [None, -60, -400],
    "arrows": [None, 0, 1, 2],
    "arrow_range": [None, 1, 2],
    **dict.fromkeys(
        ["stacks", "dead_wumpus_smells", "ends_when_cleared", "hazards_apart", "wumpuses_told", "size_told"],
        (False, True),
    ),
}


def draw_game(seed):
    """Give the arguments of a `Run`. Half of the games have a variant of a rule set."""
    random = Random(f"promises {seed}")
    rules = random.choice(list(RULES.values()))
    if random.random() < 0.5:
        changed = random.sample(list(VARIANTS), random.randint(1, 6))
        rules = replace(rules, **{name: random.choice(VARIANTS[name]) for name in changed})
    while True:
        size = random.choice([2, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 7, 8, 10])
        counts = {kind: random.randint(0, size + 1) for kind in rules.kinds if random.random() < 0.4}
        start = (random.randint(1, size), random.randint(1, size)) if random.random() < 0.2 else None
        try:
            cave = draw_cave(rules, size=size, counts=counts, start=start, seed=random.getrandbits(32))
        except MapError:  # too many things for its size
            continue
        return {
            "cave": cave,
            "agent": random.choices(list(AGENTS), list(AGENTS.values()))[0],
            "rules": rules,
            "tell_counts": random.random() < 0.25,
            "tries": random.choice([1, 2, 2, 3, 4]),
            "seed": seed,
        }


def broken_promise(cave, agent, rules, tries=1, **options):
    """Play a game, and name the first promise that it breaks, if any."""
    run, is_careful, last = Run(cave, agent, rules, tries=tries, **options), "utility" not in str(agent), None
    for number in range(1, tries + 1):
        run = run.again() if last else run
        for step in run:
            if is_careful and step.action is Action.FORWARD and (fault := _unsafe(run, step)):
                return f"try {number}, action {len(run.steps)}: {fault}"
        episode = run.episode()
        if episode.outcome == "forfeited":
            return f"try {number}: {episode.cause}"
        if is_careful and last and not rules.wumpus_period and episode.score < last.score:
            return f"try {number} scored {episode.score} after {last.score}"
        last = episode
    return None


def _unsafe(run, step):
    """Ask the referee, and the agent's KB, which has not yet been told what the step showed."""
    known, world = run.agent.knowledge, run.world
    if world.outcome == "died" and "caught" not in world.cause:
        return world.cause
    if world.room != step.room and not known.kb.ask(known.claim(world.room, Status.PASSABLE)):
        return f"{world.room} was not proven free of pits and living Wumpuses"
    return None
