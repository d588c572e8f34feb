"""Playing actions through in the mind, to find a score that they are sure to reach."""

from collections.abc import Collection, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import NamedTuple

from pathing import astar, manhattan, turn_left, turn_right
from pathing.grid import Pose
from wumpus.agents.health import DOSE, Health
from wumpus.agents.plans import Plan, heading_to, turns
from wumpus.knowledge.tracker import Knowledge
from wumpus.rooms import Room
from wumpus.rules import CLIMB, FORWARD, HEAL, LEFT, RIGHT, SHOOT, Action, Rules


class Cue(NamedTuple):
    """One action that was decided in advance."""

    action: Action
    reason: str
    route: tuple[Room, ...] = ()  # of the plan that it begins
    target: Room | None = None  # of a shot, which is left out once that room is proven clear


def price(rules: Rules, action: Action) -> int:
    """Give the points of an action that neither bumps nor wins gold."""
    own = {FORWARD: rules.step, LEFT: rules.turn, RIGHT: rules.turn, SHOOT: rules.arrow, CLIMB: rules.climb}
    return rules.every_action + own.get(action, 0)


@dataclass
class Way:
    """A search problem: reach a goal with the fewest doses of gas, and then for the fewest points."""

    knowledge: Knowledge
    start: Pose
    goals: Collection[Room]
    lairs: Mapping[Room, int]  # the rooms that can be entered after so many shots

    def successors(self, pose: Pose) -> Iterator[tuple[Pose, Action, float]]:
        known, (room, heading) = self.knowledge, pose
        step, turn, shot = self.costs
        ahead = room[0] + heading[0], room[1] + heading[1]
        if (ahead in known.passable and known.is_inside(ahead)) or ahead in self.lairs:
            dose = DOSE if ahead not in known.safe and known.may_hurt(ahead) else 0
            yield (ahead, heading), FORWARD, step + shot * self.lairs.get(ahead, 0) + dose
        yield (room, turn_left(heading)), LEFT, turn
        yield (room, turn_right(heading)), RIGHT, turn

    def is_goal(self, pose: Pose) -> bool:
        return pose[0] in self.goals

    @cached_property
    def costs(self) -> list[float]:
        """Price a step, a turn and a shot. A free action counts as nearly free, so that none is wasted."""
        return [max(-price(self.knowledge.rules, action), 1 / 64) for action in (FORWARD, LEFT, SHOOT)]

    def rooms(self) -> list[Room] | None:
        step, _, _ = self.costs
        route = astar(self, lambda pose: step * min(manhattan(pose[0], goal) for goal in self.goals))
        return list(dict.fromkeys(room for room, _ in route.states)) if route else None


class Rehearsal:
    """Assumes the worst of all that is not proven. A game that might end too early scores minus infinity."""

    def __init__(self, health: Health, score: int, actions: int, gold: int) -> None:
        """Begin where the agent stands, with its health, and the score, actions and gold of its try."""
        self.knowledge = known = health.knowledge
        self.room, self.heading, self.shots = known.room, known.heading, known.shots
        self.health, self.actions, self.gold = copy(health), actions, gold
        self.score: float = score
        self.lairs: dict[Room, int] = {}  # the most shots that each room still needs
        self.opened: set[Room] = set()  # the lairs that have had them
        self.cues: list[Cue] = []

    def way_to(self, goals: Collection[Room]) -> list[Room]:
        lairs = dict.fromkeys(self.opened, 0) | self.lairs
        if rooms := Way(self.knowledge, (self.room, self.heading), goals, lairs).rooms():
            return rooms
        self.score = -inf
        return [self.room]

    def follow(self, plan: Plan) -> None:
        """Walk a plan's route, shooting into the lairs on it and healing where it must, and finish it."""
        first = len(self.cues)
        for room in plan.route[1:]:
            for turn in turns(self.heading, heading_to(self.room, room)):
                self.act(turn, plan.reason)
            for _ in range(self.lairs.pop(room, 0)):
                self.act(SHOOT, plan.reason, room)
                self.opened.add(room)
            while self.health.must_heal_before(room):
                self.act(HEAL, plan.reason)
            self.act(FORWARD, plan.reason)
        for turn in turns(self.heading, plan.facing or self.heading):
            self.act(turn, plan.reason)
        if plan.finish:
            self.act(plan.finish, plan.reason)
        if len(self.cues) > first:
            self.cues[first] = self.cues[first]._replace(route=tuple(plan.route))

    def take(self, is_gold: bool) -> None:
        """Add what a grab has just won."""
        if is_gold:
            self.gold, self.score = self.gold + 1, self.score + self.knowledge.rules.gold_grabbed
        else:
            self.health.potions += 1

    def act(self, action: Action, reason: str, target: Room | None = None) -> None:
        rules = self.knowledge.rules
        self.cues.append(Cue(action, reason, target=target))
        is_stopped = self.actions == rules.max_actions or (
            rules.min_score is not None and self.score < rules.min_score
        )
        self.actions, self.score = self.actions + 1, self.score + price(rules, action)
        if action is FORWARD:
            self.room = self.room[0] + self.heading[0], self.room[1] + self.heading[1]
            self.health.enter(self.room)
        elif action is LEFT or action is RIGHT:
            self.heading = (turn_left if action is LEFT else turn_right)(self.heading)
        elif action is SHOOT:
            self.shots += 1
        elif action is HEAL:
            self.health.heal()
        elif action is CLIMB and self.gold:
            self.score += rules.gold_home
        if is_stopped or self.health.left <= 0 or (rules.arrows is not None and self.shots > rules.arrows):
            self.score = -inf
