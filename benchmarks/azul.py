"""Azul's speed and strength.

python -m benchmarks.azul playouts FRAMEWORK
python -m benchmarks.azul match GAMES FIRST_SEED SPEC SPEC...
python -m benchmarks.azul duel FRAMEWORK OPPONENT GAMES FIRST_SEED [SPEC]

FRAMEWORK is a checkout of the course framework, the folder with `Azul/azul_model.py`. It needs numpy and
func_timeout. OPPONENT is a module in it, such as agents.generic.random.
"""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from importlib import import_module
from math import inf
from random import Random
from statistics import mean
from time import perf_counter, process_time
from typing import Any, NamedTuple

from planners.azul import Azul
from planners.azul.agents import AGENTS
from planners.azul.export import export_agent
from planners.azul.playout import playout
from planners.game import CHANCE, lead, play
from planners.harness.spec import resolve
from planners.harness.statistics import estimate, wilson

TRIALS, SECONDS = 8, 0.5
# The framework has no limit on rounds. Once every tile of a colour is stuck on a wall or a line, no row can
# be finished, and its record of the moves grows for ever. A game cut short here counts as a playout.
MOST_STEPS = 200
LIMIT, PATIENCE = 1, 120  # seconds for a move in a duel: ours, and the opponent's


def our_playout(random: Random) -> int:
    """Play one game at random, and count the players' moves."""
    game = Azul()
    end, actions = playout(game, game.start(), random)
    return len(actions) - end.round - 1


def stepped_playout(random: Random) -> int:
    """Do the same as a planner would: list every position's moves, and make every state."""
    game, moves = Azul(), 0
    state = game.start()
    while movers := game.movers(state):
        if movers[0] == CHANCE:
            action = game.roll(state, random)
        else:
            action = random.choice(game.actions(state, movers[0]))
            moves += 1
        state = game.result(state, (action,))
    return moves


def their_playout(model: Any, random: Random) -> int:
    """Do the same in the framework, which changes one state in place and copies nothing."""
    rule, moves = model.AzulGameRule(2), 0
    while not rule.gameEnds() and rule.action_counter < MOST_STEPS:
        action = random.choice(rule.getLegalActions(rule.current_game_state, rule.getCurrentAgentIndex()))
        moves += not isinstance(action, str)
        rule.update(action)
    return moves


def rate(one_game: Callable[[], int]) -> tuple[float, float]:
    """Give the playouts a second of processor time, and their mean length."""
    began, lengths = process_time(), []
    while (spent := process_time() - began) < SECONDS:
        lengths.append(one_game())
    return len(lengths) / spent, mean(lengths)


def playouts(framework: str) -> None:
    sys.path.insert(0, framework)
    model, random = import_module("Azul.azul_model"), Random(0)
    sides: dict[str, Callable[[], int]] = {
        "the framework": lambda: their_playout(model, random),
        "playout": lambda: our_playout(random),
        "actions and result": lambda: stepped_playout(random),
    }
    trials = [[rate(side) for side in sides.values()] for _ in range(TRIALS)]
    for n, name in enumerate(sides):
        speed, length = map(mean, zip(*(trial[n] for trial in trials), strict=True))
        ratio = estimate([trial[n][0] / trial[0][0] for trial in trials])
        print(f"{name}: {speed:.0f} a second, of {length:.1f} moves,", end=" ")
        print(f"ratio {ratio.mean:.1f} +- {ratio.margin:.1f}")


class Result(NamedTuple):
    won: bool  # outright
    lead: float
    slowest: float  # of the agent's moves, in seconds
    note: str = ""


def match(games: str, first_seed: str, *specs: str) -> None:
    """Play the first SPEC against the others, moving it round the table."""
    game, players = Azul(len(specs)), [resolve(spec, AGENTS) for spec in specs]

    def one_game(seed: int) -> Result:
        seat, slowest = seed % game.players, 0.0
        agents = [players[n - seat](game, n, Random(f"{seed} {n}")) for n in range(game.players)]
        began = perf_counter()
        for move in play(game, agents, Random(seed)):
            slowest = max(slowest, perf_counter() - began if seat in move.movers else 0)
            began = perf_counter()
        return Result(game.winners(move.state) == [seat], lead(game.scores(move.state), seat), slowest)

    series(f"{specs[0]} against {', '.join(specs[1:])}", one_game, int(games), int(first_seed))


def duel(framework: str, opponent: str, games: str, first_seed: str, spec: str = "champion") -> None:
    """Play an exported agent under the framework's own referee, in alternate seats.

    Only our agent is held to the limit of 1 s. A slow opponent would otherwise lose by forfeit, and show
    nothing of either's strength.
    """
    sys.path.insert(0, framework)
    rule, rival = import_module("Azul.azul_model").AzulGameRule, import_module(opponent).myAgent
    exported: dict[str, Any] = {}
    exec(compile(export_agent(spec), "myTeam.py", "exec"), exported)

    def one_game(seed: int) -> Result:
        seat = seed % 2
        agents = [Timed((exported["myAgent"] if n == seat else rival)(n)) for n in range(2)]

        class Referee(import_module("game").Game):
            time_limit = property(
                lambda self: LIMIT if self.game_rule.getCurrentAgentIndex() == seat else PATIENCE,
                lambda self, _: None,
            )

        referee = Referee(rule, agents, 2, seed=seed)
        with redirect_stdout(None):
            scores = referee.Run()["scores"]
        ours, theirs, late = scores[seat], scores[1 - seat], sum(t > LIMIT for t in agents[1 - seat].times)
        note = (
            f"; seat {seat}, {ours:g} to {theirs:g}, warnings {referee.warnings[seat]} to "
            f"{referee.warnings[1 - seat]}, the opponent was let off {late}"
        )
        return Result(ours > theirs, ours - theirs, max(agents[seat].times), note)

    series(f"{spec} against {opponent}", one_game, int(games), int(first_seed))


class Timed:
    """One of the framework's agents, and the seconds that each of its moves took."""

    def __init__(self, agent: Any) -> None:
        self.agent, self.id = agent, agent.id
        self.times: list[float] = []

    def SelectAction(self, actions: Any, state: Any) -> Any:
        began = perf_counter()
        try:
            return self.agent.SelectAction(actions, state)
        finally:
            self.times.append(perf_counter() - began)


def series(title: str, one_game: Callable[[int], Result], games: int, first_seed: int) -> None:
    """Print each game as it ends, and then the sum of them, even after Ctrl-C."""
    results: list[Result] = []
    with suppress(KeyboardInterrupt):
        for seed in range(first_seed, first_seed + games):
            results.append(result := one_game(seed))
            print(
                f"seed {seed}: lead {result.lead:g}, slowest {result.slowest:.3f} s{result.note}", flush=True
            )
    if results:
        wins, leads = sum(result.won for result in results), estimate([result.lead for result in results])
        low, high = wilson(wins, len(results))
        print(
            f"{title}: won {wins} of {len(results)} ({low:.0%} to {high:.0%}),",
            f"lead {leads.mean:.1f} +- {leads.margin or inf:.1f},",
            f"slowest move {max(result.slowest for result in results):.3f} s",
        )


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["playouts", framework]:
            playouts(framework)
        case ["match", *arguments] if len(arguments) >= 4:
            match(*arguments)
        case ["duel", *arguments] if len(arguments) in (4, 5):
            duel(*arguments)
        case _:
            sys.exit(__doc__)
