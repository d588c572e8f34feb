"""The agents in caves of the course's kind: python -m benchmarks.course CAVES.jsonl [FIRST_SEED]"""

import json
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path
from statistics import mean, stdev
from time import process_time

from benchmarks.workload import raw_query
from wumpus import Action, Cave, Episode, play, random_cave
from wumpus.episode import Run
from wumpus.formats import parse_cave

FRESH = 1000  # caves of each kind


def misses(episode: Episode) -> int:
    return sum(
        step.action is Action.SHOOT and not after.percept.scream for step, after in pairwise(episode.steps)
    )


def measure(caves: list[Cave], agent: str, tell_counts: bool = False) -> list[list[Action]]:
    """Print one row, and return the actions of each game."""
    unit, seconds, results, actions = raw_query(), 0.0, [], []
    for cave in caves:
        start = process_time()
        episode = play(cave, agent, tell_counts=tell_counts)
        seconds += process_time() - start
        results.append(
            (episode.score, episode.gold, episode.outcome in ("died", "forfeited"), misses(episode))
        )
        actions.append([step.action for step in episode.steps])
    scores, gold, lost, missed = zip(*results, strict=True)
    each = seconds / sum(map(len, actions)) / ((unit + raw_query()) / 2)
    margin = 1.96 * stdev(scores) / len(caves) ** 0.5
    print(
        f"  {agent + (', told' if tell_counts else ''):<40}{mean(scores):>8.1f} +- {margin:<4.0f}",
        f"gold {mean(gold):<7.3f} lost {sum(lost)}, missed {sum(missed)}, {each:.1f} raw queries an action",
        flush=True,
    )
    return actions


def all_agents(caves: list[Cave]) -> list[list[Action]]:
    actions = measure(caves, "logical")
    measure(caves, "hunter")
    measure(caves, "utility")
    measure(caves, "utility", tell_counts=True)
    return actions


def how_answered(caves: list[Cave]) -> Counter[str]:
    total: Counter[str] = Counter()
    for cave in caves:
        list(run := Run(cave, "logical"))
        total.update(run.agent.knowledge.kb.statistics._asdict())
    return total


def main(path: str, first_seed: str = "100000") -> None:
    rows = [json.loads(line) for line in Path(path).read_text().splitlines()]
    caves = [parse_cave(row["map"]) for row in rows]
    for peer, gold in ("greedy", "provable_gold"), ("greedy-probing", "huntable_gold"):
        print(peer, mean(row["scores"][peer] for row in rows), gold, mean(row[gold] for row in rows))
    actions = all_agents(caves)
    others = "engine=resolution", "shortcuts=no", "engine=resolution,shortcuts=no"
    same = [measure(caves, f"logical:{options}") == actions for options in others]
    print("both engines, with and without shortcuts, choose the same actions:", all(same))
    print("logical's questions:", how_answered(caves))
    seeds = range(int(first_seed), int(first_seed) + FRESH)
    for pieces in 7, 30:
        print(f"{FRESH} fresh caves with {pieces} gold")
        all_agents([random_cave(7, 7, pieces, start=(1, 10), seed=seed) for seed in seeds])


if __name__ == "__main__":
    main(*sys.argv[1:])
