"""Atoms have names outside and numbers inside."""

from collections.abc import Iterable
from itertools import count

Literal = int  # n is a variable, and -n is its negation
Clause = tuple[Literal, ...]  # a disjunction; no variable comes twice


class Vocabulary:
    """Numbers variables densely from 1, since a solver's memory follows the highest number."""

    def __init__(self, atoms: Iterable[str] = ()) -> None:
        self.names = [*atoms]  # of the variables 1, 2, ...; an auxiliary one is $n, which no atom can be
        self.numbers = dict(zip(self.names, count(1)))
        self._released: list[int] = []

    def number(self, name: str) -> int:
        """Give an atom's variable, making it on first use."""
        number = self.numbers.get(name)
        if number is None:
            self.names.append(name)
            number = self.numbers[name] = len(self.names)
        return number

    def auxiliary(self) -> int:
        """Give a variable that stands for no atom."""
        if self._released:
            return self._released.pop()
        self.names.append(f"${len(self.names) + 1}")
        return len(self.names)

    def release(self, auxiliaries: Iterable[int]) -> None:
        """Take back auxiliary variables that no clause mentions any longer."""
        self._released += auxiliaries

    def spell(self, literal: Literal) -> str:
        return self.names[literal - 1] if literal > 0 else "~" + self.names[-literal - 1]
