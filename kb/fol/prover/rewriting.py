"""Demodulation: an equation that stands alone rewrites terms to less ones, and the old clause is dropped."""

from typing import NamedTuple

from kb.deadline import Deadline
from kb.fol.prover.clause import ANSWER, ProverClause, Rule
from kb.fol.prover.index import Index
from kb.fol.prover.ordering import Ordering, measure
from kb.syntax.first_order.terms import EQUALS, Substitution, Term, substitute, subterms
from kb.syntax.first_order.unification import match

REMEMBERED = 50_000  # normal forms
STEP = 0.1  # the work of one rewrite
# Unfolding n definitions may take 2 ** n steps, or add as many symbols. A few steps can do no harm.
FEW, MAX_STEPS, MAX_GROWTH = 2, 100_000, 500


class Rewrite(NamedTuple):
    equation: ProverClause
    theta: Substitution
    old: Term
    new: Term


NO_STEPS: tuple[Rewrite, ...] = ()


class Rewriting:
    def __init__(self, ordering: Ordering, deadline: Deadline) -> None:
        self.ordering, self.deadline = ordering, deadline
        self.rules: Index[tuple[ProverClause, Term, Term, bool]] = (
            Index()
        )  # left, right, and whether it is oriented
        self.clauses: Index[ProverClause] = Index()  # under all their subterms
        self._normal_forms: dict[Term, tuple[Term, tuple[Rewrite, ...]]] = {}

    def add(self, clause: ProverClause) -> None:
        terms = (term for _, atom in clause.literals for term in subterms(atom)[1:] if type(term) is tuple)
        self.clauses.add(clause, clause, *dict.fromkeys(terms))
        for rule in self._rules_of(clause):
            self.rules.add(clause, rule, rule[1])
            self._normal_forms.clear()

    def remove(self, clause: ProverClause) -> None:
        self.clauses.remove(clause)
        self.rules.remove(clause)
        if len(clause.literals) == 1:
            self._normal_forms.clear()

    def simplified(self, clause: ProverClause) -> ProverClause:
        if not self.rules:
            return clause
        if len(self._normal_forms) > REMEMBERED:
            self._normal_forms.clear()
        literals, rewrites = [], list[Rewrite]()
        for positive, atom in clause.literals:
            atom, steps = (atom, NO_STEPS) if atom[0] == ANSWER else self._inside(atom)
            literals.append((positive, atom))
            rewrites += steps
        return ProverClause(literals, Rule.REWRITE, (clause,), rewrites) if rewrites else clause

    def victims(self, given: ProverClause) -> list[ProverClause]:
        """List the clauses that a new one rewrites."""
        found: dict[ProverClause, None] = {}
        for rule in self._rules_of(given):
            for clause in self.clauses.instances(rule[1]):
                terms = (term for _, atom in clause.literals for term in subterms(atom)[1:])
                if any(self._apply(term, *rule) for term in terms):
                    found[clause] = None
        return [*found]

    def _rules_of(self, clause: ProverClause) -> list[tuple[ProverClause, Term, Term, bool]]:
        positive, atom = clause.literals[0]
        ways = (
            self.ordering.directions(atom) if len(clause.literals) == positive and atom[0] == EQUALS else []
        )
        closed = (way for way in ways if set(measure(way[0])[1]).issuperset(measure(way[1])[1]))
        return [(clause, left, right, len(ways) == 1) for left, right in closed]

    def _inside(self, term: Term) -> tuple[Term, tuple[Rewrite, ...]]:
        """Rewrite a term's arguments as far as they go."""
        parts, steps = [term[0]], NO_STEPS
        for part in term[1:]:
            if type(part) is tuple:
                part, more = self._normal_forms.get(part) or self._normalise(part)
                steps += more
            parts.append(part)
        return (tuple(parts), steps) if steps else (term, ())

    def _normalise(self, term: Term) -> tuple[Term, tuple[Rewrite, ...]]:
        result, steps = self._inside(term)
        for rule in self.rules.generalisations(result):
            if step := self._apply(result, *rule):
                result, more = step.new, NO_STEPS
                if type(result) is tuple:
                    result, more = self._normal_forms.get(result) or self._normalise(result)
                steps += (step, *more)
                break
        if len(steps) > FEW and (
            len(steps) > MAX_STEPS or measure(result)[0] > measure(term)[0] + MAX_GROWTH
        ):
            raise OverflowError
        self._normal_forms[term] = result, steps
        return result, steps

    def _apply(
        self, term: Term, equation: ProverClause, left: Term, right: Term, oriented: bool
    ) -> Rewrite | None:
        theta: Substitution = {}
        if not match(left, term, theta):
            return None
        self.deadline.check(STEP)
        new = substitute(theta, right)
        return Rewrite(equation, theta, term, new) if oriented or self.ordering.greater(term, new) else None
