"""Simulations a second on tic-tac-toe, beside OpenSpiel's Python MCTS: python -m benchmarks.mcts

It needs the extra `bench`. Both sides search from the empty board with K = sqrt(2) on raw scores, and make
one uniformly random rollout to the end. The peer is `open_spiel.python.algorithms.mcts.MCTSBot` with its
solver off, on `tic_tac_toe` (C++) and `python_tic_tac_toe`. This project's MCTS runs on its own tic-tac-
toe, and also on the peer's two, so that one column compares the searches alone.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import sqrt
from random import Random
from statistics import median
from time import process_time
from typing import Any

import numpy
import open_spiel.python.games.tic_tac_toe  # noqa: F401 (registers python_tic_tac_toe)
import pyspiel
from open_spiel.python.algorithms.mcts import MCTSBot, RandomRolloutEvaluator

from benchmarks.tictactoe import TicTacToe
from planners import Game
from planners.harness.statistics import estimate
from planners.mcts import MctsAgent

SIMULATIONS, ROUNDS = 1000, 11
GAMES = {"tic_tac_toe": "C++", "python_tic_tac_toe": "Python"}


class Borrowed(Game[Any, int]):
    """An OpenSpiel game as a `Game`. Its states are mutable, so each move pays for a copy."""

    def __init__(self, name: str) -> None:
        self.game = pyspiel.load_game(name)

    def start(self) -> Any:
        return self.game.new_initial_state()

    def movers(self, state: Any) -> Sequence[int]:
        return () if (mover := state.current_player()) < 0 else (mover,)

    def actions(self, state: Any, player: int) -> Sequence[int]:
        return state.legal_actions()

    def result(self, state: Any, actions: Sequence[int]) -> Any:
        return state.child(actions[0])

    def scores(self, state: Any) -> Sequence[float]:
        return state.returns()

    def view(self, state: Any, player: int, random: Random) -> Any:
        return state.history_str()  # the tree finds its nodes by view, and a state hashes by identity


def ours(game: Game[Any, int], seed: int) -> None:
    agent = MctsAgent(game, 0, Random(seed), iterations=SIMULATIONS, depth=None, normalise=False)
    agent.act(game.start())
    assert agent.reason.startswith(f"{SIMULATIONS} simulations")


def theirs(game: Any, seed: int) -> None:
    random = numpy.random.RandomState(seed)
    bot = MCTSBot(game, sqrt(2), SIMULATIONS, RandomRolloutEvaluator(1, random), False, random)
    assert bot.mcts_search(game.new_initial_state()).explore_count == SIMULATIONS


def main() -> None:
    searches: dict[tuple[str, str], Callable[[int], None]] = {("ours", "own"): partial(ours, TicTacToe())}
    for name in GAMES:
        searches["ours", name] = partial(ours, Borrowed(name))
        searches["theirs", name] = partial(theirs, pyspiel.load_game(name))
    rates: dict[tuple[str, str], list[float]] = {key: [] for key in searches}
    for seed in range(ROUNDS):  # in turn, so that a busy moment slows them all
        for key, search in searches.items():
            began = process_time()
            search(seed)
            rates[key].append(SIMULATIONS / (process_time() - began))
    rate = {key: median(each) for key, each in rates.items()}

    def ratio(game: str, name: str) -> str:
        each = estimate([a / b for a, b in zip(rates["ours", game], rates["theirs", name], strict=True)])
        return f"{each.mean:.2f} +- {each.margin:.2f}"

    print(f"Simulations a second, the median of {ROUNDS} searches of {SIMULATIONS:,}")
    print("A ratio is the mean of the rounds' ratios, with its 95% interval.\n")
    print("| OpenSpiel's game | Its MCTS | Ours, on our game | Ratio | Ours, on its game | Ratio |")
    print("|---" * 6 + "|")
    for name, language in GAMES.items():
        peer, own, borrowed = rate["theirs", name], rate["ours", "own"], rate["ours", name]
        print(
            f"| `{name}` ({language}) | {peer:,.0f} | {own:,.0f} | {ratio('own', name)} "
            f"| {borrowed:,.0f} | {ratio(name, name)} |"
        )


if __name__ == "__main__":
    main()
