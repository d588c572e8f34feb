"""One game of classic Pac-Man, from a seed."""

from collections.abc import Iterator
from typing import NamedTuple

from planners import match
from planners.game import Move
from planners.harness.spec import resolve
from planners.match import UNFINISHED, Factory, Halt
from planners.pacman.agents import AGENTS
from planners.pacman.ghosts import GHOSTS
from planners.pacman.rules import Pacman
from planners.pacman.state import State

AgentFactory = Factory[State, str]
PATIENCE = 1000  # the rules have no move limit, so a match is called off after this many without a dot


class Round(NamedTuple):
    """Pac-Man's move and the ghosts' answers, with the state after them."""

    actions: tuple[str, ...]  # by player; shorter if the game ended on the way
    reason: str
    state: State


class Match(match.Match[State, str]):
    """A game that is played as it is iterated, a `Round` at a time."""

    game: Pacman

    def __init__(self, game: Pacman, agent: str | AgentFactory, seed: int, ghosts: str = "random") -> None:
        if ghosts not in GHOSTS:
            raise ValueError(f"there is no kind of ghost {ghosts!r}. Choose {' or '.join(GHOSTS)}.")
        pacman = resolve(agent, AGENTS) if isinstance(agent, str) else agent
        seats: dict[str, AgentFactory] = {"pacman": pacman}
        super().__init__(game, seats | {f"ghost {i}": GHOSTS[ghosts] for i in range(1, game.players)}, seed)
        self.agent = self.agents[0]
        self.rounds: list[Round] = []
        self._food, self.hungry = self.state.food, 0  # moves since the last dot

    @property
    def outcome(self) -> str | None:
        """One of "win", "loss", UNFINISHED and FORFEITED, or None while the game goes on."""
        return self.halt.outcome if self.halt else self.state.outcome

    def __iter__(self) -> Iterator[Round]:
        while move := self.advance():
            if ends_round(move.state):
                yield self.rounds[-1]

    def advance(self) -> Move[State, str] | None:
        if (move := super().advance()) and ends_round(state := move.state):
            moves = self.history[len(self.rounds) * self.game.players :]
            self.rounds.append(Round(tuple(each.actions[0] for each in moves), moves[0].reasons[0], state))
            self._food, self.hungry = state.food, self.hungry + 1 if state.food == self._food else 0
            if self.hungry >= PATIENCE and not state.outcome:
                self.halt = Halt(UNFINISHED, f"no dot was eaten in {PATIENCE:,} moves")
        return move


def ends_round(state: State) -> bool:
    return state.turn == 0 or state.outcome is not None
