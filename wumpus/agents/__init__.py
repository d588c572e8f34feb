"""The agents, and how a SPEC finds one."""

from collections.abc import Callable, Sequence
from typing import Protocol

from kb.base import ENGINES
from planners.harness.spec import SpecError, resolve
from wumpus.agents.students import Student, course_of
from wumpus.rooms import Room
from wumpus.rules import Action, Briefing, Percept


class Agent(Protocol):
    """Anything that answers percepts with actions.

    After each `act`, a run also records the attributes `reason`, `told` and `learned`, if the agent has them.
    It calls two more methods, if they exist: `game_over(outcome, score)` when the rules end a game, and
    `restart()` before another try in the same cave.
    """

    def act(self, percept: Percept, /) -> Action:
        """Choose an action, given the percept that the last one left."""


class Planner:
    """An agent whose routes a run records too."""

    new_route: Sequence[Room] = ()  # from its own room, if the last `act` made a new plan


class UnsupportedGame(SpecError):
    """An agent raises this when it is made, if it cannot play such a game. No game is then begun."""


AgentFactory = Callable[[Briefing], Agent]

AGENTS = {
    "logical": "wumpus.agents.logical:LogicalAgent",
    "hunter": "wumpus.agents.hunter:HunterAgent",
    "utility": "wumpus.agents.utility:UtilityAgent",
    "random": "wumpus.agents.baseline:RandomAgent",
    "hybrid": "wumpus.agents.hybrid.agent:HybridAgent",
}


def find_agent(spec: str, *, engine: str = "sat", seed: int | None = None) -> AgentFactory:
    """Turn a SPEC into a maker of agents. `engine` and `seed` are defaults for a built-in one's options."""
    if course := course_of(spec):
        return Student(spec, course)
    factory = resolve(spec, AGENTS, engine=engine, seed=seed)
    if not hasattr(factory.func, "act"):
        raise SpecError(f"{spec} is not an agent. Give the class a method act(self, percept).")
    if spec.partition(":")[0] in AGENTS:
        engine = factory.keywords.get("engine", engine)
    if engine not in ENGINES:
        raise SpecError(f"there is no engine {engine!r}. Choose {' or '.join(ENGINES)}.")
    return factory


def make_agent(spec: str, briefing: Briefing, *, engine: str = "sat") -> Agent:
    """Make the agent that a SPEC names, ready for its first percept."""
    return find_agent(spec, engine=engine)(briefing)
