"""A game as the page reads it."""

from collections.abc import Iterator

from planners.harness.recording import Json
from wumpus_ui.play.playthrough import Playthrough


class Document:
    """Makes each frame once, however often it is asked for."""

    def __init__(self, game: Playthrough, *, live: bool = False) -> None:
        self.game, self.frame_of = game, game.framer(live=live)
        self._frames: list[Json] = []

    def catch_up(self) -> Iterator[int]:
        """Make the frames that are missing, and yield the number of each."""
        for number in range(len(self._frames), self.game.length + 1):
            self._frames.append(self.frame_of(number))
            yield number

    def frames(self, first: int = 0) -> list[Json]:
        list(self.catch_up())
        return self._frames[first:]

    def whole(self, live: Json | None = None) -> Json:
        return self.game.heading(live) | {"frames": self.frames(), "result": self.game.result()}
