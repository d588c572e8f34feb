"""The commands `file`, `random` and `replay`: one game of Wumpus World, in whichever views are asked for."""

import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from functools import partial
from pathlib import Path

from kb.files.text import write_text
from planners.harness.recording import Envelope
from planners.harness.spec import FILE_SPEC
from wumpus import Cave, Step, load_cave, random_cave, save_cave, solvable_cave
from wumpus.episode import Run
from wumpus.formats.files import find_cave
from wumpus.recording import Setting, read_replay, save_recording
from wumpus.rules import RULES
from wumpus_ui.common.messages import warn
from wumpus_ui.common.outputs import check_outputs
from wumpus_ui.common.terminal import PAGE_WIDTH, Terminal, progress
from wumpus_ui.games.cave.playthrough import HUMAN, draw_seed, start_run
from wumpus_ui.games.cave.report import Report, settings_in_words


def play_file(arguments: Namespace) -> None:
    cave = load_cave(arguments.map, arguments.start)
    check_views(arguments, inputs=[find_cave(arguments.map), agent_file(arguments)])
    seed = arguments.seed
    if seed is None and agent_file(arguments):  # a built-in agent in a given cave leaves nothing to chance
        seed = draw_seed()
    show(*start(cave, arguments.map, seed, arguments), arguments)


def play_random(arguments: Namespace) -> None:
    row, column, size = arguments.row, arguments.column, arguments.size
    if max(row, column) >= size:
        raise ValueError(f"row {row}, column {column} is outside a {size}x{size} cave. Give 0 to {size - 1}.")
    check_views(arguments, inputs=[agent_file(arguments)], also=arguments.save)
    seed = draw_seed() if arguments.seed is None else arguments.seed
    room = arguments.start or (column + 1, size - row)
    generate = partial(solvable_cave, rules=RULES[arguments.rules]) if arguments.solvable else random_cave
    cave = generate(arguments.pits, arguments.wumpuses, arguments.gold, size=size, start=room, seed=seed)
    run, setting = start(cave, "random", seed, arguments)  # first, so that a mistyped SPEC replaces no file
    if arguments.save:
        save_cave(cave, arguments.save)
    show(run, setting, arguments)


def replay(envelope: Envelope, arguments: Namespace) -> None:
    run = read_replay(envelope)
    show(run, run.setting, arguments)


def agent_file(arguments: Namespace) -> Path | None:
    match = FILE_SPEC.fullmatch(arguments.agent)
    return Path(match["file"]) if match else None


def check_views(arguments: Namespace, inputs: list[Path | None], also: Path | None = None) -> None:
    if arguments.json and (arguments.gui or arguments.watch):
        raise ValueError(
            "--json prints one object and nothing else. Leave it out, or save the game with --record."
        )
    check_outputs([arguments.output, arguments.record, arguments.html, also], inputs)


def start(cave: Cave, title: str, seed: int | None, arguments: Namespace) -> tuple[Run, Setting]:
    if arguments.agent == HUMAN and not arguments.gui:
        raise ValueError("a person plays in the browser. Add --gui.")
    setting = Setting(title, arguments.agent, arguments.engine, seed, arguments.tell_counts)
    return start_run(cave, RULES[arguments.rules], setting), setting


def show(run: Run, setting: Setting, arguments: Namespace) -> None:
    """Play to the end or to Ctrl-C. Either way, save and sum up what was played."""
    for warning in (*run.world.cave.notes, *run.warnings):
        warn(warning)
    terminal, interruption = Terminal(), None
    if arguments.gui:
        run, setting = show_in_browser(run, setting, terminal)
        interruption = KeyboardInterrupt()
    else:
        try:
            show_in_terminal(run, setting, terminal, arguments)
        except KeyboardInterrupt as error:
            interruption = error
        except BrokenPipeError:
            if (
                arguments.output or arguments.record or arguments.html
            ):  # nobody reads on, but these are wanted
                with suppress(KeyboardInterrupt):
                    play_on(run)
                save(run, setting, arguments)
            raise

    save(run, setting, arguments)
    episode, page = run.episode(), report_of(run, setting, terminal.width)
    if arguments.json:
        terminal.show_json({"agent": setting.agent, "seed": setting.seed, **episode.to_dict()})
    else:
        terminal.show(page.result(episode) if arguments.quiet or arguments.gui else page.closing(episode))
    if interruption:
        raise interruption


def show_in_terminal(run: Run, setting: Setting, terminal: Terminal, arguments: Namespace) -> None:
    page = report_of(run, setting, terminal.width)

    def print_step(step: Step) -> bool:
        terminal.show(page.step(len(run.steps), step))
        return True

    if arguments.watch:
        from wumpus_ui.games.cave.watch import Watcher

        play_on(run, Watcher(run, terminal, page).show, with_progress=False)
    elif arguments.quiet or arguments.json:
        play_on(run)
    else:
        terminal.show(page.opening(run.world.cave))
        play_on(run, print_step, with_progress=not terminal.is_screen)


def play_on(run: Run, view: Callable[[Step], bool] | None = None, *, with_progress: bool = True) -> None:
    """Play until the game ends or the view has had enough."""
    with progress(wanted=with_progress) as update, redirect_stdout(sys.stderr):
        for step in run:
            if view and not view(step):
                return
            update(f"{len(run.steps):,} actions, {len(run.visited):,} rooms visited, score {step.score:,}")


def show_in_browser(run: Run, setting: Setting, terminal: Terminal) -> tuple[Run, Setting]:
    """Serve the page until Ctrl-C. Give the game that it then shows, which may be a new one."""
    from wumpus_ui.games.cave.session import CaveSession
    from wumpus_ui.web.visit import serve_until_stopped

    session = CaveSession(run, setting)
    serve_until_stopped(session, terminal)
    return session.film.run, session.film.setting


def save(run: Run, setting: Setting, arguments: Namespace) -> None:
    """Write the files that were asked for, the quickest first."""
    if arguments.record:
        save_recording(arguments.record, setting, run.episode())
    if arguments.output:
        write_text(arguments.output, report_of(run, setting).text(run.episode()))
    if arguments.html:
        from wumpus_ui.games.cave.frames import Film
        from wumpus_ui.web.page import render_page

        film = Film(run, setting)
        with progress() as update:
            for number, step in enumerate(run.steps, 1):
                film.add_step(step)
                update(f"writing the proofs: step {number:,} of {len(run.steps):,}")
        write_text(arguments.html, render_page(film.document()))


def report_of(run: Run, setting: Setting, width: int = PAGE_WIDTH) -> Report:
    return Report(setting.title, settings_in_words(setting, run.world.rules), setting.seed, width)
