"""One game of classic Pac-Man, from a seed."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from planners.game import Agent, Forfeit, Move, play
from planners.pacman.agents import AGENTS
from planners.pacman.ghosts import GHOSTS
from planners.pacman.rules import Pacman, State
from planners.spec import resolve

AgentFactory = Callable[[Pacman, int, Random], Agent[State, str]]
UNFINISHED, FORFEITED = "unfinished", "forfeited"
PATIENCE = 1000  # the rules have no move limit, so a match is called off after this many without a dot


class Round(NamedTuple):
    """Pac-Man's move and the ghosts' answers, with the state after them."""

    actions: tuple[str, ...]  # by player; shorter if the game ended on the way
    reason: str
    state: State


class Match:
    """A game that is played as it is iterated, a `Round` at a time. The seed fixes all its luck."""

    def __init__(self, game: Pacman, agent: str | AgentFactory, seed: int, ghosts: str = "random") -> None:
        if ghosts not in GHOSTS:
            raise ValueError(f"there is no kind of ghost {ghosts!r}. Choose {' or '.join(GHOSTS)}.")
        factory = resolve(agent, AGENTS) if isinstance(agent, str) else agent
        self.game, self.state = game, game.start()
        self.agent = factory(game, 0, Random(f"pacman {seed}"))
        chasers = [GHOSTS[ghosts](game, i, Random(f"ghost {i} {seed}")) for i in range(1, game.players)]
        self.rounds: list[Round] = []
        self.outcome: str | None = None  # "win", "loss", UNFINISHED or FORFEITED
        self.cause = ""
        self._moves = play(game, [self.agent, *chasers], Random(seed))
        self._hungry = 0

    def __iter__(self) -> Iterator[Round]:
        while self.outcome is None:
            try:
                moves = self._one_round()
            except Forfeit as forfeit:
                self.outcome, self.cause = FORFEITED, f"the agent {forfeit.cause}"
                return
            self._hungry = self._hungry + 1 if moves[-1].state.food == self.state.food else 0
            self.state, self.outcome = moves[-1].state, moves[-1].state.outcome
            if self.outcome is None and self._hungry >= PATIENCE:
                self.outcome, self.cause = UNFINISHED, f"no dot was eaten in {PATIENCE:,} moves"
            self.rounds.append(
                Round(tuple(move.actions[0] for move in moves), moves[0].reasons[0], self.state)
            )
            yield self.rounds[-1]

    def finish(self) -> "Match":
        for _ in self:
            pass
        return self

    def _one_round(self) -> list[Move[State, str]]:
        moves = [next(self._moves)]
        while moves[-1].state.turn and not moves[-1].state.outcome:
            moves.append(next(self._moves))
        return moves
