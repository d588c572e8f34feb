"""Which rules to play when none are named: those that the agents and the caves were made for."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from wumpus.agents import AgentFactory
from wumpus.agents.students import Student, course_of
from wumpus.cave import Cave, MapError
from wumpus.rooms import some, some_rooms
from wumpus.rules import COURSE, HCMUS_2024, Rules
from wumpus.things import PITS


class UnclearRules(ValueError):
    """No one set of rules fits a game, or a batch of them."""

    def __init__(self, message: str, choices: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.choices = list(choices)


def rules_for(
    agents: Iterable[str | AgentFactory], caves: Mapping[str, Cave], usual: Rules = COURSE
) -> Rules:
    """A student's agent is told nothing, so it takes its course's rules for granted. `caves` are by name.

    >>> rules_for(["logical"], {"tiny": Cave(2, 2, (1, 1), gas={(2, 2)})}).name
    'hcmus-2024'
    """
    wishes: dict[Rules, list[str]] = defaultdict(list)
    for agent in agents:
        if isinstance(agent, Student):
            wishes[agent.course.rules].append(agent.spec)
        elif isinstance(agent, str) and (course := course_of(agent)):
            wishes[course.rules].append(agent)
    has_students = bool(wishes)
    for name, cave in caves.items():
        if _is_of_2024(cave):
            if cave.written_pg and not cave.gas:
                rooms = some_rooms(cave.written_pg)
                raise MapError(
                    f"{name}: PG in {rooms} is unclear. Write P_G for gas, or P,G for a pit and gold."
                )
            wishes[HCMUS_2024].append(name)
        elif not has_students:
            wishes[usual].append(name)
    if len(wishes) > 1:
        sides = "; ".join(f"{rules.name} for {some(names)}" for rules, names in wishes.items())
        raise UnclearRules(
            f"no rules are named, and no one set fits all: {sides}.", [rules.name for rules in wishes]
        )
    return next(iter(wishes), usual)


def _is_of_2024(cave: Cave) -> bool:
    """Only those rules have gas, potions and stacks. A pit that is listed twice is just a pit."""
    stacked = any(rooms for kind, rooms in cave.stacks.items() if kind != PITS.kind)
    return bool(cave.gas or cave.potions or stacked)
