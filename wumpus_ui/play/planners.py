"""The command `planners`."""

from argparse import Namespace
from collections.abc import Iterator
from inspect import getdoc
from pkgutil import resolve_name
from typing import Any

from planners.agents import PLANNERS
from planners.game import Advice
from planners.harness.spec import describe
from wumpus_ui.common.terminal import Terminal
from wumpus_ui.common.text import Line, fill, styled

INDENT = 6


def list_planners(arguments: Namespace) -> None:
    names = [arguments.game] if arguments.game else arguments.known_games
    games = {name: resolve_name(arguments.known_games[name]).example() for name in names}
    table = games[arguments.game].agents if arguments.game else PLANNERS
    if arguments.name is not None and arguments.name not in table:
        others = "" if arguments.game else " For a game's own agents, add --game."
        raise ValueError(f"there is no planner {arguments.name!r}. Choose from {', '.join(table)}.{others}")
    planners = {name: resolve_name(table[name]) for name in table if arguments.name in (None, name)}
    offered = {name: choices(description.game.advice()) for name, description in games.items()}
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
        offers = [f"{option}: {' | '.join(names)}" for option, names in options.items() if names]
        terminal.show([[(f"  {game}", "cyan")], *styled(offers, indent=INDENT)])
    terminal.show([[], [("Write a SPEC as NAME:OPTION=VALUE,OPTION=VALUE.", "dim")]])


def choices(advice: Advice[Any, Any]) -> dict[str, list[str]]:
    """Name what a game offers for the options that take its advice."""
    return {"heuristic": [*advice.heuristics], "ordering": [*advice.orderings], "policy": [*advice.policies]}


def page(name: str, planner: type, width: int) -> Iterator[Line]:
    yield [(name, "bold")]
    yield from styled(fill((getdoc(planner) or "").split(), width - 2), indent=2)
    if usual := getattr(planner, "usual_budget", None):
        limits = ", ".join(f"{kind}={limit}" for kind, limit in vars(usual).items() if limit)
        yield [(f"  With no limit given: {limits}.", "")]
    for option in describe(planner):
        yield [(f"  {option.name}={option.default}", "cyan"), (f"  ({' | '.join(option.choices)})", "dim")]
        yield from styled(fill(option.meaning.split(), width - INDENT), indent=INDENT)
    yield []
