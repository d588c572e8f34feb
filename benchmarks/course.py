"""The agents on a file of course caves with known results: python -m benchmarks.course CAVES.jsonl"""

import json
import sys
from pathlib import Path
from statistics import mean
from time import perf_counter

from benchmarks.workload import raw_query
from wumpus import Action, Episode, play
from wumpus.formats import parse_cave


def misses(episode: Episode) -> int:
    pairs = zip(episode.steps, episode.steps[1:], strict=False)
    return sum(step.action is Action.SHOOT and not after.percept.scream for step, after in pairs)


def main(path: str) -> None:
    rows = [json.loads(line) for line in Path(path).read_text().splitlines()]
    caves = [parse_cave(row["map"]) for row in rows]
    print(f"{len(caves)} caves; greedy scores {mean(row['scores']['greedy'] for row in rows):.1f}")
    actions = []
    for engine in "sat", "resolution":
        unit, start = raw_query(), perf_counter()
        episodes = [play(cave, "logical", engine=engine) for cave in caves]
        each = (perf_counter() - start) / sum(len(episode.steps) for episode in episodes)
        complete = sum(e.gold == row["provable_gold"] for e, row in zip(episodes, rows, strict=True))
        print(
            f"{engine}: score {mean(e.score for e in episodes):.1f}, all provable gold in {complete},",
            f"{sum(e.outcome == 'died' for e in episodes)} deaths, {sum(map(misses, episodes))} misses,",
            f"{each * 1e6:.0f} us an action = {each / unit:.1f} raw queries of {unit * 1e6:.1f} us",
        )
        actions.append([[step.action for step in episode.steps] for episode in episodes])
    print("both engines choose the same actions:", actions[0] == actions[1])


if __name__ == "__main__":
    main(sys.argv[1])
