"""`logical` in large caves: time an action, and memory a room. python -m benchmarks.large"""

import random
import tracemalloc
from itertools import product
from time import perf_counter

from benchmarks.workload import raw_query
from wumpus import Cave, play


def large_cave(size: int, seed: int = 0) -> Cave:
    """4% pits, 3% Wumpuses and 7% gold, with nothing within four steps of the start."""
    rooms = [(x, y) for x, y in product(range(1, size + 1), repeat=2) if x + y - 2 > 4]
    random.Random(seed).shuffle(rooms)
    pits, wumpuses, gold = (size * size * percent // 100 for percent in (4, 7, 14))
    return Cave(size, size, (1, 1), rooms[:pits], rooms[pits:wumpuses], rooms[wumpuses:gold])


def main() -> None:
    for size in 100, 300:
        cave, unit, start = large_cave(size), raw_query(), perf_counter()
        episode = play(cave, "logical")
        seconds = perf_counter() - start
        print(
            f"{size}x{size}: {episode.outcome} after {len(episode.steps):,} actions and {seconds:.1f} s,",
            f"{seconds / len(episode.steps) / unit:.1f} raw queries an action",
        )
        del episode
    for size in 50, 100, 150:
        cave = large_cave(size)
        tracemalloc.start()
        rooms = len(set(play(cave, "logical").path))
        _, peak = tracemalloc.get_traced_memory()
        print(f"{size}x{size}: {peak / rooms:,.0f} bytes for each of {rooms:,} rooms")
        tracemalloc.stop()


if __name__ == "__main__":
    main()
