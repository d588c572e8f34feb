"""The agents in four courses' assignments, beside public solutions: python -m benchmarks.assignments PART

    files FOLDER                   is every file of the folder's expected.json read as it says?
    shell WORLDS.jsonl.gz PEERS    do public MyAI.py files get, world by world, the scores of Irvine's shell?
    uci WORLDS.jsonl.gz MyAI.py    utility less that agent, in those worlds and in fresh ones
    hcmus-2025                     utility, logical and random, with Wumpuses that stay
    hcmus-2025-moving              the same, with Wumpuses that move
    hcmus-2024 MAPS                hunter in a folder of maps and in random caves
    wsu Agent.py                   utility less that agent, with ten tries at each cave, both run by `bench`
    speed                          the time that logical takes for an action under each assignment's rules

A line of WORLDS has a world's `text` and some repositories' `scores`. Their copies are PEERS/OWNER/NAME.
"""

import gzip
import json
import os
import subprocess
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections import Counter
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from statistics import fmean, stdev
from time import process_time
from typing import Any

from benchmarks.workload import raw_query
from tests.reference.test_wumpus_assignments import is_read_as
from tests.wumpus.closure import reachable
from wumpus import COURSE, RULES, TEXTBOOK, Cave, Episode, MapError, Rules, load_cave, play
from wumpus.formats import parse_cave
from wumpus.generate import draw_cave
from wumpus.scoring.bench import Game, differences
from wumpus_ui.play.agents import seed_agents

CLI = Path(__file__).parent.parent / "cli.py"


def with_error(sample: Sequence[float], sign: str = "") -> str:
    return f"{fmean(sample):{sign}.1f} (standard error {stdev(sample) / len(sample) ** 0.5:.1f})"


def fresh(rules: Rules, usual: int, options: Namespace) -> list[Cave]:
    return [draw_cave(rules, seed=options.seed + n) for n in range(options.caves or usual)]


def play_all(caves: Sequence[Cave], agent: str, rules: Rules, options: Namespace) -> list[Episode]:
    """Print one row. Each game has the seed that drew its cave, if one did."""
    episodes = []
    for seed, cave in enumerate(caves, options.seed):
        seed_agents(seed)
        with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
            episodes.append(play(cave, agent, rules, seed=seed))
    outcomes = Counter(episode.outcome for episode in episodes)
    print(
        f"  {agent}: mean score {with_error([episode.score for episode in episodes])},",
        f"success {fmean(episode.success for episode in episodes):.1%},",
        f"{outcomes['died']} deaths ({outcomes['died'] / len(caves):.2%}), {outcomes['forfeited']} forfeits",
        flush=True,
    )
    return episodes


def read_worlds(path: Path, options: Namespace) -> tuple[list[Cave], list[dict[str, int]]]:
    with gzip.open(path, "rt") as lines:
        rows = [json.loads(line) for line in lines][: options.caves]
    return [parse_cave(row["text"]) for row in rows], [row["scores"] for row in rows]


def files(options: Namespace, folder: Path) -> None:
    readings, right = json.loads((folder / "expected.json").read_text(encoding="utf-8")), 0
    for name, reading in readings.items():
        try:
            is_right = is_read_as(load_cave(folder / name), reading)
        except MapError as error:
            print(f"  refused: {error}")
            is_right = reading.get("may_refuse", False)
        right += is_right
        if not is_right:
            print(f"  wrong: {name}")
    print(f"{right} of {len(readings)} files are read as expected, or refused where they may be")


def shell(options: Namespace, worlds: Path, peers: Path) -> None:
    caves, scores = read_worlds(worlds, options)
    for name in scores[0]:
        [file] = (peers / name).rglob("MyAI.py")
        episodes = play_all(caves, str(file), RULES["uci"], options)
        same = sum(episode.score == row[name] for episode, row in zip(episodes, scores, strict=True))
        print(f"{name} gets the shell's score in {same:,} of {len(caves):,} worlds")


def uci(options: Namespace, worlds: Path, peer: Path) -> None:
    rules, agents = RULES["uci"], [str(peer), *(options.agents or ["utility"])]
    for kind, caves in ("given", read_worlds(worlds, options)[0]), ("fresh", fresh(rules, 2000, options)):
        print(f"{len(caves):,} {kind} worlds")
        theirs, *others = [play_all(caves, agent, rules, options) for agent in agents]
        for agent, ours in zip(agents[1:], others, strict=True):
            gains = [a.score - b.score for a, b in zip(ours, theirs, strict=True)]
            print(f"  {agent} less the peer, paired: {with_error(gains, '+')}")


def hcmus_2025(options: Namespace) -> None:
    caves = fresh(rules := RULES[options.part], 2000, options)
    print(f"{len(caves):,} fresh caves")
    for agent in options.agents or ["utility", "logical", "random"]:
        play_all(caves, agent, rules, options)


def hcmus_2024(options: Namespace, folder: Path) -> None:
    """The yardstick is an oracle: what a hunter can reach under course rules, if it is shown all the gas."""
    rules, maps = RULES["hcmus-2024"], []
    for path in sorted(folder.iterdir()):
        try:
            cave = load_cave(path)
            cave.check_start()
            maps.append(cave)
        except MapError as error:
            print(f"left out: {error}")
    for kind, caves in ("maps", maps), ("fresh caves", fresh(rules, 200, options)):
        found = [(cave, cave.gold & reachable(cave, shoot_suspects=True, barred=cave.gas)) for cave in caves]
        rooms = sum(len(rooms) for _, rooms in found)
        chests = sum(cave.count("gold")[room] for cave, rooms in found for room in rooms)
        print(
            f"{len(caves)} {kind}: course rules reach {rooms} gold without gas, or {chests} counting stacks"
        )
        for agent in options.agents or ["hunter"]:
            print(f"    gold {sum(episode.gold for episode in play_all(caves, agent, rules, options))}")


def wsu(options: Namespace, peer: Path) -> None:
    agents = [str(peer), *(options.agents or ["utility"])]
    flags = f"--rules wsu --tries 10 --games {options.caves or 200} --seed {options.seed} --jobs 1 --json"
    command = [sys.executable, str(CLI), "bench", *flags.split(), "--agent", *agents]
    result = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    print(f"{result['caves']}; {result['tries']} tries at each")
    for row in result["agents"]:
        lost = f"{row['deaths']} deaths, {row['forfeits']} forfeits {row['cause']}"
        print(f"  {row['agent']}: mean score {_interval(row)}, success {row['success_rate']:.1%}, {lost}")
    for row in result["differences"][: len(agents) - 1]:
        print(f"  {row['agent']} less the peer, paired: {_interval(row)}")
    crashed = {
        game["game"]
        for game in result["games"]
        if game["agent"] == agents[0] and game["outcome"] == "forfeited"
    }
    games = [Game(**game) for game in result["games"] if game["game"] not in crashed]
    for agent, _, (mean, margin), *_ in differences(games, agents, all_pairs=False):
        print(
            f"  {agent} less the peer, without the {len(crashed)} caves where the peer forfeits a try:",
            f"{mean:.1f} +- {margin:.1f}",
        )


def _interval(row: dict[str, Any]) -> str:
    return "{:.1f} (95%: {:.1f} to {:.1f})".format(row["score"]["mean"], *row["score"]["interval"])


def speed(options: Namespace) -> None:
    for rules in (rules for rules in RULES.values() if rules not in (COURSE, TEXTBOOK)):
        caves = fresh(rules, 500, options)
        for agent in options.agents or ["logical"]:
            play(caves[0], agent, rules)  # so that no import is timed
            unit, start = raw_query(), process_time()
            games = (play(cave, agent, rules, seed=seed) for seed, cave in enumerate(caves, options.seed))
            actions = sum(len(episode.steps) for episode in games)
            each = (process_time() - start) / actions / ((unit + raw_query()) / 2)
            print(
                f"{rules.name}: {agent} takes {each:.1f} raw queries an action, over {actions:,}", flush=True
            )


PARTS = {  # with the number of paths that each takes
    "files": (files, 1),
    "shell": (shell, 2),
    "uci": (uci, 2),
    "hcmus-2025": (hcmus_2025, 0),
    "hcmus-2025-moving": (hcmus_2025, 0),
    "hcmus-2024": (hcmus_2024, 1),
    "wsu": (wsu, 1),
    "speed": (speed, 0),
}


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("paths", nargs="*", type=Path)
    parser.add_argument(
        "--agent", dest="agents", nargs="+", metavar="SPEC", help="in place of the usual ones"
    )
    parser.add_argument("--caves", type=int, help="in place of the usual number")
    parser.add_argument("--seed", type=int, default=1_000_000, help="of the first fresh cave")
    options = parser.parse_args()
    part, paths = PARTS[options.part]
    if len(options.paths) != paths:
        parser.error(f"{options.part} takes {paths} paths, not {len(options.paths)}")
    part(options, *options.paths)


if __name__ == "__main__":
    # An agent that pops a set of strings plays by their hashes. So they are fixed, as in `bench`.
    if os.environ.get("PYTHONHASHSEED") != "0":
        sys.exit(
            subprocess.call([sys.executable, *sys.orig_argv[1:]], env=os.environ | {"PYTHONHASHSEED": "0"})
        )
    main()
