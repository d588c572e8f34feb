"""One game of any kind, from a seed: who plays, what they saw and did, how long they took, and who failed."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, Generic, NamedTuple, Self

from planners.game import CHANCE, Action, Agent, Dice, Forfeit, Game, Move, State, play
from planners.harness.clock import UNLIMITED, Clock, Limits, Overtime

Factory = Callable[[Any, int, Random], Agent[State, Action]]  # called with the game, a seat and its luck
FORFEITED, UNFINISHED = "forfeited", "unfinished"


class Halt(NamedTuple):
    """Why a game ended before its rules ended it."""

    outcome: str  # FORFEITED or UNFINISHED
    cause: str
    player: int | None = None  # who forfeited


class Match(Generic[State, Action]):
    """`seats` names each agent. With fewer seats than players, they share the players out in rotation.

    The seed fixes all luck that `dice` does not. What CHANCE does before the first player's move is done
    at once.
    """

    def __init__(
        self,
        game: Game[State, Action],
        seats: Mapping[str, Factory[State, Action]],
        seed: int,
        limits: Limits = UNLIMITED,
        dice: Dice[State, Action] | None = None,
    ) -> None:
        self.game, self.state, self.names = game, game.start(), list(seats)
        self.history: list[Move[State, Action]] = []  # CHANCE's moves too
        self.views: list[list[State]] = []  # for each move of the history, what its players were shown
        self.clock = Clock(game.players, limits)
        self.halt: Halt | None = None
        self.agents: list[Agent[State, Action]] = []
        try:
            for seat, (name, make) in enumerate(seats.items()):
                with self.clock.setting_up(seat):
                    self.agents.append(make(game.public(), seat, Random(f"{name} {seed}")))
        except Overtime as fault:
            self._forfeit(fault)
        self._shown: list[State] = []
        players = [_Timed(self, player) for player in range(game.players)]
        self._moves = play(game, players, Random(seed), dice)
        while CHANCE in game.movers(self.state):
            self._take(next(self._moves))

    @property
    def over(self) -> bool:
        return self.halt is not None or not self.game.movers(self.state)

    @property
    def cause(self) -> str:
        return self.halt.cause if self.halt else ""

    def agent_of(self, player: int) -> Agent[State, Action]:
        return self.agents[player % len(self.names)]

    def advance(self) -> Move[State, Action] | None:
        """Play one move. There is none if the game is over, or if a mover forfeits."""
        if self.over:
            return None
        try:
            move = next(self._moves)
        except (Forfeit, Overtime) as fault:
            self._forfeit(fault)
            return None
        self._take(move)
        return move

    def finish(self) -> Self:
        while self.advance():
            pass
        return self

    def _take(self, move: Move[State, Action]) -> None:
        self.views.append(self._shown)
        self.history.append(move)
        self.state, self._shown = move.state, []

    def _forfeit(self, fault: Forfeit | Overtime) -> None:
        culprit = self.names[fault.player % len(self.names)]
        self.halt = Halt(FORFEITED, f"{culprit} {fault.cause}", fault.player)


class _Timed(Generic[State, Action]):
    """Stands between the referee and one player's agent."""

    def __init__(self, match: Match[State, Action], player: int) -> None:
        self.match, self.player = match, player
        self.reason: object = None

    def act(self, view: State) -> Action:
        self.match._shown.append(view)
        agent = self.match.agent_of(self.player)
        with self.match.clock.moving(self.player):
            action = agent.act(view)
        self.reason = getattr(agent, "reason", None)
        return action
