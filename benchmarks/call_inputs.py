"""Inputs of any size for benchmarks/calls.py, and the peers that answer them. Each is easy by nature."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

import clingo
import pyganak
from pysat.examples.rc2 import RC2
from pysat.formula import WCNF
from pysat.solvers import Glucose4


@dataclass
class Input:
    sentences: list[str]
    query: str = ""  # it follows
    other: str = ""  # it does not follow
    pattern: str = ""  # a query with variables
    probes: list[str] = field(default_factory=list)  # a short question for each tenth sentence
    clauses: list[list[int]] = field(default_factory=list)  # the same sentences for a SAT solver
    program: str = ""  # the same sentences for clingo
    files: dict[str, str] = field(default_factory=dict)


def propositional(clauses: list[list[int]], size: int) -> Input:
    sentences = [" | ".join(f"P{n}" if n > 0 else f"~P{-n}" for n in clause) for clause in clauses]
    return Input(sentences, f"P{size}", "P2", probes=[f"P{n}" for n in range(1, size, 10)], clauses=clauses)


def chain(size: int, random: Random) -> Input:
    """P1 | P2, each of which gives P3, which gives P4, and so on. It has three models."""
    clauses = [[1, 2], [-1, 3], *([-n, n + 1] for n in range(2, size))]
    return propositional(random.sample(clauses, size), size)


def loose(size: int, random: Random) -> Input:
    """Clauses over three neighbouring atoms, with very many models."""
    return propositional([[n, -n - 1, random.choice([1, -1]) * (n + 2)] for n in range(1, size + 1)], size)


def rows(size: int, random: Random) -> Input:
    """Clauses whose truth table has at most `size` rows: eight times as many at the larger size."""
    return loose(size.bit_length() - 3, random)


def forest(size: int, random: Random) -> Input:
    """Families of ten, and the rules for ancestors."""
    pairs = [(random.randrange(n - n % 10, n), n) for n in range(size) if n % 10]
    rules = ["Parent(x, y) -> Ancestor(x, y)", "Parent(x, y) & Ancestor(y, z) -> Ancestor(x, z)"]
    program = "a(X,Y) :- p(X,Y). a(X,Z) :- p(X,Y), a(Y,Z). #show a/2." + "".join(f"p{p}." for p in pairs)
    sentences = [*rules, *(f"Parent(C{a}, C{b})" for a, b in pairs)]
    probes = [f"Ancestor(C{n}, C{n + 9})" for n in range(0, size, 10)]
    return Input(sentences, probes[0], "Ancestor(C9, C0)", "Ancestor(x, y)", probes, program=program)


def cases(size: int, random: Random) -> Input:
    """Sentences that are not Horn, so that only the prover can answer."""
    groups = [
        (
            f"P{n}(C{n}) | Q{n}(C{n})",
            f"P{n}(x) -> R{n}(x)",
            f"Q{n}(x) -> R{n}(x)",
            f"R{n}(x) -> (exists y. S{n}(x, y))",
        )
        for n in range(size // 4)
    ]
    sentences = [sentence for group in random.sample(groups, len(groups)) for sentence in group]
    probes = [f"R{n}(C{n})" for n in range(size // 10)]
    return Input(sentences, "R0(C0)", "P0(C0)", "R0(x)", probes)


def sorts(size: int, random: Random) -> Input:
    """A finite world in which each thing passes a property on to the next."""
    sentences = [f"sort N = {{1..{size}}}", f"forall x in N. x < {size} & On(x) -> On(x + 1)", "On(2)"]
    program = f"{{on(1..{size})}}. :- on(X), X < {size}, not on(X+1). :- not on(2)."
    return Input(sentences, f"On({size})", "On(1)", "On(x)", program=program)


def derivation(size: int, random: Random) -> Input:
    """A chain of implications, with a student's proof of its end and a course's file that asks for it."""
    sentences = ["P1", *(f"P{n} -> P{n + 1}" for n in range(1, size))]
    lines = [f"{n}. {sentence}   Premise" for n, sentence in enumerate(sentences, 1)]
    lines += [f"{size + n}. P{n + 1}   MP {n + 1}, {size + n - 1 if n > 1 else 1}" for n in range(1, size)]
    course = f"TELL\n{'; '.join(sentences).replace('->', '=>')};\nASK\nP{size}\n"
    return Input(sentences, f"P{size}", files={"proof.txt": "\n".join(lines), "course.txt": course})


def classroom(size: int, random: Random) -> Input:
    """A sheet of one question, and the answers of `size` students."""
    files = {f"class/{n}.txt": f"1. Rain & {random.choice(['Cold', '~Cold'])} -> Ice" for n in range(size)}
    sheet = '[[question]]\nkind = "translation"\nkey = "Rain & Cold -> Ice"\n'
    return Input([], files=files | {"sheet.toml": sheet})


# The peers are handed their own format, and are timed from loading it to the answer.


def with_glucose(job: Callable[[Glucose4, int], object]) -> Callable[[Input], object]:
    def peer(given: Input) -> object:
        with Glucose4(bootstrap_with=given.clauses) as solver:
            return job(solver, len(given.clauses))

    return peer


def by_ganak(given: Input) -> object:
    counter = pyganak.Counter()
    counter.add_clauses(given.clauses)
    return counter.count()


def by_rc2(given: Input) -> object:
    problem = WCNF()
    problem.extend(given.clauses)
    for atom in range(1, len(given.clauses), 10):
        problem.append([-atom], weight=1)
    with RC2(problem) as solver:
        return solver.compute()


def by_clingo(given: Input) -> object:
    control = clingo.Control(["0"])
    control.add(given.program)
    control.ground()
    with control.solve(yield_=True) as models:
        return [str(model) for model in models]


PEERS: dict[str, Callable[[Input], object]] = {
    "PySAT": with_glucose(lambda solver, last: solver.solve([-last])),
    "PySAT, each": with_glucose(lambda solver, last: [solver.solve([-n]) for n in range(1, last, 10)]),
    "PySAT, all": with_glucose(lambda solver, last: [solver.solve([-n]) for n in range(1, last + 1)]),
    "PySAT, models": with_glucose(lambda solver, _: list(solver.enum_models())),
    "RC2": by_rc2,
    "Ganak": by_ganak,
    "clingo": by_clingo,
}
