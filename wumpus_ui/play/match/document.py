"""A game as the page reads it. docs/wumpus/page.md lists the keys that the shell needs."""

from planners.harness.transcript import Json
from wumpus_ui.play.match.run import Run


class Document:
    """Frame 0 is the start, and frame k the state after step k. Each is made once."""

    def __init__(self, run: Run, viewer: int | None = None) -> None:
        self.run, self.viewer = run, viewer
        self._frames: list[Json] = []
        self._frame_of = run.description.framer(viewer)

    def whole(self) -> Json:
        description, (specs, seed) = self.run.description, self.run.setting
        return {
            "game": description.name,
            "title": description.title,
            "subtitle": f"{description.line_up(specs)}, seed {seed}",
            "warnings": [],
            "live": None,
            "agents": specs,
            "viewer": self.viewer,
            "speed": 1 / description.pace,
            **description.scenery(),
            "frames": self.frames(),
            "result": self.result(),
        }

    def frames(self, first: int = 0) -> list[Json]:
        for number in range(len(self._frames), len(self.run.steps)):
            frame = self._frame_of(self.run.seen(number, self.viewer))
            if number:
                action, reason = self.run.caption(number, self.viewer)
                frame = {"action": action, "reason": reason} | frame
            self._frames.append(frame)
        return self._frames[first:]

    def result(self) -> Json:
        (outcome, text), scores = self.run.ending(), self.run.description.scores(self.run.match)
        return {"outcome": outcome, "text": text, "score": scores[0], "winners": self.run.winners()}
