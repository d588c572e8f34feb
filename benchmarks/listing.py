"""Listing models and loading DIMACS, against PySAT with MiniSat, in CPU time.

python -m benchmarks.listing [models] [sorts] [command] [many] [small] [large] [SEED]
"""

import gc
import os
import resource
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import combinations, islice, product
from math import inf
from pathlib import Path
from random import Random, randrange
from tempfile import TemporaryDirectory
from time import process_time

from pysat.formula import CNF
from pysat.solvers import Minisat22

from kb import KB, FolKB

Cnf = list[list[int]]
MOST = 20_000  # models of one problem
BYTECODE = TemporaryDirectory()
PEER = """import sys, itertools, pysat.formula, pysat.solvers
solver = pysat.solvers.Minisat22(bootstrap_with=pysat.formula.CNF(from_file=sys.argv[1]).clauses)
"""
PEER_SOLVES = PEER + "print(solver.solve())"
PEER_LISTS = PEER + f"for it in itertools.islice(solver.enum_models(), {MOST}): print(' '.join(map(str, it)))"


def exactly_one(variables: list[int]) -> Cnf:
    return [variables, *([-a, -b] for a, b in combinations(variables, 2))]


def queens(n: int) -> Cnf:
    cells = [*enumerate(product(range(n), repeat=2), 1)]
    rows = [[number for number, (x, _) in cells if x == row] for row in range(n)]
    pairs = combinations(cells, 2)
    return rows + [[-a, -b] for (a, (x, y)), (b, (u, v)) in pairs if x == u or abs(y - v) in (0, abs(x - u))]


def draw_givens(n: int, givens: int, rng: Random) -> list[tuple[int, int, int]]:
    rows, columns = rng.sample(range(n), n), rng.sample(range(n), n)
    return [(x, y, (rows[x] + columns[y]) % n) for x, y in rng.sample([*product(range(n), repeat=2)], givens)]


def latin_square(n: int, givens: list[tuple[int, int, int]]) -> Cnf:
    number = {triple: place for place, triple in enumerate(product(range(n), repeat=3), 1)}
    clauses = []
    for pair, axis in product(product(range(n), repeat=2), range(3)):
        clauses += exactly_one([number[(*pair[:axis], c, *pair[axis:])] for c in range(n)])
    return clauses + [[number[given]] for given in givens]


def grid_edges(width: int, height: int) -> list[tuple[int, int]]:
    nodes = range(width * height)
    return [(n, n + 1) for n in nodes if (n + 1) % width] + [(n, n + width) for n in nodes[:-width]]


def colourings(width: int, height: int) -> Cnf:
    nodes = [
        each for node in range(width * height) for each in exactly_one([3 * node + c for c in (1, 2, 3)])
    ]
    return nodes + [[-3 * a - c, -3 * b - c] for a, b in grid_edges(width, height) for c in (1, 2, 3)]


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


def timed(work: Callable[[], object]) -> tuple[float, object]:
    gc.collect()
    start, result = cpu_time(), work()
    return cpu_time() - start, result


def compare(name: str, ours: Callable[[], object], theirs: Callable[[], object], runs: int = 3) -> None:
    """Let the two take turns, and compare their best times."""
    our_time = their_time = inf
    for _ in range(runs):
        (first, result), (second, expected) = timed(ours), timed(theirs)
        assert result == expected, (name, result, expected)
        our_time, their_time = min(our_time, first), min(their_time, second)
    print(f"{name:48} {result!s:>6}  PySAT {their_time:7.4f} s  {our_time / their_time:.2f}x", flush=True)


def listed(models: Callable[[], Iterable[object]], most: int = MOST) -> int:
    return sum(1 for _ in islice(models(), most))


def compare_listing(name: str, kb: KB | FolKB, clauses: Cnf) -> None:
    compare(name, lambda: listed(kb.models), lambda: listed(Minisat22(bootstrap_with=clauses).enum_models))


def problems(rng: Random) -> dict[str, Cnf]:
    shapes = {"10 queens": queens(10), "3-colourings of a 4x4 grid": colourings(4, 4)}
    for givens in 8, 12:
        shapes[f"6x6 Latin square, {givens} givens"] = latin_square(6, draw_givens(6, givens, rng))
    for atoms, size in (30, 90), (60, 120), (150, 630):
        shapes[f"3-SAT, {atoms} atoms, {size} clauses"] = satisfiable_3sat(atoms, size, rng)
    return shapes


def models(rng: Random) -> None:
    for name, clauses in problems(rng).items():
        compare_listing(f"KB.models: {name}", kb_of(clauses), clauses)


def sorts(rng: Random) -> None:
    """PySAT gets the same problem, as its own users write it."""
    board = FolKB(
        "sort N = {1..10}",
        "function Queen(N) -> N",
        "forall a, b in N. a < b -> Queen(a) != Queen(b)",
        "forall a, b in N. a < b -> Queen(a) + a != Queen(b) + b & Queen(a) - a != Queen(b) - b",
    )
    compare_listing("FolKB.models: 10 queens", board, queens(10))
    grid = FolKB(
        "sort Node = {0..15}, Colour = {Red, Green, Blue}",
        "function Paint(Node) -> Colour",
        *(f"Paint({a}) != Paint({b})" for a, b in grid_edges(4, 4)),
    )
    compare_listing("FolKB.models: 3-colourings of a 4x4 grid", grid, colourings(4, 4))
    for givens in draw_givens(6, 8, rng), draw_givens(6, 12, rng):
        square = FolKB(
            "sort N = {0..5}",
            "function Cell(N, N) -> N",
            "forall r, d in N. exists! c in N. Cell(r, c) = d",
            "forall c, d in N. exists! r in N. Cell(r, c) = d",
            *(f"Cell({x}, {y}) = {digit}" for x, y, digit in givens),
        )
        compare_listing(
            f"FolKB.models: 6x6 Latin square, {len(givens)} givens", square, latin_square(6, givens)
        )


def many(rng: Random) -> None:
    for name, clauses in {"path": colourings(20, 1), "3-SAT": satisfiable_3sat(60, 120, rng)}.items():
        few, more = (timed(partial(listed, kb_of(clauses).models, most))[0] for most in (15_000, 150_000))
        print(f"{name}: 150,000 models take {more:.2f} s, {more / few:.1f} times as long as 15,000")


def output(*command: str) -> str:
    """Run Python as it runs once installed: with cached bytecode, and with buffered output."""
    settings = {"PYTHONPYCACHEPREFIX": BYTECODE.name, "PYTHONDONTWRITEBYTECODE": "", "PYTHONUNBUFFERED": ""}
    return subprocess.check_output(
        [sys.executable, *command], env=os.environ | settings, text=True, stderr=subprocess.DEVNULL
    )


def rows_of_literals(*command: str) -> int:
    return sum(row[-1].isdigit() for row in output(*command).splitlines())


def is_consistent(*command: str) -> bool:
    return output(*command).startswith(("True", "no"))


@contextmanager
def saved(clauses: Cnf) -> Iterator[str]:
    with TemporaryDirectory() as folder:
        CNF(from_clauses=clauses).to_file(file := str(Path(folder, "problem.cnf")))
        yield file


def command(rng: Random) -> None:
    for name, clauses in problems(rng).items():
        with saved(clauses) as file:
            ours = partial(rows_of_literals, "cli.py", "logic", "models", file, "--limit", str(MOST))
            compare(f"logic models: {name}", ours, partial(rows_of_literals, "-c", PEER_LISTS, file))


def compare_loading(name: str, clauses: Cnf, runs: int) -> None:
    with saved(clauses) as file:
        compare(
            f"KB.load: {name}",
            lambda: KB.load(file).consistent(),
            lambda: Minisat22(bootstrap_with=CNF(from_file=file).clauses).solve(),
            runs,
        )
        ours = partial(is_consistent, "cli.py", "logic", "ask", file, "false")
        compare(f"logic ask: {name}", ours, partial(is_consistent, "-c", PEER_SOLVES, file), runs)


def small(rng: Random) -> None:
    for atoms, size in (20, 91), (50, 218), (100, 430), (1000, 3000), (5000, 15_000):
        compare_loading(f"3-SAT, {size:,} clauses", random_3sat(atoms, size, rng), 5)
    compare_loading("10 queens", queens(10), 5)
    compare_loading("6x6 Latin square, 12 givens", latin_square(6, draw_givens(6, 12, rng)), 5)
    compare_loading("3,000 clauses and a clash", random_3sat(1000, 3000, rng) + random_3sat(10, 200, rng), 5)


def large(rng: Random) -> None:
    loose = random_3sat(100_000, 300_000, rng)
    compare_loading("3-SAT, 300,000 clauses", loose, 2)
    compare_loading("300,000 clauses and a clash", loose + random_3sat(10, 200, rng), 2)


def main() -> None:
    parts = {part.__name__: part for part in (models, sorts, command, many, small, large)}
    seed = int(sys.argv[-1]) if sys.argv[-1].isdigit() else randrange(10**6)
    print("seed", seed)
    for name in [each for each in sys.argv[1:] if each in parts] or parts:
        parts[name](Random(seed))
    BYTECODE.cleanup()


if __name__ == "__main__":
    main()
