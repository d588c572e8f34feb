"""Time `KB.count` beside Ganak: python -m benchmarks.counting [SEED] [FAMILY...]. It needs pyganak.

Both get the same clauses, with the variables numbered at random. The time is CPU time, from the loaded
clauses to the count.
"""

import random
import sys
from collections.abc import Callable, Iterator
from itertools import combinations, product
from statistics import geometric_mean
from time import process_time

from pyganak import Counter

from kb import KB

Clauses = list[list[int]]


def exactly_one(variables: list[int]) -> Clauses:
    return [variables, *([-a, -b] for a, b in combinations(variables, 2))]


def colourings(size: int) -> Clauses:
    colours = {
        cell: [3 * n + 1, 3 * n + 2, 3 * n + 3] for n, cell in enumerate(product(range(size), repeat=2))
    }
    clauses = [clause for own in colours.values() for clause in exactly_one(own)]
    for (x, y), own in colours.items():
        for other in colours.get((x + 1, y), ()), colours.get((x, y + 1), ()):
            clauses += [[-a, -b] for a, b in zip(own, other, strict=False)]
    return clauses


def latin(size: int, givens: int, rng: random.Random) -> Clauses:
    number = {triple: n for n, triple in enumerate(product(range(size), repeat=3), 1)}
    cells, clauses = list(product(range(size), repeat=2)), []
    for (a, b), axis in product(cells, range(3)):
        lines = [((c, a, b), (a, c, b), (a, b, c))[axis] for c in range(size)]
        clauses += exactly_one([number[triple] for triple in lines])
    rows, columns = rng.sample(range(size), size), rng.sample(range(size), size)
    return clauses + [[number[x, y, (rows[x] + columns[y]) % size]] for x, y in rng.sample(cells, givens)]


def three_sat(atoms: int, clauses: int, rng: random.Random) -> Clauses:
    return [[n * rng.choice((1, -1)) for n in rng.sample(range(1, atoms + 1), 3)] for _ in range(clauses)]


def problems(rng: random.Random) -> Iterator[tuple[str, Clauses]]:
    for size in 5, 6, 8:
        yield f"grid {size}x{size}", colourings(size)
    for size in 4, 5:
        yield f"latin {size}x{size}", latin(size, 0, rng)
    for size, givens in (6, 10), (7, 18), (9, 38):
        yield f"givens {size}x{size}, {givens}", latin(size, givens, rng)
    for atoms, clauses in (40, 80), (50, 100), (60, 180):
        yield f"loose {atoms}, {clauses}", three_sat(atoms, clauses, rng)
    for atoms, clauses in (75, 300), (100, 380), (125, 510):
        yield f"tight {atoms}, {clauses}", three_sat(atoms, clauses, rng)


def timed(count: Callable[[], int]) -> tuple[int, float]:
    start = process_time()
    return count(), process_time() - start


def main(seed: int, families: list[str]) -> None:
    rng, ratios = random.Random(seed), []
    print(f"seed {seed}")
    KB("A | B").count()  # imports are not timed
    for name, clauses in problems(rng):
        used = sorted({abs(n) for clause in clauses for n in clause})
        number = dict(zip(used, rng.sample(range(1, len(used) + 1), len(used)), strict=True))
        clauses = [[number[n] if n > 0 else -number[-n] for n in clause] for clause in clauses]
        if families and name.split()[0] not in families:
            continue
        kb = KB(*(" | ".join(f"x{n}" if n > 0 else f"~x{-n}" for n in clause) for clause in clauses))
        ganak = Counter()
        ganak.add_clauses(clauses)
        (count, ours), (expected, theirs) = timed(kb.count), timed(ganak.count)
        assert count == expected, name
        ratios.append(ours / theirs)
        print(
            f"{name:18} {count:10.3g} models {ours:7.3f} s  Ganak {theirs:7.3f} s {ratios[-1]:6.2f}",
            flush=True,
        )
    print(f"geometric mean {geometric_mean(ratios):.2f}, worst {max(ratios):.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else random.randrange(10**6), sys.argv[2:])
