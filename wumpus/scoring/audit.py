"""How an agent's play compares with what its percepts prove. The agent need have no KB of its own."""

from collections.abc import Sequence
from typing import NamedTuple

from wumpus.episode import Run
from wumpus.knowledge.tracker import Knowledge
from wumpus.rooms import Room
from wumpus.rules import Action, Percept
from wumpus.world import Outcome


class Audit(NamedTuple):
    unproven_moves: int  # into a room that was not proven safe at the time
    untried_rooms: int  # proven safe at the end, but entered in no try so far


def audit(tries: Sequence[Run]) -> list[Audit]:
    """Follow one agent's tries at a cave with one KB, which remembers them as the agent may."""
    known, audits = Knowledge(tries[0].briefing), []
    entered: set[Room] = set()
    for run in tries:
        world, unproven, action, percept = run.world, 0, None, run.world.percept()
        rooms = [*(step.room for step in run.steps), world.room]
        for step, room in zip(run.steps, rooms[1:], strict=True):
            known.perceive(action, percept := step.percept)
            if room != step.room and room not in known.safe:
                unproven += room not in _all_that_is_safe(known, percept)
            action = step.action
        if world.outcome not in (Outcome.DIED, Outcome.QUIT, None):  # Ctrl-C may have cut a step in two
            known.perceive(action, percept := world.percept())
        entered |= run.visited
        # Where the size is hidden, a room beyond a wall can be proven free of hazards too.
        untried = _all_that_is_safe(known, percept) - entered
        audits.append(
            Audit(unproven, sum(x <= world.cave.width and y <= world.cave.height for x, y in untried))
        )
        known.restart(died=died_walking(run))
    return audits


def died_walking(run: Run) -> bool:
    """Only such a death says anything of the room ahead. A Wumpus that moves can kill after any action."""
    return run.world.outcome is Outcome.DIED and run.steps[-1].action is Action.FORWARD


def _all_that_is_safe(known: Knowledge, percept: Percept) -> set[Room]:
    """Our agents put off using the counts until they are stuck, but another agent may use them at once."""
    known.pits.apply_count()
    known.wumpuses.apply_count()
    known.perceive(None, percept)
    return known.safe
