"""The grammar that belongs to no one game: `replay`, `planners`, and the options of any game's `play`."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from wumpus_ui.common.arguments import Parser, add_options, positive, seconds


class GameEntry(NamedTuple):
    """What `replay` and `planners` know of a game."""

    commands: str  # the module that has its `replay(envelope, arguments)`
    takes_planners: bool  # if so, that module also has `example()`, which gives a `Description`


def define_replay(parser: Parser, games: dict[str, GameEntry]) -> None:
    parser.description = "Show a game that --record saved."
    parser.set_defaults(command="wumpus_ui.play.show:replay", known_games=games)
    parser.add_argument("recording", metavar="RECORDING", type=Path, help="the file that --record wrote")
    add_view_options(parser)


def define_planners(parser: Parser, games: dict[str, GameEntry]) -> None:
    games = {name: game for name, game in games.items() if game.takes_planners}
    parser.description = "List the planners that play any game, with the options that a SPEC can give them."
    parser.set_defaults(command="wumpus_ui.play.planners:list_planners", known_games=games)
    parser.add_argument("name", metavar="NAME", nargs="?", help="only this planner")
    parser.add_argument("--game", choices=list(games), help="list this game's agents, with its own defaults")
    add_options(parser, "--json")


def add_view_options(parser: Parser) -> None:
    """Add every option that `show` reads."""
    report = parser.add_argument_group("the report")
    add_options(view := report.add_mutually_exclusive_group(), "--gui")
    view.add_argument("--watch", action="store_true", help="step through the game in the terminal")
    add_options(report, "--html", "--record")
    report.add_argument("--output", metavar="FILE", type=Path, help="also save the full report as plain text")
    add_options(report, "--quiet", "--json")


def add_play_options(parser: Parser) -> None:
    parser.set_defaults(watch=False, output=None)
    add_options(parser, "--seed")
    batch = parser.add_argument_group("a batch")
    batch.add_argument("--games", metavar="N", type=positive, default=1, help="how many (default: 1)")
    add_options(batch.add_mutually_exclusive_group(), "--jobs", "--cluster")
    limit = "for each game (by default, only an unwatched game of a FILE.py has one)"
    batch.add_argument("--time-limit", metavar="SECONDS", type=seconds, help=limit)
    add_options(parser.add_argument_group("the report"), "--gui", "--html", "--record", "--quiet", "--json")
