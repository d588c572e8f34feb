"""Time every public call and every `logic` command at two sizes: python -m benchmarks.calls [WORD ...]

"Growth" is the time at ten times the size over the time at the size. "Ratio" is the time at the larger size
over the baseline's time. Beside a peer, our time includes telling the sentences, as the peer's does.
"""

import gc
import resource
import sys
from argparse import ArgumentParser, _SubParsersAction
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from pathlib import Path
from random import Random, randrange
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any, NamedTuple

from benchmarks.call_inputs import Input
from benchmarks.call_peers import PEERS
from benchmarks.call_rows import ONE_BY_ONE, PARSER, ROWS, Row
from kb import KB, FolKB

LIMIT = 15  # for the growth
TOO_SHORT = 0.001  # seconds at the larger size. The growth of a shorter call is noise
WORST = 5  # ratios that are listed at the end


class Figures(NamedTuple):
    seconds: float  # of the call, at the larger size
    growth: float
    ratio: float
    baseline_growth: float


def missing() -> list[str]:
    """List the public calls and the commands that have no row."""

    def subcommands(parser: Any) -> dict[str, Any]:
        return next(action.choices for action in parser._actions if isinstance(action, _SubParsersAction))

    names = [f"{kind.__name__}.{name}" for kind in (KB, FolKB) for name in dir(kind) if name[0] != "_"]
    names += [f"logic {name}" for name in subcommands(subcommands(PARSER)["logic"])]
    return sorted(set(names) - {row.name.partition(",")[0] for row in ROWS})


def cpu_time() -> float:
    """Count a peer that is a process of its own too."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return process_time() + children.ru_utime + children.ru_stime


def timed(job: Callable[[], Any]) -> tuple[float, Any]:
    """The collector stays on, but does not go through what was there before."""
    gc.collect()
    gc.freeze()
    start = cpu_time()
    result = job()
    return cpu_time() - start, result


def measure(row: Row, given: Input) -> tuple[float, float]:
    """Give the time to tell the sentences, and that of the call on a KB that has answered nothing yet."""
    with TemporaryDirectory() as folder, chdir(folder):
        for name, text in (given.files | {"in.kb": "\n".join(given.sentences)}).items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(text, encoding="utf-8")
        tell, kb = timed(partial(FolKB if given.is_first_order else KB, *given.sentences))
        return tell, timed(partial(row.call, kb, given))[0]


def compare(row: Row, seed: int, repeats: int) -> Figures:
    """The sizes and the peer take turns, so that a busy moment does not favour one. The least time counts."""
    inputs = [row.family(size, Random(seed)) for size in (row.size, 10 * row.size)]
    peer, runs = PEERS.get(row.baseline), []
    for _ in range(repeats):
        (small_tell, small), (tell, large) = (measure(row, given) for given in inputs)
        baselines = [timed(partial(peer, given))[0] for given in inputs] if peer else [small_tell, tell]
        if row.baseline == ONE_BY_ONE:
            _, one = measure(row, row.family(1, Random(seed)))
            baselines = [one * row.size, one * 10 * row.size]
        runs.append((small, large, tell, *baselines))
    small, large, tell, small_baseline, baseline = map(min, zip(*runs, strict=True))
    whole = large if row.name.startswith("logic") or not peer else tell + large
    return Figures(large, large / small, whole / baseline, baseline / small_baseline)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", default=[""], help="run the rows whose names hold one of these")
    parser.add_argument("--seed", type=int, default=randrange(10**6), help="by default a fresh one")
    parser.add_argument("--scale", type=float, default=1, help="multiply every size by this")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    if absent := missing():
        sys.exit(f"These have no row: {', '.join(absent)}")
    print(
        f"seed {options.seed}\n{'':54}{'size':>6}{'ms':>9}{'growth':>8}{'ratio':>8}  baseline, and its growth"
    )
    results: dict[str, Figures] = {}
    for row in ROWS:
        name = f"{row.name} ({row.family.__name__})"
        if any(word in name for word in options.words):
            row = row._replace(size=round(row.size * options.scale))
            seconds, growth, ratio, theirs = results[name] = compare(row, options.seed, options.repeats)
            figures = f"{10 * row.size:6}{1000 * seconds:9.2f}{growth:8.1f}{ratio:8.2f}"
            print(f"{name:54}{figures}  {row.baseline} {theirs:.0f}", flush=True)
    print(f"Of {len(results)} rows, these grow more than {LIMIT}-fold:")
    for name, its in sorted(results.items(), key=lambda item: -item[1].growth):
        if its.growth > LIMIT and its.seconds > TOO_SHORT:
            print(f"{its.growth:8.1f}  {name}")
    print("The worst ratios:")
    for name, its in sorted(results.items(), key=lambda item: -item[1].ratio)[:WORST]:
        print(f"{its.ratio:8.1f}  {name}")


if __name__ == "__main__":
    main()
