"""What a person's action did, in words. They say no more than the player has sensed."""

from collections import Counter

from wumpus import Action, Step
from wumpus.rooms import HEADING_NAMES, label
from wumpus.world import World


def effect(step: Step, world: World, held: Counter[str], *, shot: bool) -> str:
    """Describe a step from the world after it, what was `held` before, and whether an arrow was `shot`."""
    percept = world.percept()
    match step.action:
        case Action.FORWARD:
            return "You bump into a wall." if percept.bump else f"You enter {label(world.room)}."
        case Action.LEFT | Action.RIGHT:
            return f"You turn to face {HEADING_NAMES[world.heading]}."
        case Action.SHOOT if shot:
            return "A scream: the arrow has killed a Wumpus." if percept.scream else "The arrow hits nothing."
        case Action.SHOOT:
            return "You have no arrow left."
        case Action.GRAB if kind := next(iter(world.held - held), None):
            return f"You pick up {world.rules.kinds[kind].name}."
        case Action.GRAB:
            return "There is nothing to grab here."
        case Action.HEAL if held - world.held:
            return f"You drink a potion, and your health is {world.health}%."
        case Action.HEAL:
            return "You have no potion to drink."
        case Action.CLIMB if world.room != world.cave.start:
            return f"There is no way out here. The ladder is in {label(world.cave.start)}."
        case Action.CLIMB:
            return "You climb out."
