"""The Knuth-Bendix ordering: a larger term is greater, and among equally large ones the rarer symbol decides.

Inferences use only the greatest literals of a clause, and equations only from the greater side to the less.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from kb.fol.prover.clause import ProverClause
from kb.syntax.first_order.terms import EQUALS, Literal, Term, subterms


@lru_cache(maxsize=1 << 14)
def measure(term: Term) -> tuple[int, list[int]]:
    """Give a term's size, and each occurrence of a variable."""
    parts = subterms(term)
    return len(parts), [part for part in parts if type(part) is not tuple]


class Ordering:
    def __init__(self, clauses: Iterable[ProverClause]) -> None:
        terms = (term for clause in clauses for _, atom in clause.literals for term in subterms(atom))
        uses = Counter((term[0], len(term) - 1) for term in terms if type(term) is tuple)
        ranked = sorted(uses, key=lambda symbol: (symbol[1] > 0, -uses[symbol], symbol[1]))
        self.precedence = {name: rank for rank, (name, _) in enumerate(ranked)}

    def greater(self, s: Term, t: Term) -> bool:
        """Say whether s is greater than t, whatever their variables stand for."""
        if type(s) is not tuple or s == t:
            return False
        (size_s, in_s), (size_t, in_t) = measure(s), measure(t)
        if size_s < size_t or any(in_s.count(variable) < in_t.count(variable) for variable in in_t):
            return False
        if size_s > size_t:
            return True
        if s[0] != t[0]:
            return self.precedence[s[0]] > self.precedence[t[0]]
        return next(self.greater(a, b) for a, b in zip(s[1:], t[1:], strict=True) if a != b)

    def directions(self, equation: Term) -> list[tuple[Term, Term]]:
        """List the ways to use an equation that do not always lead from the less side to the greater."""
        _, left, right = equation
        return [(s, t) for s, t in ((left, right), (right, left)) if not self.greater(t, s)]

    def maximal(self, literals: Sequence[Literal], places: Sequence[int]) -> list[int]:
        atoms = [literals[place][1] for place in places]
        return [n for n in places if not any(self.exceeds(atom, literals[n][1]) for atom in atoms)]

    def exceeds(self, a: Term, b: Term) -> bool:
        """Compare atoms. Equations are less than all others, and go by their sides."""
        if EQUALS not in (a[0], b[0]):
            return self.greater(a, b)
        if a[0] != b[0]:
            return bool(b[0] == EQUALS)
        return all(self.greater(a[1], side) or self.greater(a[2], side) for side in b[1:])
