"""A later try that is sure to score no less than the last, in a cave where nothing moves.

The same actions would give the same score. The agent looks for a shorter way to the same gold, and may
spend the points that it saves on more exploring.
"""

from collections import Counter, deque
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf

from wumpus.agents.health import Health
from wumpus.agents.plans import Plan
from wumpus.agents.rehearsal import Cue, Rehearsal, price
from wumpus.rooms import Room, label
from wumpus.rules import CLIMB, GRAB, SHOOT, Action, Percept


@dataclass
class Attempt:
    """What an agent remembers of one try."""

    actions: list[Action] = field(default_factory=list)
    grabs: list[tuple[Room, bool]] = field(default_factory=list)  # where, and whether gold or a potion
    screams: Counter[Room] = field(default_factory=Counter)  # how many may have come from each room
    outcome: str = ""  # until the rules end it
    score: int = 0


def without_loops(route: list[Room]) -> list[Room]:
    """Cut out all that lies between two visits to a room.

    >>> without_loops([(1, 1), (2, 1), (3, 1), (2, 1), (2, 2)])
    [(1, 1), (2, 1), (2, 2)]
    """
    after = dict(pairwise(route))  # where the route goes on its last visit
    rooms = route[:1]
    while rooms[-1] != route[-1]:
        rooms.append(after[rooms[-1]])
    return rooms


class Encore:
    """Gives the cues that fetch the gold, and then lets a plan through only if the try can afford it."""

    def __init__(self, last: Attempt, health: Health) -> None:
        """Plan the try, after its first percept."""
        self.last, self.health, self.knowledge = last, health, health.knowledge
        self.score = self.actions = self.gold = 0
        self.cues = deque(
            Cue(action, "No shorter way is sure to score as much as the last try: repeat it.")
            for action in last.actions
        )
        self.retreat = [self.knowledge.room]  # a way home that the try can afford, once the cues are done
        gold = [grab for grab in last.grabs if grab[1]]
        errands = self._fetch(gold, in_order=False), self._fetch(gold), self._fetch(last.grabs)
        score, cues, retreat = max(errands, key=lambda errand: errand[0])
        if score >= last.score:
            self.cues, self.retreat = deque(cues), retreat

    def record(self, action: Action, percept: Percept, gold: int) -> None:
        """Keep the score of this try."""
        rules = self.knowledge.rules
        self.score += rules.every_action + rules.bump if percept.bump else price(rules, action)
        self.score += rules.gold_grabbed * (gold - self.gold)
        self.actions, self.gold = self.actions + 1, gold

    def next_cue(self) -> Cue | None:
        while self.cues:
            cue = self.cues.popleft()
            if cue.target is None or not self.knowledge.wumpuses.is_clear(cue.target):
                return cue
        return None

    def afford(self, plan: Plan, percept: Percept) -> Plan:
        """Give the plan if the agent can follow it, go home and still match the last try. Else go home."""
        known = self.knowledge
        if plan.finish is not CLIMB:
            if self._can_afford(plan, percept, retrace=True) or self._can_afford(plan, percept):
                return plan
            why = f"More searching might leave less than the last try's {self.last.score} points"
            plan = Plan(f"{why}: go home and climb out.", self._rehearsal().way_to([known.briefing.start]))
        plans = (Plan(plan.reason, route, finish=CLIMB) for route in (plan.route, self._rest_of_retreat()))
        plan = max(plans, key=self._score)
        self.retreat = plan.route
        return plan

    def _can_afford(self, plan: Plan, percept: Percept, retrace: bool = False) -> bool:
        """Rehearse a plan and a way home, and keep that way if it will do. To retrace needs no search."""
        known, trial, route = self.knowledge, self._rehearsal(), plan.route
        trial.follow(plan)
        if plan.finish is GRAB:
            trial.take(percept.glitter)
        if not known.is_inside(route[-1]):  # the last step may bump, so plan no way on from there
            trial.score += min(known.rules.bump, 0)
            trial.follow(Plan("", [route[-1], route[-2]]))
            route = [*route, route[-2]]
        back = without_loops([*reversed(route), *self._rest_of_retreat()]) if retrace else None
        score, home = self._leave(trial, plan.finish in (GRAB, SHOOT), back)
        if score < self.last.score:
            return False
        self.retreat = route + home[1:]
        return True

    def _rest_of_retreat(self) -> list[Room]:
        here = max(n for n, room in enumerate(self.retreat) if room == self.knowledge.room)
        return self.retreat[here:]

    def _rehearsal(self) -> Rehearsal:
        return Rehearsal(self.health, self.score, self.actions, self.gold)

    def _score(self, plan: Plan) -> float:
        trial = self._rehearsal()
        trial.follow(plan)
        return trial.score

    def _fetch(
        self, grabs: list[tuple[Room, bool]], in_order: bool = True
    ) -> tuple[float, list[Cue], list[Room]]:
        """Rehearse some grabs, in order or nearest first. Give the score, their cues and the way home."""
        known, trial, waiting = self.knowledge, self._rehearsal(), grabs[:]
        for room, screams in self.last.screams.items():
            if room in known.visited and not known.wumpuses.is_clear(room):
                # In a stack, only a miss is sure to prove that no Wumpus is left.
                trial.lairs[room] = screams + 1 if known.rules.stacks else 1
        while waiting and trial.score > -inf:
            route = trial.way_to({room for room, _ in (waiting[:1] if in_order else waiting)})
            grab = room, is_gold = next((each for each in waiting if each[0] == route[-1]), waiting[0])
            waiting.remove(grab)
            reason = f"An earlier try found {'gold' if is_gold else 'a potion'} in {label(room)}: fetch it."
            trial.follow(Plan(reason, route, finish=GRAB))
            trial.take(is_gold)
        cues = trial.cues[:]
        trial.lairs.clear()
        may_clear = self.last.outcome == "cleared" or known.rules.arrow_range != 1  # by a stray arrow
        score, home = self._leave(trial, may_clear)
        return score, cues, home

    def _leave(
        self, trial: Rehearsal, may_clear: bool, home: list[Room] | None = None
    ) -> tuple[float, list[Room]]:
        """End a rehearsal. Give its least score, which a cleared cave may cut short, and its way home."""
        cleared = trial.score if may_clear and self.knowledge.rules.ends_when_cleared else inf
        home = home or trial.way_to([self.knowledge.briefing.start])
        trial.follow(Plan("", home, finish=CLIMB))
        return min(trial.score, cleared), home
