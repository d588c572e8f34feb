"""The live page's side of a game: stepping agents, playing by hand, or showing a recording."""

from collections.abc import Callable
from time import monotonic

from wumpus_ui.games.cave.session import MAX_STEPS, STEP_SECONDS
from wumpus_ui.play.match.document import Document
from wumpus_ui.play.match.run import Run
from wumpus_ui.web.server import BadRequest, Json, field


class LiveSession:
    def __init__(self, run: Run) -> None:
        self.run, self.page = run, Document(run, run.viewer)
        self.calls: dict[str, Callable[[Json], Json]] = (
            {"act": self.act} if run.hands else {"advance": self.advance}
        )

    def document(self) -> Json:
        run, description = self.run, self.run.description
        live: Json = {"id": 1, "human": bool(run.hands)}
        if run.hands:
            self._let_agents_answer()
            keys = [key._asdict() for key in description.keys]
            live |= {"people": list(run.hands), "keys": keys, "tick": description.tick}
        return self.page.whole() | {"live": live} | self._news(0)

    def advance(self, request: Json) -> Json:
        have, count = self._frames_held(request), min(field(request, "count", int), MAX_STEPS)
        deadline = monotonic() + STEP_SECONDS
        while len(self.run.steps) < have + count and self.run.step():  # another tab may have played some
            if monotonic() > deadline:
                break
        return self._news(have)

    def act(self, request: Json) -> Json:
        """Play one action for each person awaited. In real time, every person sends one."""
        run, have, names = self.run, self._frames_held(request), field(request, "actions", list)
        senders = list(run.hands) if run.description.tick else run.awaited
        if not run.match.over:
            if len(names) != len(senders) or not all(isinstance(name, str) for name in names):
                raise BadRequest("actions must list the name of an action for each person")
            run.step_by_hand([names[senders.index(player)] for player in run.awaited])
            self._let_agents_answer()
        return self._news(have)

    def _let_agents_answer(self) -> None:
        while not self.run.description.tick and self.run.step():
            pass

    def _frames_held(self, request: Json) -> int:
        if not 0 <= (have := field(request, "have", int)) <= len(self.run.steps):
            raise BadRequest("there are not so many frames")
        return have

    def _news(self, have: int) -> Json:
        run = self.run
        return {
            "frames": self.page.frames(have),
            "result": self.page.result() if run.match.over else None,
            "awaited": [{"player": player, "choices": list(run.choices(player))} for player in run.awaited],
        }


class ReplaySession:
    """The page gets the whole game at once, and has nothing to ask."""

    def __init__(self, run: Run) -> None:
        self.document = Document(run).whole
        self.calls: dict[str, Callable[[Json], Json]] = {}
