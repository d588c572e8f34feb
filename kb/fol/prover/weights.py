"""Clause evaluation: ways to guess which clause leads to a proof. The lightest clause is given first."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kb.fol.prover.clause import ProverClause
from kb.syntax.first_order.terms import Term, subterms

REMEMBERED = 50_000  # terms
LAST = 1000  # a weight that few clauses reach


class Size(NamedTuple):
    variables: int
    symbols: int
    foreign: int  # the symbols that the goal does not have
    novel: int  # the subterms that the goal does not have, apart from variables


class Sizes(dict[Term, tuple[int, int, int, int]]):
    """The `Size` of each term. New clauses consist mostly of known terms, so each is measured only once."""

    def __init__(self, premises: Sequence[ProverClause]) -> None:
        goals = (atom for clause in premises if clause.is_goal for _, atom in clause.literals)
        self.goal_terms = {term for atom in goals for term in subterms(atom) if type(term) is tuple}
        self.goal_symbols = {term[0] for term in self.goal_terms}

    def __missing__(self, term: Term) -> tuple[int, int, int, int]:
        variables, symbols = 0, 1
        foreign, novel = int(term[0] not in self.goal_symbols), int(term not in self.goal_terms)
        for part in term[1:]:
            if type(part) is tuple:
                size = self[part]
                variables += size[0]
                symbols += size[1]
                foreign += size[2]
                novel += size[3]
            else:
                variables += 1
        if len(self) > REMEMBERED:
            self.clear()
        self[term] = variables, symbols, foreign, novel
        return variables, symbols, foreign, novel

    def of(self, clause: ProverClause) -> Size:
        return Size._make(map(sum, zip(*[self[atom] for _, atom in clause.literals], strict=True)))


Weight = Callable[[ProverClause, Size], float]


def oldest(_clause: ProverClause, _size: Size) -> float:
    """All weigh the same, so age decides."""
    return 0


def shallowest(clause: ProverClause, size: Size) -> float:
    """Search breadth first."""
    return clause.depth + near_goal(clause, size) / LAST


def lightest(_: ProverClause, size: Size) -> float:
    return size.variables + 2 * size.symbols


def near_goal(_: ProverClause, size: Size) -> float:
    """The goal's symbols weigh least."""
    return size.variables + 0.5 * size.symbols + 1.5 * size.foreign


def like_goal(clause: ProverClause, size: Size) -> float:
    """The goal's own terms weigh almost nothing, however large they are."""
    weight = 2 * size.variables + 2 * size.novel + 0.2 * size.symbols
    return weight if clause.is_goal else 2 * weight


def from_goal(clause: ProverClause, size: Size) -> float:
    """Prefer the set of support: the clauses that descend from the goal."""
    return near_goal(clause, size) if clause.is_goal else 3 * near_goal(clause, size) + 10


def supported(clause: ProverClause, size: Size) -> float:
    """Take the premises and the set of support before anything else."""
    return lightest(clause, size) + (0 if clause.is_goal or not clause.parents else LAST)


def simple_literals(clause: ProverClause, size: Size) -> float:
    """Go by the mean weight of a literal, so that a case analysis with many small cases has its turn."""
    return from_goal(clause, size) / len(clause.literals) + len(clause.literals)
