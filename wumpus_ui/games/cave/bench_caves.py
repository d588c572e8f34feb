"""The caves of a batch: maps, folders of them, or random ones."""

import re
from argparse import Namespace
from collections import defaultdict
from pathlib import Path

from wumpus import COURSE, TEXTBOOK, MapError, Rules, load_cave
from wumpus.agents import AGENTS
from wumpus.episode import Run
from wumpus.rooms import some
from wumpus.scoring.bench import AssignmentCaves, Batch, MapCave, RandomCaves, Source, TextbookCaves
from wumpus.world import brief
from wumpus_ui.common.messages import warn
from wumpus_ui.games.cave.advice import advised, check_start
from wumpus_ui.games.cave.numbers import asks_for_numbers, counts_asked

COURSE_COUNTS = 7, 7, 7


def choose_caves(arguments: Namespace, rules: Rules, maps: list[MapCave]) -> list[Source]:
    if sum(map(bool, [arguments.maps, arguments.random, arguments.random_textbook])) > 1:
        raise ValueError("a batch has one kind of cave. Give maps, or --random, or --random-textbook.")
    if asks_for_numbers(arguments):
        if arguments.maps or arguments.random or arguments.random_textbook:
            raise ValueError("options such as --pits are for the assignment's own caves. Name no others.")
        return [AssignmentCaves(rules, arguments.size, tuple(counts_asked(arguments).items()))]
    size = {"size": arguments.size} if arguments.size else {}
    if arguments.maps:
        if size:
            raise ValueError("a map has its own size. Remove --size.")
        return [*maps]
    if arguments.random_textbook:
        return [TextbookCaves(**size)]
    if arguments.random or rules in (COURSE, TEXTBOOK):  # the textbook's own caves have their own flag
        pits, wumpuses, gold = arguments.random or COURSE_COUNTS
        return [RandomCaves(pits, wumpuses, gold, **size)]
    return [AssignmentCaves(rules, arguments.size)]


def read_maps(name: str) -> list[MapCave]:
    """Read a map, or those in a folder. There a .txt file must be a cave, and any other may be."""
    if not (name and Path(name).is_dir()) or Path(f"{name}.txt").is_file():
        return [MapCave(name, load_cave(name))]
    files = (path for path in Path(name).iterdir() if path.is_file() and not path.name.startswith("."))
    maps, others = [], []
    for path in sorted(files, key=natural_order):
        try:
            maps.append(MapCave(str(path), load_cave(path)))
        except MapError:
            if path.suffix.lower() == ".txt":
                raise
            others.append(path.name)
    if not maps:
        raise ValueError(f"the folder {name} holds no map. Name the folder that the cave files are in.")
    if others:
        warn(f"{name}: left out {some(others)}, which could not be read as caves.")
    return maps


def natural_order(path: Path) -> tuple[str, str]:
    """Put map2.txt before map10.txt."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), path.name), path.name


def warn_about_caves(batch: Batch) -> None:
    """Try a cave from each source, so that an impossible one is refused before any game.

    A warning that several maps share is given once.
    """
    sources: dict[str, list[str]] = defaultdict(list)
    for source in batch.sources:
        cave = source.draw(batch.seed)
        check_start(cave, name=source.name)
        for spec in batch.agents:
            if spec.partition(":")[0] in AGENTS:
                Run(cave, spec, batch.rules)  # one of ours may refuse these rules, or this size
        for note in cave.notes:
            file, _, warning = advised(note).partition(": ")
            sources[warning].append(file)
        for warning in brief(cave, batch.rules)[1]:
            sources[advised(warning)].append(source.name)
    for warning, names in sources.items():
        warn(f"{some(names)}: {warning}")
