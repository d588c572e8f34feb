"""Spoil Fitch proofs at random. No proof that is still accepted may have a line that does not follow.

python -m benchmarks.spoiled_proofs [COUNT] [SEED]
"""

import sys
from collections import Counter

from tests.kb.spoiled_proofs import is_accepted, spoiled, verdicts


def main(count: int = 10_000, first: int = 0) -> None:
    accepted, lines = 0, Counter[bool | None]()
    for seed in range(first, first + count):
        if is_accepted(rows := spoiled(seed), seed % 3):
            accepted += 1
            lines.update(found := [*verdicts(rows)])
            if False in found:
                print(f"seed {seed} is accepted, but a line does not follow: {rows}")
    print(f"{count:,} spoiled proofs, {accepted:,} accepted. Their lines and conclusions, by z3:")
    print(f"{lines[True]:,} follow, {lines[False]} do not, {lines[None]} are undecided.")
    sys.exit(bool(lines[False]))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
