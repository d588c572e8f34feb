"""The command `bench`: play a batch of games, keep a journal of them, and compare the agents."""

from argparse import Namespace
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from planners.arena import Journal, Result
from planners.arena.journal import JournalExists
from planners.harness.loading import trying_out
from wumpus.agents import find_agent
from wumpus.agents.students import course_of
from wumpus.formats.files import find_cave
from wumpus.rules import COURSE, TEXTBOOK
from wumpus.scoring.bench import Batch, Game, MapCave
from wumpus_ui.common.outputs import check_outputs, check_plot, checksum
from wumpus_ui.common.spreadsheets import check_table, save_table
from wumpus_ui.common.terminal import publish
from wumpus_ui.games.cave.bench_caves import choose_caves, read_maps, warn_about_caves
from wumpus_ui.games.cave.bench_report import Report, describe_caves
from wumpus_ui.games.cave.numbers import asks_for_numbers, counts_asked, with_pit_chance
from wumpus_ui.games.cave.students import choose_rules, open_folders
from wumpus_ui.play.agents import agent_file, choose_seed, diverting_prints, files_named
from wumpus_ui.play.batch import play_batch

RANDOM_GAMES = 100
JOURNAL_NAME = "bench-{}.journal"


def bench(arguments: Namespace) -> None:
    check_plot(arguments.plot)
    path, seed = journal_path(arguments), arguments.seed
    if seed is None and arguments.resume:
        seed = Journal.settings_of(path).get("seed")
    batch = make_batch(arguments, choose_seed(seed))
    maps = [find_cave(source.name) for source in batch.sources if isinstance(source, MapCave)]
    check_outputs([arguments.csv, arguments.plot, path], inputs=[*maps, *files_named(*batch.agents)])
    check_table(arguments.csv, Game._fields)
    warn_about_caves(batch)
    open_journal = partial(journal_at, path, settings(batch), arguments.resume)
    play_batch(batch.jobs(), batch.total, partial(conclude, batch, arguments), arguments, open_journal)


def make_batch(arguments: Namespace, seed: int) -> Batch:
    agents = open_folders(arguments.agents)
    check_agents(agents, arguments.engine)
    maps = [each for name in arguments.maps for each in read_maps(name)]
    usual = TEXTBOOK if arguments.random_textbook else COURSE
    rules = with_pit_chance(choose_rules(arguments.rules, agents, dict(maps), usual), arguments)
    return Batch(
        sources=choose_caves(arguments, rules, maps),
        agents=agents,
        games=arguments.games or (1 if arguments.maps else RANDOM_GAMES),
        seed=seed,
        rules=rules,
        engine=arguments.engine,
        tell_counts=arguments.tell_counts,
        time_limit=arguments.time_limit,
        tries=arguments.tries,
        best_scores=bool(arguments.csv or arguments.json),  # only these list the games
    )


def check_agents(specs: list[str], engine: str) -> None:
    """Refuse a mistake in the command. A fault in a student's file, or in one of several, gets a row."""
    files = set(filter(None, map(agent_file, specs)))
    for spec in specs:
        if specs.count(spec) > 1:
            raise ValueError(f"the agent {spec} is given twice. Remove one.")
        if ":" not in spec and spec.endswith(".txt"):
            advice = "Name the maps before --agent, and agents by their files"
            raise ValueError(f"{spec} was read as an agent. {advice}.")
        file = agent_file(spec)
        if not (file and file.is_file() and (len(files) > 1 or course_of(spec))):
            with trying_out(spec), diverting_prints():
                find_agent(spec, engine=engine)


def journal_at(path: Path, settings: Mapping[str, object], resume: bool) -> Journal:
    try:
        return Journal(path, settings, resume=resume)
    except JournalExists as error:
        raise ValueError(f"{error} Continue it with --resume, or delete it.") from None


def journal_path(arguments: Namespace) -> Path:
    """Name the journal after the command, so that batches in one folder keep out of each other's way."""
    caves = "maps", "random", "random_textbook", "size", "games", "seed"
    game = "agents", "rules", "engine", "tell_counts", "time_limit"
    command = [vars(arguments)[name] for name in caves + game]
    if arguments.tries > 1:  # leaving out the default lets --resume find the journals of every release
        command.append(arguments.tries)
    if asks_for_numbers(arguments):
        command += [counts_asked(arguments), arguments.pit_chance]
    path: Path = arguments.journal or Path(JOURNAL_NAME.format(checksum(command)))
    if not arguments.resume or path.is_file():
        return path
    if not arguments.journal and (others := list(Path().glob(JOURNAL_NAME.format("*")))):
        # The latest either is this batch in other words, or will say how it differs.
        return max(others, key=lambda other: other.stat().st_mtime)
    missing = arguments.journal or "in this folder"
    raise ValueError(f"there is no journal {missing}, so there is nothing to resume. Remove --resume.")


def settings(batch: Batch) -> dict[str, object]:
    """List all that decides the results, down to what the maps and the agents' files hold."""
    maps = [source for source in batch.sources if isinstance(source, MapCave)]
    files = filter(None, map(agent_file, batch.agents))
    return {
        "caves": describe_caves(batch),
        "agents": batch.agents,
        "games": batch.games,
        "seed": batch.seed,
        "rules": batch.rules.name,
        "engine": batch.engine,
        "tell-counts": batch.tell_counts,
        "time-limit": batch.time_limit,
        **({"tries": batch.tries} if batch.tries > 1 else {}),
        "maps": [name for name, _ in maps],
        **{f"{name} with checksum": checksum(cave.to_dict()) for name, cave in maps},
        **{f"{file} with checksum": checksum(file.read_bytes()) for file in files},
    }


def conclude(batch: Batch, arguments: Namespace, results: Mapping[str, Result]) -> None:
    report = Report(batch, batch.finished(results))
    try:
        publish(report, arguments)
    finally:  # even if nobody reads on, the files are wanted
        if arguments.csv and report.games:
            save_table(arguments.csv, Game._fields, report.games)
        if arguments.plot and report.games:
            from wumpus_ui.games.cave.bench_plot import save_plot

            save_plot(report, arguments.plot)
