"""The propositional atoms of a finite world: one for Pit(1, 2), and one for each value of Cell(1, 2)."""

from collections.abc import Iterator
from itertools import product
from math import prod

from kb.deadline import NEVER, Deadline
from kb.formula import Atom, Cardinality, Formula, Not
from kb.syntax.first_order.formulas import Predication
from kb.syntax.first_order.sorts import Sorts, Value
from kb.syntax.first_order.terms import EQUALS, Compound, written

MAX_ATOMS = 1_000_000

Values = tuple[Value, ...]


class Cell:
    """A function at some arguments, or a constant. It has an atom for each value that it may have."""

    __slots__ = ("denied", "has", "literals", "values")

    def __init__(self, values: Values, has: dict[Value, Atom]) -> None:
        self.values, self.has = values, has
        self.denied = {value: Not(atom) for value, atom in has.items()}
        self.literals: list[Formula] = [*has.values(), *self.denied.values()]

    def has_one_value(self) -> Formula:
        return Cardinality("exactly", 1, *self.has.values())


class Atoms:
    """`meanings` has the first-order atom for which each name stands."""

    def __init__(self, sorts: Sorts, deadline: Deadline = NEVER) -> None:
        self.sorts = sorts
        self.meanings: dict[str, Predication] = {}
        self.rows: dict[tuple[str, Values], Atom] = {}
        sizes = {
            name: self.size((*arguments, result)) for name, (arguments, result) in sorts.functions.items()
        }
        if sum(sizes.values()) > MAX_ATOMS:
            largest = max(sizes, key=sizes.__getitem__)
            cause = f"the functions need {sum(sizes.values()):,} atoms, most of them for {largest}"
            raise ValueError(f"{cause}, and the limit is {MAX_ATOMS:,}. Use smaller sorts.")
        self.cells = {
            (name, row): self._cell(application(name, row), sorts.members[result], deadline)
            for name, (arguments, result) in sorts.functions.items()
            for row in self.tuples(arguments)
        }

    def size(self, sorts: tuple[str | None, ...]) -> int:
        return prod(len(self.sorts.range(sort)) for sort in sorts)

    def tuples(self, sorts: tuple[str | None, ...]) -> Iterator[Values]:
        return product(*map(self.sorts.range, sorts))

    def row(self, name: str, values: Values) -> Atom:
        if (atom := self.rows.get((name, values))) is None:
            meant = application(name, values)
            atom = self.rows[name, values] = self._atom(meant, written(meant))
        return atom

    def _cell(self, term: Compound, values: Values, deadline: Deadline) -> Cell:
        deadline.check(0)
        left = written(term)
        return Cell(values, {it: self._atom((EQUALS, term, (str(it),)), f"{left} = {it}") for it in values})

    def _atom(self, meant: Compound, text: str) -> Atom:
        atom = Atom.unchecked('"' + text.replace('"', "'") + '"')
        self.meanings[atom.name] = Predication(meant)
        return atom

    def meaning(self, formula: Formula) -> Formula:
        """Write a ground formula with first-order atoms."""
        return formula.fold(
            lambda part, parts: self.meanings[part.name] if type(part) is Atom else part.rebuilt(parts)
        )


def application(name: str, values: Values) -> Compound:
    return (name, *[(str(value),) for value in values])
