"""The command `planners`."""

from argparse import Namespace
from collections.abc import Iterator
from inspect import getdoc
from pkgutil import resolve_name
from typing import Any

from planners.agents import PLANNERS
from planners.azul import Azul
from planners.game import Advice
from planners.harness.spec import describe
from planners.pacman import Pacman
from planners.pacman.layout import parse_layout
from planners.pommerman import Pommerman
from wumpus_ui.common.terminal import Line, Terminal, fill

INDENT = " " * 6


def list_planners(arguments: Namespace) -> None:
    table = resolve_name(f"planners.{arguments.game}.agents:AGENTS") if arguments.game else PLANNERS
    if arguments.name is not None and arguments.name not in table:
        others = "" if arguments.game else " For a game's own agents, add --game."
        raise ValueError(f"there is no planner {arguments.name!r}. Choose from {', '.join(table)}.{others}")
    planners = {name: resolve_name(table[name]) for name in table if arguments.name in (None, name)}
    offered = {game: options for game, options in advice().items() if arguments.game in (None, game)}
    terminal = Terminal()
    if arguments.json:
        data = {
            name: {"summary": getdoc(planner), "options": [option._asdict() for option in describe(planner)]}
            for name, planner in planners.items()
        }
        terminal.show_json({"planners": data, "advice": offered})
        return
    for name, planner in planners.items():
        terminal.show(page(name, planner, terminal.width))
    terminal.show([[("Each game's own choices, its default first", "bold")]])
    for game, options in offered.items():
        offers = [f"{INDENT}{option}: {' | '.join(names)}" for option, names in options.items() if names]
        terminal.show([[(f"  {game}", "cyan")], *([(offer, "")] for offer in offers)])
    terminal.show([[], [("Write a SPEC as NAME:OPTION=VALUE,OPTION=VALUE.", "dim")]])


def advice() -> dict[str, dict[str, list[str]]]:
    """Name what each game offers for the options that take its advice."""
    offered: dict[str, Advice[Any, Any]] = {
        "pacman": Pacman(parse_layout("%%%%\n%P.%\n%%%%", "any maze")).advice(),
        "azul": Azul().advice(),
        "pommerman": Pommerman().advice(),
    }
    return {
        game: {"heuristic": [*each.heuristics], "ordering": [*each.orderings], "policy": [*each.policies]}
        for game, each in offered.items()
    }


def page(name: str, planner: type, width: int) -> Iterator[Line]:
    yield [(name, "bold")]
    yield from ([(f"  {row}", "")] for row in fill((getdoc(planner) or "").split(), width - 2))
    if usual := getattr(planner, "usual_budget", None):
        limits = ", ".join(f"{kind}={limit}" for kind, limit in vars(usual).items() if limit)
        yield [(f"  With no limit given: {limits}.", "")]
    for option in describe(planner):
        yield [(f"  {option.name}={option.default}", "cyan"), (f"  ({' | '.join(option.choices)})", "dim")]
        yield from ([(INDENT + row, "")] for row in fill(option.meaning.split(), width - len(INDENT)))
    yield []
