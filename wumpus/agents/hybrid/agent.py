"""HYBRID-WUMPUS-AGENT (Russell and Norvig, figure 7.20). All that it knows of itself, it asks of its KB."""

from collections.abc import Iterable
from functools import partial
from itertools import islice, product
from typing import Literal

from kb import KB, Formula
from pathing.grid import HEADINGS, Pose, turn_left, turn_right
from wumpus.agents import Planner, UnsupportedGame
from wumpus.agents.hybrid import physics, routes
from wumpus.agents.hybrid.physics import facing, fluent, living_wumpus
from wumpus.rooms import Room, label, rooms_ahead
from wumpus.rules import RULES, Action, Briefing, Percept

MAX_ROOMS = 100  # the KB grows by several sentences for each room at each step


class HybridAgent(Planner):
    """The figure's one risky branch is taken only with `risk`. `report` says how much goes into `told`."""

    def __init__(
        self,
        briefing: Briefing,
        *,
        planner: Literal["astar", "satplan"] = "astar",
        risk: bool = False,
        report: Literal["here", "all"] = "here",
        engine: str = "sat",
        shortcuts: bool = True,
    ) -> None:
        refuse_unless_fit(briefing)
        self.briefing, self.rules, self.risk, self.report = briefing, briefing.rules, risk, report
        self.rooms = dict.fromkeys(physics.rooms_of(briefing))
        planners: dict[str, routes.Search] = {
            "astar": routes.by_astar,
            "satplan": partial(routes.by_satplan, engine=engine),
        }
        self.search = planners[planner]
        self.new_kb = partial(KB, engine=engine, shortcuts=shortcuts)
        self.restart()

    def restart(self) -> None:
        """Set the figure's persistent variables. Nothing is remembered of an earlier try."""
        self.kb, self.t = self.new_kb(), 0
        self.plan: list[Action] = []
        self.visited: set[Room] = set()  # the answers so far to ASK(KB, L), which can never change
        self.safe: list[Room] = []
        self.reason = ""
        self.told: list[Formula] = []
        self.learned: list[str] = []
        self.news: list[Formula] = []  # all that was told since the last action
        self.tell(physics.atemporal(self.rules, self.rooms))
        self.tell(physics.initial_state(self.rules, self.rooms, self.briefing.start))

    def act(self, percept: Percept) -> Action:
        ask, t, rooms, home = self.kb.ask, self.t, self.rooms, [self.briefing.start]
        self.new_route = ()

        self.tell([sensed := physics.percept_sentence(percept, t)])
        self.tell_physics()
        current = self.ask_pose()
        self.visited.add(current[0])
        safe = [room for room in rooms if ask(fluent("OK", t, room))]
        unvisited = [room for room in rooms if room not in self.visited]
        if ask(fluent("Glitter", t)):
            plan = [Action.GRAB, *self.plan_route(current, home, safe), Action.CLIMB]
            self.adopt(plan, current, "It glitters in {here}: grab the gold, go home and climb out.")
        if not self.plan:
            plan = self.plan_route(current, [room for room in unvisited if room in safe], safe)
            self.adopt(plan, current, "{end} is proven safe and unvisited: explore it.")
        if not self.plan and ask(fluent("HaveArrow", t)):
            possible_wumpus = [room for room in rooms if not ask(~living_wumpus(self.rules, room, t))]
            plan = self.plan_shot(current, possible_wumpus, safe)
            self.adopt(plan, current, "No safe room is left: shoot from {end}, where a Wumpus may be ahead.")
        if not self.plan and self.risk:
            not_unsafe = [room for room in rooms if not ask(~fluent("OK", t, room))]
            plan = self.plan_route(current, [room for room in unvisited if room in not_unsafe], safe)
            self.adopt(plan, current, "No safe room is left, and {end} is not proven unsafe: take the risk.")
        if not self.plan:
            plan = [*self.plan_route(current, home, safe), Action.CLIMB]
            self.adopt(plan, current, "No other room can be proven safe: go home and climb out.")
        action = self.plan.pop(0)
        self.tell([done := physics.action_sentence(action, t)])
        self.note(sensed, current, safe, done)
        self.t += 1
        return action

    # Telling and asking

    def tell(self, sentences: Iterable[Formula]) -> None:
        new = list(sentences)
        self.kb.tell(*new)
        self.news += new

    def tell_physics(self) -> None:
        # Without a shot there is no scream, and then no axiom depends on where an arrow would have gone.
        if self.t and self.kb.ask(fluent("Shoot", self.t - 1)):
            self.tell(physics.flight(self.rules, self.rooms, self.t - 1))
        self.tell(physics.temporal(self.rules, self.rooms, self.t))

    def ask_pose(self) -> Pose:
        room = next(room for room in self.rooms if self.kb.ask(fluent("L", self.t, room)))
        heading = next(heading for heading in HEADINGS if self.kb.ask(facing(heading, self.t)))
        return room, heading

    # Planning

    def plan_route(self, current: Pose, goals: list[Room], allowed: list[Room]) -> list[Action]:
        """PLAN-ROUTE. A goal need not be among the allowed rooms, since the route ends at the first."""
        poses = list(product(goals, HEADINGS))
        return self.search(current, poses, dict.fromkeys(allowed + goals)) if goals else []

    def plan_shot(self, current: Pose, targets: list[Room], allowed: list[Room]) -> list[Action]:
        """PLAN-SHOT: go to the nearest pose from which an arrow can reach a target, and shoot."""
        poses = [pose for pose in product(allowed, HEADINGS) if not set(targets).isdisjoint(self.aim(pose))]
        route = self.search(current, poses, dict.fromkeys(allowed)) if poses else []
        return [*route, Action.SHOOT] if route or current in poses else []

    def aim(self, pose: Pose) -> Iterable[Room]:
        width, height = max(self.rooms)
        return islice(rooms_ahead(*pose, width, height), self.rules.arrow_range)

    # Reporting

    def adopt(self, plan: list[Action], current: Pose, reason: str) -> None:
        """Make this the plan, and note its route and its reason for the report."""
        self.plan, self.new_route = plan, rooms_on(plan, current)
        self.reason = reason.format(here=label(current[0]), end=label(self.new_route[-1]))

    def note(self, sensed: Formula, current: Pose, safe: list[Room], done: Formula) -> None:
        """Pick what the report shows of this step: of the axioms, those for the agent's own pose."""
        (room, heading), t = current, self.t
        own = fluent("L", t, room), fluent("OK", t, room), facing(heading, t)
        shown = [each for each in self.news if each.operands[:1] and each.operands[0] in own]
        self.told = self.news if self.report == "all" else [sensed, *shown, done]
        self.learned = [f"{label(room)} is safe" for room in safe if room not in self.safe]
        self.news, self.safe = [], safe


def rooms_on(plan: list[Action], start: Pose) -> list[Room]:
    rooms, heading = [start[0]], start[1]
    for action in plan:
        if action is Action.FORWARD:
            rooms.append((rooms[-1][0] + heading[0], rooms[-1][1] + heading[1]))
        elif action in (Action.LEFT, Action.RIGHT):
            heading = turn_left(heading) if action is Action.LEFT else turn_right(heading)
    return rooms


def refuse_unless_fit(briefing: Briefing) -> None:
    rules, width, height = briefing.rules, briefing.width or 0, briefing.height or 0
    if need := physics.unmet_need(rules):
        fitting = ", ".join(name for name in RULES if not physics.unmet_need(RULES[name]))
        raise UnsupportedGame(
            f"hybrid needs {need}, so it cannot play by the {rules.name} rules. "
            f"Choose the agent logical, or rules from: {fitting}."
        )
    if width * height > MAX_ROOMS:
        raise UnsupportedGame(
            f"hybrid plays caves of at most {MAX_ROOMS} rooms, and this one is {width}x{height}: it is told "
            "axioms about every room at every step. Choose the agent logical, or a smaller cave."
        )
