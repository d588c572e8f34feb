"""The grammar that belongs to no one game: `replay`, `planners`, and the options of any game's `play`."""

from __future__ import annotations

from operator import methodcaller
from pathlib import Path

from wumpus_ui.common import arguments as a

GUI = a.flag("--gui", "show the game on a live page in the browser")
HTML = a.value("--html", "FILE", Path, "also save the page, as a replay that needs no server")
RECORD = a.value("--record", "FILE", Path, "also save a recording, for the command replay")
WATCH = a.flag("--watch", "step through the game in the terminal")
OUTPUT = a.value("--output", "FILE", Path, "also save the full report as plain text")
VIEWS = a.group("the report", a.one_of(GUI, WATCH), HTML, RECORD, OUTPUT, a.QUIET, a.JSON)

LIMIT = "for each game (by default, only an unwatched game of a FILE.py has one)"
GAMES = a.value("--games", "N", a.positive, "how many", 1)
PLAY_OPTIONS: tuple[a.Part, ...] = (
    methodcaller("set_defaults", watch=False, output=None),
    a.SEED,
    a.group("a batch", GAMES, a.WORKERS, a.value("--time-limit", "SECONDS", a.seconds, LIMIT)),
    a.group("the report", GUI, HTML, RECORD, a.QUIET, a.JSON),
)


def training_report(weights: str, chart: str) -> a.Part:
    """Give the report's options for a command that learns weights."""
    saved = a.value("--weights", "FILE", Path, "save the result here", weights)
    plot = a.value("--plot", "FILE", Path, f"also save {chart}: .png, .svg or .pdf")
    return a.group("the report", saved, plot, a.QUIET, a.JSON)


def replay(games: dict[str, str]) -> a.Part:
    """`games` name the modules that have a `replay(envelope, arguments)`."""
    recording = a.value("recording", "RECORDING", Path, "the file that --record wrote")
    run = a.runs("play.show:replay", known_games=games)
    return a.command(
        "replay", "show a recorded game", "Show a game that --record saved.", run, recording, VIEWS
    )


def planners(games: dict[str, str]) -> a.Part:
    """`games` name the modules that have an `example()`, which gives a `Description`."""
    return a.command(
        "planners",
        "list the planners for any game, and their options",
        "List the planners that play any game, with the options that a SPEC can give them.",
        a.runs("play.planners:list_planners", known_games=games),
        a.value("name", "NAME", str, "only this planner", nargs="?"),
        a.choice("--game", list(games), "list this game's agents, with its own defaults"),
        a.JSON,
    )
