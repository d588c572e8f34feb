"""What the built-in agents share: a KB, a map of the safe rooms, and plans that explain themselves."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Collection
from typing import NamedTuple

from kb import Formula
from pathing import GridProblem, HeadingProblem, astar, grid_graph, turn_left, turn_right, ucs
from pathing.grid import Heading, add_cell
from wumpus.agents import Planner
from wumpus.knowledge.tracker import Finding, Knowledge, Status
from wumpus.rooms import EAST, Room
from wumpus.rules import Action, Briefing, Percept

FEW = 4  # with more goals than this, the heuristic costs more than it saves


class Plan(NamedTuple):
    reason: str
    route: list[Room]  # from the agent's own room, through proven-safe rooms but for perhaps the last
    facing: Heading | None = None  # where to turn on arrival
    finish: Action | None = None  # what to do then


def heading_to(room: Room, beside: Room) -> Heading:
    return beside[0] - room[0], beside[1] - room[1]


def turns(heading: Heading, wanted: Heading) -> list[Action]:
    if wanted == heading:
        return []
    if wanted == turn_right(heading):
        return [Action.RIGHT]
    return [Action.LEFT] if wanted == turn_left(heading) else [Action.LEFT, Action.LEFT]


class Explorer(Planner, ABC):
    """An agent that follows one plan until it is done or the KB learns something, and then makes another."""

    def __init__(self, briefing: Briefing, engine: str, shortcuts: bool) -> None:
        self.briefing, self.rules = briefing, briefing.rules
        self.knowledge = Knowledge(briefing, engine, shortcuts)
        self.map = grid_graph([])  # of the rooms that are proven safe
        self.step_cost = -self.rules.step - self.rules.every_action
        self.room, self.heading = briefing.start, EAST
        self.gold = 0
        self.glitter = False
        self.reason = ""
        self.told: list[Formula] = []
        self.learned: list[Finding] = []
        self._last: Action | None = None
        self._actions: deque[Action] = deque()

    @abstractmethod
    def next_plan(self) -> Plan: ...

    def act(self, percept: Percept) -> Action:
        self.perceive(percept)
        self.new_route = ()
        if self.told or not self._actions:
            plan = self.next_plan()
            self.reason, self.new_route, self._actions = plan.reason, plan.route, self._spell_out(plan)
        self._last = self._actions.popleft()
        return self._last

    def advise(self, action: Action | None, percept: Percept) -> tuple[Action, str]:
        """Take in an action that someone else chose, and its percept. Say what to do next, and why."""
        self._last = action
        self.perceive(percept)
        plan = self.next_plan()
        return self._spell_out(plan)[0], plan.reason

    def perceive(self, percept: Percept) -> None:
        """Tell the KB what is new, and put the rooms that it proves safe on the map."""
        known = self.knowledge
        known.perceive(self._last, percept)
        self.room, self.heading = known.room, known.heading
        self.told, self.learned = known.told, known.learned
        if self.glitter and self._last is Action.GRAB:
            self.gold += 1
        self.glitter = percept.glitter
        for room, status in self.learned:
            if status is Status.SAFE:
                add_cell(self.map, room)

    @property
    def has_arrow(self) -> bool:
        return self.knowledge.shots != self.rules.arrows

    def route_to(self, goals: Collection[Room]) -> list[Room]:
        """Find the cheapest way, through safe rooms, to the nearest of some safe rooms."""
        turn_cost = -self.rules.every_action
        if turn_cost:
            turning = HeadingProblem(self.map, (self.room, self.heading), goals, self.step_cost, turn_cost)
            poses = astar(turning, turning.heuristic) if len(goals) <= FEW else ucs(turning)
            assert poses, "every safe room was met beside a visited one"
            return list(dict.fromkeys(room for room, _ in poses.states))
        if self.room not in goals and len(goals) == 1 and self.map.has_edge(self.room, *goals):
            return [self.room, *goals]  # most routes are this one step
        walking = GridProblem(self.map, self.room, goals)
        rooms = astar(walking, walking.heuristic) if len(goals) <= FEW else ucs(walking)
        assert rooms, "every safe room was met beside a visited one"
        return rooms.states

    def route_beside(self, targets: list[Room]) -> tuple[list[Room], Room]:
        """Find the way to a visited room beside one of the targets, and say which target that is."""
        known = self.knowledge
        stands = {room: each for each in targets for room in known.around(each) if room in known.visited}
        route = self.route_to(stands)
        return route, stands[route[-1]]

    def grab_gold(self) -> Plan | None:
        if not self.glitter:
            return None
        return Plan("It glitters here: grab the gold.", [self.room], finish=Action.GRAB)

    def go_home(self, why: str) -> Plan:
        route = self.route_to([self.briefing.start])
        return Plan(f"{why}: go home and climb out.", route, finish=Action.CLIMB)

    def _spell_out(self, plan: Plan) -> deque[Action]:
        actions: deque[Action] = deque()
        heading = self.heading
        for wanted in map(heading_to, plan.route, plan.route[1:]):
            actions += [*turns(heading, wanted), Action.FORWARD]
            heading = wanted
        actions += turns(heading, plan.facing or heading)
        if plan.finish:
            actions.append(plan.finish)
        return actions
