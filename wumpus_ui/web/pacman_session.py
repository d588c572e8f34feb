"""The live page's side of a game of Pac-Man: stepping an agent, playing by hand, or showing a recording."""

from collections.abc import Callable
from itertools import islice
from time import monotonic

from planners.pacman import Match
from planners.pacman.recording import Recording, Setting
from planners.pacman.rules import DIRECTIONS, STOP
from wumpus_ui.pacman_game import Hand, move_by_hand
from wumpus_ui.web.cave_session import MAX_STEPS, STEP_SECONDS
from wumpus_ui.web.pacman_frames import document_of, frames_of, result_of
from wumpus_ui.web.server import BadRequest, Json, field


class LiveSession:
    def __init__(self, match: Match, setting: Setting) -> None:
        self.match, self.setting = match, setting
        self.by_hand = isinstance(match.agent, Hand)
        self.calls: dict[str, Callable[[Json], Json]] = (
            {"act": self.act} if self.by_hand else {"advance": self.advance}
        )

    def document(self) -> Json:
        live = {"live": {"id": 1, "human": self.by_hand}, "result": self._result()}
        return document_of(Recording.of(self.match, self.setting)) | live

    def advance(self, request: Json) -> Json:
        have, count = self._frames_held(request), min(field(request, "count", int), MAX_STEPS)
        missing = have + count - 1 - len(self.match.rounds)  # another tab may have played some of them
        deadline = monotonic() + STEP_SECONDS
        for _ in islice(self.match, max(missing, 0)):
            if monotonic() > deadline:
                break
        return self._news(have)

    def act(self, request: Json) -> Json:
        have, actions = self._frames_held(request), field(request, "actions", list)
        if len(actions) > MAX_STEPS or not all(action in [*DIRECTIONS, STOP] for action in actions):
            raise BadRequest("actions must be a short list of the names of actions")
        for action in actions:
            move_by_hand(self.match, action)
        return self._news(have)

    def _frames_held(self, request: Json) -> int:
        if not 0 <= (have := field(request, "have", int)) <= len(self.match.rounds) + 1:
            raise BadRequest("there are not so many frames")
        return have

    def _news(self, have: int) -> Json:
        return {"frames": frames_of(self.match.game, self.match.rounds, have), "result": self._result()}

    def _result(self) -> Json | None:
        return result_of(Recording.of(self.match, self.setting)) if self.match.outcome else None


class ReplaySession:
    """The page gets the whole game at once, and has nothing to ask."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.calls: dict[str, Callable[[Json], Json]] = {}

    def document(self) -> Json:
        return document_of(self.recording)
