"""Each symbol has one use: it is a predicate or a function, with a fixed number of arguments."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kb.fol.sentences import Predication
from kb.fol.terms import EQUALS, Compound, is_variable, subterms
from kb.formula import Formula


class Use(NamedTuple):
    is_predicate: bool
    arity: int

    def __str__(self) -> str:
        if not self.arity:
            return "a proposition" if self.is_predicate else "a constant"
        kind = "predicate" if self.is_predicate else "function"
        return f"a {kind} of {self.arity} argument{'s' * (self.arity != 1)}"


Signature = dict[str, Use]


def declare(signature: Signature, symbol: str, use: Use) -> None:
    if (before := signature.setdefault(symbol, use)) != use:
        raise ValueError(f"{symbol} is {use} here, but {before} elsewhere. Use it one way, or rename one.")


def uses(formula: Formula) -> Iterator[tuple[str, Use]]:
    for atom in atoms(formula):
        for term in subterms(atom):
            if not is_variable(term) and term[0] != EQUALS:
                yield term[0], Use(term is atom, len(term) - 1)


def atoms(formula: Formula) -> list[Compound]:
    return [part.atom for part in formula.parts() if isinstance(part, Predication)]


def signature_of(formulas: Iterable[Formula]) -> Signature:
    return {symbol: use for formula in formulas for symbol, use in uses(formula)}
