"""Subsumption (Russell and Norvig, section 9.5.6): a clause is dropped if it holds an instance of another.

If it does so but for one literal of the opposite sign, resolving the two cuts that literal out.
"""

from collections import Counter
from collections.abc import Sequence

from kb.deadline import NEVER, Deadline
from kb.fol.prover.clause import ProverClause, Rule, readings, without
from kb.fol.prover.index import ALL, Index
from kb.fol.prover.ordering import measure
from kb.syntax.first_order.terms import Literal, Substitution
from kb.syntax.first_order.unification import match

KEYS = 4  # under how many of its literals a clause is filed
EFFORT = 300  # the most matches tried for one pair of clauses, since the test is NP-complete
NO_CUT = -1
SYMBOL = 0.004  # the work of comparing one symbol of a pattern with one literal


class Subsumption:
    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline
        self.keys: Index[tuple[ProverClause, list[Literal]]] = Index()  # KEYS in a row for each clause
        self.clauses: Index[ProverClause] = Index()  # under all their atoms
        # For each page of `keys`, the bits of first keys, of those of unit clauses, and of positive keys.
        self._first_keys, self._units, self._positive = Counter[int](), Counter[int](), Counter[int]()

    def add(self, clause: ProverClause) -> None:
        literals = _largest_first(clause)
        for place, (positive, atom) in enumerate((literals * KEYS)[:KEYS]):
            page, bit = self.keys.add(clause, (clause, literals), *readings(atom))
            if positive:
                self._positive[page.number] |= bit
            if place == 0:
                self._first_keys[page.number] |= bit
            if place == 0 and len(literals) == 1:
                self._units[page.number] |= bit
        self.clauses.add(clause, clause, *(way for _, atom in literals for way in readings(atom)))

    def remove(self, clause: ProverClause) -> None:
        self.keys.remove(clause)
        self.clauses.remove(clause)

    def simplified(self, clause: ProverClause, by_units: bool = False) -> ProverClause | None:
        """Give None if the clause is subsumed, or else the clause less a literal, if one can be cut."""
        literals = clause.literals
        for page in self.keys.pages_for(atom for _, atom in literals):
            same, any_sign, positives = 0, 0, self._positive[page.number]
            for positive, atom in literals:
                bits = page.root.generalisations(atom)
                same |= bits & positives if positive else bits & ~positives
                any_sign |= bits
            allowed = (self._units if by_units else self._first_keys)[page.number]
            same, any_sign = (bits & bits >> 1 & bits >> 2 & bits >> 3 & allowed for bits in (same, any_sign))
            for bits in same, any_sign & ~same:
                for other, patterns in page.among(bits):
                    if found := embed(patterns, literals, True, self.deadline):
                        theta, cut = found
                        if cut == NO_CUT:
                            return None
                        unifier = {~int(variable): term for variable, term in theta.items()}
                        return ProverClause(without(literals, cut), Rule.RESOLVE, (other, clause), unifier)
        return clause

    def victims(self, given: ProverClause) -> list[ProverClause]:
        """List the clauses that a new one subsumes or cuts."""
        patterns, candidates = _largest_first(given), list[ProverClause]()
        for page in self.clauses.pages_for([patterns[0][1]]):
            bits = ALL
            for _, atom in patterns:
                bits &= page.root.instances(atom)
            candidates += page.among(bits)
        return [clause for clause in candidates if embed(patterns, clause.literals, True, self.deadline)]


def _largest_first(clause: ProverClause) -> list[Literal]:
    return sorted(clause.literals, key=lambda literal: -measure(literal[1])[0])


def embed(
    patterns: Sequence[Literal], literals: Sequence[Literal], may_cut: bool, deadline: Deadline = NEVER
) -> tuple[Substitution, int] | None:
    """Match each pattern with a different literal. Give the place of the one whose sign differs, if any."""
    if len(patterns) > len(literals):
        return None
    stack: list[tuple[int, Substitution, int, int]] = [(0, {}, 0, NO_CUT)]
    found, tried = None, 0
    for _ in range(EFFORT):
        if not stack:
            break
        done, theta, used, cut = stack.pop()
        if done == len(patterns):
            found = theta, cut
            break
        tried += 1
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
    deadline.check(SYMBOL * tried * len(literals) * measure(patterns[0][1])[0] if tried else 0)
    return found
