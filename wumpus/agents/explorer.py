"""What the built-in agents share: a KB, a map of walkable rooms, and plans that explain themselves."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Collection, Sequence

from kb import Formula
from pathing import GridProblem, HeadingProblem, astar, ucs
from pathing.grid import Floor
from wumpus.agents import Planner
from wumpus.agents.dodge import Dodge
from wumpus.agents.encore import Attempt, Encore
from wumpus.agents.health import SMALL_MAP, Health
from wumpus.agents.plans import Plan
from wumpus.knowledge.tracker import Finding, Knowledge
from wumpus.rooms import Room
from wumpus.rules import GRAB, HEAL, Action, Briefing, Percept

FEW = 4  # with more goals than this, the heuristic costs more than it saves


class Explorer(Planner, ABC):
    """An agent that follows one plan until it is done or the KB learns something, and then makes another."""

    gambles = False  # whether it ever enters a room that may be deadly
    is_followed = False  # whether a commentator shares its knowledge, and tells that each percept first

    def __init__(self, briefing: Briefing, engine: str, shortcuts: bool) -> None:
        self.briefing, self.rules = briefing, briefing.rules
        self.knowledge = Knowledge(briefing, engine, shortcuts)
        self.step_cost = max(-self.rules.step - self.rules.every_action, 0)
        self.turn_cost = max(-self.rules.turn - self.rules.every_action, 0)
        self.tries_left = briefing.tries  # with this one
        self.reason = ""
        self.told: Sequence[Formula] = []
        self.learned: list[Finding] = []
        self.attempt = Attempt()
        self.begin()

    def begin(self) -> None:
        """Set up all that lasts for one try."""
        period = self.rules.wumpus_period
        self.room, self.heading = self.briefing.start, self.rules.heading
        self.map = Floor()  # of the rooms that it can reach from here unharmed, when no Wumpus is by
        self.opened: dict[Room, None] = {}  # those that the last percept added
        self._mainland = Floor()  # a large map that gas has cut off, kept for the agent's return
        self._missed: list[Room] = []  # the rooms that have been asked about since then
        self.health = Health(self.knowledge)
        self.dodge = Dodge(self.health, period, self.gambles) if period else None
        self.last_attempt, self.attempt = self.attempt, Attempt()
        self.encore: Encore | None = None
        self.gold = 0
        self.percept = Percept()
        self._last: Action | None = None
        self._actions: deque[Action] = deque()
        self._goal = self.room

    @abstractmethod
    def next_plan(self) -> Plan: ...

    def act(self, percept: Percept) -> Action:
        self.perceive(percept)
        self.new_route = ()
        if self._last is None and self.last_attempt.outcome and not (self.gambles or self.dodge):
            self.encore = Encore(self.last_attempt, self.health)
        if self.encore and (cue := self.encore.next_cue()):
            self._last, self.reason, self.new_route = cue.action, cue.reason, cue.route
        else:
            if self.told or not self._actions or percept.bump:
                self._adopt(self._permitted(self.next_plan()))
            if self.dodge or self.rules.has_health:
                self._take_care()
            self._last = self._actions.popleft()
        self.attempt.actions.append(self._last)
        return self._last

    def advise(self, action: Action | None, percept: Percept) -> tuple[Action, str]:
        """Take in an action that someone else chose, and its percept. Say what to do next, and why."""
        self._last = action
        self._actions.clear()
        return self.act(percept), self.reason

    def restart_after(self, action: Action | None, *, died: bool) -> None:
        """Begin to advise on another try. The last one ended with an action that someone else chose."""
        self._last, self._died = action, died
        self.restart()

    def game_over(self, outcome: str, score: int) -> None:
        self.attempt.outcome, self.attempt.score = outcome, score
        if self._last is GRAB and (self.percept.glitter or self.percept.potion):  # no percept will follow
            self.attempt.grabs.append((self.room, self.percept.glitter))

    def restart(self) -> None:
        """Begin another try, with all that the last ones taught."""
        self.knowledge.restart(self.attempt.outcome == "died" and self._last is Action.FORWARD)
        self.told = self.knowledge.told
        self.tries_left = max(self.tries_left - 1, 1)
        self.begin()

    def perceive(self, percept: Percept) -> None:
        """Tell the KB what is new, and put the rooms that it proves safe on the map."""
        known, last = self.knowledge, self._last
        if not self.is_followed:
            known.perceive(last, percept)
        self.told, self.learned = known.told_to_keep() if last else [*self.told, *known.told], known.learned
        if last is GRAB:
            self.gold += self.percept.glitter
            self.health.potions += self.percept.potion and not self.percept.glitter
            self.attempt.grabs.append((self.room, self.percept.glitter))
        elif last is HEAL:
            self.health.heal()
        elif percept.scream:
            self.attempt.screams.update(known.flight(self.room, self.heading))
        if self.encore and last:
            self.encore.record(last, percept, self.gold)
        was_hurt = False
        if known.harms:
            self.health.notice()
            if known.room != self.room:
                self.health.enter(known.room)
                was_hurt = bool(known.may_hurt(self.room))
            if self._mainland:
                self._missed += known.examined
        if self.dodge:
            self.dodge.prowl.watch()
        self.room, self.heading, self.percept, self.opened = known.room, known.heading, percept, {}
        if percept.bump or was_hurt or self.room not in self.map:
            self.redraw_map()
        elif self.learned:
            self._extend_map([room for room, _ in self.learned])

    def redraw_map(self) -> None:
        """Start the map again from this room. One that hurts cannot be walked back to, so it stands alone."""
        if self.percept.bump or self.dodge:  # then rooms can change without a finding
            self._mainland = Floor()
        elif len(self.map) > max(SMALL_MAP, len(self._mainland)):
            self._mainland, self._missed = self.map, self.knowledge.examined[:]
        self.map, self.opened = Floor({self.room: 0}), {self.room: None}
        self._extend_map([*(room for room, _ in self.learned), *self.knowledge.around(self.room)])

    def _extend_map(self, rooms: list[Room]) -> None:
        known, walkable = self.knowledge, self.map
        if known.harms and known.may_hurt(self.room):
            return
        safe, around, mainland, added = known.safe, known.around, self._mainland, []
        for room in rooms:
            if (
                room not in walkable
                and self._is_harmless(room)
                and any(map(walkable.__contains__, around(room)))
            ):
                walkable.add(room)
                added.append(room)
        for room in added:
            if room in mainland:
                self._rejoin_mainland(added)
                return
            for beside in around(room):
                if beside not in walkable and (beside in safe or self._is_harmless(beside)):
                    walkable.add(beside)
                    added.append(beside)
        self.opened.update(dict.fromkeys(added))

    def _rejoin_mainland(self, added: list[Room]) -> None:
        """Take up the map that was kept, which saves finding all its rooms again."""
        island, self.map, self._mainland = self.map, self._mainland, Floor()
        for room in island:
            self.map.add(room)
        self.opened.update(dict.fromkeys(added))
        self._extend_map([*self._missed, *(near for room in added for near in self.knowledge.around(room))])
        self.opened.update(dict.fromkeys(sorted(filter(self.map.__contains__, self.health.unvisited()))))

    def _is_harmless(self, room: Room) -> bool:
        known = self.knowledge
        return room in known.passable and not (known.harms and known.may_hurt(room))

    def _permitted(self, plan: Plan) -> Plan:
        if self.dodge and self.dodge.is_tired and plan.finish is not GRAB:
            return self.go_home("The Wumpuses have barred the way for too long")
        return self.encore.afford(plan, self.percept) if self.encore else plan

    def _adopt(self, plan: Plan) -> None:
        self.reason, self.new_route, self._goal = plan.reason, plan.route, plan.route[-1]
        self._actions = plan.actions(self.heading)

    def _take_care(self) -> None:
        """Put off the plan by an action, if its next one could be the agent's death."""
        goal, ahead = self._goal, (self.room[0] + self.heading[0], self.room[1] + self.heading[1])
        instead = None
        if self._actions[0] is Action.FORWARD and self.health.must_heal_before(ahead):
            self._adopt(instead := Plan("The next room could be fatal: heal.", [self.room], finish=HEAL))
        if self.dodge and (swerve := self.dodge.overrule(self._actions)):
            self._adopt(instead := swerve)
            if self._actions[0] is Action.FORWARD:
                self.dodge.blocked[goal] += 1
        if instead:
            self._actions = deque([self._actions[0]])

    @property
    def has_arrow(self) -> bool:
        return self.dodge.may_shoot if self.dodge else self.knowledge.shots != self.rules.arrows

    def route_to(self, goals: Collection[Room]) -> list[Room]:
        """Find the cheapest way, on the map, to the nearest of some of its rooms."""
        if len(goals) == 1 and self.map.has_edge(self.room, *goals):
            return [self.room, *goals]  # most routes are this one step
        if self.turn_cost:
            pose = self.room, self.heading
            turning = HeadingProblem(self.map, pose, goals, self.step_cost, self.turn_cost)
            poses = astar(turning, turning.heuristic) if len(goals) <= FEW else ucs(turning)
            assert poses, "the map is connected"
            return list(dict.fromkeys(room for room, _ in poses.states))
        walking = GridProblem(self.map, self.room, goals)
        rooms = astar(walking, walking.heuristic) if len(goals) <= FEW else ucs(walking)
        assert rooms, "the map is connected"
        return rooms.states

    def stands(self, target: Room) -> list[Room]:
        """List the visited rooms of the map from which to shoot or step into a room."""
        known = self.knowledge
        return [room for room in known.around(target) if room in known.visited and room in self.map]

    def route_beside(self, targets: list[Room]) -> tuple[list[Room], Room]:
        """Find the way to a stand beside one of the targets, and say which target that is."""
        stands = {room: each for each in targets for room in self.stands(each)}
        route = self.route_to(stands)
        return route, stands[route[-1]]

    def grab(self) -> Plan | None:
        if self.percept.glitter:
            return Plan("It glitters here: grab the gold.", [self.room], finish=GRAB)
        if self.percept.potion:
            return Plan("A potion lies here: grab it.", [self.room], finish=GRAB)
        return None

    def go_home(self, why: str) -> Plan:
        home = self.briefing.start
        route = self.route_to([home]) if home in self.map else self.health.route_to(home)
        return Plan(f"{why}: go home and climb out.", route, finish=Action.CLIMB)
