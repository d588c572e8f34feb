"""Formulas evaluated in many models at once: the fast relative of PL-TRUE? and TT-ENTAILS?.

A column of a truth table is one integer, whose bit i is the value in row i. So & and | work out thousands of
rows in one operation.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from operator import and_, or_, xor

from kb.formula import And, Atom, Cardinality, Constant, Formula, Iff, Implies, Not, Or, Xor

PAGE_ATOMS = 16  # a longer table is worked out a page at a time, since each subformula holds a column

Column = int


class Page:
    """The rows in which some atoms take all their values, and any others are fixed."""

    def __init__(self, atoms: Sequence[str], fixed: dict[str, bool]) -> None:
        self.length = 1
        self.atoms: dict[str, Column] = {name: int(value) for name, value in fixed.items()}
        for name in reversed(atoms):  # each atom doubles the rows: first without it, then with it
            self.atoms = {other: bits | bits << self.length for other, bits in self.atoms.items()}
            self.atoms[name] = ((1 << self.length) - 1) << self.length
            self.length *= 2
        self.everywhere: Column = (1 << self.length) - 1

    def where_true(self, *formulas: Formula) -> Column:
        """Give the rows in which all these formulas are true: the figures' PL-TRUE?, for each row."""
        return reduce(and_, (formula.fold(self._combine) for formula in formulas), self.everywhere)

    def _combine(self, formula: Formula, columns: list[Column]) -> Column:
        match formula:
            case Atom():
                return self.atoms[formula.name]
            case Not():
                return self.everywhere ^ columns[0]
            case And():
                return reduce(and_, columns)
            case Or():
                return reduce(or_, columns)
            case Xor():
                return reduce(xor, columns)
            case Implies():
                return (self.everywhere ^ columns[0]) | columns[1]
            case Iff():
                return self.everywhere ^ columns[0] ^ columns[1]
            case Cardinality():
                return self._at_least(formula.fewest, columns) & ~self._at_least(formula.most + 1, columns)
        assert isinstance(formula, Constant)
        return self.everywhere if formula.value else 0

    def _at_least(self, needed: int, columns: list[Column]) -> Column:
        if needed > len(columns):
            return 0
        reached = [self.everywhere] + [0] * needed  # reached[k]: the rows with k true columns or more so far
        for column in columns:
            for k in range(needed, 0, -1):
                reached[k] |= reached[k - 1] & column
        return reached[needed]


def pages(atoms: Sequence[str]) -> Iterator[Page]:
    """Yield all the rows over these atoms, counting upwards in binary."""
    slow, fast = atoms[:-PAGE_ATOMS], atoms[-PAGE_ATOMS:]
    for values in product((False, True), repeat=len(slow)):
        yield Page(fast, dict(zip(slow, values, strict=True)))


def holds_in_every_model(kb: Sequence[Formula], alpha: Formula, atoms: Sequence[str]) -> bool:
    """Say whether alpha is true in every row in which the KB is."""
    return not any(page.where_true(*kb) & ~page.where_true(alpha) for page in pages(atoms))
