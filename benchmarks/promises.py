"""The agents' promises in many random games: python -m benchmarks.promises [GAMES [FIRST_SEED]]

Without a first seed, a fresh one is drawn. It exits with 1 if any promise is broken.
"""

import sys
from random import randrange
from time import process_time

from tests.wumpus.agents.promises import broken_promise, draw_game


def main(games: str = "20000", first_seed: str = "") -> int:
    first, broken = int(first_seed or randrange(10**6, 10**9)), 0
    print(f"Seeds from {first}", flush=True)
    for played, seed in enumerate(range(first, first + int(games)), 1):
        if fault := broken_promise(**draw_game(seed)):
            broken += 1
            print(f"seed {seed}: {fault}", flush=True)
        if played % 500 == 0 or played == int(games):
            print(f"{played} games, {broken} broken, {process_time():.0f} CPU seconds", flush=True)
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
