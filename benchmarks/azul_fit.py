"""Fit the weights of Azul's outlook to the champion's games against itself, and print them. It needs numpy.

python -m benchmarks.azul_fit GAMES FIRST_SEED CALLS

This is fitted value iteration: the lead foreseen at the end of one round should be, on average, the lead
foreseen at the end of the next. Paste the table into planners/azul/outlook.py; a second run refines it.
"""

import sys
from collections.abc import Iterator
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np

from planners.azul import Azul, State
from planners.azul.board import bonus
from planners.azul.draft import Draft
from planners.azul.outlook import FITTED, WEIGHTS, features, rounds_to_come
from planners.azul.state import OVER
from planners.game import CHANCE
from planners.harness.budget import Budget, Meter

CAUTION = 30.0  # the penalty on the square of a change in a weight
SWEEPS = 6  # each carries the final scores one round further back


class Standing(NamedTuple):
    """How far the first player is ahead of the second, at the end of a round."""

    rounds: int  # still to come
    points: int
    features: list[float]


def standing(state: State, rounds: int) -> Standing:
    ours, theirs = state.boards
    points = ours.score + bonus(ours.wall) - theirs.score - bonus(theirs.wall)
    differences = np.subtract(features(ours, rounds), features(theirs, rounds))
    return Standing(0 if state.turn == OVER else rounds, points, [*differences, -1 if state.first else 1])


def self_play(seed: int, calls: int) -> Iterator[Standing]:
    game, random = Azul(), Random(seed)
    state = game.result(game.start(), [(0,)])
    while state.turn == CHANCE:
        state = game.result(state, [game.roll(state, random)])
        rounds = max(rounds_to_come(state), 1)
        while state.turn >= 0:
            state = game.result(state, Draft(state, Meter(Budget(calls=calls))).decide().line[:1])
        yield standing(state, rounds)


def fit(steps: list[tuple[Standing, Standing]]) -> list[list[float]]:
    """Solve a ridge regression for each number of rounds to come."""
    before = np.array([[0.0, *each] for each in FITTED]).T
    weights = before.copy()
    for rounds in [1, 2, 3, 4] * SWEEPS:
        if pairs := [(now, then) for now, then in steps if now.rounds == rounds]:
            x = np.array([now.features for now, _ in pairs])
            y = np.array(
                [then.points + weights[then.rounds] @ then.features - now.points for now, then in pairs]
            )
            caution = CAUTION * np.eye(len(WEIGHTS))
            weights[rounds] = np.linalg.solve(x.T @ x + caution, x.T @ y + caution @ before[rounds])
    return [[round(float(weight), 2) for weight in each] for each in weights[1:].T]


def main(games: int, first_seed: int, calls: int) -> None:
    steps: list[tuple[Standing, Standing]] = []
    try:
        for number in range(games):
            steps += pairwise(self_play(first_seed + number, calls))
            print(f"{number + 1} of {games} games", end="\r", file=sys.stderr)
    except KeyboardInterrupt:
        print("Stopped: fitting to the games so far.", file=sys.stderr)
    for name, weights in zip(WEIGHTS, fit(steps), strict=True):
        print(f'    "{name}": {tuple(weights)},')


if __name__ == "__main__":
    if len(sys.argv) != 4 or not all(map(str.isdecimal, sys.argv[1:])):
        sys.exit(__doc__)
    main(*map(int, sys.argv[1:]))
