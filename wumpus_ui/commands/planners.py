"""The command `planners`."""

from argparse import Namespace
from collections.abc import Iterator
from inspect import getdoc
from pkgutil import resolve_name
from typing import Any

from planners.agents import PLANNERS
from planners.planner import Planner
from planners.spec import describe
from wumpus_ui.terminal import Line, Terminal, fill

INDENT = " " * 6


def list_planners(arguments: Namespace) -> None:
    if arguments.name is not None and arguments.name not in PLANNERS:
        raise ValueError(f"there is no planner {arguments.name!r}. Choose from {', '.join(PLANNERS)}.")
    planners = {name: resolve_name(PLANNERS[name]) for name in PLANNERS if arguments.name in (None, name)}
    terminal = Terminal()
    if arguments.json:
        data = {
            name: {"summary": getdoc(planner), "options": [option._asdict() for option in describe(planner)]}
            for name, planner in planners.items()
        }
        terminal.show_json({"planners": data})
        return
    for name, planner in planners.items():
        terminal.show(page(name, planner, terminal.width))
    terminal.show([[("Write a SPEC as NAME:OPTION=VALUE,OPTION=VALUE.", "dim")]])


def page(name: str, planner: type[Planner[Any, Any]], width: int) -> Iterator[Line]:
    yield [(name, "bold")]
    yield from ([(f"  {row}", "")] for row in fill((getdoc(planner) or "").split(), width - 2))
    if usual := planner.usual_budget:
        limits = ", ".join(f"{kind}={limit}" for kind, limit in vars(usual).items() if limit)
        yield [(f"  With no limit given: {limits}.", "")]
    for option in describe(planner):
        yield [(f"  {option.name}={option.default}", "cyan"), (f"  ({' | '.join(option.choices)})", "dim")]
        yield from ([(INDENT + row, "")] for row in fill(option.meaning.split(), width - len(INDENT)))
    yield []
