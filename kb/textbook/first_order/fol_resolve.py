"""Binary resolution and factoring (Russell and Norvig, section 9.5.2), with every result and its unifier."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from kb.proofs.checker import primed
from kb.syntax.first_order.terms import Literal, Substitution, substitute
from kb.syntax.first_order.unification import resolved, unify

FolClause = tuple[Literal, ...]


def fol_resolve(left: FolClause, right: FolClause) -> Iterator[tuple[FolClause, Substitution]]:
    """Yield a resolvent for each pair of complementary literals. A shared variable gets a prime on the right.

    >>> [*fol_resolve(((False, ("P", "x")), (True, ("Q", "x"))), ((True, ("P", ("A",))),))]
    [(((True, ('Q', ('A',))),), {'x': ('A',)})]
    """
    apart = primed(left, right)
    right = tuple((positive, substitute(apart, atom)) for positive, atom in right)
    for a, b in product(left, right):
        theta: Substitution = {}
        if a[0] != b[0] and unify(a[1], b[1], theta):
            yield _under(theta, [each for each in left if each != a] + [each for each in right if each != b])


def factors(clause: FolClause) -> Iterator[tuple[FolClause, Substitution]]:
    """Yield the clause with each pair of its literals that unify made one."""
    for a, b in combinations(clause, 2):
        theta: Substitution = {}
        if a[0] == b[0] and unify(a[1], b[1], theta):
            yield _under(theta, clause)


def _under(theta: Substitution, literals: Sequence[Literal]) -> tuple[FolClause, Substitution]:
    clause = tuple(dict.fromkeys((positive, resolved(atom, theta)) for positive, atom in literals))
    return clause, {name: resolved(name, theta) for name in theta}
