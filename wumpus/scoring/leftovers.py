"""Why gold was left in a cave. The reasons are facts of the game, so they hold for any agent."""

from collections import defaultdict
from collections.abc import Collection

from wumpus.episode import Run
from wumpus.rooms import Room, neighbours
from wumpus.things import FULL_HEALTH, PITS
from wumpus.world import Outcome, World

MOST_ROOMS = 10_000  # a larger cave is not searched for gold that pits wall off


def why_left(run: Run) -> dict[str, list[Room]]:
    """Group the rooms that still hold gold by the reason, which is the first of these that is true."""
    world, cave = run.world, run.world.cave
    if not world.gold_left:
        return {}
    walled_off, warned = _walled_off(world), _warnings(run)
    reasons = defaultdict(list)
    for room in sorted(world.gold_left):
        beside = [warned[each] for each in neighbours(room, cave.width, cave.height) if each in warned]
        if world.outcome is Outcome.DIED and room == world.room:
            reason = "the agent died in that room"
        elif room in run.visited:
            reason = "the agent was there, but did not grab it"
        elif room in cave.pits:
            reason = "it lies in a pit"
        elif room in walled_off:
            reason = "pits block every way to it"
        elif room in world.living:
            reason = "a living Wumpus is in that room"
        elif not beside:
            reason = "the agent never came next to it"
        elif signs := set.intersection(*beside):
            reason = (
                f"the agent sensed a {' and a '.join(sorted(signs))} in each room that it visited next to it"
            )
        else:
            reason = "the agent came next to it, but did not go in"
        reasons[reason].append(room)
    return dict(reasons)


def _warnings(run: Run) -> dict[Room, set[str]]:
    """Give the signs of danger that the agent last sensed in each room."""
    signs = [thing.sign for thing in run.world.rules.things if thing.harm and thing.sign]
    percepts = {step.room: step.percept for step in run.steps}
    if run.world.outcome is not Outcome.DIED:
        percepts[run.world.room] = run.world.percept()
    return {room: {sign for sign in signs if getattr(percept, sign)} for room, percept in percepts.items()}


def _walled_off(world: World) -> Collection[Room]:
    cave = world.cave
    if cave.width * cave.height > MOST_ROOMS or world.rules.kinds[PITS.kind].harm < FULL_HEALTH:
        return ()
    reached, waiting = {cave.start}, [cave.start]
    while waiting:
        for room in neighbours(waiting.pop(), cave.width, cave.height):
            if room not in reached and room not in cave.pits:
                reached.add(room)
                waiting.append(room)
    return world.gold_left.keys() - reached
