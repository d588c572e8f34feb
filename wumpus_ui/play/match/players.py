"""Making the agent of any SPEC: a built-in one, a user's class or a person."""

from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from planners.export.bundle import files_of
from planners.game import Agent
from planners.harness.loading import settings_for_a_game, trying_out
from planners.harness.recording import Puppet
from planners.harness.settings import OwnSettings
from planners.harness.spec import resolve
from planners.match import Factory
from wumpus_ui.play.agents import HUMAN, agent_file
from wumpus_ui.play.match.description import Description


class Hand(Puppet):
    """Stands for a person."""

    def steers(self, player: int) -> bool:
        """Say whether the person chooses for this player of the seat."""
        return True


class Broken:
    """Stands for an agent that could not be made, so that the referee hears of it at the first move."""

    def __init__(self, error: BaseException) -> None:
        self.error = error

    def act(self, view: object) -> object:
        raise self.error


class Guest:
    """Stands for a user's agent, whose recursion limit or patch of `random` must not reach the others."""

    def __init__(self, agent: Agent[Any, Any], settings: OwnSettings) -> None:
        self.agent, self.settings = agent, settings
        self.reason: object = None

    def act(self, view: object) -> object:
        with self.settings.entered():
            action = self.agent.act(view)
            self.reason = getattr(self.agent, "reason", None)
        return action


def is_human(spec: str) -> bool:
    return spec.partition(":")[0] == HUMAN


def users_file(description: Description, spec: str) -> Path | None:
    built_in = is_human(spec) or spec.partition(":")[0] in description.agents
    return None if built_in else agent_file(spec)


def find_agent(description: Description, spec: str) -> partial[Any]:
    """This runs a user's file afresh, so its globals remember no game."""
    return resolve(spec, {**description.agents, HUMAN: description.hand})


def check_agent(description: Description, spec: str, seat: int) -> list[Path | None]:
    """Refuse a bad SPEC, option or file of weights. List the files that the agent reads."""
    with trying_out(spec):
        make, file = find_agent(description, spec), users_file(description, spec)
        if not file:  # a user's class may hang, so it is made only in a game
            make(description.game, seat, Random(0))
    options = make.keywords.values()
    helpers = (users_file(description, value) for value in options if isinstance(value, str))
    return [file, *helpers, *files_of(make).values()]


def factory(description: Description, spec: str) -> Factory[Any, Any]:
    with (own := settings_for_a_game(spec)).entered():
        make = find_agent(description, spec)

    def make_or_fail_later(game: object, seat: int, luck: Random) -> Agent[Any, Any]:
        try:
            with own.entered():
                agent: Agent[Any, Any] = make(game, seat, luck)
        except (Exception, SystemExit) as error:
            return Broken(error)
        return Guest(agent, own) if ".py" in spec and not is_human(spec) else agent

    return make_or_fail_later
