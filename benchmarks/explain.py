"""`explain` beside one `why` for each of its conclusions, or its steps checked on random small problems."""

import argparse
from pathlib import Path
from random import Random, randrange
from time import process_time

from examples.sudoku import RULES
from kb import FolKB
from tests.kb.explaining.checks import check_propositional, check_with_sorts

ZEBRA = Path(__file__).parent.parent / "examples" / "zebra.kb"
SUDOKU = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."  # Inkala, 2012


def problems() -> dict[str, FolKB]:
    given = (f"Digit({n // 9 + 1}, {n % 9 + 1}) = {mark}" for n, mark in enumerate(SUDOKU) if mark != ".")
    return {"zebra": FolKB.load(ZEBRA, timeout=None), "sudoku": FolKB(*RULES, *given, timeout=None)}


def compare(name: str, problem: FolKB, every: int) -> None:
    kb, start = problem.copy(), process_time()
    steps = [*kb.explain()]
    explaining, start = process_time() - start, process_time()
    instances = [len(step.instances) for step in steps]
    naming = process_time() - start
    conclusions = [each for step in steps for each in step.conclusions]
    assert kb.facts() <= {*map(str, conclusions)}
    kb, start = problem.copy(), process_time()
    assert all(kb.why(each) is not None for each in conclusions[::every])
    asking = (process_time() - start) * len(conclusions) / len(conclusions[::every])
    print(f"{name}: {len(steps)} steps, {len(conclusions)} conclusions")
    print(f"  explain {explaining:.2f} s, its instances {naming:.2f} s, why {asking:.2f} s")
    print(f"  ratio {explaining / asking:.2f}, with instances {(explaining + naming) / asking:.2f}")
    largest = max(steps, key=lambda step: (len(step.sentences), len(step.facts)))
    size = f"{len(largest.sentences)} sentences ({instances[largest.number - 1]} instances)"
    print(f"  largest step: {size}, {len(largest.facts)} earlier conclusions", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--every", type=int, default=1, help="in the sudoku, time `why` for every nth conclusion"
    )
    parser.add_argument("--random", type=int, default=0, help="check so many problems of each logic instead")
    parser.add_argument("--seed", type=int, default=randrange(10**9))
    options = parser.parse_args()
    for name, problem in () if options.random else problems().items():
        compare(name, problem, options.every if name == "sudoku" else 1)
    for check in (check_propositional, check_with_sorts) if options.random else ():
        steps = 0
        for seed in range(options.seed, options.seed + options.random):
            try:
                steps += check(Random(seed))
            except BaseException as error:
                error.add_note(f"at the seed {seed}")
                raise
        print(
            f"{check.__name__}: {options.random:,} problems from seed {options.seed}, {steps:,} steps",
            flush=True,
        )


if __name__ == "__main__":
    main()
