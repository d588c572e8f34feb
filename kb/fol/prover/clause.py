"""A clause in the prover, with the inference that it came from. Its variables are numbers from 0 up."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import repeat
from typing import Any

from kb.syntax.first_order.terms import EQUALS, Literal, Substitution, Term

ANSWER = "$answer"  # the predicate that carries a query's variables along (Russell and Norvig, section 9.5.3)
MAX_COPIES = 2000  # of a unifier's values in one clause. With n bindings there may be 2 ** n


class Rule(StrEnum):
    PREMISE = "premise"
    RESOLVE = "resolve"
    FACTOR = "factor"
    PARAMODULATE = "paramodulate"  # the first parent has the equation
    REWRITE = "rewrite"  # so too here, where the equation stands alone
    REFLEXIVITY = "reflexivity"  # drop s != t, once s and t are unified
    FACTOR_EQUATIONS = "factor equations"


class ProverClause:
    """With two parents, `unifier` speaks of the first one's variable n as ~n, which keeps the two apart."""

    __slots__ = ("depth", "eligible", "is_goal", "literals", "parents", "renaming", "rule", "unifier")

    def __init__(
        self,
        literals: Iterable[Literal],
        rule: Rule,
        parents: tuple["ProverClause", ...] = (),
        unifier: Any = None,  # for REWRITE, the list of `rewriting.Rewrite`s
        renaming: Substitution | None = None,  # of the variables that the unifier leaves; None: they stay
    ) -> None:
        self.literals = tuple([each for each in dict.fromkeys(literals) if not _is_false(each)])
        self.rule, self.parents, self.unifier, self.renaming = rule, parents, unifier, renaming
        self.is_goal: bool = bool(parents) and (parents[0].is_goal or parents[-1].is_goal)
        self.depth = 0  # the most inferences between it and a premise. Simplifications do not count
        self.eligible: Sequence[int] = ()  # the places of the literals that inferences may use

    def is_tautology(self) -> bool:
        for positive, atom in self.literals:
            if positive and ((False, atom) in self.literals or (atom[0] == EQUALS and atom[1] == atom[2])):
                return True
        return False


def _is_false(literal: Literal) -> bool:
    return literal[1][0] == EQUALS and not literal[0] and bool(literal[1][1] == literal[1][2])


def derive(
    literals: Iterable[Literal], rule: Rule, parents: tuple[ProverClause, ...], theta: Substitution
) -> ProverClause:
    """Apply a unifier to the literals, and number the variables that are left."""
    renaming: Substitution = {}
    copies_left = repeat(True, MAX_COPIES)
    instances = [(positive, _instance(atom, theta, renaming, copies_left)) for positive, atom in literals]
    return ProverClause(instances, rule, parents, theta, renaming)


def instance(term: Term, theta: Substitution) -> Term:
    return _instance(term, theta, {}, repeat(True, MAX_COPIES))


def _instance(term: Term, theta: Substitution, renaming: Substitution, copies_left: Iterator[bool]) -> Term:
    while type(term) is not tuple:
        if term not in theta:
            return renaming.setdefault(term, len(renaming))
        if not next(copies_left, False):
            raise OverflowError
        term = theta[term]
    if len(term) == 3:  # the commonest size is spelt out, since the prover spends much of its time here
        return (
            term[0],
            _instance(term[1], theta, renaming, copies_left),
            _instance(term[2], theta, renaming, copies_left),
        )
    return (
        (term[0], *[_instance(part, theta, renaming, copies_left) for part in term[1:]])
        if len(term) > 1
        else term
    )


def apart(term: Term) -> Term:
    """Rename the variables as a first parent's."""
    return ~term if type(term) is int else (term[0], *map(apart, term[1:]))


def without(literals: Sequence[Literal], place: int) -> list[Literal]:
    return [*literals[:place], *literals[place + 1 :]]


def readings(atom: Term) -> tuple[Term, ...]:
    """An equation can be read in both directions."""
    return (atom, (EQUALS, atom[2], atom[1])) if atom[0] == EQUALS else (atom,)
