"""Extensionality resolution (Gupta, Kovács, Kragl and Voronkov, 2014).

An axiom such as x = y | ~Subset(x, y) | ~Subset(y, x) says how to show that two things are equal. Its
equation is its least literal, so superposition never starts from it. Here it is resolved with a goal s != t.
"""

from collections.abc import Iterator, Sequence

from kb.fol.prover.clause import ProverClause, Rule, apart, derive, without
from kb.fol.prover.ordering import measure
from kb.syntax.first_order.terms import EQUALS, Literal


class Extensionality:
    def __init__(self) -> None:
        # Each has the place of its equation.
        self.axioms: dict[ProverClause, int] = {}
        self.goals: dict[ProverClause, int] = {}

    def add(self, clause: ProverClause) -> None:
        equations = [place for place, (_, atom) in enumerate(clause.literals) if atom[0] == EQUALS]
        for place in equations:
            positive, atom = clause.literals[place]
            is_between_variables = type(atom[1]) is type(atom[2]) is int
            if positive and is_between_variables and len(equations) == 1 and not clause.depth:
                self.axioms[clause] = place
            elif not positive and clause.is_goal and place in clause.eligible and not measure(atom)[1]:
                self.goals[clause] = place

    def remove(self, clause: ProverClause) -> None:
        self.axioms.pop(clause, None)
        self.goals.pop(clause, None)

    def partners(self, _: Literal) -> int:
        """These inferences are too few to matter in the choice of a literal."""
        return 0

    def conclusions(self, given: ProverClause, _: Sequence[Literal]) -> Iterator[ProverClause]:
        if given in self.axioms:
            yield from (self._resolvent(given, goal) for goal in self.goals)
        if given in self.goals:
            yield from (self._resolvent(axiom, given) for axiom in self.axioms)

    def _resolvent(self, axiom: ProverClause, goal: ProverClause) -> ProverClause:
        renamed = [(positive, apart(atom)) for positive, atom in axiom.literals]
        (_, x, y), (_, s, t) = renamed[self.axioms[axiom]][1], goal.literals[self.goals[goal]][1]
        literals = without(renamed, self.axioms[axiom]) + without(goal.literals, self.goals[goal])
        return derive(literals, Rule.RESOLVE, (axiom, goal), {x: s, y: t})
