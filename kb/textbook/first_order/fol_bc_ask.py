"""FOL-BC-ASK (Russell and Norvig, figure 9.6): backward chaining, depth first.

The figure can loop, even where a proof exists. Its relative with tabling, which `fol_bc_ask` uses unless it
is asked for the figure, is in `kb/fol/rules/tabled.py`.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count

from kb.deadline import Deadline
from kb.fol.question import SECONDS
from kb.fol.rules.horn import TOO_LARGE, Rule, nesting, variant
from kb.fol.rules.steps import Step
from kb.fol.rules.tabled import Backward
from kb.fol.turns import GaveUp
from kb.syntax.first_order.terms import Compound, Substitution, Variable, substitute, variables
from kb.syntax.first_order.unification import UnifierTooLarge, resolved, unify
from kb.syntax.sentences import Sentence, Sentences
from kb.textbook.backward_chaining import MAX_STEPS
from kb.textbook.errors import check_steps
from kb.textbook.first_order.posing import pose
from kb.textbook.first_order.traces import Chaining


def fol_bc_ask(
    sentences: Sentences,
    query: Sentence,
    limit: int | None = None,
    timeout: float | None = SECONDS,
    *,
    names: str | None = None,
    depth_first: bool = False,
    max_steps: int = MAX_STEPS,
    successful: bool = False,
) -> Chaining:
    """Start from the query, and make goals of the premises of the rules whose conclusion unifies with it.

    >>> print(fol_bc_ask(["Man(Socrates)", "Man(y) -> Mortal(y)"], "Mortal(x)"))
    goal Mortal(x)
      try Man(y) -> Mortal(y)
        goal Man(y)
          Man(Socrates) is a fact
      infer Mortal(Socrates) by Man(y) -> Mortal(y), with {y/Socrates}
    answer the query, with {x/Socrates}
    Mortal(x) follows with {x/Socrates}
    """
    procedure = partial(DepthFirst, max_steps=max_steps)
    return pose(procedure if depth_first else Backward, sentences, query, limit, timeout, names, successful)


class DepthFirst:
    """The figure's generators. Beside each substitution they yield the steps that prove the goals."""

    def __init__(
        self, rules: Sequence[Rule], queries: Sequence[Rule], deadline: Deadline, max_steps: int
    ) -> None:
        self.rules, self.queries, self.deadline, self.max_steps = rules, queries, deadline, max_steps
        self.names = set(variables(atom for query in queries for atom in query.atoms))  # in use so far
        self.numbers = defaultdict[Variable, Iterator[int]](lambda: count(2))
        self.steps: list[Step] = []

    def fol_bc_or(
        self, goal: Compound, theta: Substitution, depth: int
    ) -> Iterator[tuple[Substitution, Step]]:
        """Prove the goal by any rule, in the order in which the rules were given."""
        self.note(Step("goal", goal, depth))
        proof = None
        for rule in self.fetch_rules_for_goal(goal):
            lhs, rhs = renamed = self.standardize_variables(rule)
            if unify(rhs, goal, unifier := dict(theta)):
                if lhs:
                    self.note(Step("try", resolved(rhs, unifier), depth + 1, rule, renamed.under(unifier)))
                for theta1, parents in self.fol_bc_and(lhs, unifier, depth + 2):
                    kind, instance = "infer" if lhs else "fact", renamed.under(theta1)
                    proof = self.note(Step(kind, instance.conclusion, depth + 1, rule, instance, parents))
                    yield theta1, proof
        if proof is None:
            self.note(Step("fail", goal, depth + 1))

    def fol_bc_and(
        self, goals: Sequence[Compound], theta: Substitution, depth: int
    ) -> Iterator[tuple[Substitution, tuple[Step, ...]]]:
        """Prove all the goals, from left to right."""
        if not goals:
            yield theta, ()
            return
        first, *rest = goals
        for theta1, proof in self.fol_bc_or(resolved(first, theta), theta, depth):
            for theta2, proofs in self.fol_bc_and(rest, theta1, depth):
                yield theta2, (proof, *proofs)

    def fetch_rules_for_goal(self, goal: Compound) -> list[Rule]:
        return [rule for rule in self.rules if rule.conclusion[0] == goal[0]]

    def standardize_variables(self, rule: Rule) -> Rule:
        """Give the rule variables that nothing else uses: x the first time, then x2, x3 and so on."""
        renaming: Substitution = {}
        for variable in variables(rule.atoms):
            name = variable
            while name in self.names:
                name = f"{variable}{next(self.numbers[variable])}"
            self.names.add(name)
            renaming[variable] = name
        *premises, conclusion = (substitute(renaming, atom) for atom in rule.atoms)
        return Rule(tuple(premises), conclusion)

    def answers(self) -> Iterator[Step]:
        """Yield each different answer to the query, as FOL-BC-ASK does."""
        found = set()
        try:
            for query in self.queries:
                for theta, parents in self.fol_bc_and(query.premises, {}, 0):
                    instance = query.under(theta)
                    if (key := variant(instance.conclusion)) not in found:
                        found.add(key)
                        yield self.note(Step("answer", instance.conclusion, 0, query, instance, parents))
        except (RecursionError, UnifierTooLarge):  # the goals, or their terms, are nested too deeply
            raise GaveUp from None

    def note(self, step: Step) -> Step:
        self.deadline.check()
        check_steps(len(self.steps), self.max_steps)
        if nesting([step.atom]) == TOO_LARGE:
            raise GaveUp
        self.steps.append(step)
        return step
