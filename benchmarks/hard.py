"""Hard problems: each engine against one bare `solve()` of Glucose 4 on the same clauses."""

from itertools import combinations
from random import Random
from typing import NamedTuple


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
    from pysat.solvers import Cadical153

    while True:
        triples = [rng.sample(range(1, atoms + 1), 3) for _ in range(round(4.26 * atoms))]
        clauses = [[rng.choice((atom, -atom)) for atom in triple] for triple in triples]
        with Cadical153(bootstrap_with=clauses) as solver:
            if not solver.solve():
                return Problem([" | ".join(f"{'~' * (n < 0)}X{abs(n)}" for n in each) for each in clauses])


def xor_chain(atoms: int, rng: Random) -> Problem:
    """A chain of xors entails itself shuffled."""
    names = [f"X{n}" for n in range(atoms)]
    return Problem([" xor ".join(names)], " xor ".join(rng.sample(names, atoms)))


def at_most(count: int, atoms: int) -> Problem:
    """At most so many atoms are true, hence at most one more."""
    names = "; ".join(f"X{n}" for n in range(atoms))
    return Problem([f"at_most({count}; {names})"], f"at_most({count + 1}; {names})")
