"""A run of any `planners.Game`, as a playthrough."""

import sys
from argparse import Namespace
from collections.abc import Callable
from shutil import get_terminal_size
from typing import Any

from planners.harness.recording import Json
from wumpus_ui.common.text import Line, plain
from wumpus_ui.play.agents import without_folders
from wumpus_ui.play.match.batch import Tally
from wumpus_ui.play.match.description import Space
from wumpus_ui.play.match.report import Report, opening, result
from wumpus_ui.play.match.run import Run
from wumpus_ui.play.playthrough import Playthrough
from wumpus_ui.web.api import BadRequest


class MatchPlaythrough(Playthrough):
    def __init__(self, run: Run) -> None:
        self.run, self.description = run, run.description
        self.board, self.by_hand, self.live = run.description.looks.board, bool(run.hands), run.live

    @property
    def length(self) -> int:
        return len(self.run.steps) - 1

    @property
    def over(self) -> bool:
        return self.run.match.over

    def step(self) -> bool:
        return self.run.step()

    def finish(self) -> None:
        """In real time, people who are out choose whether to watch the rest, which may take long to play."""
        if not (self.by_hand and self.description.tick):
            super().finish()

    def act(self, names: list[Any]) -> None:
        """Play one action for each person awaited. In real time, every person sends one."""
        run = self.run
        senders = list(run.hands) if self.description.tick else run.awaited
        if not self.over:
            if len(names) != len(senders) or not all(isinstance(name, str) for name in names):
                raise BadRequest("actions must list the name of an action for each person")
            run.step_by_hand([names[senders.index(player)] for player in run.awaited])

    def play_in_terminal(self, arguments: Namespace) -> None:
        if self.by_hand:
            from wumpus_ui.play.match.by_hand import play_by_hand

            play_by_hand(self.run)
        elif is_watched(arguments):
            from wumpus_ui.play.match.screen import animate

            animate(self.run)
        else:
            self.finish()

    def recording(self) -> str:
        return self.run.recording()

    def text(self) -> str:
        return plain(self._report(Space()))

    def in_full(self) -> list[Line]:
        screen = Space(get_terminal_size().columns, encoding=sys.stdout.encoding)
        return self._report(screen if sys.stdout.isatty() else Space())

    def summary(self) -> list[Line]:
        return result(self.description, Tally.of(self.run))

    def to_dict(self) -> Json:
        return Report(self.description, self.run.setting, [Tally.of(self.run)], self.over).to_dict()

    def _report(self, space: Space) -> list[Line]:
        picture = self.description.picture(self.run.match.state, space, None)
        return [*opening(self.description, self.run.setting), [], *picture, [], *self.summary()]

    def heading(self, live: Json | None) -> Json:
        description, (specs, seed) = self.description, self.run.setting
        specs = tuple(map(without_folders, specs))
        if live and self.by_hand:
            keys = [key._asdict() for key in description.keys]
            live = live | {"people": list(self.run.hands), "keys": keys, "tick": description.tick}
        return {
            "game": description.name,
            "title": description.title,
            "subtitle": f"{description.line_up(specs)}, seed {seed}",
            "warnings": [],
            "live": live,
            "agents": specs,
            "viewer": self.run.viewer if live else None,
            "speed": 1 / description.pace,
            **description.scenery(),
        }

    def framer(self, *, live: bool) -> Callable[[int], Json]:
        """Only a live page keeps secrets from the person who plays."""
        viewer = self.run.viewer if live else None
        frame_of = self.description.looks.framer(self.run.game, viewer)

        def captioned(number: int) -> Json:
            frame = frame_of(self.run.seen(number, viewer))
            if not number:
                return frame
            action, reason = self.run.caption(number, viewer)
            return {"action": action, "reason": reason} | frame

        return captioned

    def result(self) -> Json:
        (outcome, text), scores = self.run.ending(), self.description.scores(self.run.match)
        culprit = self.run.match.halt.player if self.run.match.halt else None
        return {
            "outcome": outcome,
            "text": text,
            "score": scores[0],
            "scores": list(scores),
            "winners": self.run.winners(),
            "forfeiter": None if culprit is None else self.description.seat_of(culprit),
        }

    def prompt(self) -> Json:
        run = self.run
        return {"awaited": [{"player": each, "choices": list(run.choices(each))} for each in run.awaited]}


def is_watched(arguments: Namespace) -> bool:
    return arguments.gui or (sys.stdout.isatty() and not (arguments.quiet or arguments.json))
