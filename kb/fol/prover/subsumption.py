"""Subsumption (Russell and Norvig, section 9.5.6): a clause is dropped if it holds an instance of another.

If it does so but for one literal of the opposite sign, resolving the two cuts that literal out.
"""

from collections.abc import Sequence

from kb.fol.prover.clause import ProverClause, Rule, readings, without
from kb.fol.prover.index import ALL, Index
from kb.fol.prover.ordering import measure
from kb.syntax.first_order.terms import Literal, Substitution
from kb.syntax.first_order.unification import match

KEYS = 4  # under how many of its literals a clause is filed
EFFORT = 300  # the most matches tried for one pair of clauses, since the test is NP-complete
NO_CUT = -1


class Subsumption:
    def __init__(self) -> None:
        self.keys: Index[tuple[ProverClause, list[Literal]]] = (
            Index()
        )  # KEYS entries in a row for each clause
        self.clauses: Index[ProverClause] = Index()  # under all their atoms
        self._first_keys = self._units = self._positive = 0  # bits of `keys`

    def add(self, clause: ProverClause) -> None:
        literals = _largest_first(clause)
        self._first_keys |= 1 << len(self.keys.entries)
        self._units |= (len(literals) == 1) << len(self.keys.entries)
        for positive, atom in (literals * KEYS)[:KEYS]:
            self._positive |= positive << len(self.keys.entries)
            self.keys.add(clause, (clause, literals), *readings(atom))
        self.clauses.add(clause, clause, *(way for _, atom in literals for way in readings(atom)))

    def remove(self, clause: ProverClause) -> None:
        self.keys.remove(clause)
        self.clauses.remove(clause)

    def simplified(self, clause: ProverClause, by_units: bool = False) -> ProverClause | None:
        """Give None if the clause is subsumed, or else the clause less a literal, if one can be cut."""
        literals, same, any_sign = clause.literals, 0, 0
        for positive, atom in literals:
            bits = self.keys.root.generalisations(atom)
            same |= bits & self._positive if positive else bits & ~self._positive
            any_sign |= bits
        allowed = self._units if by_units else self._first_keys
        for bits, may_cut in (same, False), (any_sign, True):
            for other, patterns in self.keys.among(bits & bits >> 1 & bits >> 2 & bits >> 3 & allowed):
                if len(patterns) <= len(literals) and (found := embed(patterns, literals, may_cut)):
                    theta, cut = found
                    if cut == NO_CUT:
                        return None
                    unifier = {~int(variable): term for variable, term in theta.items()}
                    return ProverClause(without(literals, cut), Rule.RESOLVE, (other, clause), unifier)
        return clause

    def victims(self, given: ProverClause) -> list[ProverClause]:
        """List the clauses that a new one subsumes or cuts."""
        bits, patterns = ALL, _largest_first(given)
        for _, atom in patterns:
            bits &= self.clauses.root.instances(atom)
        longer = (clause for clause in self.clauses.among(bits) if len(clause.literals) >= len(patterns))
        return [clause for clause in longer if embed(patterns, clause.literals, may_cut=True)]


def _largest_first(clause: ProverClause) -> list[Literal]:
    return sorted(clause.literals, key=lambda literal: -measure(literal[1])[0])


def embed(
    patterns: Sequence[Literal], literals: Sequence[Literal], may_cut: bool
) -> tuple[Substitution, int] | None:
    """Match each pattern with a different literal. Give the place of the one whose sign differs, if any."""
    stack: list[tuple[int, Substitution, int, int]] = [(0, {}, 0, NO_CUT)]
    for _ in range(EFFORT):
        if not stack:
            break
        done, theta, used, cut = stack.pop()
        if done == len(patterns):
            return theta, cut
        sign, pattern = patterns[done]
        for place, (positive, atom) in enumerate(literals):
            if (
                atom[0] == pattern[0]
                and (positive == sign or (may_cut and cut == NO_CUT))
                and not used >> place & 1
            ):
                for way in readings(atom):
                    if match(pattern, way, wider := theta.copy()):
                        stack.append((done + 1, wider, used | 1 << place, cut if positive == sign else place))
    return None
