"""The agent that others are measured against: it infers nothing, and draws its moves by lot."""

from random import Random

from pathing.grid import turn_left, turn_right
from wumpus.rules import Action, Briefing, Percept

MOVES = Action.FORWARD, Action.LEFT, Action.RIGHT
PATIENCE = 200  # actions, after which it leaves without gold; where nothing kills it, a game must still end


class RandomAgent:
    """Grabs gold that it stumbles on, and climbs out if it then comes by the start."""

    def __init__(self, briefing: Briefing, *, seed: int | None = None) -> None:
        self.briefing = briefing
        self.random = Random(None if seed is None else f"agent {seed}")  # not the draws that made the cave
        self.restart()

    def restart(self) -> None:
        self.room, self.heading = self.briefing.start, self.briefing.rules.heading
        self.done: list[Action] = []

    def act(self, percept: Percept) -> Action:
        self._keep_track(percept)
        action, self.reason = self._choose(percept)
        self.done.append(action)
        return action

    def _choose(self, percept: Percept) -> tuple[Action, str]:
        if percept.glitter:
            return Action.GRAB, "It glitters here."
        if self.room == self.briefing.start and Action.GRAB in self.done:
            return Action.CLIMB, "Chance has led back to the start, with gold."
        if self.room == self.briefing.start and len(self.done) >= PATIENCE:
            return Action.CLIMB, f"This is the start, and {len(self.done)} actions have found no gold."
        may_shoot = percept.stench and self.done.count(Action.SHOOT) != self.briefing.rules.arrows
        choices = (*MOVES, Action.SHOOT) if may_shoot else MOVES
        return self.random.choice(choices), f"Drawn by lot from {', '.join(each.value for each in choices)}."

    def _keep_track(self, percept: Percept) -> None:
        match self.done[-1:]:
            case [Action.FORWARD] if not percept.bump:
                self.room = self.room[0] + self.heading[0], self.room[1] + self.heading[1]
            case [Action.LEFT]:
                self.heading = turn_left(self.heading)
            case [Action.RIGHT]:
                self.heading = turn_right(self.heading)
