"""`capture train`: teach the Q-learning defender, and save its weights."""

import sys
from argparse import Namespace
from contextlib import redirect_stdout
from itertools import islice
from pathlib import Path

from kb.files.text import write_text
from planners.export.bundle import files_of
from planners.harness.spec import FILE_SPEC, resolve
from planners.pacman.capture.defender_weights import defender_json, load_defender
from planners.pacman.capture.lookout import SENSIBLE
from planners.pacman.capture.match import TEAMS
from planners.pacman.capture.training import train as lessons_of
from planners.qlearning import Divergence, QLearner
from wumpus_ui.common.messages import report
from wumpus_ui.common.outputs import check_outputs
from wumpus_ui.common.plots import check_plot, save_figure
from wumpus_ui.common.terminal import Terminal, progress
from wumpus_ui.games.capture.train_plot import draw_curve
from wumpus_ui.games.capture.train_report import Report
from wumpus_ui.games.cave.playthrough import draw_seed


def train(arguments: Namespace) -> None:
    start = load_defender(arguments.start) if arguments.start else SENSIBLE
    learner = QLearner(start, arguments.alpha, arguments.gamma, arguments.epsilon)
    seed = draw_seed() if arguments.seed is None else arguments.seed
    settings = {name: getattr(arguments, name) for name in ("games", "alpha", "gamma", "epsilon")}
    run = Report(arguments.opponent, seed, settings, start, [], arguments.weights)
    try:
        with (
            progress(wanted=not arguments.quiet) as show,
            redirect_stdout(sys.stderr),
        ):  # an opponent may print
            opponent = resolve(arguments.opponent, TEAMS)
            check_files(arguments, list(files_of(opponent).values()))
            for lesson in islice(lessons_of(learner, opponent, seed), arguments.games):
                run.lessons.append(lesson)
                show(f"Game {len(run.lessons):,} of {arguments.games:,} (reward {lesson.reward:z.0f})")
    except Divergence:  # such weights are not worth keeping
        raise
    except (KeyboardInterrupt, ValueError):
        if run.lessons:
            conclude(run, arguments)
            report(f"Stopped after {run.length}. To continue, add --start {arguments.weights}.")
        raise
    conclude(run, arguments)


def check_files(arguments: Namespace, inputs: list[Path]) -> None:
    """Only the weights may replace an input, and only those that the run starts from."""
    if "," in str(arguments.weights):
        raise ValueError(f"a SPEC could not name {arguments.weights}. Choose a name without a comma.")
    if own_team := FILE_SPEC.fullmatch(arguments.opponent):
        inputs = [*inputs, Path(own_team["file"])]
    check_outputs([arguments.weights, arguments.plot], inputs)
    if arguments.plot:
        check_plot(arguments.plot)
        check_outputs([arguments.plot], [arguments.start])


def conclude(run: Report, arguments: Namespace) -> None:
    write_text(arguments.weights, defender_json(run.weights))
    if arguments.plot:
        save_figure(lambda: draw_curve(run), arguments.plot)
    terminal = Terminal()
    if arguments.json:
        terminal.show_json(run.to_dict())
    else:
        terminal.show(run.summary() if arguments.quiet else run.in_full())
