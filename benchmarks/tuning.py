"""Do tuned weights beat the first generation's best? python -m benchmarks.tuning [RUNS [ARGUMENT...]]

Each run is `pacman tune` with these arguments, one job, and a seed from 1 to RUNS.
"""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from planners.harness.statistics import estimate

CLI = Path(__file__).parent.parent / "cli.py"
TEST_GAMES = 500


def tune(seed: int, *arguments: str) -> Any:
    with TemporaryDirectory() as folder:
        options = f"--seed {seed} --test-games {TEST_GAMES} --jobs 1 --json".split()
        command = [sys.executable, str(CLI), "pacman", "tune", *arguments, *options, f"--weights={folder}/w"]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def main(runs: str = "5", *arguments: str) -> None:
    print(
        "| Seed | Starting best | Tuned | Gain | Paired 95% interval | Seconds |\n|--:|--:|--:|--:|--:|--:|"
    )
    gains = []
    for seed in range(1, int(runs) + 1):
        began = perf_counter()
        run = tune(seed, *arguments)
        start, tuned, gain = (run[key]["mean"] for key in ("start", "tuned", "gain"))
        low, high = run["gain"]["interval"]
        figures = f"{start:,.0f} | {tuned:,.0f} | {gain:+,.0f} | {low:+,.0f} to {high:+,.0f}"
        print(f"| {seed} | {figures} | {perf_counter() - began:.0f} |", flush=True)
        gains.append(gain)
    mean, margin = estimate(gains)
    print(f"\nMean gain over the runs: {mean:+,.0f}" + (f" ± {margin:,.0f}" if margin is not None else ""))


if __name__ == "__main__":
    main(*sys.argv[1:])
