"""The hybrid agent beside `logical`, in the same caves: python -m benchmarks.hybrid [GAMES [RULES [SIZE]]]"""

import sys
from statistics import mean
from time import process_time

from wumpus import RULES, Outcome, play
from wumpus.generate import draw_cave

FIRST_SEED = 1_000_000
SPECS = "logical", "hybrid", "hybrid:planner=satplan", "hybrid:risk=yes"


def main(games: str = "200", name: str = "textbook", size: str = "") -> None:
    rules, seeds = RULES[name], range(FIRST_SEED, FIRST_SEED + int(games))
    caves = [draw_cave(rules, size=int(size) if size else None, seed=seed) for seed in seeds]
    print(
        "| Agent | Mean score | With gold | Deaths | Forfeits | Mean CPU s | Longest CPU s | ms an action |"
    )
    for spec in SPECS:
        rows = []
        for cave in caves:
            start = process_time()
            game = play(cave, spec, rules)
            rows.append((process_time() - start, game.score, game.success, game.outcome, len(game.steps)))
        seconds, scores, successes, outcomes, actions = zip(*rows, strict=True)
        ends = sum(successes), outcomes.count(Outcome.DIED), outcomes.count(Outcome.FORFEITED)
        times = f"{mean(seconds):.3f}", f"{max(seconds):.2f}", f"{1000 * sum(seconds) / sum(actions):.1f}"
        print(f"| `{spec}`", f"{mean(scores):.0f}", *ends, *times, sep=" | ", end=" |\n", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
