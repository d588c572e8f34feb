"""The whole `file original.txt` process beside the imports that it cannot avoid."""

import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

RUNS = 15
CLI = Path(__file__).parents[1] / "cli.py"


def seconds(*arguments: str) -> float:
    start = perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return perf_counter() - start


def main() -> None:
    pairs = [
        (seconds(str(CLI), "file", "original.txt"), seconds("-c", "import networkx, pysat.solvers"))
        for _ in range(RUNS)
    ]
    ours, baseline = map(median, zip(*pairs, strict=True))
    print(f"file original.txt {ours * 1000:.0f} ms, imports {baseline * 1000:.0f} ms: {ours / baseline:.2f}x")


if __name__ == "__main__":
    main()
