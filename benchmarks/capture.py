"""Capture the flag's teams and defenders: python -m benchmarks.capture [--games N] [--seed N] [PART...]

A PART is "TEAM vs RIVAL", or one TEAM to judge its defender alone against baseline. Each random maze is
played twice, once in each colour.
"""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from functools import partial
from random import Random
from statistics import fmean
from time import process_time

from pathing.grid import manhattan
from planners.harness.spec import resolve
from planners.pacman.capture import Capture, Match
from planners.pacman.capture.match import TEAMS, TeamFactory
from planners.pacman.capture.mazes import capture_maze
from planners.pacman.capture.rules import BLUE, RED, State, mate_of, opponents_of
from planners.pacman.state import STOP

GAMES, FIRST_SEED = 100, 100_000
PARTS = "astar vs baseline", "champion vs astar", "astar", "qlearning"
DEADLOCK = 200  # moves in a row, 50 each, in which no dot is eaten or returned and nobody is caught


class DefenderAlone:
    """A team whose attacker stands still."""

    def __init__(self, spec: str, game: Capture, team: int, random: Random) -> None:
        self.attacker, self.team = team, resolve(spec, TEAMS)(game, team, random)

    def act(self, view: State) -> str:
        return STOP if view.turn == self.attacker else self.team.act(view)


def matches(ours: str | TeamFactory, rival: str, games: int, seed: int) -> Iterator[tuple[Match, int]]:
    """Give each game with the colour that our team has in it."""
    for number in range(games):
        maze, colour = seed + number // 2, number % 2
        red, blue = (ours, rival) if colour == RED else (rival, ours)
        yield Match(Capture(capture_maze(maze)), red, blue, maze), colour


def strength(team: str, rival: str, games: int, seed: int) -> None:
    wins, ties, warnings, forfeits, times = [0, 0], 0, 0, 0, []
    for match, colour in matches(team, rival, games, seed):
        began = process_time()
        for move in match:
            if move.movers[0] % 2 == colour:
                times.append(process_time() - began)
            began = process_time()
        wins[colour] += match.winner == colour
        ties += match.winner is None
        warnings += sum(match.warnings)
        forfeits += match.forfeited is not None
    print(
        f"{team} against {rival}: won {sum(wins)} of {games} ({wins[RED]} as red, {wins[BLUE]} as blue),",
        f"tied {ties}; ms a move: mean {fmean(times) * 1e3:.1f}, most {max(times) * 1e3:.0f};",
        f"warnings {warnings}, forfeits {forfeits}",
        flush=True,
    )


def watch_defender(match: Match, colour: int) -> Counter[str]:
    tally: Counter[str] = Counter()
    before, calm = match.state, 0
    for *_, after in match:
        # Only a runner that was eaten goes further than one cell.
        eaten = [p for p in range(4) if manhattan(before.cell_of(p), after.cell_of(p)) > 1]
        tally["catches"] += sum(p in eaten for p in opponents_of(colour))
        tally["times eaten"] += mate_of(colour) in eaten
        calm = 0 if eaten or (before.food, before.score) != (after.food, after.score) else calm + 1
        tally["deadlocked games"] |= calm >= DEADLOCK
        before = after
    tally["games not lost"] = match.winner != 1 - colour
    tally["games won"] = match.winner == colour
    tally["forfeits"] = match.forfeited is not None
    return tally


def defence(team: str, games: int, seed: int) -> None:
    total: Counter[str] = Counter()
    for match, colour in matches(partial(DefenderAlone, team), "baseline", games, seed):
        total.update(watch_defender(match, colour))
    figures = ", ".join(f"{name} {number:d}" for name, number in total.items())
    print(f"the defender of {team}, alone against baseline in {games} games: {figures}", flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("parts", metavar="PART", nargs="*", default=PARTS)
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help="of the first maze")
    arguments = parser.parse_args()
    for part in arguments.parts:
        team, _, rival = part.partition(" vs ")
        if rival:
            strength(team, rival, arguments.games, arguments.seed)
        else:
            defence(team, arguments.games, arguments.seed)


if __name__ == "__main__":
    main()
