"""Agents that students wrote for a course's own simulator. Their files are SPECs, just as they are."""

import os
import re
import sys
from collections.abc import Callable
from functools import partial
from itertools import chain
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from planners.harness.spec import FILE_SPEC, SpecError, run_file
from wumpus.agents.students import uci, wsu
from wumpus.rules import UCI, WSU, Briefing, Rules

Maker = Callable[[Briefing], Any]


class Course(NamedTuple):
    """How to know a course's agents, and to run them. Patterns can recognise even a file that is broken."""

    rules: Rules
    defines: bytes
    imports: bytes
    file_name: str  # or the end of it
    modules: Path  # those that its simulator supplies
    adapt: Callable[[ModuleType, str], Maker | None]  # given a student's module, and any class that is named
    wanted: str  # in that module


COURSES = (
    Course(
        rules=WSU,
        defines=rb"def\s+PyAgent_Process\b|def\s+Process\s*\(\s*self\s*,\s*percept",
        imports=rb"^(from|import)\s+(Action|Orientation|Percept)\b",
        file_name="Agent.py",
        modules=Path(__file__).with_name("wsu_modules"),
        adapt=wsu.adapt,
        wanted="a class Agent with a method Process, or a function PyAgent_Process",
    ),
    Course(
        rules=UCI,
        defines=rb"class\s+MyAI\b|def\s+getAction\b",
        imports=rb"^from\s+Agent\s+import\b|import\s+MyAI\b",
        file_name="MyAI.py",
        modules=Path(__file__).with_name("uci_modules"),
        adapt=uci.adapt,
        wanted="a class MyAI with a method getAction",
    ),
)


# In order of rank, since the first two have an Agent.py beside them, as a base class or as their helper.
HANDED_IN = "MyAI.py", "PyAgent.py", "Agent.py"


def handed_in(folder: Path) -> list[Path]:
    """Find the students' agents in a folder and all below it: at most one in each."""
    found = []
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        agents = [name for usual in HANDED_IN for name in sorted(files) if _is_called(name, usual)]
        found += [Path(parent, name) for name in agents[:1]]
    return found


def _is_called(name: str, usual: str) -> bool:
    """Overlook the case of a name such as myAI.py. But an agent.py may be any helper."""
    return name == usual or name.lower() == usual.lower() != "agent.py"


def course_of(spec: str) -> Course | None:
    """Say for which course's simulator a SPEC's file was written, if any, without running it."""
    if not (match := FILE_SPEC.fullmatch(spec)):
        return None
    try:
        source = Path(match["file"]).expanduser().read_bytes()
    except OSError:  # whoever loads it will say why
        return None
    acts = re.search(rb"def\s+act\b", source)  # as an agent for this program does
    found = [course for course in COURSES if re.search(course.defines, source)]
    if not (acts or match["name"]):
        found += [course for course in COURSES if re.search(course.imports, source, re.MULTILINE)]
        found += [course for course in COURSES if match["file"].endswith(course.file_name)]
    return found[0] if found and not (acts and match["name"]) else None


class Student:
    """Makes agents. Each gets its own run of the files, as if the simulator were started for its cave."""

    def __init__(self, spec: str, course: Course) -> None:
        self.spec, self.course = spec, course
        match = FILE_SPEC.fullmatch(spec)
        assert match, "only a file has a course"
        if match["options"]:
            raise SpecError(
                f"{match['file']} takes no options, since its simulator passes none. Remove them."
            )
        load = partial(_load, Path(match["file"]), match["name"] or "", course)
        # Load the first one now, so that a broken file is refused here.
        self._makers = chain([load()], iter(load, None))

    def __call__(self, briefing: Briefing) -> Any:
        return next(self._makers)(briefing)


def _load(path: Path, name: str, course: Course) -> Maker:
    module = run_file(path, name, supplied=course.modules, builtins={"print": _print})
    if maker := course.adapt(module, name):
        return maker
    missing = f"agent {name!r}" if name else "agent"
    raise SpecError(f"{path} has no {missing}. Define {course.wanted}.")


def _print(*values: object, file: Any = None, **options: Any) -> None:
    """An agent's `__del__` may print long after its game, when standard output holds a report."""
    print(*values, file=file or sys.stderr, **options)
