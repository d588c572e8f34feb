"""`capture train`: teach the Q-learning defender, and save its weights."""

from argparse import Namespace
from itertools import islice
from pathlib import Path

from kb.files.text import write_text
from planners.export.bundle import files_of
from planners.harness.spec import resolve
from planners.pacman.capture.lookout import SENSIBLE
from planners.pacman.capture.match import TEAMS
from planners.pacman.capture.qlearning import defender_json, load_defender
from planners.pacman.capture.training import train as lessons_of
from planners.qlearning import Divergence, QLearner
from wumpus_ui.common.messages import report
from wumpus_ui.common.outputs import check_learning, same_file
from wumpus_ui.common.progress import progress
from wumpus_ui.common.terminal import publish
from wumpus_ui.games.capture.train_report import Report
from wumpus_ui.play.agents import choose_seed, diverting_prints, files_named


def train(arguments: Namespace) -> None:
    start = load_defender(arguments.start) if arguments.start else SENSIBLE
    learner = QLearner(start, arguments.alpha, arguments.gamma, arguments.epsilon)
    seed = choose_seed(arguments.seed)
    settings = {name: getattr(arguments, name) for name in ("games", "alpha", "gamma", "epsilon")}
    run = Report(arguments.opponent, seed, settings, start, [], arguments.weights)
    try:
        with progress(wanted=not arguments.quiet) as show, diverting_prints():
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
            advice = f"To continue, give --start {arguments.weights} and another name for --weights."
            report(f"Stopped after {run.length}. {advice}")
        raise
    conclude(run, arguments)


def check_files(arguments: Namespace, inputs: list[Path]) -> None:
    if (start := arguments.start) and same_file(start, arguments.weights):
        raise ValueError(
            f"the new weights would replace {start}, the start. Name another file with --weights."
        )
    check_learning(arguments, load_defender, [start, *inputs, *files_named(arguments.opponent)])


def conclude(run: Report, arguments: Namespace) -> None:
    write_text(arguments.weights, defender_json(run.weights))
    if arguments.plot:
        from wumpus_ui.games.capture.train_plot import save_plot

        save_plot(run, arguments.plot)
    publish(run, arguments)
