"""Pac-Man's strength and speed: python -m benchmarks.pacman LAYOUT [BERKELEY]

BERKELEY is the folder with `pacman.py` in a Python 3 port of the Berkeley projects, to time side by side.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from random import Random
from statistics import mean, median
from time import perf_counter, process_time
from typing import Any

from planners.harness.statistics import estimate
from planners.pacman import Match, Pacman, load_layout

GAMES, FIRST_SEED = 100, 100_000
SUCCESSORS = 30_000


def strength(game: Pacman, agent: str, ghosts: str) -> None:
    matches, times = [Match(game, agent, FIRST_SEED + n, ghosts) for n in range(GAMES)], []
    for match in matches:
        start = process_time()
        for _ in match:
            times.append(process_time() - start)
            start = process_time()
    scores, times = [match.state.score for match in matches], sorted(times)
    wins, score = sum(match.outcome == "win" for match in matches), estimate(scores)
    print(
        f"{agent} against {ghosts} ghosts: won {wins} of {GAMES},",
        f"score {score.mean:.0f} +- {score.margin:.0f},",
        f"ms a move: mean {mean(times) * 1e3:.1f},",
        f"99th percentile {times[len(times) * 99 // 100] * 1e3:.1f}, most {times[-1] * 1e3:.1f}",
        flush=True,
    )


def successors_a_second(
    start: Any, players: int, actions: Callable[..., Any], result: Callable[..., Any]
) -> float:
    """Walk at random, making every successor of each state on the way."""
    random, state, player, made = Random(0), start, 0, 0
    began = perf_counter()
    while made < SUCCESSORS:
        following = [result(state, player, action) for action in actions(state, player)]
        made += len(following)
        state, player = (random.choice(following), (player + 1) % players) if following else (start, 0)
    return made / (perf_counter() - began)


class Forgetful(set[Any]):
    """Stands in for the set in which Berkeley's engine hashes every state for its grader."""

    def add(self, state: Any) -> None:
        pass


def speed(game: Pacman, folder: str) -> None:
    sys.path.insert(0, folder)
    theirs = import_module("pacman").GameState
    theirs.explored = Forgetful()
    start = theirs()
    start.initialize(import_module("layout").Layout(list(game.layout.rows)), game.players - 1)
    pairs = [
        (
            successors_a_second(
                game.start(), game.players, game.actions, lambda s, _, a: game.result(s, [a])
            ),
            successors_a_second(start, game.players, theirs.getLegalActions, theirs.generateSuccessor),
        )
        for _ in range(5)
    ]
    ours, berkeley = map(median, zip(*pairs, strict=True))
    print(f"successors a second: ours {ours:,.0f}, Berkeley's {berkeley:,.0f}: {ours / berkeley:.1f} times")


def main(layout: str, berkeley: str | None = None) -> None:
    game = Pacman(load_layout(layout), ghosts=2)
    if berkeley:
        speed(game, berkeley)
    for ghosts in "random", "directional":
        for agent in "champion", "expectimax":
            strength(game, agent, ghosts)


if __name__ == "__main__":
    main(*sys.argv[1:])
