"""Games as jobs for the arena, where an agent that hangs or crashes spoils only its own game."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import NamedTuple, Self

from planners.arena import Job, Result, game_seed
from planners.harness.loading import load_afresh
from planners.harness.recording import Json, Puppet
from planners.match import FORFEITED, UNFINISHED, Halt, Match
from planners.transcript import reenact, transcribe
from wumpus_ui.play.match.description import Description
from wumpus_ui.play.match.players import find_agent, users_file
from wumpus_ui.play.match.run import Run, Setting


class Performance(NamedTuple):
    """How one agent did in one game."""

    seat: int
    score: float
    won: bool
    forfeited: bool
    warnings: int
    moves: int
    seconds: float


class Tally(NamedTuple):
    """All that a batch keeps of a game."""

    setting: Setting
    outcome: str
    phrase: str
    cause: str
    steps: int
    agents: list[Performance]  # in the order in which they were given

    @classmethod
    def of(cls, run: Run, shift: int = 0) -> Self:
        """Sum up a game in which each agent sat `shift` seats further on than it was given."""
        match, scores, winners = run.match, run.description.scores(run.match), run.winners()

        def performance(seat: int) -> Performance:
            players = [each for each in range(run.game.players) if run.description.seat_of(each) == seat]
            return Performance(
                seat,
                scores[seat],
                won=seat in winners,
                forfeited=match.halt is not None and match.halt.player in players,
                warnings=sum(match.clock.warnings[player] for player in players),
                moves=sum(player in players for move in match.history for player in move.movers),
                seconds=sum(match.clock.seconds[player] for player in players),
            )

        seats = len(run.setting.specs)
        agents = [performance((given + shift) % seats) for given in range(seats)]
        return cls(run.setting, *run.ending(), match.cause, len(run.steps) - 1, agents)


@dataclass(frozen=True)
class Batch:
    """Games that differ in their seeds. From each to the next, every agent moves one seat on."""

    description: Description
    setting: Setting
    size: int
    time_limit: float | None = None

    def setting_of(self, index: int) -> Setting:
        """A game that is played alone has the seed itself, so a batch's seeds show its games again."""
        specs, seed = self.setting
        seated = tuple(specs[(seat - index) % len(specs)] for seat in range(len(specs)))
        return Setting(seated, game_seed(seed, index + 1) if self.size > 1 else seed)

    def job(self, index: int, play: Callable[[Self, int], object]) -> Job:
        """A job's key is its index. Built-in agents always come to an end, so they need no time limit."""
        limit = self.time_limit or (self.description.time_limit() if self._users_seats(index) else inf)
        return Job(str(index), partial(play, self, index), self.setting_of(index).seed, limit, self._import)

    def transcribe(self, index: int) -> Json:
        return transcribe(self._play(index).match)

    def tally(self, index: int) -> Tally:
        return Tally.of(self._play(index), index)

    def run_from(self, result: Result) -> Run:
        """Rebuild a game from its transcript, or stand in for one that never came back."""
        setting = self.setting_of(int(result.key))
        description = self.description.for_seed(setting.seed)
        if result.value:
            return Run(description, setting, reenact(description.game, setting.seed, result.value))
        match = Match(description.game, {"nobody": Puppet}, setting.seed)
        match.halt = Halt(UNFINISHED, result.failure)
        if len(suspects := self._users_seats(int(result.key)) or range(len(setting.specs))) == 1:
            match.halt = Halt(FORFEITED, result.failure, suspects[0])  # a seat's first player has its number
        return Run(description, setting, match)

    def _play(self, index: int) -> Run:
        setting = self.setting_of(index)
        return Run.start(self.description.for_seed(setting.seed), setting).finish()

    def _users_seats(self, index: int) -> list[int]:
        specs = self.setting_of(index).specs
        return [seat for seat, spec in enumerate(specs) if users_file(self.description, spec)]

    def _import(self) -> None:
        load_afresh(self.setting.specs, partial(find_agent, self.description))
