"""An agent in random textbook 4x4 caves: python -m benchmarks.textbook [AGENT [GAMES [FIRST_SEED]]]

Standard output gets one game a line, for a program that knows the optimal policy: the pits as a bit mask, the
Wumpus's room, the gold's room (a room is 4 * (y - 1) + x - 1), and the first letters of the actions.
"""

import sys
from collections.abc import Iterable
from statistics import mean
from time import process_time

from benchmarks.workload import raw_query
from wumpus import TEXTBOOK, play
from wumpus.generate import random_textbook_cave
from wumpus.rooms import Room


def numbers(rooms: Iterable[Room]) -> list[int]:
    return [4 * (y - 1) + x - 1 for x, y in rooms]


def main(agent: str = "utility", games: str = "5000", first_seed: str = "100000") -> None:
    unit, seconds, scores = raw_query(), [], []
    for seed in range(int(first_seed), int(first_seed) + int(games)):
        cave, start = random_textbook_cave(seed=seed), process_time()
        episode = play(cave, agent, TEXTBOOK)
        seconds.append(process_time() - start)
        scores.append(episode.score)
        actions = "".join(step.action.name[0] for step in episode.steps)
        print(sum(1 << room for room in numbers(cave.pits)), *numbers([*cave.wumpuses, *cave.gold]), actions)
    print(
        f"{agent}: mean score {mean(scores):.1f}, {mean(seconds) / unit:.0f} raw queries a game",
        file=sys.stderr,
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
