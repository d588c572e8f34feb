"""Sentences that came as clauses of numbers, as those of a DIMACS file do.

A solver needs only the numbers. Formulas take several times as long to build, so they are built on demand.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from operator import neg
from typing import Any

from kb.clauses.cnf import Clauses
from kb.clauses.vocabulary import Clause, Literal
from kb.formula import Atom, Formula, Not, Or


class Permanent(Clauses):
    """The clauses of many sentences together. A solver is never asked to take them back."""

    def cleaned(self) -> "Permanent":
        """Leave out tautologies and repeated literals. A SAT solver accepts them, but an index does not."""
        clauses = []
        for clause in self.clauses:
            if len({*map(abs, clause)}) == len(clause):
                clauses.append(clause)
            elif set(clause).isdisjoint(map(neg, clause)):
                clauses.append(tuple(dict.fromkeys(clause)))
        return Permanent(clauses)


class ClauseList(Sequence[Formula]):
    """Clauses over the variables 1 to `size`, each of which has a `name`. One may come twice in a clause.

    >>> list(ClauseList([(1, -2), (2,)], 2, "x{}".format))
    [parse('x1 | ~x2'), parse('x2')]
    """

    def __init__(self, clauses: Sequence[Clause], size: int, name: Callable[[int], str]) -> None:
        variables: Iterable[int] = range(1, size + 1)
        if size > sum(map(len, clauses)):  # many are unused, and a solver's memory follows the highest
            variables = dict.fromkeys(map(abs, chain.from_iterable(clauses)))
            small = {sign * old: sign * new for new, old in enumerate(variables, 1) for sign in (1, -1)}
            clauses = [tuple(map(small.__getitem__, clause)) for clause in clauses]
        self.clauses = clauses
        self.names = [*map(name, variables)]  # of the variables 1, 2, ...

    @cached_property
    def atoms(self) -> tuple[str, ...]:
        """The names that the clauses use, in order of first appearance."""
        names, atoms, is_seen = self.names, [], bytearray(len(self.names) + 1)  # quicker than a large set
        for variable in map(abs, chain.from_iterable(self.clauses)):
            if not is_seen[variable]:
                is_seen[variable] = True
                atoms.append(names[variable - 1])
        return tuple(atoms)

    @cached_property
    def _formulas(self) -> list[Formula]:
        spelled: dict[Literal, Formula] = dict(enumerate(map(Atom, self.names), 1))
        spelled |= {-variable: Not(atom) for variable, atom in spelled.items()}
        return [Or.of([spelled[literal] for literal in clause]) for clause in self.clauses]

    def __len__(self) -> int:
        return len(self.clauses)

    def __iter__(self) -> Iterator[Formula]:
        return iter(self._formulas)

    def __getitem__(self, index: Any) -> Any:
        return self._formulas[index]
