"""The command `pacman tune`: evolve an agent's weights, keep a checkpoint, and test the result."""

from argparse import Namespace
from collections.abc import Callable
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path
from typing import Any

from kb.files.text import write_text
from planners.arena import open_arena
from planners.harness.weights import MAX_WEIGHT
from planners.pacman.fitness import Comparison, Judge, Task
from planners.pacman.heuristics import Weights, load_weights
from planners.pacman.layout import layout_file
from planners.pacman.mazes import open_layout
from planners.pacman.rules import Pacman
from planners.tuning import Evolution, Generation, evolve
from wumpus_ui.common.messages import report
from wumpus_ui.common.outputs import check_learning, checksum
from wumpus_ui.common.progress import progress
from wumpus_ui.common.terminal import publish
from wumpus_ui.games.pacman.checkpoint import Checkpoint, check_settings, load_checkpoint, save_checkpoint
from wumpus_ui.games.pacman.tune_report import Report
from wumpus_ui.play.agents import choose_seed


def tune(arguments: Namespace) -> None:
    game = Pacman(open_layout(arguments.layout), arguments.ghosts)
    task = Task(game, arguments.agent, arguments.ghost_kind)
    evolution = make_evolution(arguments)
    path: Path = arguments.checkpoint or Path(f"{arguments.weights}.checkpoint")
    check_learning(arguments, load_weights, [layout_file(arguments.layout)], also=path)
    settings, saved = begin(arguments, path, describe(task, evolution, arguments.games))
    history = list(saved[: arguments.generations + 1])

    with open_arena(arguments.jobs, arguments.cluster) as arena:
        judge = Judge(task, arena, settings["seed"], arguments.games)
        try:
            if not arguments.resume:
                save_checkpoint(path, Checkpoint(settings, history))  # it keeps a drawn seed
            with progress(wanted=not arguments.quiet) as show:
                breeder = watched(judge, show, lambda: describe_stage(history, arguments.generations))
                generations = evolve(evolution, breeder.fitness, judge.seed, history)
                for generation in islice(generations, arguments.generations + 1 - len(history)):
                    history.append(generation)
                    save_checkpoint(path, Checkpoint(settings, history))
                comparison = conclude(judge, history, arguments.test_games, show)
            results = Report(arguments.layout, settings, history, comparison, arguments.weights)
            save(results, arguments)
        except (KeyboardInterrupt, OSError):
            report(f"The run so far is kept in {path}. To continue, run the same command with --resume.")
            raise
    if not arguments.checkpoint:
        path.unlink(missing_ok=True)
    publish(results, arguments)


def make_evolution(arguments: Namespace) -> Evolution:
    (low, high), genes = arguments.genes, len(Weights._fields)
    names = "population", "selection", "crossover", "mutation", "elites"
    evolution = Evolution(genes=genes, low=low, high=high, **{name: vars(arguments)[name] for name in names})
    if max(-low, high) > MAX_WEIGHT:
        raise ValueError(f"a weight must lie from {-MAX_WEIGHT:g} to {MAX_WEIGHT:g}. Narrow --genes.")
    return evolution


def describe(task: Task, evolution: Evolution, games: int) -> dict[str, Any]:
    """List all but the seed that decides a generation. Their number does not, so a run can be extended."""
    maze = checksum(task.game.layout.rows)
    ghosts = {"ghosts": task.game.players - 1, "ghost-kind": task.ghosts}
    return {"maze checksum": maze, "agent": task.agent, **ghosts, "games": games, **asdict(evolution)}


def begin(arguments: Namespace, path: Path, settings: dict[str, Any]) -> Checkpoint:
    """Start afresh, or take up a checkpoint. Either way, the settings gain a seed."""
    if arguments.resume:
        saved = load_checkpoint(path)
        seed = {} if arguments.seed is None else {"seed": arguments.seed}
        check_settings(path, saved.settings, settings | seed)
        return saved
    if path.exists():
        raise ValueError(f"{path} already exists. Continue it with --resume, or delete it.")
    return Checkpoint(settings | {"seed": choose_seed(arguments.seed)}, [])


def watched(judge: Judge, show: Callable[[str], None], stage: Callable[[], str]) -> Judge:
    return replace(judge, progress=lambda share: show(f"{stage()}: {share:.0%}"))


def describe_stage(history: list[Generation], generations: int) -> str:
    latest = f" (best of the last: {history[-1][0].fitness:z,.0f})" if history else ""
    return f"Generation {len(history)} of {generations}{latest}"


def conclude(judge: Judge, history: list[Generation], games: int, show: Callable[[str], None]) -> Comparison:
    start = watched(judge, show, lambda: "Playoff of the first generation").best(history[0])
    tuned = watched(judge, show, lambda: "Playoff of the last generation").best(history[-1])
    return watched(judge, show, lambda: "Unseen games").compare(start, tuned, games)


def save(results: Report, arguments: Namespace) -> None:
    write_text(arguments.weights, results.comparison.tuned.weights.to_json())
    if arguments.plot:
        from wumpus_ui.games.pacman.tune_plot import save_plot

        save_plot(results, arguments.plot)
