"""Pommerman's strength and speed.

python -m benchmarks.pommerman strength SPEC [--against SPEC] [--games N] [--seed FIRST] [--java FOLDER]
    One agent against three: free for all, full vision and no collapse, unless --mode, --vision or --collapse
    says otherwise. Its seat is the seed modulo 4. paper-mcts and paper-rhea stand for the settings of the
    AIIDE 2019 paper. java-mcts, java-rhea and java-rule-based are the Java program's own agents.
python -m benchmarks.pommerman speed PLAYGROUND [--java FOLDER]
    The forward model beside that of MultiAgentLearning/playground, which needs numpy, gym and jsonmerge.

FOLDER is a checkout of GAIGResearch/java-pommerman. It needs a JDK, 14 or later.
"""

import os
import subprocess
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy, deepcopy
from functools import partial
from importlib import import_module
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import process_time
from types import ModuleType
from typing import Any

from planners.game import Agent, play
from planners.harness.spec import resolve
from planners.harness.statistics import wilson
from planners.pommerman import ACTIONS, Pommerman, State
from planners.pommerman.agents import AGENTS
from planners.pommerman.board import point_of, rows_of
from planners.pommerman.state import LOSS, PLAYERS, STOP, TIE, UNDECIDED, WIN

PAPER = {  # 200 iterations, a horizon of 12 and the heuristic custom are the defaults
    "paper-mcts": "mcts:opponents=random",
    "paper-rhea": "rhea:mutation_rate=0.5,reevaluate=false",
}
THEIR_NAMES = {".": "Passage", "#": "Rigid", "w": "Wood", "A": "ExtraBomb", "R": "IncrRange", "K": "Kick"}
THEIR_NAMES |= {str(agent): f"Agent{agent}" for agent in PLAYERS}
HORIZON, LINES, ROUNDS, SECONDS = 12, 50, 7, 1.0

Java = Callable[..., str]  # sends some words to PommermanPeer.java, and gives its answer
Line = list[list[int]]  # the numbers of four actions for each tick


@contextmanager
def java_engine(folder: Path | None) -> Iterator[Java | None]:
    if folder is None:
        yield None
        return
    with TemporaryDirectory() as classes:
        path = ["-cp", os.pathsep.join([classes, str(folder / "lib" / "*")])]
        peer = Path(__file__).with_name("PommermanPeer.java")
        subprocess.run(["javac", *path, "-sourcepath", folder / "src", "-d", classes, peer], check=True)
        command = ["java", "-Xmx512m", "-XX:+UseSerialGC", *path, "core.PommermanPeer"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

            def ask(*words: object) -> str:
                assert process.stdin and process.stdout
                print(*words, file=process.stdin, flush=True)
                return process.stdout.readline().strip() or sys.exit("The Java engine has stopped.")

            yield ask


def tiles(grid: bytes) -> str:
    return "".join(rows_of(grid))


class JavaAgent:
    """It is shown the Java engine's own copy of the game, as in the paper."""

    def __init__(self, java: Java, kind: str, player: int, random: Random) -> None:
        self.java, self.player = java, player
        java("seat", player, kind, random.getrandbits(32))

    def act(self, view: State) -> str:
        return ACTIONS[int(self.java("act", self.player))]


class Timed:
    def __init__(self, agent: Agent[State, str], times: list[float]) -> None:
        self.agent, self.times = agent, times

    def act(self, view: State) -> str:
        began = process_time()
        action = self.agent.act(view)
        self.times.append(process_time() - began)
        return action


def make(spec: str, game: Pommerman, player: int, seed: int, java: Java | None) -> Agent[State, str]:
    random = Random(f"{seed} {player}")
    if java and spec.startswith("java-"):
        return JavaAgent(java, spec.removeprefix("java-"), player, random)
    agent: Agent[State, str] = resolve(PAPER.get(spec, spec), AGENTS)(game.public(), player, random)
    return agent


def until_decided(
    game: Pommerman, agents: Sequence[Agent[State, str]], seat: int, seed: int, java: Java | None
) -> State:
    """Play until a side's outcome is known. The Java engine plays along, and must agree on every grid."""
    if java:
        java("start", tiles(game.start().grid), tiles(game.start().hidden))
    for movers, actions, _, state in play(game, agents, Random(seed)):
        chosen = dict(zip(movers, actions, strict=True))
        digits = "".join(str(ACTIONS.index(chosen.get(agent, STOP))) for agent in PLAYERS)
        if java and java("step", digits) != tiles(state.grid):
            sys.exit(f"The engines disagree in tick {state.tick} of seed {seed}.")
        if all(
            state.outcomes[agent] != UNDECIDED for agent in PLAYERS if game.sides[agent] == game.sides[seat]
        ):
            break
    return state


def share(count: int, games: int) -> str:
    return "{:.0%} ({:.0%} to {:.0%})".format(count / games, *wilson(count, games))


def strength(spec: str, against: str, games: int, first: int, java: Java | None, **rules: Any) -> None:
    """After Ctrl-C, sum up the games so far."""
    outcomes: list[str] = []
    times: list[float] = []
    with suppress(KeyboardInterrupt):
        for seed in range(first, first + games):
            game, seat = Pommerman(seed, **rules), seed % 4
            specs = [spec if side == game.sides[seat] else against for side in game.sides]
            agents = [make(specs[player], game, player, seed, java) for player in PLAYERS]
            agents[seat] = Timed(agents[seat], times)
            end = until_decided(game, agents, seat, seed, java)
            outcomes.append(end.outcomes[seat])
            print(
                f"seed {seed}, seat {seat}: {outcomes[-1]} in tick {end.tick},",
                f"{len(game.enemies(end, seat))} enemies alive",
                flush=True,
            )
    if outcomes:
        shares = (
            f"{outcome} {share(outcomes.count(outcome), len(outcomes))}" for outcome in (WIN, TIE, LOSS)
        )
        print(f"{spec} against {against}, {len(outcomes)} games:", ", ".join(shares))
    if times and not spec.startswith("java-"):
        times.sort()
        print(
            f"CPU ms in {len(times)} moves: mean {mean(times) * 1e3:.1f},",
            f"99th percentile {times[len(times) * 99 // 100] * 1e3:.1f}, most {times[-1] * 1e3:.1f}",
        )


def ticks_a_second(start: Any, step: Callable[[Any, Any], Any], lines: Sequence[Sequence[Any]]) -> float:
    """Play lines from the start, over and over, as a planner does."""
    ticks, began = 0, process_time()
    while process_time() - began < SECONDS:
        for line in lines:
            state = start
            for joint in line:
                state = step(state, joint)
        ticks += len(lines) * HORIZON
    return ticks / (process_time() - began)


def playground(folder: Path, start: State) -> tuple[Any, Callable[..., Any]]:
    """Give the same start in the playground's terms, and its step."""
    theirs = sys.modules["pommerman"] = ModuleType("pommerman")
    theirs.__path__ = [str(folder / "pommerman")]  # its __init__ would load Docker, a server and a display
    step = import_module("pommerman.forward_model").ForwardModel.step
    codes = {tile: theirs.constants.Item[name].value for tile, name in THEIR_NAMES.items()}
    board = import_module("numpy").array([codes[tile] for tile in tiles(start.grid)], "uint8").reshape(11, 11)
    items = {divmod(n, 11): codes[tile] for n, tile in enumerate(tiles(start.hidden)) if tile != "."}
    agents = [theirs.characters.Bomber(agent, theirs.constants.GameType.FFA) for agent in start.living]
    for agent, cell in zip(agents, start.cells, strict=True):
        agent.set_start_position(point_of(cell)[::-1])
        agent.reset()
    return (board, agents, [], items, []), step


def cheap_copy(board: Any, agents: Any, bombs: Any, items: Any, flames: Any) -> Any:
    """Copy no more of the playground's state than its step changes."""
    agents, bombs, flames = ([*map(copy, things)] for things in (agents, bombs, flames))
    for bomb in bombs:
        bomb.bomber = agents[bomb.bomber.agent_id]
    return board.copy(), agents, bombs, items.copy(), flames


def speed(folder: Path, java: Java | None) -> None:
    """All engines play the same random actions on the same board, in turns. Our step makes a new state."""
    game, choose = Pommerman(collapse=False), Random(0).choices
    lines: list[Line] = [[choose(range(6), k=4) for _ in range(HORIZON)] for _ in range(LINES)]
    named = [[[ACTIONS[number] for number in joint] for joint in line] for line in lines]
    start, step = playground(folder, game.start())
    theirs = partial(ticks_a_second, start, lines=lines)
    engines: dict[str, Callable[[], float]] = {
        "ours": partial(ticks_a_second, game.start(), game.result, named),
        "playground, cheapest copy": partial(theirs, lambda state, joint: step(joint, *cheap_copy(*state))),
        "playground, deepcopy": partial(theirs, lambda state, joint: step(joint, *deepcopy(state))),
    }
    if java:
        digits = ["".join(str(number) for joint in line for number in joint) for line in lines]
        java("start", tiles(game.start().grid), tiles(game.start().hidden))
        java("time", 10 * SECONDS, 1, *digits)  # for its compiler to warm up
        engines["Java"] = lambda: float(java("time", SECONDS, 1, *digits))
        engines["Java, one copy a line"] = lambda: float(java("time", SECONDS, HORIZON, *digits))
    rounds = [[measure() for measure in engines.values()] for _ in range(ROUNDS)]
    for name, rates in zip(engines, zip(*rounds, strict=True), strict=True):
        ratios = [each[0] / rate for each, rate in zip(rounds, rates, strict=True)]
        print(
            f"{name}: {median(rates):,.0f} steps a second;",
            f"ours is {median(ratios):.2f} times that ({min(ratios):.2f} to {max(ratios):.2f})",
        )


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("command", choices=["strength", "speed"])
    parser.add_argument("subject", metavar="SPEC|PLAYGROUND")
    parser.add_argument("--against", default="rule-based")
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--seed", dest="first", type=int, default=100_000)
    parser.add_argument("--mode", choices=["ffa", "team"], default="ffa")
    parser.add_argument("--vision", type=int)
    parser.add_argument("--collapse", action="store_true")
    parser.add_argument("--java", type=Path, metavar="FOLDER")
    options = vars(parser.parse_args())
    command, subject, folder = options.pop("command"), options.pop("subject"), options.pop("java")
    if folder and (options["mode"], options["vision"], options["collapse"]) != ("ffa", None, False):
        parser.error("--java does not go with --mode, --vision or --collapse.")
    with java_engine(folder) as java:
        if command == "speed":
            speed(Path(subject), java)
        else:
            strength(subject, java=java, **options)


if __name__ == "__main__":
    main()
