"""Playing a MyAI.py, as the Python shell of UC Irvine's CS 171 does."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from reprlib import repr as briefly
from types import ModuleType
from typing import Any

from wumpus.agents.students.classes import find_class
from wumpus.rules import Action, Briefing, Percept

ACTIONS = {
    "TURN_LEFT": Action.LEFT,
    "TURN_RIGHT": Action.RIGHT,
    "FORWARD": Action.FORWARD,
    "SHOOT": Action.SHOOT,
    "GRAB": Action.GRAB,
    "CLIMB": Action.CLIMB,
}
WASTED = Action.HEAL  # which does nothing in a cave without potions, and costs what any action does


class UciAgent:
    def __init__(self, student: type, answers: type[Any], briefing: Briefing) -> None:
        self._class, self._answers = student, answers
        self.restart()

    def restart(self) -> None:
        """The shell has no tries, so its agents expect to be new in every game."""
        self._student = self._class()

    def act(self, percept: Percept) -> Action:
        breeze, stench, glitter, bump, scream = percept
        answer = self._student.getAction(stench, breeze, glitter, bump, scream)
        if isinstance(answer, self._answers):
            self.reason = ""
            return ACTIONS[answer.name]
        self.reason = (
            f"getAction returned {briefly(answer)}, which is no Agent.Action, so the turn is wasted."
        )
        return WASTED


def adapt(module: ModuleType, named: str) -> Callable[[Briefing], UciAgent] | None:
    student = find_class(module, named, "MyAI", "getAction")
    if student is None:
        return None
    base = import_module(f"{module.__package__}.Agent").Agent  # the student's copy of Agent.py, or else ours
    return partial(UciAgent, student, base.Action)
