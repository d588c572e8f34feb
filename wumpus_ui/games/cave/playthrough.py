"""A game of Wumpus World as a playthrough, from the command line, from the page or from a recording."""

from argparse import Namespace
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Self

from planners.harness.recording import Json, typed
from wumpus import Action, Cave, Rules, Step
from wumpus.episode import Run
from wumpus.recording import CavePuppet, Replay, Setting, format_recording
from wumpus_ui.common.progress import progress
from wumpus_ui.common.terminal import Terminal
from wumpus_ui.common.text import Line, plain
from wumpus_ui.games.cave.report import ENDINGS, Report
from wumpus_ui.play.agents import BY_HAND, HUMAN, diverting_prints, seed_agents
from wumpus_ui.play.playthrough import Playthrough
from wumpus_ui.play.session import MAX_STEPS
from wumpus_ui.web.api import BadRequest


class CavePlaythrough(Playthrough):
    def __init__(self, run: Run, setting: Setting) -> None:
        self.run, self.setting, self._steps = run, setting, iter(run)
        self.board = {"wumpus": Path(__file__).with_name("board")}
        self.by_hand = setting.agent == HUMAN and not isinstance(run, Replay)

    @classmethod
    def start(cls, cave: Cave, rules: Rules, setting: Setting) -> Self:
        seed_agents(setting.seed)
        agent = CavePuppet if setting.agent == HUMAN else setting.agent
        with diverting_prints():
            run = Run(cave, agent, rules, engine=setting.engine, tell_counts=setting.tell_counts)
            return cls(run, setting)

    @property
    def length(self) -> int:
        return len(self.run.steps)

    @property
    def over(self) -> bool:
        return self.run.world.outcome is not None

    def step(self) -> bool:
        return not self.by_hand and next(self._steps, None) is not None

    def act(self, names: list[Any]) -> None:
        """Play the actions one after another."""
        if len(names) > MAX_STEPS or not all(name in [action.value for action in Action] for name in names):
            raise BadRequest("actions must be a short list of the names of actions")
        puppet = typed(self.run.agent, CavePuppet)
        for name in names:
            puppet.action, puppet.reason = Action(name), BY_HAND
            next(self._steps, None)

    def finish(self, view: Callable[[Step], bool] | None = None, *, with_progress: bool = True) -> None:
        """A `view` is shown each step, and says whether to go on."""
        run = self.run
        with progress(wanted=with_progress) as update, diverting_prints():
            while self.step() and (view is None or view(run.steps[-1])):
                visited = f"{len(run.visited):,} rooms visited"
                update(f"{self.length:,} actions, {visited}, score {run.world.score:,}")

    def in_the_end(self) -> Self:
        if self.over or not isinstance(self.run, Replay):
            return self
        whole = type(self)(Replay(self.run.record), self.setting)  # Ctrl-C may have cut a step in two
        whole.finish()
        return whole

    def play_in_terminal(self, arguments: Namespace) -> None:
        terminal = Terminal()
        report = Report(self.run, self.setting, terminal.width)

        def print_step(step: Step) -> bool:
            terminal.show(report.step(self.length, step))
            return True

        if arguments.watch:
            from wumpus_ui.games.cave.watch import Watcher

            self.finish(Watcher(self.run, terminal, report).show, with_progress=False)
        elif arguments.quiet or arguments.json:
            self.finish()
        else:
            terminal.show(report.opening())
            self.finish(print_step, with_progress=not terminal.is_screen)

    def recording(self) -> str:
        return format_recording(self.setting, self.run.episode())

    def text(self) -> str:
        return plain(Report(self.run, self.setting, whole_cave=True).whole())

    def in_full(self) -> Iterable[Line]:
        """The steps have been printed as they were played."""
        return Report(self.run, self.setting, Terminal().width).closing()

    def summary(self) -> Iterable[Line]:
        return Report(self.run, self.setting, Terminal().width).result()

    def to_dict(self) -> Json:
        return {"agent": self.setting.agent, "seed": self.setting.seed, **self.run.episode().to_dict()}

    def heading(self, live: Json | None) -> Json:
        from wumpus_ui.games.cave.frames import heading

        return heading(self.run, self.setting, live)

    def framer(self, *, live: bool) -> Callable[[int], Json]:
        from wumpus_ui.games.cave.frames import Frames  # which a game in the terminal does without

        return Frames(self.run, self.setting, advice=live and self.by_hand)

    def result(self) -> Json:
        episode = self.run.episode()
        text = episode.cause or ENDINGS[episode.outcome][0]
        return {"outcome": episode.outcome.value, "text": text, "score": episode.score}
