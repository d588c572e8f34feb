"""The commands `file` and `random`: play one cave, and report on the game as it goes."""

import random
import sys
from argparse import Namespace
from contextlib import redirect_stdout, suppress
from functools import partial
from pathlib import Path

from kb.textfile import write_text
from planners.spec import FILE_SPEC
from wumpus import Cave, load_cave, random_cave, save_cave, solvable_cave
from wumpus.episode import Run
from wumpus.formats.files import find_cave
from wumpus.rules import RULES
from wumpus_ui.cave_report import Report
from wumpus_ui.messages import warn
from wumpus_ui.outputs import check_outputs
from wumpus_ui.terminal import Terminal, progress


def play_file(arguments: Namespace) -> None:
    cave = load_cave(arguments.map, arguments.start)
    check_outputs([arguments.output], inputs=[find_cave(arguments.map), agent_file(arguments)])
    seed = arguments.seed
    if seed is None and agent_file(arguments):  # a built-in agent in a given cave leaves nothing to chance
        seed = draw_seed()
    play(start_run(cave, seed, arguments), arguments.map, seed, arguments)


def play_random(arguments: Namespace) -> None:
    row, column, size = arguments.row, arguments.column, arguments.size
    if max(row, column) >= size:
        raise ValueError(f"row {row}, column {column} is outside a {size}x{size} cave. Give 0 to {size - 1}.")
    check_outputs([arguments.output, arguments.save], inputs=[agent_file(arguments)])
    seed = draw_seed() if arguments.seed is None else arguments.seed
    start = arguments.start or (column + 1, size - row)
    generate = partial(solvable_cave, rules=RULES[arguments.rules]) if arguments.solvable else random_cave
    cave = generate(arguments.pits, arguments.wumpuses, arguments.gold, size=size, start=start, seed=seed)
    run = start_run(cave, seed, arguments)  # first, so that a mistyped SPEC replaces no file
    if arguments.save:
        save_cave(cave, arguments.save)
    play(run, "random", seed, arguments)


def agent_file(arguments: Namespace) -> Path | None:
    match = FILE_SPEC.fullmatch(arguments.agent)
    return Path(match["file"]) if match else None


def draw_seed() -> int:
    return random.SystemRandom().randrange(1_000_000)


def start_run(cave: Cave, seed: int | None, arguments: Namespace) -> Run:
    random.seed(f"agent {seed}")  # for a user's agent; its numbers must not be the ones that made the cave
    with redirect_stdout(sys.stderr):  # what an agent prints is no part of the report
        rules = RULES[arguments.rules]
        run = Run(cave, arguments.agent, rules, engine=arguments.engine, tell_counts=arguments.tell_counts)
    for warning in (*cave.notes, *run.warnings):
        warn(warning)
    return run


def play(run: Run, title: str, seed: int | None, arguments: Namespace) -> None:
    """Play to the end or to Ctrl-C. Either way, save and sum up what was played."""
    terminal = Terminal()
    report = Report(title, settings(arguments), seed, terminal.width)
    interruption = None
    try:
        watch(run, terminal, None if arguments.quiet or arguments.json else report)
    except KeyboardInterrupt as error:
        interruption = error
    except BrokenPipeError:
        if arguments.output:  # nobody reads on, but the file is still wanted
            with suppress(KeyboardInterrupt):
                watch(run, terminal, None)
            save_report(run, report, arguments.output)
        raise

    if arguments.output:
        save_report(run, report, arguments.output)
    episode = run.episode()
    if arguments.json:
        terminal.show_json({"agent": arguments.agent, "seed": seed, **episode.to_dict()})
    else:
        terminal.show(report.result(episode) if arguments.quiet else report.closing(episode))
    if interruption:
        raise interruption


def watch(run: Run, terminal: Terminal, report: Report | None) -> None:
    """Play on, showing each step at once if there is a report to show it in."""
    if report:
        terminal.show(report.opening(run.world.cave))
    with progress(wanted=not (report and terminal.is_screen)) as update, redirect_stdout(sys.stderr):
        for step in run:
            if report:
                terminal.show(report.step(len(run.steps), step))
            update(f"{len(run.steps):,} actions, {len(run.visited):,} rooms visited, score {step.score:,}")


def save_report(run: Run, report: Report, path: Path) -> None:
    write_text(path, report.text(run.episode()))


def settings(arguments: Namespace) -> list[str]:
    named = [f"{arguments.rules} rules", f"agent {arguments.agent}"]
    if not agent_file(arguments) and "engine=" not in arguments.agent:
        named.append(f"engine {arguments.engine}")
    return [*named, "counts told"] if arguments.tell_counts else named
