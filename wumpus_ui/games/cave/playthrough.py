"""A game of Wumpus World as a playthrough, from the command line, from the page or from a recording."""

from argparse import Namespace
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, Self

from planners.harness.garbage import seldom_collecting
from planners.harness.recording import Json, typed
from wumpus import Action, Cave, Rules, Step
from wumpus.episode import Run
from wumpus.recording import CavePuppet, Replay, Setting, format_recording
from wumpus.scoring.best import best_score
from wumpus_ui.common.progress import progress
from wumpus_ui.common.terminal import Terminal
from wumpus_ui.common.text import Line, plain
from wumpus_ui.games.cave.advice import advised
from wumpus_ui.games.cave.report import ENDINGS, Report, action_log, mean_score, score_in_words
from wumpus_ui.games.cave.students import audits
from wumpus_ui.play.agents import BY_HAND, HUMAN, Surroundings, agent_file, diverting_prints, seed_agents
from wumpus_ui.play.playthrough import Playthrough
from wumpus_ui.play.session import MAX_STEPS
from wumpus_ui.web.api import BadRequest

Place = Callable[[], AbstractContextManager[None]]  # in which the agent's code runs
SAME_IN_ALL = "cave", "rules", "warnings"  # tries
LATER_TRY = "This is try {number}; those before it scored {scores}. The knowledge base remembers them."


def goes_by_chance(rules: Rules, spec: str) -> bool:
    """Tell whether a game needs a seed to be repeated. A user's agent may draw random numbers."""
    return bool(rules.wumpus_period or agent_file(spec) or spec.partition(":")[0] == "random")


class CavePlaythrough(Playthrough):
    """Of several tries at a cave, `run` is the latest."""

    def __init__(self, run: Run, setting: Setting, place: Place = nullcontext) -> None:
        self.run, self.setting, self._steps, self._place = run, setting, iter(run), place
        self.earlier: list[Run] = []
        self.board = {"wumpus": Path(__file__).with_name("board")}
        self.by_hand = setting.agent == HUMAN and not isinstance(run, Replay)
        self._frame_of: Callable[[int], Json] | None = None  # if the page's frames are made during the game
        self._frames: list[Json] = []

    @classmethod
    def start(cls, cave: Cave, rules: Rules, setting: Setting, tries: int = 1) -> Self:
        seed_agents(setting.seed)
        agent = CavePuppet if setting.agent == HUMAN else setting.agent
        place: Place = Surroundings().entered if agent_file(setting.agent) else nullcontext
        with place(), diverting_prints():
            engine, told = setting.engine, setting.tell_counts
            run = Run(cave, agent, rules, engine=engine, tell_counts=told, seed=setting.seed, tries=tries)
            return cls(run, setting, place)

    @property
    def length(self) -> int:
        return len(self.run.steps)

    @property
    def final_length(self) -> int | None:
        return self.run.length if isinstance(self.run, Replay) else None

    @property
    def over(self) -> bool:
        return self.run.world.outcome is not None

    @property
    def begun(self) -> bool:
        return bool(self.earlier) or super().begun

    @property
    def complete(self) -> bool:
        return self.over and not self.tries_left

    @property
    def tries(self) -> list[Run]:
        return [*self.earlier, self.run]

    @property
    def tries_left(self) -> int:
        return self.run.briefing.tries - len(self.earlier) - 1

    def earlier_tries(self) -> list[Self]:
        games = [type(self)(run, self.setting) for run in self.earlier]
        for number, game in enumerate(games):
            game.earlier = self.earlier[:number]
        return games

    def step(self) -> bool:
        with self._place():
            played = not self.by_hand and next(self._steps, None) is not None
        if played and self._frame_of:
            self._frames.append(self._frame_of(self.length))
        return played

    def prepare_page(self) -> None:
        """Make the page's frames as the game is played, where that saves following it with a second KB."""
        from wumpus_ui.games.cave.frames import frames_in_step

        if not isinstance(self.run, Replay) and (frame_of := frames_in_step(self.run, self.setting)):
            self._frame_of, self._frames = frame_of, [frame_of(0)]

    def act(self, names: list[Any]) -> None:
        """Play the actions one after another."""
        if len(names) > MAX_STEPS or not all(name in [action.value for action in Action] for name in names):
            raise BadRequest("actions must be a short list of the names of actions")
        puppet = typed(self.run.agent, CavePuppet)
        for name in names:
            puppet.action, puppet.reason = Action(name), BY_HAND
            next(self._steps, None)

    def finish(self) -> None:
        self._play()

    def next_try(self) -> None:
        """Let an agent play this try to its end, and begin the next."""
        while self.step():
            pass
        with self._place():
            run = self.run.again()
        self.earlier.append(self.run)
        self.run, self._steps = run, iter(run)

    def _play(
        self,
        view: Callable[[Step], bool] = lambda step: True,
        between: Callable[[], None] = lambda: None,
        *,
        with_progress: bool = True,
    ) -> None:
        """A `view` is shown each step, and says whether to go on. `between` is called as a new try begins."""
        with progress(wanted=with_progress) as update, diverting_prints(), seldom_collecting():
            while True:
                run, which = self.run, f"try {len(self.earlier) + 1}: " if self.run.briefing.tries > 1 else ""
                while self.step():
                    if not view(run.steps[-1]):
                        return
                    visited = f"{len(run.visited):,} rooms visited"
                    update(f"{which}{self.length:,} actions, {visited}, score {run.world.score:,}")
                if self.by_hand or not self.tries_left:  # a person asks for the next try on the page
                    return
                self.next_try()
                between()

    def in_the_end(self) -> Self:
        if self.complete or not isinstance(self.run, Replay):
            return self
        whole = type(self)(Replay(self.run.record), self.setting)  # Ctrl-C may have cut a step in two
        whole.finish()
        return whole

    def play_in_terminal(self, arguments: Namespace) -> None:
        terminal = Terminal()
        width = terminal.width

        def print_step(step: Step) -> bool:
            terminal.show(self.report(width).step(self.length, step))
            return True

        if arguments.html and not arguments.watch:
            self.prepare_page()
        if arguments.watch:
            from wumpus_ui.games.cave.watch import Watcher

            watcher = Watcher(terminal, self.report(width))
            self._play(watcher.show, lambda: watcher.restart(self.report(width)), with_progress=False)
        elif arguments.quiet or arguments.json:
            self.finish()
        else:
            terminal.show(self.report(width).opening())
            self._play(
                print_step,
                lambda: terminal.show(self.report(width).next_try()),
                with_progress=not terminal.is_screen,
            )

    def report(self, width: int) -> Report:
        return Report(self.run, self.setting, width, earlier=self.earlier)

    def recording(self) -> str:
        return format_recording(self.setting, self.run.episode(), [run.episode() for run in self.earlier])

    def action_log(self) -> str:
        return "".join(f"{line}\n" for line in action_log(self.tries))

    def text(self) -> str:
        return plain(Report(self.run, self.setting, whole_cave=True, earlier=self.earlier).whole())

    def in_full(self) -> Iterable[Line]:
        """The steps have been printed as they were played."""
        return self.report(Terminal().width).closing()

    def summary(self) -> Iterable[Line]:
        return self.report(Terminal().width).result()

    def to_dict(self) -> Json:
        data = {"agent": self.setting.agent, "seed": self.setting.seed, **self.run.episode().to_dict()}
        data["warnings"] = [advised(warning) for warning in self.run.warnings]
        data["best_score"] = best_score(self.run.world.cave, self.run.world.rules)
        if self.run.briefing.tries > 1:
            tries = [run.episode().to_dict() for run in self.tries]
            data["tries"] = [{key: each[key] for key in each if key not in SAME_IN_ALL} for each in tries]
            data["mean_score"] = mean_score(self.tries)
        if found := audits(self.setting.agent, self.tries):
            for each, counts in zip([data, *data.get("tries", [])], [found[-1], *found], strict=False):
                each.update(counts)
        return data

    def heading(self, live: Json | None) -> Json:
        from wumpus_ui.games.cave.frames import heading

        head = heading(self.run, self.setting, live)
        if (tries := self.run.briefing.tries) > 1:
            head["subtitle"] += f", try {len(self.tries)} of {tries}"
            head["try"] = {"number": len(self.tries), "of": tries}
        if self.earlier:
            scores = ", ".join(str(run.world.score) for run in self.earlier)
            head["warnings"].append(LATER_TRY.format(number=len(self.tries), scores=scores))
        return head

    def framer(self, *, live: bool) -> Callable[[int], Json]:
        from wumpus_ui.games.cave.frames import Frames  # which a game in the terminal does without

        if not live and len(self._frames) > self.length:  # Ctrl-C may have cut the last one short
            return self._frames.__getitem__
        return Frames(self.run, self.setting, advice=live and self.by_hand, earlier=self.earlier)

    def result(self) -> Json:
        episode = self.run.episode()
        text = episode.cause or ENDINGS[episode.outcome][0]
        result: Json = {"outcome": episode.outcome.value, "text": text, "score": episode.score}
        if self.over and not self.tries_left:  # any sooner, the best score would give the cave away
            result["best_score"] = best_score(episode.cave, episode.rules)
            result["comparison"] = " ".join(score_in_words(episode.cave, episode.rules))
        return result
