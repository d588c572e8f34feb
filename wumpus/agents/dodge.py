"""Staying alive among Wumpuses that move: be in a calm room, one with no Wumpus beside it, when they do."""

from collections import Counter, deque
from collections.abc import Callable, Iterator

from pathing.grid import HEADINGS, Heading, Pose, turn_left, turn_right
from wumpus.agents.health import Health
from wumpus.agents.plans import Plan, heading_to
from wumpus.knowledge.prowl import Prowl
from wumpus.rooms import Room, label
from wumpus.rules import Action

SHOT_WORTH = 5  # a cornered agent shoots if its expected loss is this many arrows' price
PATIENCE = 6  # the periods for which it waits when cornered, before it gives up and goes home
LEAVE = 0.1  # the risk at which it climbs out, if it is cornered at the exit


class Dodge:
    """Lets an action through only if a calm room can still be reached in time, and else says what to do."""

    def __init__(self, health: Health, period: int, gambles: bool) -> None:
        """An agent that `gambles` may flee into a room that is not proven safe, when it is cornered."""
        self.knowledge, self.period, self.gambles = health.knowledge, period, gambles
        self.health, self.prowl = health, Prowl(self.knowledge)
        self.blocked: Counter[Room] = Counter()  # how often the agent was turned back from each goal
        self.cornered = 0  # for how many actions, since it was last in a calm room
        self.is_tired = False  # of waiting: it now only wants to go home

    @property
    def time_left(self) -> int:
        """Count the actions before the Wumpuses move."""
        return self.period - self.knowledge.actions % self.period

    @property
    def may_shoot(self) -> bool:
        """A corpse that smells would hide the other Wumpuses, so that no step could be proven safe again."""
        known = self.knowledge
        hides_others = known.rules.dead_wumpus_smells and known.wumpuses.count != 1
        return known.shots != known.rules.arrows and (self.gambles or not hides_others)

    def is_calm(self, room: Room) -> bool:
        return all(map(self.knowledge.wumpuses.is_clear, self.knowledge.around(room)))

    def overrule(self, actions: deque[Action]) -> Plan | None:
        """Give a plan in place of one whose next actions are too dangerous."""
        known = self.knowledge
        if self.is_calm(known.room):
            self.cornered = 0
        if self._allows(actions):
            return None
        if self.is_calm(known.room):
            if self.time_left == self.period:  # no later moment would be better
                return None
            reason = (
                "No Wumpus is near, and a step on would leave no time to flee: wait until they have moved."
            )
            return Plan(reason, [known.room], finish=Action.GRAB)
        if route := self._refuge((known.room, known.heading), self.time_left):
            return Plan(f"A Wumpus may be near, and none is beside {label(route[-1])}: wait there.", route)
        self.cornered += 1
        if self.cornered < PATIENCE * self.period:
            return self._break_out()
        if not self.is_tired:
            self.is_tired = True
        elif self._may_go_on(actions[0]):
            return None
        return self._break_out()

    def _may_go_on(self, action: Action) -> bool:
        """An agent that is tired needs no refuge, but only one that gambles steps on without a proof."""
        known = self.knowledge
        ahead = known.room[0] + known.heading[0], known.room[1] + known.heading[1]
        if action is not Action.FORWARD or known.wumpuses.is_clear(ahead):
            return True
        return self.gambles and ahead not in known.wumpuses.found

    def _allows(self, actions: deque[Action]) -> bool:
        """In a calm room, try the next action. Elsewhere turning wastes time, so try all up to a step."""
        known, time = self.knowledge, self.time_left
        room, heading = known.room, known.heading
        for action in actions:
            time -= 1
            if action is Action.CLIMB:
                return time >= 0
            if action is Action.FORWARD:
                room = room[0] + heading[0], room[1] + heading[1]
                if not known.wumpuses.is_clear(room):
                    return False
            heading = {Action.LEFT: turn_left(heading), Action.RIGHT: turn_right(heading)}.get(
                action, heading
            )
            if self.is_calm(known.room) or action not in (Action.LEFT, Action.RIGHT):
                break
        return self._refuge((room, heading), time) is not None

    def _refuge(self, pose: Pose, time: int) -> list[Room] | None:
        return next((route for route in self._walks(pose, time) if self.is_calm(route[-1])), None)

    def _walks(self, start: Pose, time: int) -> Iterator[list[Room]]:
        """Yield the ways through safe rooms that take at most so many actions, the quickest first."""
        queue, seen = deque([(start, [start[0]], 0)] if time >= 0 else []), {start}
        while queue:
            (room, heading), route, spent = queue.popleft()
            yield route
            ahead = room[0] + heading[0], room[1] + heading[1]
            onward = [((ahead, heading), [*route, ahead])] if self._is_open(ahead) else []
            onward += [((room, turn(heading)), route) for turn in (turn_left, turn_right)]
            for pose, longer in onward:
                if spent < time and pose not in seen:
                    seen.add(pose)
                    queue.append((pose, longer, spent + 1))

    def _is_open(self, room: Room) -> bool:
        return room in self.knowledge.safe and self.health.can_step_aside(room)

    def _break_out(self) -> Plan:
        """No calm room is proven within reach. Take the least risk, unless an arrow or the exit is better."""
        known, chance = self.knowledge, self.prowl.chances()

        def risk(route: list[Room]) -> float:
            return chance(route[-1]) + sum(map(chance, known.around(route[-1]))) / len(HEADINGS)

        routes = list(self._walks((known.room, known.heading), self.time_left))
        if self.gambles:
            steps = ([known.room, room] for room in known.around(known.room) if room in known.passable)
            steps = (step for step in steps if self._in_time(step) and not known.may_hurt(step[-1]))
            routes += [step for step in steps if self.health.can_step_aside(step[-1])]
        route = min(routes, key=risk)
        danger = f"Cornered: the least risk, about {risk(route):.0%}, is in {label(route[-1])}"
        aim = self._aim(chance)
        if aim and risk(route) * known.rules.death < known.rules.arrow * SHOT_WORTH:
            return Plan(
                f"{danger}. A shot will kill a Wumpus or clear a way.", [known.room], aim, Action.SHOOT
            )
        if known.room == known.briefing.start and risk(route) > LEAVE:
            return Plan(f"{danger}: climb out instead.", [known.room], finish=Action.CLIMB)
        return Plan(f"{danger}: wait there.", route, finish=Action.GRAB)

    def _aim(self, chance: Callable[[Room], float]) -> Heading | None:
        known = self.knowledge
        if not self.may_shoot:
            return None
        targets = [room for room in known.around(known.room) if not known.wumpuses.is_clear(room)]
        targets = [room for room in targets if self._in_time([known.room, room])]
        return heading_to(known.room, max(targets, key=chance)) if targets else None

    def _in_time(self, step: list[Room]) -> bool:
        return len(Plan("", step).actions(self.knowledge.heading)) <= self.time_left
