"""All that the commands need to know of a game beyond its rules."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple, Self

from planners.game import CHANCE, Game, Move
from planners.harness.clock import UNLIMITED, Limits
from planners.harness.recording import Json
from planners.match import Factory, Match
from wumpus_ui.common.text import Line
from wumpus_ui.web.page import Board

AnyMatch = Match[Any, Any]


class Key(NamedTuple):
    """A move that a person makes with a key, in the terminal and on the page, or with a button."""

    action: str  # its name
    keys: tuple[str, ...]  # as a browser names them: "a", " ", "ArrowUp", "ShiftRight"
    label: str  # on the button
    does: str
    person: int = 0  # in real time, which of the people at the keyboard it belongs to


class Step(NamedTuple):
    """What one frame shows. The start has no moves."""

    moves: Sequence[Move[Any, Any]]
    views: Sequence[Sequence[Any]]  # for each move, what its movers were shown
    state: Any  # under fog, only what the person may see of it
    secret: bool = False  # whether the others' actions and reasons are kept from the person


class Space(NamedTuple):
    """How much of the screen a picture may take. A pipe or a file sets no limit."""

    columns: int = sys.maxsize
    rows: int = sys.maxsize
    encoding: str = "ascii"


class Reading(NamedTuple):
    """What a person's typing comes to so far."""

    move: str | None  # the name of the legal action that Enter would play
    hint: str  # what it would do, what is missing, or what is wrong


class Looks(NamedTuple):
    """How a game is drawn, in the terminal and on the page. Each function is first given the `Game`."""

    # A state as text, in some space. The last argument is the player, if any, whom a person steers.
    draw: Callable[[Any, Any, Space, int | None], Iterable[Line]]
    status: Callable[[Any, Any, int], Line]  # a state after so many steps, in a line
    legend: str
    # Makes a function that is given each step in order, and gives the board its frame. Under fog, the second
    # argument is the first person's player, and a frame must hold nothing of the others' views.
    framer: Callable[[Any, int | None], Callable[[Step], Json]]
    board: Board


class Description(ABC):
    """One game with its options. A seat is what one SPEC fills: a player, or a team.

    It travels to the arena's workers, so it must pickle. Only the abstract methods have no default.
    """

    name: ClassVar[str]  # of the game in a recording, and of its board
    looks: ClassVar[Looks]
    agents: ClassVar[Mapping[str, str]]  # the built-in SPECs; `human` is added
    hand: ClassVar[str] = "wumpus_ui.play.match.players:Hand"  # the class that stands for `human`
    limits: ClassVar[Limits] = UNLIMITED
    pace: ClassVar[float] = 0.125  # seconds for each step that is watched
    keys_help: ClassVar[str] = ""
    caption_rows: ClassVar[int] = 1  # in the terminal, for a move and its reasons

    game: Game[Any, Any]
    seats: Sequence[str]  # their names
    title: str
    keys: Sequence[Key] = ()  # with none, moves are typed by name, or picked on the board
    tick: float | None = None  # in real time: the seconds that people have for a move
    fog: bool = False  # whether a person is kept from seeing what the other seats see and do

    # Setting a game up

    @abstractmethod
    def to_data(self) -> Json:
        """Give all that it takes to make this game again, for a recording."""

    @classmethod
    @abstractmethod
    def from_data(cls, data: Json) -> Self:
        """Undo `to_data`, checking each value with `planners.harness.recording.typed`."""

    def for_seed(self, seed: int) -> Self:
        """Describe one game of a batch, if its board depends on its seed."""
        return self

    def start(self, agents: Sequence[Factory[Any, Any]], seed: int) -> AnyMatch:
        return Match(self.game, dict(zip(self.seats, agents, strict=True)), seed, self.limits)

    def seat_of(self, player: int) -> int:
        return player

    def time_limit(self) -> float:
        """Give the seconds after which an unwatched game with a user's agent is abandoned."""
        return 1800

    # The result

    def scores(self, match: AnyMatch) -> Sequence[float]:
        """Give each seat's."""
        return self.game.scores(match.state)

    def winners(self, match: AnyMatch) -> Sequence[int]:
        """List the winning seats of a game that was finished or forfeited. A tie has none."""
        scores = dict(enumerate(self.scores(match)))
        if match.halt and match.halt.player is not None:
            del scores[self.seat_of(match.halt.player)]
        best = [seat for seat in scores if scores[seat] == max(scores.values())]
        return best if len(best) == 1 else []

    def ending(self, match: AnyMatch) -> tuple[str, str]:
        """Give a word and a phrase for how the rules ended a game."""
        winners = " and ".join(self.seats[seat] for seat in self.winners(match))
        return ("win", f"{winners} won") if winners else ("tie", "nobody won")

    # Words

    def options(self) -> Json:
        """Give the game's own keys of the JSON report."""
        return {}

    def facts(self) -> Mapping[str, str]:
        """Give the lines that open a report, by their headings."""
        return {}

    def line_up(self, specs: Sequence[str]) -> str:
        return ", ".join(f"{seat}: {spec}" for seat, spec in zip(self.seats, specs, strict=True))

    def name_action(self, action: Any) -> str:
        """Give what a person types, and a board sends. No two legal actions may share a name."""
        return str(action)

    def tell(self, before: Any, action: Any) -> str:
        """Give what the log shows of an action, given the state before it."""
        return self.name_action(action)

    def read_move(self, state: Any, text: str, names: Sequence[str]) -> Reading:
        """Make sense of typing, given the legal actions' names: one of them, or enough to single it out."""
        fitting = [name for name in names if name.lower() == text]
        fitting = fitting or [name for name in names if name.lower().startswith(text)]
        hint = ", ".join(fitting) or "no legal move begins like that"
        return Reading(fitting[0] if len(fitting) == 1 else None, hint)

    def name_player(self, player: int) -> str:
        """Give what stands before a player's action in the log."""
        return "Chance" if player == CHANCE else self.seats[player].capitalize()

    # Pictures

    def ends_step(self, state: Any) -> bool:
        """Say whether a state is worth a frame. Otherwise, its move is shown together with the next."""
        return True

    def view(self, state: Any, people: Sequence[int]) -> Any:
        """Under fog, give what these players, who share a screen, may see. By default, the first's view."""
        return self.game.view(state, people[0], Random(0))

    def is_out(self, state: Any, player: int) -> bool:
        """Say whether a player will never move again. Nothing is kept from people who are all out."""
        return False

    def picture(self, state: Any, space: Space, person: int | None) -> Iterable[Line]:
        return self.looks.draw(self.game, state, space, person)

    def scenery(self) -> Json:
        """Give the board the keys of the document that never change."""
        return {}
