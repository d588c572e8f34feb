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
from statistics import fmean, median
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.workload import raw_query
from wumpus import RULES, Cave, play
from wumpus.formats import format_cave

ROUNDS = 3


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


def time_game(size: int, seed: int) -> int:
    """Print the CPU time of a game, and return the number of rooms visited."""
    gc.collect()
    cave, unit, start = large_cave(size, seed), raw_query(), process_time()
    episode = play(cave, "logical")
    seconds, unit = process_time() - start, (unit + raw_query()) / 2
    print(
        f"{size}x{size}: {episode.outcome} after {len(episode.steps):,} actions and {seconds:.1f} s,",
        f"{seconds / len(episode.steps) / unit:.1f} raw queries an action",
    )
    return len(set(episode.path))


def trace_memory(size: int, seed: int) -> None:
    cave = large_cave(size, seed)
    tracemalloc.start()
    rooms = len(set(play(cave, "logical").path))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    print(f"{size}x{size}: {peak / rooms:,.0f} bytes for each of {rooms:,} rooms")


def time_gas(small: int, large: int, seed: int) -> None:
    """Compare the mean CPU times of games under `hcmus-2024`. The two sizes take turns."""
    games: dict[int, list[float]] = {small: [], large: []}
    for number, size in enumerate([small, small, large, small, small] * ROUNDS):
        cave = with_gas(large_cave(size, seed + number), seed + number)
        gc.collect()
        start = process_time()
        play(cave, "logical", RULES["hcmus-2024"])
        games[size].append(process_time() - start)
    quick, slow = map(fmean, games.values())
    print(
        f"with gas, {small}x{small} takes {quick:.2f} s and {large}x{large} {slow:.2f} s:",
        f"{slow / quick:.1f} times as long for {(large / small) ** 2:.1f} times the rooms",
    )


def time_command(*arguments: str | Path) -> float:
    before = times()
    command = [sys.executable, Path(__file__).parents[1] / "cli.py", *arguments]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    after = times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def time_page(size: int, seed: int) -> None:
    with TemporaryDirectory() as folder:
        cave, page = Path(folder, "cave.txt"), Path(folder, "page.html")
        cave.write_text(format_cave(large_cave(size, seed)))
        for options in [], ["--quiet"]:
            command = "file", cave, *options
            pairs = [(time_command(*command), time_command(*command, "--html", page)) for _ in range(ROUNDS)]
            game, ratio = median(alone for alone, _ in pairs), median(both / alone for alone, both in pairs)
            print(
                f"{size}x{size},",
                "file",
                *options,
                f"takes {game:.1f} s, and {ratio:.2f} times that with --html",
            )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument(
        "--whole", type=int, metavar="SIZE", help="play just one game, and give its peak memory"
    )
    parser.add_argument("--seed", type=int, default=random.randrange(10**9), help="by default a fresh one")
    arguments = parser.parse_args()
    print("Seed", seed := arguments.seed)
    if size := arguments.whole:
        from resource import RUSAGE_SELF, getrusage  # which Windows lacks

        rooms = time_game(size, seed)
        peak = getrusage(RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        print(
            f"peak resident memory {peak / 1e9:.2f} GB, {peak / rooms:,.0f} bytes for each of {rooms:,} rooms"
        )
        return
    for size in 100, 300:
        time_game(size, seed)
    for size in 50, 200:
        trace_memory(size, seed)
    time_page(100, seed)
    time_gas(32, 101, seed)


if __name__ == "__main__":
    main()
