"""Two orderings under which a definition unfolds the symbol that it defines, though the result is larger.

A defined symbol is mostly rarer than those that define it, and so it has the higher precedence.
"""

from kb.fol.prover.ordering import Ordering, measure
from kb.syntax.first_order.terms import EQUALS, Term


class PredicatesFirst(Ordering):
    """Atoms are compared by their predicates before their size.

    By size, Subset(x, y) | Member(Sk1(x, y), x) would resolve with every rule about members. Here it waits
    until a subset is asked for.
    """

    def exceeds(self, a: Term, b: Term) -> bool:
        if a[0] == b[0] or EQUALS in (a[0], b[0]):
            return super().exceeds(a, b)
        return self.precedence[a[0]] > self.precedence[b[0]]


class PathOrdering(PredicatesFirst):
    """The lexicographic path ordering. It rewrites Double(x) to Plus(x, x), if Double is the rarer symbol."""

    def greater(self, s: Term, t: Term) -> bool:
        if type(s) is not tuple or s == t:
            return False
        if type(t) is not tuple:
            return t in measure(s)[1]
        if s[0] == t[0]:
            place = next(place for place in range(1, len(s)) if s[place] != t[place])
            leads = self.greater(s[place], t[place])
        else:
            place, leads = 0, self.precedence[s[0]] > self.precedence[t[0]]
        if leads:
            return all(self.greater(s, part) for part in t[place + 1 :])
        return any(part == t or self.greater(part, t) for part in s[place + 1 :])
