"""What the commands say about a student's agent."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from planners.harness.spec import FILE_SPEC, either
from wumpus.agents import AGENTS
from wumpus.agents.students import HANDED_IN, course_of, handed_in
from wumpus.cave import Cave
from wumpus.episode import Run, UnclearRules, rules_for
from wumpus.rooms import some
from wumpus.rules import COURSE, RULES, Rules
from wumpus.scoring.audit import audit
from wumpus_ui.common.messages import warn
from wumpus_ui.common.text import counted


def open_folders(specs: Iterable[str]) -> list[str]:
    """Replace each folder by the students' agents in it."""
    opened = []
    for spec in specs:
        folder = Path(spec)
        if not spec or spec in AGENTS or not folder.is_dir():
            opened.append(spec)
            continue
        if not (files := handed_in(folder)):
            problem = f"{spec} was read as a folder of agents, but holds no {either(HANDED_IN)}"
            raise ValueError(f"{problem}. Name maps before --agent, and other agents by their files.")
        opened += map(str, files)
        served = {file.relative_to(folder).parts[0] for file in files}
        others = sorted(
            each.name for each in folder.glob("[!._]*") if each.is_dir() and each.name not in served
        )
        if others and files[0].parent != folder:  # else it is one student's folder, and these are parts of it
            warn(f"{spec}: no {either(HANDED_IN)} was found for {', '.join(others)}.")
    return opened


def audits(spec: str, tries: Sequence[Run]) -> list[dict[str, int]]:
    """Audit each try of a user's agent. Ours give their own reasons."""
    return [each._asdict() for each in audit(tries)] if FILE_SPEC.fullmatch(spec) else []


def audit_in_words(spec: str, tries: Sequence[Run]) -> list[str]:
    """Add up the tries' moves. The rooms that the last one left untried, they all did."""
    if not (found := audits(spec, tries)):
        return []
    moves = counted(sum(each["unproven_moves"] for each in found), "move")
    return [
        f"{moves} into a room not proven safe",
        f"{counted(found[-1]['untried_rooms'], 'safe room')} never tried",
    ]


def choose_rules(
    named: str | None, specs: Sequence[str], caves: Mapping[str, Cave], usual: Rules = COURSE
) -> Rules:
    if named:
        warn_of_other_rules(specs, RULES[named])
        return RULES[named]
    try:
        return rules_for(specs, caves, usual)
    except UnclearRules as error:
        flags = either(f"--rules {name}" for name in error.choices)
        raise ValueError(f"{error} Play them separately, or give {flags}.") from None


def warn_of_other_rules(specs: Iterable[str], rules: Rules) -> None:
    """Such an agent is told nothing, so it takes its own course's start and prices for granted."""
    strangers: dict[str, list[str]] = {}
    for spec in specs:
        if (course := course_of(spec)) and course.rules != rules:
            strangers.setdefault(course.rules.name, []).append(spec)
    for name, files in strangers.items():
        warn(f"{some(files)}: written for --rules {name}, but played under the {rules.name} rules.")
