"""Answers from any clauses: the prover carries them along in answer literals (section 9.5.3).

A clause with nothing else is an answer, and once nothing more follows there is no other.
"""

from collections.abc import Collection, Iterator, Sequence

from kb.deadline import Deadline
from kb.fol.prover.clause import ANSWER, ProverClause, Rule, derive
from kb.fol.prover.loop import Search
from kb.fol.prover.schedule import Strategy
from kb.fol.turns import GaveUp
from kb.syntax.first_order.terms import Compound, Literal, Substitution, Term, subterms
from kb.syntax.first_order.unification import unify

QUOTE = "$quote"


class AnswerSearch(Search):
    def __init__(
        self,
        premises: Sequence[ProverClause],
        skolems: Collection[str],
        strategy: Strategy,
        deadline: Deadline,
    ) -> None:
        super().__init__(premises, strategy, deadline)
        self.skolems = skolems

    def answers(self, anything: Compound) -> Iterator[Compound | None]:
        """Yield None after each round. The empty clause makes `anything` an answer."""
        for clause in self.run():
            if clause is None:
                yield None
            else:
                yield (ANSWER, *map(_unquoted, clause.literals[0][1][1:])) if clause.literals else anything
        if not self.is_complete:
            raise GaveUp

    def _simplified(self, clause: ProverClause, thoroughly: bool) -> ProverClause | None:
        """Factor the answer literals into one. "Ann or Bob" is no answer, and nor is a Skolem witness."""
        answers = [atom for _, atom in clause.literals if atom[0] == ANSWER]
        if any(
            type(term) is tuple and term[0] in self.skolems for atom in answers for term in subterms(atom)
        ):
            return None
        if len(answers) > 1:
            theta: Substitution = {}
            if not all(unify(answers[0], other, theta) for other in answers[1:]):
                return None
            clause = derive(clause.literals, Rule.FACTOR, (clause,), theta)
        return super()._simplified(clause, thoroughly)


def under_every_name(clauses: Sequence[Sequence[Literal]], names: Sequence[Term]) -> list[Sequence[Literal]]:
    """Recast the clauses for equality, under which the prover keeps only one name of each thing.

    The query asks for things that are Named, and each name has a clause that says it is, and quotes it as the
    answer. A variable among the names stands for whatever term the prover comes to.
    """
    recast: list[Sequence[Literal]] = []
    arity = 0
    for clause in clauses:
        literals = [literal for literal in clause if literal[1][0] != ANSWER]
        for _, atom in set(clause) - set(literals):
            literals += [(False, (f"$named{place}", term)) for place, term in enumerate(atom[1:])]
            arity = len(atom) - 1
        recast.append(literals)
    for place in range(arity):
        for name in names:
            value = (QUOTE, name) if type(name) is tuple else name
            answer = (ANSWER, *(value if other == place else other for other in range(arity)))
            recast.append([(True, (f"$named{place}", name)), (True, answer)])
    return recast


def _unquoted(term: Term) -> Term:
    return term[1] if type(term) is tuple and term[0] == QUOTE else term
