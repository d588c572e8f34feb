"""Each symbol has one use: it is a predicate or a function, with a fixed number of arguments."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from kb.formula import Formula
from kb.syntax.first_order.formulas import Predication
from kb.syntax.first_order.terms import BUILT_IN, Compound, Term, is_variable, subterms


class Use(NamedTuple):
    is_predicate: bool
    arity: int

    def __str__(self) -> str:
        if not self.arity:
            return "a proposition" if self.is_predicate else "a constant"
        kind = "predicate" if self.is_predicate else "function"
        return f"a {kind} of {self.arity} {'argument' if self.arity == 1 else 'arguments'}"


Signature = dict[str, Use]


def declare(signature: Signature, symbol: str, use: Use) -> None:
    if (before := signature.setdefault(symbol, use)) != use:
        raise ValueError(f"{symbol} is {use} here, but {before} elsewhere. Use it one way, or rename one.")


def uses(formula: Formula) -> Iterator[tuple[str, Use]]:
    for atom in atoms(formula):
        for term in subterms(atom):
            if not is_variable(term) and term[0] not in BUILT_IN:
                yield term[0], Use(term is atom, len(term) - 1)


def renamed(formula: Formula, names: Mapping[str, str]) -> Formula:
    """Put other symbols in the place of some."""

    def in_term(term: Term) -> Term:
        return term if is_variable(term) else (names.get(term[0], term[0]), *map(in_term, term[1:]))

    return formula.fold(
        lambda part, parts: (
            Predication(in_term(part.atom)) if isinstance(part, Predication) else part.rebuilt(parts)
        )
    )


def atoms(formula: Formula) -> list[Compound]:
    if type(formula) is Predication:  # as most sentences of a large KB are
        return [formula.atom]
    return [part.atom for part in formula.parts() if isinstance(part, Predication)]


def signature_of(formulas: Iterable[Formula]) -> Signature:
    return {symbol: use for formula in formulas for symbol, use in uses(formula)}
