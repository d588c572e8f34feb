"""A rule set as the page reads it: its things, its senses, and a key to the atoms that describe it."""

from dataclasses import asdict

from planners.harness.recording import Json
from wumpus import Rules
from wumpus.knowledge.atoms import atom_key
from wumpus.rooms import HEADING_NAMES
from wumpus.things import FULL_HEALTH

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
