"""A rule set as the page reads it: its things, its senses, and a key to the atoms that describe it."""

from collections.abc import Iterator
from dataclasses import asdict

from planners.harness.recording import Json
from wumpus import Rules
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
        "period": rules.wumpus_period,
        "size_told": rules.size_told,
        "atoms": dict(atom_key(rules)),
    }


def atom_key(rules: Rules) -> Iterator[tuple[str, str]]:
    """Give an example of each kind of atom that the KB uses under these rules, with its meaning."""
    for thing in rules.things:
        if thing.sign:
            yield f"{thing.letter}2,1", f"(2,1) held {thing.name} at the start"
            yield f"{thing.sign_letter}1,1", f"there was a {thing.sign} in (1,1) at the start"
    if period := rules.wumpus_period:
        when = f"in period 2. The Wumpuses move after every {period} actions, and a new period begins"
        yield f"{WUMPUSES.letter}1,3_2", f"(1,3) holds {WUMPUSES.name} {when}"
        yield f"{WUMPUSES.sign_letter}1,2_2", f"there is a {WUMPUSES.sign} in (1,2) in period 2"
    yield "Scream1", "the first scream was heard"
    yield "Dead1,3", "the Wumpus in (1,3) has been killed"
    if not rules.dead_wumpus_smells:
        yield "S1,2'", "there is a stench in (1,2) after a kill beside it, with a prime for each kill"
