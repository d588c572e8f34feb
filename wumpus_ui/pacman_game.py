"""Starting a game of Pac-Man for any SPEC: a built-in agent, a user's class or a person."""

import random
from functools import partial
from pathlib import Path
from typing import Any

from planners.game import Agent
from planners.pacman import Match, Pacman
from planners.pacman.agents import AGENTS
from planners.pacman.recording import Setting
from planners.pacman.rules import STOP, State
from planners.spec import FILE_SPEC, resolve

HUMAN = "human"
PLAYERS = AGENTS | {HUMAN: f"{__name__}:Hand"}


class Hand:
    """Stands for a person: it does what it was last told to."""

    def __init__(self, game: Pacman, player: int, random: random.Random) -> None:
        self.action, self.reason = STOP, "Played by hand."

    def act(self, state: State) -> str:
        return self.action


class Broken:
    """Stands for an agent that could not be made, so that the referee hears of it at the first move."""

    def __init__(self, error: BaseException) -> None:
        self.error = error

    def act(self, state: State) -> str:
        raise self.error


def users_file(spec: str) -> Path | None:
    match = FILE_SPEC.fullmatch(spec)
    return Path(match["file"]).expanduser() if match and spec.partition(":")[0] not in PLAYERS else None


def check_agent(spec: str, game: Pacman) -> list[Path | None]:
    """Refuse a bad SPEC, option or file of weights. List the files that the agent reads."""
    make = resolve(spec, PLAYERS)
    if not users_file(spec):  # a user's class may hang, so it is made only in a game
        make(game, 0, random.Random(0))
    return [users_file(spec), *(value for value in make.keywords.values() if isinstance(value, Path))]


def start_match(game: Pacman, setting: Setting) -> Match:
    make = resolve(setting.agent, PLAYERS)  # this runs a user's file afresh, so its globals remember no game
    random.seed(f"agent {setting.seed}")  # for an agent that ignores the generator that it is given
    return Match(game, partial(_make_agent, make), setting.seed, setting.ghost_kind)


def move_by_hand(match: Match, action: str) -> None:
    """Play a person's move and the ghosts' answers. A push against a wall is no move."""
    assert isinstance(match.agent, Hand)
    if action in match.game.actions(match.state, 0):
        match.agent.action = action
        next(iter(match), None)


def _make_agent(make: partial[Any], game: Pacman, player: int, luck: random.Random) -> Agent[State, str]:
    try:
        agent: Agent[State, str] = make(game, player, luck)
    except (Exception, SystemExit) as error:
        return Broken(error)
    return agent
