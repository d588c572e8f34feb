"""What the commands say about a student's agent."""

from collections.abc import Iterable

from wumpus.agents.students import course_of
from wumpus.rooms import some
from wumpus.rules import Rules
from wumpus_ui.common.messages import warn


def warn_of_other_rules(specs: Iterable[str], rules: Rules) -> None:
    """Such an agent is told nothing, so it takes its own course's start and prices for granted."""
    strangers: dict[str, list[str]] = {}
    for spec in specs:
        if (course := course_of(spec)) and course.rules != rules:
            strangers.setdefault(course.rules.name, []).append(spec)
    for name, files in strangers.items():
        warn(f"{some(files)}: written for --rules {name}, but played under the {rules.name} rules.")
