"""The command `bench`: play a batch of games, keep a journal of them, and compare the agents."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from hashlib import sha256
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from kb.files.text import write_text
from planners.arena import Journal, open_arena
from planners.harness.spec import FILE_SPEC
from wumpus import load_cave
from wumpus.agents import find_agent
from wumpus.bench import Batch, MapCave, RandomCaves, Source, TextbookCaves
from wumpus.episode import brief
from wumpus.formats.files import find_cave
from wumpus.rules import RULES
from wumpus_ui.common.messages import report, warn
from wumpus_ui.common.outputs import check_outputs
from wumpus_ui.common.plots import check_plot
from wumpus_ui.common.terminal import Terminal
from wumpus_ui.games.cave.bench_plot import save_plot
from wumpus_ui.games.cave.bench_report import Report, describe_caves
from wumpus_ui.games.cave.playthrough import draw_seed

COURSE_COUNTS = 7, 7, 7
RANDOM_GAMES = 100
JOURNAL_NAME = "bench-{}.journal"


def bench(arguments: Namespace) -> None:
    if arguments.plot:
        check_plot(arguments.plot)
    path = journal_path(arguments)
    batch = make_batch(arguments, choose_seed(arguments, path))
    inputs = [*map(find_cave, arguments.maps), *agent_files(batch)]
    check_outputs([arguments.csv, arguments.plot, path], inputs)
    warn_about_caves(batch)

    stop: BaseException | None = None
    with (
        open_arena(arguments.jobs, arguments.cluster) as arena,
        Journal(path, settings(batch), resume=arguments.resume) as journal,
    ):
        try:
            with progress_bar(len(journal.results), batch.total, wanted=not arguments.quiet) as advance:
                for _ in arena.play(batch.jobs(), journal):
                    advance()
        except (KeyboardInterrupt, OSError) as error:
            stop = error

    try:
        publish(Report(batch, batch.finished(journal.results)), arguments)
        if stop:
            raise stop
    except BrokenPipeError:  # as in `wumpus bench ... | head`
        if not (stop or arguments.journal):
            path.unlink(missing_ok=True)
        raise
    except (KeyboardInterrupt, OSError):
        kept = f"{len(journal.results):,} of {batch.total:,} games are kept in {path}."
        report(f"{kept} To continue, run the same command with --resume.")
        raise
    if not arguments.journal:
        path.unlink(missing_ok=True)


def make_batch(arguments: Namespace, seed: int) -> Batch:
    check_agents(arguments.agents, arguments.engine)
    return Batch(
        sources=choose_caves(arguments),
        agents=arguments.agents,
        games=arguments.games or (1 if arguments.maps else RANDOM_GAMES),
        seed=seed,
        rules=RULES[arguments.rules or ("textbook" if arguments.random_textbook else "course")],
        engine=arguments.engine,
        tell_counts=arguments.tell_counts,
        time_limit=arguments.time_limit,
    )


def choose_caves(arguments: Namespace) -> list[Source]:
    if sum(map(bool, [arguments.maps, arguments.random, arguments.random_textbook])) > 1:
        raise ValueError("a batch has one kind of cave. Give maps, or --random, or --random-textbook.")
    size = {"size": arguments.size} if arguments.size else {}
    if arguments.maps:
        if size:
            raise ValueError("a map has its own size. Remove --size.")
        return [MapCave(name, load_cave(name)) for name in arguments.maps]
    if arguments.random_textbook:
        return [TextbookCaves(**size)]
    pits, wumpuses, gold = arguments.random or COURSE_COUNTS
    return [RandomCaves(pits, wumpuses, gold, **size)]


def check_agents(specs: list[str], engine: str) -> None:
    for spec in specs:
        if specs.count(spec) > 1:
            raise ValueError(f"the agent {spec} is given twice. Remove one.")
        if spec.endswith(".txt") and ":" not in spec:
            raise ValueError(f"{spec} was read as an agent. Name the maps before --agent.")
        with redirect_stdout(sys.stderr):  # what an agent's file prints is no part of the report
            find_agent(spec, engine=engine)


def warn_about_caves(batch: Batch) -> None:
    """Try a cave from each source, so that an impossible one is refused before any game."""
    for source in batch.sources:
        cave = source.draw(batch.seed)
        cave.check_start()
        for note in cave.notes:
            warn(note)
        for warning in brief(cave, batch.rules)[1]:
            warn(f"{source.name}: {warning}")


def agent_files(batch: Batch) -> list[Path]:
    return [Path(match["file"]).expanduser() for match in map(FILE_SPEC.fullmatch, batch.agents) if match]


def journal_path(arguments: Namespace) -> Path:
    """Name the journal after the command, so that batches in one folder keep out of each other's way."""
    caves = "maps", "random", "random_textbook", "size", "games", "seed"
    game = "agents", "rules", "engine", "tell_counts", "time_limit"
    command = json.dumps([vars(arguments)[name] for name in caves + game])
    path: Path = arguments.journal or Path(JOURNAL_NAME.format(fingerprint(command.encode())))
    if not arguments.resume or path.is_file():
        return path
    if not arguments.journal and (others := list(Path().glob(JOURNAL_NAME.format("*")))):
        # The latest either is this batch in other words, or will say how it differs.
        return max(others, key=lambda other: other.stat().st_mtime)
    missing = arguments.journal or "in this folder"
    raise ValueError(f"there is no journal {missing}, so there is nothing to resume. Remove --resume.")


def choose_seed(arguments: Namespace, journal: Path) -> int:
    seed: int | None = arguments.seed
    if seed is None and arguments.resume:
        seed = Journal.settings_of(journal).get("seed")
    return draw_seed() if seed is None else seed


def settings(batch: Batch) -> dict[str, object]:
    """List all that decides the results, down to what the maps and the agents' files hold."""
    maps = [source for source in batch.sources if isinstance(source, MapCave)]
    return {
        "caves": describe_caves(batch),
        "agents": batch.agents,
        "games": batch.games,
        "seed": batch.seed,
        "rules": batch.rules.name,
        "engine": batch.engine,
        "tell-counts": batch.tell_counts,
        "time-limit": batch.time_limit,
        "maps": [name for name, _ in maps],
        **{f"{name} with checksum": fingerprint(json.dumps(cave.to_dict()).encode()) for name, cave in maps},
        **{f"{file} with checksum": fingerprint(file.read_bytes()) for file in agent_files(batch)},
    }


def fingerprint(data: bytes) -> str:
    return sha256(data).hexdigest()[:8]


@contextmanager
def progress_bar(done: int, total: int, *, wanted: bool) -> Iterator[Callable[[], None]]:
    """Give a function that counts one more game, in a bar that is wiped at the end."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda: None
        return
    columns = BarColumn(), MofNCompleteColumn(), "games,", TimeRemainingColumn(), "left"
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=total, completed=done)
        yield lambda: bar.advance(task)


def publish(results: Report, arguments: Namespace) -> None:
    terminal = Terminal()
    try:
        if arguments.json:
            terminal.show_json(results.to_dict())
        else:
            terminal.show(results.summary() if arguments.quiet else results.in_full())
    finally:  # even if nobody reads on, the files are wanted
        if arguments.csv and results.games:
            write_text(arguments.csv, results.to_csv())
        if arguments.plot and results.games:
            save_plot(results, arguments.plot)
