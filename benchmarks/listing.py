"""Listing models and loading DIMACS, against PySAT with MiniSat, in CPU time.

python -m benchmarks.listing [models|many|dimacs] [SEED]
"""

import gc
import resource
import subprocess
import sys
from collections.abc import Callable, Iterable
from functools import partial
from itertools import combinations, islice, product
from pathlib import Path
from random import Random, randrange
from tempfile import TemporaryDirectory
from time import process_time

from pysat.formula import CNF
from pysat.solvers import Minisat22

from kb import KB

Cnf = list[list[int]]
PEER = (
    "import sys; from pysat.formula import CNF; from pysat.solvers import Minisat22; "
    "print(Minisat22(bootstrap_with=CNF(from_file=sys.argv[1]).clauses).solve())"
)


def exactly_one(variables: list[int]) -> Cnf:
    return [variables, *([-a, -b] for a, b in combinations(variables, 2))]


def queens(n: int) -> Cnf:
    cells = [*enumerate(product(range(n), repeat=2), 1)]
    rows = [[number for number, (x, _) in cells if x == row] for row in range(n)]
    pairs = combinations(cells, 2)
    return rows + [[-a, -b] for (a, (x, y)), (b, (u, v)) in pairs if x == u or abs(y - v) in (0, abs(x - u))]


def latin_square(n: int, givens: int, rng: Random) -> Cnf:
    number = {triple: place for place, triple in enumerate(product(range(n), repeat=3), 1)}
    cells, clauses = [*product(range(n), repeat=2)], []
    for pair, axis in product(cells, range(3)):
        clauses += exactly_one([number[(*pair[:axis], c, *pair[axis:])] for c in range(n)])
    rows, columns = rng.sample(range(n), n), rng.sample(range(n), n)
    return clauses + [[number[x, y, (rows[x] + columns[y]) % n]] for x, y in rng.sample(cells, givens)]


def path_colourings(n: int) -> Cnf:
    nodes = [clause for node in range(n) for clause in exactly_one([3 * node + c for c in (1, 2, 3)])]
    return nodes + [[-variable, -variable - 3] for variable in range(1, 3 * n - 2)]


def random_3sat(atoms: int, size: int, rng: Random) -> Cnf:
    return [[rng.choice((n, -n)) for n in rng.sample(range(1, atoms + 1), 3)] for _ in range(size)]


def satisfiable_3sat(atoms: int, size: int, rng: Random) -> Cnf:
    while not Minisat22(bootstrap_with=(clauses := random_3sat(atoms, size, rng))).solve():
        pass
    return clauses


def kb_of(clauses: Cnf) -> KB:
    return KB(*(" | ".join(f"x{n}" if n > 0 else f"~x{-n}" for n in clause) for clause in clauses))


def cpu_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return process_time() + children.ru_utime + children.ru_stime


def timed(work: Callable[[], object], runs: int = 1) -> tuple[float, object]:
    times = []
    for _ in range(runs):
        gc.collect()
        start, result = cpu_time(), work()
        times.append(cpu_time() - start)
    return min(times), result


def compare(name: str, ours: Callable[[], object], theirs: Callable[[], object], runs: int = 1) -> None:
    (our_time, result), (their_time, expected) = timed(ours, runs), timed(theirs, runs)
    assert result == expected, (name, result, expected)
    print(f"{name:32} {result!s:>6}  PySAT {their_time:6.3f} s  {our_time / their_time:.2f}x", flush=True)


def listed(models: Callable[[], Iterable[object]], most: int = 20_000) -> int:
    return sum(1 for _ in islice(models(), most))


def peer_models(clauses: Cnf) -> Iterable[object]:
    models: Iterable[object] = Minisat22(bootstrap_with=clauses).enum_models()
    return models


def models(rng: Random) -> None:
    shapes = {"10 queens": queens(10), "3-colourings of a path": path_colourings(12)}
    shapes |= {f"6x6 Latin square, {givens} givens": latin_square(6, givens, rng) for givens in (8, 10, 12)}
    shapes |= {
        f"3-SAT, {n} atoms, {m} clauses": satisfiable_3sat(n, m, rng) for n, m in [(30, 90), (150, 630)]
    }
    for name, clauses in shapes.items():
        compare(
            name, partial(listed, kb_of(clauses).models), partial(listed, partial(peer_models, clauses)), 3
        )


def many(rng: Random) -> None:
    for name, clauses in {"path": path_colourings(20), "3-SAT": satisfiable_3sat(60, 120, rng)}.items():
        few, more = (timed(partial(listed, kb_of(clauses).models, most))[0] for most in (15_000, 150_000))
        print(f"{name}: 150,000 models take {more:.2f} s, {more / few:.1f} times as long as 15,000")


def is_consistent(*command: str) -> bool:
    output = subprocess.run([sys.executable, *command], capture_output=True, text=True, check=True).stdout
    return output.startswith(("True", "no"))


def compare_loading(name: str, file: str) -> None:
    compare(
        f"{name}, KB.load",
        lambda: KB.load(file).consistent(),
        lambda: Minisat22(bootstrap_with=CNF(from_file=file).clauses).solve(),
    )
    command = partial(is_consistent, "cli.py", "logic", "ask", file, "false")
    compare(f"{name}, logic ask", command, partial(is_consistent, "-c", PEER, file))


def dimacs(rng: Random) -> None:
    loose = random_3sat(100_000, 300_000, rng)
    with TemporaryDirectory() as folder:
        file = str(Path(folder, "large.cnf"))
        for name, clauses in {"3-SAT": loose, "with a clash": loose + random_3sat(10, 200, rng)}.items():
            CNF(from_clauses=clauses).to_file(file)
            compare_loading(name, file)


def main() -> None:
    parts = {"models": models, "many": many, "dimacs": dimacs}
    seed = int(sys.argv[-1]) if sys.argv[-1].isdigit() else randrange(10**6)
    print("seed", seed)
    for name in [each for each in sys.argv[1:] if each in parts] or parts:
        parts[name](Random(seed))


if __name__ == "__main__":
    main()
