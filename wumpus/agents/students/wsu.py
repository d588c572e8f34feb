"""Playing an Agent.py or a PyAgent.py, as the simulator of Washington State's CptS 440/540 does."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import Any

from wumpus.agents.students.classes import find_class
from wumpus.rules import Action, Briefing, Percept

ACTIONS = Action.FORWARD, Action.LEFT, Action.RIGHT, Action.GRAB, Action.SHOOT, Action.CLIMB  # by number
SENSES = "stench", "breeze", "glitter", "bump", "scream"


class WsuAgent:
    """Makes the simulator's five calls, whose names in PyAgent.py all begin with `PyAgent_`."""

    def __init__(self, student: object, prefix: str, briefing: Briefing) -> None:
        self._student, self._prefix, self._tries_left = student, prefix, briefing.tries
        self._call("Constructor")
        self.restart()

    def restart(self) -> None:
        self._tries_left -= 1
        self._call("Initialize")

    def act(self, percept: Percept) -> Any:
        answer = self._call("Process", *(int(getattr(percept, sense)) for sense in SENSES))
        return ACTIONS[int(answer)] if answer in range(len(ACTIONS)) else answer  # the run refuses any other

    def game_over(self, outcome: str, score: int) -> None:
        self._call("GameOver", score)
        if not self._tries_left:
            self._call("Destructor")

    def _call(self, name: str, *arguments: int) -> Any:
        return getattr(self._student, self._prefix + name)(*arguments)


class AgentClass:
    """Passes those calls on to the class in an Agent.py."""

    def __init__(self, student: type, percept: type) -> None:
        self._class, self._percept = student, percept

    def Constructor(self) -> None:
        self._agent = self._class()

    def Initialize(self) -> None:
        self._agent.Initialize()

    def Process(self, *senses: int) -> Any:
        percept = self._percept()
        vars(percept).update(zip(SENSES, map(bool, senses), strict=True))
        return self._agent.Process(percept)

    def GameOver(self, score: int) -> None:
        self._agent.GameOver(score)

    def Destructor(self) -> None:
        del self._agent


def adapt(module: ModuleType, named: str) -> Callable[[Briefing], WsuAgent] | None:
    if hasattr(module, "PyAgent_Process") and not named:
        return partial(WsuAgent, module, "PyAgent_")
    student = find_class(module, named, "Agent", "Process")
    if student is None:
        return None
    percept = import_module(f"{module.__package__}.Percept").Percept  # the student's copy, or else ours
    return partial(WsuAgent, AgentClass(student, percept), "")
