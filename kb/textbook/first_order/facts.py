"""The facts that forward chaining knows, indexed so that it need not try them all (section 9.3.3)."""

from collections.abc import Iterator, Sequence

from kb.deadline import Deadline
from kb.fol.prover.index import Index
from kb.fol.rules.horn import Rule, standardise_apart, variant
from kb.fol.rules.steps import Step
from kb.syntax.first_order.terms import Compound, Substitution, Term
from kb.syntax.first_order.unification import match, unify


class Facts:
    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline
        self.known: Index[Step] = Index()
        self.latest: Index[Step] = Index()  # the facts of the last round
        self.variants: set[Term] = set()  # of every conclusion so far, even in the present round

    def add(self, new: Sequence[Step]) -> None:
        """End a round. Only now can its conclusions serve as premises."""
        self.latest = Index()
        for step in new:
            self.known.add(None, step, step.atom)
            self.latest.add(None, step, step.atom)

    def instances(self, rule: Rule) -> Iterator[tuple[Rule, tuple[Step, ...]]]:
        """Yield each instance of the rule whose premises are known, with the facts that they are.

        One of the facts is from the last round, or else the conclusion was drawn before (section 9.3.3).
        """
        theta: Substitution
        recent = [place for place, premise in enumerate(rule.premises) if self.latest.unifiable(premise)]
        for first in recent if rule.premises else [0]:
            order = sorted(range(len(rule.premises)), key=lambda place: place != first)
            stack: list[tuple[Rule, dict[int, Step]]] = [(rule, {})]
            while stack:
                self.deadline.check()
                instance, facts = stack.pop()
                if len(facts) == len(order):
                    yield instance, tuple(facts[place] for place in sorted(facts))
                    continue
                premise = instance.premises[place := order[len(facts)]]
                for fact in reversed((self.known if facts else self.latest).unifiable(premise)):
                    if unify(standardise_apart(fact.atom, instance.atoms), premise, theta := {}):
                        stack.append((instance.under(theta), facts | {place: fact}))

    def is_new(self, atom: Compound) -> bool:
        if variant(atom) in self.variants:
            return False
        general = self.known.generalisations(atom)
        return not any(match(fact.atom, atom, {}) for fact in general)
