"""How models are counted: which atoms tell them apart, and what each literal weighs."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from math import prod
from typing import NamedTuple, SupportsFloat

from kb.formula import Atom

WIDE = Context(Emin=MIN_EMIN, Emax=MAX_EMAX)  # as a float, the weight of a thousand atoms would be 0
UNWEIGHTED = Decimal(1), Decimal(1)


class Measure(NamedTuple):
    """Models that agree on the `shown` atoms count as one (a projection). None shows every atom.

    A model weighs the product of its shown literals. `weights` has a pair for an atom: if true, and if false.
    """

    shown: tuple[str, ...] | None
    weights: Mapping[str, tuple[Decimal, Decimal]]

    @staticmethod
    def of(declared: Collection[str]) -> Measure:
        """Give the measure that came with a file's variables, if any did."""
        return getattr(declared, "measure", PLAIN)

    def joined(self, other: Measure) -> Measure:
        """Let the lines of two files add up, as those of one file do."""
        for name in self.weights.keys() & other.weights.keys():
            if self.weights[name] != other.weights[name]:
                raise ValueError(f"{name} has another weight in an earlier file. Remove one of them.")
        is_plain = self.shown is None and other.shown is None
        shown = None if is_plain else tuple(dict.fromkeys([*(self.shown or ()), *(other.shown or ())]))
        return Measure(shown, {**self.weights, **other.weights})

    def hides(self, name: str) -> bool:
        return self.shown is not None and name not in self.shown

    def with_chances(self, chances: Mapping[str, float]) -> Measure:
        """Weigh some atoms anew, each by the probability that it is true."""
        weights = dict(self.weights)
        for name, chance in chances.items():
            if not isinstance(chance, SupportsFloat) or not 0 <= chance <= 1:
                raise ValueError(
                    f"the weight of {name} is {chance!r}, but must be a probability, from 0 to 1"
                )
            true = Decimal(repr(float(chance)))
            weights[Atom(str(name)).name] = true, WIDE.subtract(1, true)
        return Measure(self.shown, weights)

    def chances(self, name: str) -> tuple[Decimal, Decimal]:
        """Scale an atom's two weights so that they sum to 1, unless both are 0."""
        true, false = self.weights.get(name, UNWEIGHTED)
        total = WIDE.add(true, false) or 1
        return WIDE.divide(true, total), WIDE.divide(false, total)

    def total(self, atoms: Iterable[str]) -> Decimal:
        """Weigh all the assignments to these atoms together."""
        with localcontext(WIDE):
            return prod((WIDE.add(*self.weights.get(name, UNWEIGHTED)) for name in atoms), start=Decimal(1))


PLAIN = Measure(None, {})
