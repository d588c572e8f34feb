"""Pure literals: a clause is of no use to a proof if one of its literals can never be resolved away."""

from collections import Counter
from collections.abc import Sequence

from kb.fol.prover.clause import ANSWER, ProverClause
from kb.syntax.first_order.terms import EQUALS


def without_pure(clauses: Sequence[ProverClause]) -> list[ProverClause]:
    """Drop the clauses with a predicate that has only one sign. The rest have a model exactly if all do."""
    holders: dict[tuple[bool, str], list[ProverClause]] = {}
    for clause in clauses:
        for positive, atom in clause.literals:
            if atom[0] not in (EQUALS, ANSWER):
                holders.setdefault((positive, atom[0]), []).append(clause)
    uses = Counter({key: len(its) for key, its in holders.items()})
    absent = [(not positive, name) for positive, name in holders if not uses[not positive, name]]
    kept = dict.fromkeys(clauses)
    for sign, name in absent:
        for clause in holders.get((not sign, name), ()):
            if clause in kept:
                del kept[clause]
                for positive, atom in clause.literals:
                    uses[positive, atom[0]] -= 1
                    if not uses[positive, atom[0]]:
                        absent.append((positive, atom[0]))
    return [*kept]
