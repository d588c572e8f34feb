"""PLAN-ROUTE of figure 7.20, in two ways: by A* as it is printed, and by SATPLAN.

Each gives the fewest actions that lead through allowed rooms to one of the goals, or none if there is no way.
A goal is a pose, since a shot needs a heading as well as a room.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

from kb import Formula, Or, satplan
from pathing import HeadingProblem, astar, grid_graph
from pathing.grid import HEADINGS, Pose
from wumpus.agents.hybrid import physics
from wumpus.agents.hybrid.physics import ACTIONS, facing, fluent
from wumpus.rooms import Room
from wumpus.rules import Action

Search = Callable[[Pose, Collection[Pose], Collection[Room]], list[Action]]
MOVES = {ACTIONS[action]: action for action in (Action.FORWARD, Action.LEFT, Action.RIGHT)}


@dataclass
class RouteProblem(HeadingProblem):
    poses: Collection[Pose] = ()

    def is_goal(self, pose: Pose) -> bool:
        return pose in self.poses


def by_astar(current: Pose, goals: Collection[Pose], allowed: Collection[Room]) -> list[Action]:
    problem = RouteProblem(grid_graph(allowed), current, {room for room, _ in goals}, poses=goals)
    route = astar(problem, problem.heuristic)
    return [Action(name) for name in route.actions] if route else []


def by_satplan(
    current: Pose, goals: Collection[Pose], allowed: Collection[Room], engine: str
) -> list[Action]:
    """Plan with the agent's own successor-state axioms, in a cave of only the allowed rooms."""

    def transition(t: int) -> Iterator[Formula]:
        yield ~fluent("Bump", t + 1)
        yield from (physics.heading_axiom(heading, t) for heading in HEADINGS)
        yield from (physics.location_axiom(room, allowed, t) for room in allowed)
        yield Or.of([fluent("L", t + 1, room) for room in allowed])  # a step out of them leads nowhere

    def goal(t: int) -> Formula:
        return Or.of([fluent("L", t, room) & facing(heading, t) for room, heading in goals])

    t_max = 2 * len(allowed) + 1  # a turn and a step for each room, and an about-turn at either end
    plan = satplan(
        physics.initial_pose(current, allowed), transition, goal, t_max, actions=MOVES, engine=engine
    )
    return [MOVES[name] for name in plan or ()]
