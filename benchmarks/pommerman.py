"""Pommerman's strength and speed.

python -m benchmarks.pommerman strength SPEC [GAMES [FIRST_SEED]]
    An agent against three rule-based: free for all, full vision, no collapse. The seat is the seed modulo 4.
    The SPECs paper-mcts and paper-rhea stand for the settings of the AIIDE 2019 paper.
python -m benchmarks.pommerman speed PLAYGROUND
    The forward model beside that of MultiAgentLearning/playground, which is checked out in that folder.
"""

import sys
from collections.abc import Callable
from copy import copy, deepcopy
from importlib import import_module
from random import Random
from statistics import mean, median
from time import process_time
from typing import Any

from planners.game import Agent, play
from planners.pommerman import ACTIONS, Pommerman, State
from planners.pommerman.agents import AGENTS
from planners.pommerman.board import point_of, rows_of
from planners.pommerman.state import LOSS, TIE, UNDECIDED, WIN
from planners.spec import resolve

PAPER = {
    "paper-mcts": "mcts:iterations=200,depth=12,heuristic=custom,opponents=random,policy=off-flames",
    "paper-rhea": "rhea:iterations=200,length=12,operators=mutation,mutation_rate=0.5,reevaluate=no",
}
THEIR_NAMES = {".": "Passage", "#": "Rigid", "w": "Wood", "A": "ExtraBomb", "R": "IncrRange", "K": "Kick"}
THEIR_NAMES |= {str(agent): f"Agent{agent}" for agent in range(4)}
HORIZON, ROUNDS, SECONDS = 12, 5, 1.0
Z = 1.96


class Timed:
    def __init__(self, agent: Agent[State, str], times: list[float]) -> None:
        self.agent, self.times = agent, times

    def act(self, view: State) -> str:
        began = process_time()
        action = self.agent.act(view)
        self.times.append(process_time() - began)
        return action


def share(count: int, games: int) -> str:
    """Give a percentage with Wilson's 95% interval, which holds near 0 and 100 too."""
    middle = (count + Z**2 / 2) / (games + Z**2)
    margin = Z * (count * (games - count) / games + Z**2 / 4) ** 0.5 / (games + Z**2)
    return f"{count / games:.0%} ({abs(middle - margin):.0%} to {middle + margin:.0%})"


def strength(spec: str, games: str = "50", first_seed: str = "100000") -> None:
    spec = PAPER.get(spec, spec)
    tested, baseline = resolve(spec, AGENTS), resolve("rule-based", AGENTS)
    outcomes: list[str] = []
    times: list[float] = []
    for seed in range(int(first_seed), int(first_seed) + int(games)):
        game, seat, began = Pommerman(seed, collapse=False), seed % 4, process_time()
        agents = [(tested if p == seat else baseline)(game, p, Random(f"{seed} {p}")) for p in range(4)]
        agents[seat] = Timed(agents[seat], times)
        states = (move.state for move in play(game, agents, Random(seed)))
        end = next(state for state in states if state.outcomes[seat] != UNDECIDED)
        outcomes.append(end.outcomes[seat])
        print(
            f"seed {seed}, seat {seat}: {outcomes[-1]} in tick {end.tick},",
            f"{len(game.enemies(end, seat))} enemies alive, {process_time() - began:.1f} s",
            flush=True,
        )
    times.sort()
    print(
        f"{spec}, {games} games:",
        *(f"{outcome} {share(outcomes.count(outcome), len(outcomes))}," for outcome in (WIN, TIE, LOSS)),
        f"ms a move: mean {mean(times) * 1e3:.1f},",
        f"99th percentile {times[len(times) * 99 // 100] * 1e3:.1f}, most {times[-1] * 1e3:.1f}",
    )


def ticks_a_second(start: Any, step: Callable[[Any, Any], Any], actions: Any) -> float:
    """Play at random from the start, over and over, as a planner does. Only the engine's time counts."""
    choose = Random(0).choices
    lines = [[choose(actions, k=4) for _ in range(HORIZON)] for _ in range(50)]
    ticks, began = 0, process_time()
    while process_time() - began < SECONDS:
        for line in lines:
            state = start
            for joint in line:
                state = step(state, joint)
        ticks += len(lines) * HORIZON
    return ticks / (process_time() - began)


def playground(folder: str, start: State) -> tuple[Any, Callable[..., Any]]:
    """Give the same start in the playground's terms, and its step."""
    sys.path.insert(0, folder)
    theirs = import_module("pommerman")
    codes = {tile: theirs.constants.Item[name].value for tile, name in THEIR_NAMES.items()}
    board = import_module("numpy").array(
        [[codes[tile] for tile in row] for row in rows_of(start.grid)], "uint8"
    )
    hidden = rows_of(start.hidden)
    items = {(y, x): codes[tile] for y, row in enumerate(hidden) for x, tile in enumerate(row) if tile != "."}
    agents = [theirs.characters.Bomber(agent, theirs.constants.GameType.FFA) for agent in start.living]
    for agent, cell in zip(agents, start.cells, strict=True):
        agent.set_start_position(point_of(cell)[::-1])
        agent.reset()
    return (board, agents, [], items, []), theirs.forward_model.ForwardModel.step


def cheap_copy(board: Any, agents: Any, bombs: Any, items: Any, flames: Any) -> Any:
    """Copy no more of the playground's state than its step changes."""
    agents, bombs, flames = ([*map(copy, things)] for things in (agents, bombs, flames))
    for bomb in bombs:
        bomb.bomber = agents[bomb.bomber.agent_id]
    return board.copy(), agents, bombs, items.copy(), flames


def speed(folder: str) -> None:
    game = Pommerman(collapse=False)
    start, step = playground(folder, game.start())
    engines: dict[str, tuple[Any, Callable[[Any, Any], Any], Any]] = {
        "ours": (game.start(), game.result, ACTIONS),
        "playground, cheapest copy": (start, lambda state, joint: step(joint, *cheap_copy(*state)), range(6)),
        "playground, deepcopy": (start, lambda state, joint: step(joint, *deepcopy(state)), range(6)),
    }
    rounds = [[ticks_a_second(*engine) for engine in engines.values()] for _ in range(ROUNDS)]
    rates = [*map(median, zip(*rounds, strict=True))]
    for name, rate in zip(engines, rates, strict=True):
        print(f"{name}: {rate:,.0f} copies and steps a second; ours is {rates[0] / rate:.1f} times that")


if __name__ == "__main__":
    commands: dict[str, Callable[..., None]] = {"strength": strength, "speed": speed}
    if len(sys.argv) < 3 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    commands[sys.argv[1]](*sys.argv[2:])
