"""Hard problems: each engine against one bare `solve()` of Glucose 4 on the same clauses."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import combinations
from random import Random, randrange
from statistics import geometric_mean, median
from time import perf_counter, process_time
from typing import NamedTuple

from pysat.solvers import Cadical153, Glucose4

from kb import KB
from kb.base import ENGINES
from kb.clauses.fast_encoding import encode_fast
from kb.clauses.quotas import spell_out_quotas
from kb.clauses.vocabulary import Clause, Vocabulary
from kb.syntax.sentences import as_formula

DRAWS = 5  # of each problem
LIMIT = 0.1  # seconds, when time-outs are measured


class Problem(NamedTuple):
    """Sentences that entail a query."""

    sentences: list[str]
    query: str = "False"


def pigeonhole(holes: int) -> Problem:
    """Each pigeon sits in a hole, no two share one, and there is one pigeon too many."""
    pigeons = range(holes + 1)
    seated = [" | ".join(f"P{pigeon},{hole}" for hole in range(holes)) for pigeon in pigeons]
    alone = [f"~P{a},{hole} | ~P{b},{hole}" for hole in range(holes) for a, b in combinations(pigeons, 2)]
    return Problem(seated + alone)


def random_3sat(atoms: int, rng: Random) -> Problem:
    """Draw clauses at the threshold of 4.26 for each atom, again and again until they have no model."""
    while True:
        triples = [rng.sample(range(1, atoms + 1), 3) for _ in range(round(4.26 * atoms))]
        clauses = [[rng.choice((atom, -atom)) for atom in triple] for triple in triples]
        with Cadical153(bootstrap_with=clauses) as solver:
            if not solver.solve():
                return Problem(
                    [" | ".join(f"~X{-n}" if n < 0 else f"X{n}" for n in each) for each in clauses]
                )


def xor_chain(atoms: int, rng: Random) -> Problem:
    """A chain of xors entails itself shuffled."""
    names = [f"X{n}" for n in range(atoms)]
    return Problem([" xor ".join(names)], " xor ".join(rng.sample(names, atoms)))


def at_most(count: int, atoms: int) -> Problem:
    """At most so many atoms are true, hence at most one more."""
    names = "; ".join(f"X{n}" for n in range(atoms))
    return Problem([f"at_most({count}; {names})"], f"at_most({count + 1}; {names})")


def implications(length: int) -> Problem:
    """Each atom implies the next, and the first is true."""
    return Problem(["A0", *(f"A{n} -> A{n + 1}" for n in range(length))], f"A{length}")


def clauses_of(problem: Problem) -> list[Clause]:
    """Give the clauses that a KB would search: those of the sentences and of the negated query."""
    vocabulary = Vocabulary()
    claims = [*((sentence, True) for sentence in problem.sentences), (problem.query, False)]
    encodings = [encode_fast(as_formula(text), vocabulary, truth) for text, truth in claims]
    return [clause for each in encodings for clause in spell_out_quotas(each, vocabulary).clauses]


def cpu_seconds(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def bare_seconds(problem: Problem) -> float:
    with Glucose4(bootstrap_with=clauses_of(problem)) as solver:
        return cpu_seconds(solver.solve)


def ask_seconds(problem: Problem, engine: str) -> float:
    kb, start = KB(*problem.sentences, engine=engine), process_time()
    assert kb.ask(problem.query)
    return process_time() - start


def prove_seconds(problem: Problem, engine: str) -> float:
    kb, start = KB(*problem.sentences, engine=engine), process_time()
    proof = kb.prove(problem.query)
    assert proof and proof.check()
    return process_time() - start


def compare_proofs(problems: dict[str, Callable[[], Problem]]) -> None:
    print("prove, and check the proof:")
    compare("sat", problems, prove_seconds)
    print(f"at_most(5) of 30 entails at_most(6): {prove_seconds(at_most(5, 30), 'sat'):.2g} s")
    chain = implications(100_000)
    ratios = [prove_seconds(chain, "sat") / cpu_seconds(lambda: KB(*chain.sentences)) for _ in range(3)]
    print(f"a chain of 100,000: {median(ratios):.2g}x the time of telling it, at worst {max(ratios):.2g}x")


def compare(
    engine: str,
    problems: dict[str, Callable[[], Problem]],
    seconds: Callable[[Problem, str], float] = ask_seconds,
) -> None:
    medians = []
    for name, draw in problems.items():
        times = [(bare_seconds(each), seconds(each, engine)) for each in (draw() for _ in range(DRAWS))]
        ratios = [ours / bare for bare, ours in times]
        medians.append(median(ratios))
        bare = median(bare for bare, _ in times)
        print(
            f"{engine:10} {name:16} Glucose {bare:6.3f} s  {medians[-1]:6.2g}x, at worst {max(ratios):.2g}x"
        )
    print(f"{engine:10} geometric mean {geometric_mean(medians):.2g}x")


def overrun(problem: Problem, engine: str, question: str) -> float:
    """Say how long after its time limit a question ends, with an answer or without."""
    kb, start = KB(*problem.sentences, engine=engine, timeout=LIMIT), perf_counter()
    with suppress(TimeoutError):
        getattr(kb, question)(problem.query)
    return perf_counter() - start - LIMIT


def main() -> None:
    seed = int(sys.argv[1]) if sys.argv[1:] else randrange(10**6)
    print("seed", seed)
    rng = Random(seed)
    problems = {f"{holes} holes": partial(pigeonhole, holes) for holes in (7, 8)}
    problems |= {f"3-SAT {atoms}": partial(random_3sat, atoms, rng) for atoms in (150, 200)}
    problems |= {f"xor chain {atoms}": partial(xor_chain, atoms, rng) for atoms in (20, 30)}
    compare("sat", problems)
    compare("resolution", {name: problems[name] for name in ("7 holes", "3-SAT 150", "xor chain 20")})
    compare_proofs({name: problems[name] for name in ("7 holes", "3-SAT 150", "xor chain 20")})

    timed = [draw() for draw in problems.values()] + [pigeonhole(12), xor_chain(40, rng), at_most(5, 30)]
    for engine in ENGINES:
        for question in "ask", "why", "prove":
            worst = max(overrun(problem, engine, question) for problem in timed)
            print(f"{engine:10} {question:5} ends at most {worst:.3f} s after a limit of {LIMIT} s")


if __name__ == "__main__":
    main()
