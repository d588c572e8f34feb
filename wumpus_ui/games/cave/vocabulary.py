"""A rule set as the page reads it: its things, its senses, and a key to the atoms that describe it."""

from collections.abc import Iterator
from dataclasses import asdict
from operator import attrgetter

from planners.harness.recording import Json
from wumpus import Rules
from wumpus.knowledge.atoms import DEAD, atom, scream
from wumpus.rooms import HEADING_NAMES
from wumpus.things import FULL_HEALTH, WUMPUSES

# One thing of each kind. In lower case it names the thing's picture, and the finding that it lies in a room.
NOUNS = {"pits": "pit", "wumpuses": "Wumpus", "gold": "gold", "gas": "gas", "potions": "potion"}


def describe(rules: Rules) -> Json:
    things = [
        asdict(thing)
        | {"noun": NOUNS[thing.kind], "id": NOUNS[thing.kind].lower(), "deadly": thing.harm >= FULL_HEALTH}
        | {"stacks": rules.stacks and thing.ends != "never"}  # two pits in a room are no worse than one
        for thing in rules.things
    ]
    return {
        "things": things,
        "senses": rules.senses,
        "actions": [action.value for action in rules.actions],
        "heading": HEADING_NAMES[rules.heading],
        "arrows": rules.arrows,
        "period": rules.wumpus_period,
        "size_told": rules.size_told,
        "atoms": dict(atom_key(rules)),
    }


def atom_key(rules: Rules) -> Iterator[tuple[str, str]]:
    """Give an example of each kind of atom that the KB uses under these rules, with its meaning."""
    period = 2 if rules.wumpus_period else 0
    for thing in filter(attrgetter("sign"), rules.things):
        own = period if thing.kind == WUMPUSES.kind else 0
        when = f"in period {own}" if own else "at the start"
        yield atom(thing.letter, (2, 1), 0, own).name, f"(2,1) held {thing.name} {when}"
        yield atom(thing.sign_letter, (1, 1), 0, own).name, f"there was a {thing.sign} in (1,1) {when}"
    yield scream(1).name, "the first scream was heard: an arrow killed a Wumpus"
    yield atom(DEAD, (2, 1), 0, period).name, "a Wumpus was in (2,1), and none is left alive there"
    if not rules.dead_wumpus_smells:
        later = atom(WUMPUSES.sign_letter, (1, 1), 1, period)
        yield later.name, "a prime marks the same question, asked again after a kill or a grab"
    else:
        yield (
            atom(DEAD, (2, 1), 1, period).name,
            "a prime marks the same question, asked again after a later scream",
        )
