"""A resolution proof that a student builds by choosing two clauses at a time."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from kb import FALSE, KB, Formula, Or, parse
from kb.fol.base import FolKB
from kb.fol.clausify import Namer, clausify
from kb.fol.prover.subsumption import embed
from kb.fol.textbook.fol_resolve import factors, fol_resolve
from kb.fol.textbook.traces import as_text, braced
from kb.notation import MARK, notation
from kb.proofs.checker import resolvents
from kb.proofs.views import Row, Views
from kb.syntax.first_order.formulas import disjunction, symbols
from kb.syntax.first_order.terms import substitute, variables
from kb.textbook.cnf_stages import clauses_of

MAX_CLAUSES = 300
Clause = tuple[Any, ...]  # of literals, as each logic has them


class ProofByHand(Views):
    """It begins with the clauses of the sentences and of the negated query. They count from 1."""

    def __init__(self, kb: KB | FolKB, query: Formula) -> None:
        self.kb, self.query = kb, query
        self.lines: list[tuple[Clause, str, list[int]]] = []  # each clause, its reason and its parents
        sources = {sentence: notation(sentence) for sentence in kb.sentences} | {~query: "the negated query"}
        for source, clauses in zip(sources.values(), self.clausify([*sources]), strict=True):
            for clause in clauses:
                if not self.number_of(clause):
                    self.add(clause, f"from {source}", [])
        self.given = [self.formula(clause) for clause, _, _ in self.lines]

    @abstractmethod
    def clausify(self, sources: Sequence[Formula]) -> Sequence[Sequence[Clause]]: ...
    @abstractmethod
    def results(self, first: int, second: int) -> Iterator[tuple[Clause, str]]: ...
    @abstractmethod
    def formula(self, clause: Clause) -> Formula: ...
    @abstractmethod
    def same(self, a: Clause, b: Clause) -> bool: ...

    def clause(self, number: int) -> Clause:
        if not 1 <= number <= len(self.lines):
            raise ValueError(f"there is no clause {number}. Start the proof again.")
        return self.lines[number - 1][0]

    def number_of(self, clause: Clause) -> int | None:
        return next((n for n, (held, _, _) in enumerate(self.lines, 1) if self.same(held, clause)), None)

    def add(self, clause: Clause, reason: str, parents: list[int]) -> None:
        if len(self.lines) == MAX_CLAUSES:
            raise ValueError(f"a proof by hand may have at most {MAX_CLAUSES} clauses.")
        self.lines.append((clause, reason, parents))

    def choices(self, first: int, second: int) -> list[tuple[Clause, str]]:
        """List the new clauses that two clauses give, each with its reason."""
        if not (results := [*self.results(first, second)]):
            raise ValueError(f"clauses {first} and {second} have no complementary literals.")
        if not (new := [result for result in results if not self.number_of(result[0])]):
            raise ValueError(f"that gives clause {self.number_of(results[0][0])}, which is there already.")
        return new

    def move(self, first: int, second: int, choice: int) -> None:
        if not 0 <= choice < len(choices := self.choices(first, second)):
            raise ValueError(f"clauses {first} and {second} have no such resolvent. Start the proof again.")
        self.add(*choices[choice], sorted({first, second}))

    def hint(self) -> list[int]:
        """Go back through the prover's proof, from its end to a step whose parents the student has."""
        if self.number_of(()):
            raise ValueError("the proof is complete.")
        if not (proof := type(self.kb)(*self.given, timeout=self.kb.timeout).prove(FALSE)):
            raise ValueError("the query does not follow, so no choice leads to the empty clause.")
        steps: Sequence[Any] = proof.steps
        step = steps[-1]
        while missing := [steps[n] for n in step.parents if not self.number_of(steps[n].clause)]:
            step = missing[0]
        pair = sorted(self.number_of(steps[n].clause) or 0 for n in (step.parents * 2)[:2])
        if not (pair and any(not self.number_of(clause) for clause, _ in self.results(*pair))):
            raise ValueError("there is no hint: the prover goes on by another rule than resolution.")
        return pair

    def rows(self, write: Callable[[Formula], str]) -> Iterator[Row]:
        for number, (clause, reason, parents) in enumerate(self.lines, 1):
            words = reason if write is notation else reason.replace(MARK, "")
            yield Row(number, write(self.formula(clause)), words, parents)


class Propositional(ProofByHand):
    def clausify(self, sources: Sequence[Formula]) -> Sequence[Sequence[Clause]]:
        return [*map(clauses_of, sources)]

    def results(self, first: int, second: int) -> Iterator[tuple[Clause, str]]:
        for pivot, literals in sorted(resolvents(self.clause(first), self.clause(second)).items()):
            clause = sorted(literals, key=lambda literal: (literal.lstrip("~"), literal))
            yield tuple(clause), f"resolve {first}, {second} on {notation(pivot)}"

    def formula(self, clause: Clause) -> Formula:
        return Or.of([*map(parse, clause)])

    def same(self, a: Clause, b: Clause) -> bool:
        return set(a) == set(b)


class FirstOrder(ProofByHand):
    """A clause that is chosen twice is also factored."""

    def clausify(self, sources: Sequence[Formula]) -> Sequence[Sequence[Clause]]:
        namer = Namer(symbols(sources))
        return [[*map(readable, clausify(source, namer))] for source in sources]

    def results(self, first: int, second: int) -> Iterator[tuple[Clause, str]]:
        rules = {f"resolve {first}, {second}": fol_resolve(self.clause(first), self.clause(second))}
        rules |= {f"factor {first}": factors(self.clause(first))} if first == second else {}
        for rule, results in rules.items():
            for clause, theta in results:
                yield readable(clause), rule + f" with {braced(as_text(theta), notation)}" * bool(theta)

    def formula(self, clause: Clause) -> Formula:
        return disjunction(clause)

    def same(self, a: Clause, b: Clause) -> bool:
        return len(a) == len(b) and all(embed(*pair, may_cut=False) for pair in [(a, b), (b, a)])


def readable(clause: Clause) -> Clause:
    """Name the variables x, y, z and so on, which leaves the primes free for the next step."""
    names = variables(atom for _, atom in clause)
    theta = {name: "xyzuvw"[n] if n < 6 else f"x{n}" for n, name in enumerate(names)}
    return tuple((positive, substitute(theta, atom)) for positive, atom in clause)
