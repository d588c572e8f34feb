"""`logical` in large caves: its time, its memory and the cost of a page. python -m benchmarks.large"""

import gc
import random
import subprocess
import sys
import tracemalloc
from argparse import ArgumentParser
from itertools import product
from os import times
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.workload import raw_query
from wumpus import RULES, Cave, play
from wumpus.formats import format_cave


def large_cave(size: int, seed: int = 0) -> Cave:
    """4% pits, 3% Wumpuses and 7% gold, with nothing within four steps of the start."""
    rooms = [(x, y) for x, y in product(range(1, size + 1), repeat=2) if x + y - 2 > 4]
    random.Random(seed).shuffle(rooms)
    pits, wumpuses, gold = (size * size * percent // 100 for percent in (4, 7, 14))
    return Cave(size, size, (1, 1), rooms[:pits], rooms[pits:wumpuses], rooms[wumpuses:gold])


def with_gas(cave: Cave, seed: int) -> Cave:
    """Add 3% gas and 2% potions, in empty rooms."""
    size, taken = cave.width, {*cave.pits, *cave.wumpuses, *cave.gold}
    rooms = [
        (x, y) for x, y in product(range(1, size + 1), repeat=2) if x + y - 2 > 4 and (x, y) not in taken
    ]
    random.Random(seed).shuffle(rooms)
    gas, potions = (size * size * percent // 100 for percent in (3, 5))
    return Cave(
        size,
        size,
        cave.start,
        cave.pits,
        cave.wumpuses,
        cave.gold,
        gas=rooms[:gas],
        potions=rooms[gas:potions],
    )


def time_game(size: int) -> int:
    """Print the CPU time of a game, and return the number of rooms visited."""
    gc.collect()
    cave, unit, start = large_cave(size), raw_query(), process_time()
    episode = play(cave, "logical")
    seconds, unit = process_time() - start, (unit + raw_query()) / 2
    print(
        f"{size}x{size}: {episode.outcome} after {len(episode.steps):,} actions and {seconds:.1f} s,",
        f"{seconds / len(episode.steps) / unit:.1f} raw queries an action",
    )
    return len(set(episode.path))


def trace_memory(size: int) -> None:
    cave = large_cave(size)
    tracemalloc.start()
    rooms = len(set(play(cave, "logical").path))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    print(f"{size}x{size}: {peak / rooms:,.0f} bytes for each of {rooms:,} rooms")


def time_gas(size: int, games: int) -> float:
    """Give the mean CPU time of a game under `hcmus-2024`, from fresh seeds."""
    rules, seconds, rooms = RULES["hcmus-2024"], 0.0, 0
    for _ in range(games):
        cave = with_gas(large_cave(size, seed := random.randrange(10**9)), seed)
        gc.collect()
        start = process_time()
        rooms += len(set(play(cave, "logical", rules).path))
        seconds += process_time() - start
    print(f"{size}x{size} with gas: {seconds / games:.2f} s for {rooms // games:,} rooms visited")
    return seconds / games


def time_command(*arguments: str | Path) -> float:
    before = times()
    command = [sys.executable, Path(__file__).parents[1] / "cli.py", *arguments]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    after = times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def time_page(size: int) -> None:
    with TemporaryDirectory() as folder:
        cave, page = Path(folder, "cave.txt"), Path(folder, "page.html")
        cave.write_text(format_cave(large_cave(size)))
        for options in [], ["--quiet"]:
            game = time_command("file", cave, *options)
            both = time_command("file", cave, *options, "--html", page)
            print(
                f"{size}x{size},",
                "file",
                *options,
                f"takes {game:.1f} s, and {both / game:.1f} times that with --html",
            )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "--whole", type=int, metavar="SIZE", help="play just one game, and give its peak memory"
    )
    if size := parser.parse_args().whole:
        from resource import RUSAGE_SELF, getrusage  # which Windows lacks

        rooms = time_game(size)
        peak = getrusage(RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        print(
            f"peak resident memory {peak / 1e9:.2f} GB, {peak / rooms:,.0f} bytes for each of {rooms:,} rooms"
        )
        return
    for size in 100, 300:
        time_game(size)
    for size in 50, 200:
        trace_memory(size)
    time_page(100)
    small, large = time_gas(32, games=5), time_gas(101, games=1)
    print(f"with gas, ten times the rooms take {large / small:.0f} times as long")


if __name__ == "__main__":
    main()
