"""A resolution proof that a student builds by choosing two clauses at a time."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import Any

from kb.base import KB
from kb.deadline import Deadline
from kb.fol.base import FolKB
from kb.fol.clausify import Namer, clausify
from kb.fol.prover.subsumption import embed
from kb.fol.rules.steps import as_text, braced
from kb.formula import FALSE, Formula
from kb.output.notation import MARK, notation
from kb.proofs.checker import resolvents
from kb.proofs.line import Line, clause_formula
from kb.proofs.views import Row, Views
from kb.syntax.first_order.formulas import symbols
from kb.syntax.first_order.terms import substitute, variables
from kb.textbook.cnf_stages import clauses_of
from kb.textbook.first_order.fol_resolve import factors, fol_resolve

MAX_CLAUSES = 300
MAX_PAIRS = 10_000  # that are tried in the search for a short way to the end
AnyClause = tuple[Any, ...]  # of literals, as each logic has them
Result = tuple[AnyClause, str, str]  # a clause, its rule, and the pivot or the unifier in words


class ProofByHand(Views):
    """It begins with the clauses of the sentences and of the negated query. They count from 1."""

    def __init__(self, kb: KB | FolKB, query: Formula) -> None:
        self.kb, self.query = kb, query
        self.lines: list[tuple[AnyClause, str, list[int]]] = []  # each clause, its reason and its parents
        sources = {sentence: notation(sentence) for sentence in kb.sentences} | {~query: "the negated query"}
        for source, clauses in zip(sources.values(), self.clausify([*sources]), strict=True):
            for clause in clauses:
                if not self.number_of(clause):
                    self.add(clause, f"from {source}", [])
        self.moves: list[list[int]] = []  # each is two clauses, and which of their results was taken

    @abstractmethod
    def clausify(self, sources: Sequence[Formula]) -> Sequence[Sequence[AnyClause]]: ...
    @abstractmethod
    def infer(self, left: AnyClause, right: AnyClause) -> Iterator[Result]: ...
    @abstractmethod
    def same(self, a: AnyClause, b: AnyClause) -> bool: ...

    def clause(self, number: int) -> AnyClause:
        if not 1 <= number <= len(self.lines):
            raise ValueError(f"there is no clause {number}. Start the proof again.")
        return self.lines[number - 1][0]

    def number_of(self, clause: AnyClause) -> int | None:
        return next((n for n, (held, _, _) in enumerate(self.lines, 1) if self.same(held, clause)), None)

    def add(self, clause: AnyClause, reason: str, parents: list[int]) -> None:
        if len(self.lines) == MAX_CLAUSES:
            raise ValueError(f"a proof by hand may have at most {MAX_CLAUSES} clauses.")
        self.lines.append((clause, reason, parents))

    def results(self, first: int, second: int) -> Iterator[tuple[AnyClause, str]]:
        for clause, rule, detail in self.infer(self.clause(first), self.clause(second)):
            parents = first if rule == "factor" else f"{first}, {second}"
            yield clause, f"{rule} {parents}{detail}"

    def choices(self, first: int, second: int) -> list[tuple[AnyClause, str]]:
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
        self.moves.append([first, second, choice])

    def carry_over(self, earlier: "ProofByHand") -> int:
        """Repeat each step of another proof whose parents are here too. Count the steps that are left out."""
        if type(earlier) is not type(self):
            return len(earlier.moves)
        left_out = 0
        for clause, _, parents in earlier.lines:
            if not parents or self.number_of(clause):
                continue
            first, second = sorted(self.number_of(earlier.clause(n)) or 0 for n in (parents[0], parents[-1]))
            results = self.results(first, second) if first else ()
            new = [result for result, _ in results if not self.number_of(result)]
            if choices := [n for n, result in enumerate(new) if self.same(result, clause)]:
                self.move(first, second, choices[0])
            else:
                left_out += 1
        return left_out

    def hint(self) -> list[int]:
        """Name the two clauses to choose next, going on from all the clauses that the student has."""
        if self.number_of(()):
            raise ValueError("the proof is complete.")
        held = [clause_formula(clause) for clause, _, _ in self.lines]
        if not (proof := type(self.kb)(*held, timeout=self.kb.timeout).prove(FALSE)):
            raise ValueError("the query does not follow, so no choice leads to the empty clause.")
        pair = self.start_of_a_short_way() or self.start_of(proof.steps)
        if not (pair and any(not self.number_of(clause) for clause, _ in self.results(*pair))):
            raise ValueError("there is no hint: the prover goes on by another rule than resolution.")
        return pair

    def start_of_a_short_way(self) -> list[int]:
        """Search best first, as A* does: a clause costs the new steps that give it, plus its literals.

        Give the pair with which the way to the empty clause begins, or none after `MAX_PAIRS` tries.
        """
        deadline, order, tries = Deadline(self.kb.timeout), count(), 0
        largest = 4 * max(len(str(clause)) for clause, _, _ in self.lines)  # terms can double in each step
        # The cost, a tie-breaker, the clause, its steps, and the first pair on its way or its own number.
        queue = sorted(
            (len(clause), next(order), clause, frozenset[int](), [number])
            for number, (clause, _, _) in enumerate(self.lines, 1)
        )
        seen: set[frozenset[Any]] = set()
        expanded: list[tuple[AnyClause, frozenset[int], list[int]]] = []
        while queue and tries < MAX_PAIRS:
            _, _, clause, steps, start = heappop(queue)
            if not clause:
                return start
            if frozenset(clause) in seen or len(str(clause)) > largest:
                continue
            deadline.check()
            seen.add(frozenset(clause))
            expanded.append((clause, steps, start))
            tries += len(expanded)
            for other, other_steps, other_start in expanded:
                pair = start if steps else other_start if other_steps else sorted(start + other_start)
                for result, _, _ in self.infer(other, clause):
                    way = steps | other_steps | {step := next(order)}
                    heappush(queue, (len(way) + len(result), step, result, way, pair))
        return []

    def start_of(self, steps: Sequence[Line]) -> list[int]:
        """Go back through the prover's proof, from its end to a step whose parents the student has."""
        step = steps[-1]
        while missing := [steps[n] for n in step.parents if not self.number_of(steps[n].clause)]:
            step = missing[0]
        return sorted(self.number_of(steps[n].clause) or 0 for n in (step.parents * 2)[:2])

    def rows(self, write: Callable[[Formula], str]) -> Iterator[Row]:
        for number, (clause, reason, parents) in enumerate(self.lines, 1):
            words = reason if write is notation else reason.replace(MARK, "")
            yield Row(number, write(clause_formula(clause)), words, parents)


class Propositional(ProofByHand):
    def clausify(self, sources: Sequence[Formula]) -> Sequence[Sequence[AnyClause]]:
        return [*map(clauses_of, sources)]

    def infer(self, left: AnyClause, right: AnyClause) -> Iterator[Result]:
        for pivot, literals in sorted(resolvents(left, right).items()):
            clause = sorted(literals, key=lambda literal: (literal.lstrip("~"), literal))
            yield tuple(clause), "resolve", f" on {notation(pivot)}"

    def same(self, a: AnyClause, b: AnyClause) -> bool:
        return set(a) == set(b)


class FirstOrder(ProofByHand):
    """A clause that is chosen twice is also factored."""

    def clausify(self, sources: Sequence[Formula]) -> Sequence[Sequence[AnyClause]]:
        namer = Namer(symbols(sources))
        return [[*map(readable, clausify(source, namer))] for source in sources]

    def infer(self, left: AnyClause, right: AnyClause) -> Iterator[Result]:
        rules = {"resolve": fol_resolve(left, right)} | ({"factor": factors(left)} if left == right else {})
        for rule, results in rules.items():
            for clause, theta in results:
                yield readable(clause), rule, f" with {braced(as_text(theta), notation)}" if theta else ""

    def same(self, a: AnyClause, b: AnyClause) -> bool:
        return len(a) == len(b) and all(embed(*pair, may_cut=False) for pair in [(a, b), (b, a)])


def readable(clause: AnyClause) -> AnyClause:
    """Name the variables x, y, z and so on, which leaves the primes free for the next step."""
    names = variables(atom for _, atom in clause)
    theta = {name: "xyzuvw"[n] if n < 6 else f"x{n}" for n, name in enumerate(names)}
    return tuple((positive, substitute(theta, atom)) for positive, atom in clause)
