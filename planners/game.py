"""What a game must say about itself for the planners to play it.

A `Game` holds the rules and whatever never changes. A state is any immutable, hashable value.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Generic, NamedTuple, Protocol, Self, TypeVar

State = TypeVar("State", bound=Hashable)
Action = TypeVar("Action", bound=Hashable)
Seen = TypeVar("Seen", contravariant=True)
Chosen = TypeVar("Chosen", covariant=True)

CHANCE = -1  # the mover who rolls the dice

Evaluation = Callable[[State], float]
Heuristic = Callable[[State, int], Evaluation[State]]  # for a search from this state, by this player
Ordering = Callable[[State, int], Sequence[Action]]  # a player's actions, the most promising first
Policy = Callable[[State, int, Random], Action]  # a quick choice, for rollouts
Dice = Callable[[State, Random], Action]  # what stands in for a game's `roll`


@dataclass(frozen=True)
class Advice(Generic[State, Action]):
    """What a game can tell a planner beyond its rules, by name. The first of each kind is the default."""

    heuristics: Mapping[str, Heuristic[State]] = field(default_factory=dict)
    orderings: Mapping[str, Ordering[State, Action]] = field(default_factory=dict)
    policies: Mapping[str, Policy[State, Action]] = field(default_factory=dict)


class Game(ABC, Generic[State, Action]):
    """A game of turns with nothing hidden needs only the abstract methods. Players count from 0."""

    players: int = 2
    idle: Action | None = None  # the action that does nothing, if the game has one

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def movers(self, state: State) -> Sequence[int]:
        """Say who acts now: one player, several at once, CHANCE alone, or nobody when the game is over."""

    @abstractmethod
    def actions(self, state: State, player: int) -> Sequence[Action]:
        """List a mover's legal actions; there is at least one."""

    @abstractmethod
    def result(self, state: State, actions: Sequence[Action]) -> State:
        """Give the state after one action by each mover. This is the forward model."""

    @abstractmethod
    def scores(self, state: State) -> Sequence[float]:
        """Give each player's score so far; more is better."""

    def chances(self, state: State, player: int) -> Sequence[tuple[Action, float]]:
        """Give each action of CHANCE its probability, or guess that of a player's. By default, all alike."""
        actions = self.actions(state, player)
        return [(action, 1 / len(actions)) for action in actions]

    def roll(self, state: State, random: Random) -> Action:
        """Draw an action for CHANCE. Override this if its actions are too many to list."""
        return draw(self.chances(state, CHANCE), random)

    def allows(self, state: State, action: Action) -> bool:
        """Say whether CHANCE could roll an action. Override this if its actions are too many to list."""
        return any(each == action and chance > 0 for each, chance in self.chances(state, CHANCE))

    @property
    def lists_chances(self) -> bool:
        """Say whether a planner may list CHANCE's actions: not if the game has a `roll` of its own."""
        return type(self).roll is Game.roll

    def view(self, state: State, player: int, random: Random) -> State:
        """Blank out what a player may not see. An agent is given nothing else."""
        return state

    def guess(self, view: State, player: int, random: Random) -> State:
        """Fill in a view's blanks at random, giving a state that the forward model can play on."""
        return view

    def public(self) -> Self:
        """Give the game as agents may know it. Override this if `start` holds a secret."""
        return self

    def phrase(self, action: Action) -> str:
        """Put an action into a few words, for a planner's reason."""
        return str(action)

    def advice(self) -> Advice[State, Action]:
        """Give one agent the game's own heuristics. Without any, it goes by the scores."""
        return Advice()


class Agent(Protocol[Seen, Chosen]):
    """Made as `Class(game, player, random)`. If it sets `reason` in `act`, the move's record has it."""

    def act(self, view: Seen, /) -> Chosen: ...


class Move(NamedTuple, Generic[State, Action]):
    """What the movers did and why, and the state after it."""

    movers: Sequence[int]
    actions: Sequence[Action]
    reasons: Sequence[str]
    state: State


class Forfeit(Exception):
    """An agent raised an error, or chose an illegal action."""

    def __init__(self, player: int, cause: str) -> None:
        super().__init__(player, cause)
        self.player, self.cause = player, cause

    def __str__(self) -> str:
        return f"player {self.player} {self.cause}"


def lead(scores: Iterable[float], player: int) -> float:
    """Say how far a player's score is ahead of the best of the others'."""
    others = list(scores)
    return others.pop(player) - (max(others) if others else 0)  # `default=` would be slow for a search


def draw(chances: Sequence[tuple[Action, float]], random: Random) -> Action:
    return random.choices([action for action, _ in chances], [chance for _, chance in chances])[0]


def play(
    game: Game[State, Action],
    agents: Sequence[Agent[State, Action]],
    random: Random,
    dice: Dice[State, Action] | None = None,
) -> Iterator[Move[State, Action]]:
    """Referee one game, a move at a time. Simultaneous movers do not see each other's choices."""

    def choose(player: int) -> tuple[Action, str]:
        if player == CHANCE:
            return (dice or game.roll)(state, random), ""
        view = game.view(state, player, random)
        try:
            action = agents[player].act(view)
        except (Exception, SystemExit) as error:
            raise Forfeit(player, f"raised {error!r}") from error
        legal = list(game.actions(state, player))
        try:
            action = legal[legal.index(action)]  # the agent's equal copy may hold numpy numbers
        except ValueError:
            raise Forfeit(player, f"chose {action!r}, which is not a legal action") from None
        return action, str(getattr(agents[player], "reason", None) or "")

    state = game.start()
    while movers := game.movers(state):
        actions, reasons = zip(*map(choose, movers), strict=True)
        state = game.result(state, actions)
        yield Move(movers, actions, reasons, state)
