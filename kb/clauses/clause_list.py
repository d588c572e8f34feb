"""Sentences that came as clauses of numbers, as those of a DIMACS file do.

A solver needs only the numbers. Formulas take several times as long to build, so they are built on demand.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from operator import neg
from typing import Any, TypeVar

from kb.clauses.cnf import Clauses
from kb.clauses.vocabulary import Clause, Literal
from kb.formula import FALSE, Atom, Formula, Not, Or

T = TypeVar("T")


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
    """Clauses over the variables 1 to `size`, which have a `name` each. A clause may repeat a variable.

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

    @cached_property
    def distinct(self) -> set[Clause]:
        return set(self.clauses)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.names, 1)}

    def __contains__(self, sentence: Any) -> bool:
        """Look for the clause that would be written as this sentence."""
        literals = []
        for part in sentence.operands if type(sentence) is Or or sentence == FALSE else [sentence]:
            atom, sign = (part.operands[0], -1) if type(part) is Not else (part, 1)
            if type(atom) is not Atom or atom.name not in self._numbers:
                return False
            literals.append(sign * self._numbers[atom.name])
        return tuple(literals) in self.distinct

    def __len__(self) -> int:
        return len(self.clauses)

    def __iter__(self) -> Iterator[Formula]:
        return iter(self._formulas)

    def __getitem__(self, index: Any) -> Any:
        return self._formulas[index]


class Joined(Sequence[Any]):
    """Loaded clauses, and other sentences after them."""

    def __init__(self, loaded: ClauseList, others: Sequence[Any]) -> None:
        self.loaded, self.others = loaded, others

    def __len__(self) -> int:
        return len(self.loaded) + len(self.others)

    def __iter__(self) -> Iterator[Any]:
        return chain(self.loaded, self.others)

    def __getitem__(self, index: Any) -> Any:
        return [*self][index]

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, ([*self],)  # a pickle holds formulas, however they were loaded


def split_loaded(sentences: Sequence[T]) -> tuple[ClauseList | None, Sequence[T]]:
    """Give the loaded clauses with which the sentences begin, if any, and the other sentences."""
    if isinstance(sentences, Joined):
        return sentences.loaded, sentences.others
    return (sentences, ()) if isinstance(sentences, ClauseList) else (None, sentences)


def joined(first: Sequence[T], second: Sequence[T]) -> Sequence[T]:
    """Put sentences after others. Loaded clauses at the beginning stay without formulas."""
    if not first:
        return second
    loaded, others = split_loaded(first)
    return Joined(loaded, [*others, *second]) if loaded else [*first, *second]
