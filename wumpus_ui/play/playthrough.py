"""What a game must supply so that it can be shown, saved and played on a page."""

from abc import ABC, abstractmethod
from argparse import Namespace
from collections.abc import Callable, Sequence
from typing import Any, Self

from planners.harness.recording import Json
from wumpus_ui.common.terminal import Results
from wumpus_ui.web.page import Board


class Playthrough(Results, ABC):
    """One game from its start to its end. As `Results`, it sums up as much as has been played."""

    board: Board
    by_hand: bool  # whether a person takes part
    live: bool = True  # False if the game was played elsewhere, so that every step is here already

    @property
    @abstractmethod
    def length(self) -> int:
        """The number of steps so far."""

    @property
    def final_length(self) -> int | None:
        """The number of steps in all, if a recording tells it before they are played."""
        return None

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    def begun(self) -> bool:
        """Whether there is anything to save."""
        return bool(self.length) or self.over

    @property
    def complete(self) -> bool:
        """Whether the game is over, and no further try at it is to come."""
        return self.over

    def earlier_tries(self) -> Sequence["Playthrough"]:
        """Give the tries before this one, each as it stood at its end."""
        return ()

    @abstractmethod
    def step(self) -> bool:
        """Let the agents play one step, unless the game is over or waits for a person. Say if they did."""

    @abstractmethod
    def act(self, names: list[Any]) -> None:
        """Play the actions that a person chose on the page. Raise `BadRequest` if the list is malformed."""

    def finish(self) -> None:
        """Play on until the game is over or waits for a person."""
        while self.step():
            pass

    def in_the_end(self) -> Self:
        """Give the game to save and sum up. A recorded one is whole, however little of it was watched."""
        return self

    @abstractmethod
    def play_in_terminal(self, arguments: Namespace) -> None:
        """Play until the game ends or the user leaves it, showing as much as the arguments ask for."""

    @abstractmethod
    def recording(self) -> str: ...

    @abstractmethod
    def text(self) -> str:
        """Write the whole report, as for a file: the screen's size plays no part."""

    # The page. docs/wumpus/page.md lists the keys that its shell needs.

    @abstractmethod
    def heading(self, live: Json | None) -> Json:
        """Give the keys of the document that come before its frames."""

    @abstractmethod
    def framer(self, *, live: bool) -> Callable[[int], Json]:
        """Make a function that gives frame 0, the start, and then in order the frame after each step."""

    @abstractmethod
    def result(self) -> Json:
        """Say how the game ended, or that it was stopped."""

    def prompt(self) -> Json:
        """Give the keys that tell a live page who must move next."""
        return {}
