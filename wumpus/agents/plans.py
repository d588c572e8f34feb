"""A plan, and the actions that carry it out."""

from collections import deque
from functools import cache
from typing import NamedTuple

from pathing import turn_left, turn_right
from pathing.grid import Heading
from wumpus.rooms import Room
from wumpus.rules import FORWARD, LEFT, RIGHT, Action


class Plan(NamedTuple):
    reason: str
    route: list[Room]  # from the agent's own room, through rooms proven not deadly but for perhaps the last
    facing: Heading | None = None  # where to turn on arrival
    finish: Action | None = None  # what to do then

    def actions(self, heading: Heading) -> deque[Action]:
        actions: deque[Action] = deque()
        for wanted in map(heading_to, self.route, self.route[1:]):
            actions += turns(heading, wanted)
            actions.append(FORWARD)
            heading = wanted
        if self.facing:
            actions += turns(heading, self.facing)
        if self.finish:
            actions.append(self.finish)
        return actions


def heading_to(room: Room, beside: Room) -> Heading:
    return beside[0] - room[0], beside[1] - room[1]


@cache
def turns(heading: Heading, wanted: Heading) -> tuple[Action, ...]:
    return {heading: (), turn_left(heading): (LEFT,), turn_right(heading): (RIGHT,)}.get(wanted, (LEFT, LEFT))
