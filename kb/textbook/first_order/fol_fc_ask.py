"""FOL-FC-ASK (Russell and Norvig, figure 9.3): forward chaining over first-order Horn clauses."""

from collections.abc import Iterator, Sequence
from itertools import count

from kb.deadline import Deadline
from kb.fol.prover.index import Index
from kb.fol.question import SECONDS, GaveUp
from kb.fol.rules.horn import MAX_STEPS, TOO_LARGE, Rule, nesting, standardise_apart, variant
from kb.fol.rules.steps import Step
from kb.syntax.first_order.terms import Compound, Substitution, Term
from kb.syntax.first_order.unification import match, unify
from kb.syntax.sentences import Sentence, Sentences
from kb.textbook.first_order.posing import pose
from kb.textbook.first_order.traces import Chaining


def fol_fc_ask(
    sentences: Sentences,
    query: Sentence,
    limit: int | None = 1,
    timeout: float | None = SECONDS,
    *,
    names: str | None = None,
) -> Chaining:
    """Add, round by round, all that the rules conclude from the facts, until there are `limit` answers.

    >>> print(fol_fc_ask(["Man(Socrates)", "Man(x) -> Mortal(x)"], "Mortal(Socrates)"))
    The facts
      Man(Socrates) is a fact
    Round 1
      infer Mortal(Socrates) by Man(x) -> Mortal(x), with {x/Socrates}
      answer the query
    Mortal(Socrates) follows
    """
    return pose(Forward, sentences, query, limit, timeout, names)


class Forward:
    def __init__(self, rules: Sequence[Rule], queries: Sequence[Rule], deadline: Deadline) -> None:
        self.rules, self.queries, self.deadline = rules, queries, deadline
        self.known: Index[Step] = Index()
        self.latest: Index[Step] = Index()  # the facts of the last round
        self.variants: set[Term] = set()
        self.steps: list[Step] = []
        self.has_cut = False  # whether a conclusion was too large to keep

    def answers(self) -> Iterator[Step]:
        for number in count():
            rules = [rule for rule in self.rules if bool(rule.premises) == bool(number)]
            new = [step for rule in rules for step in self.fire(rule, "infer" if number else "fact", number)]
            self.latest = Index()
            for step in new:
                self.known.add(None, step, step.atom)
                self.latest.add(None, step, step.atom)
            for query in self.queries:
                yield from self.fire(query, "answer", number)
            if not new:
                break
        if self.has_cut:
            raise GaveUp

    def fire(self, rule: Rule, kind: str, number: int) -> Iterator[Step]:
        """Yield what the rule concludes that is new."""
        for instance, parents in self.instances(rule):
            if len(self.steps) > MAX_STEPS:
                raise GaveUp
            if nesting([instance.conclusion]) == TOO_LARGE:
                self.has_cut = True
            elif self.is_new(instance.conclusion):
                self.variants.add(variant(instance.conclusion))
                self.steps.append(Step(kind, instance.conclusion, 0, rule, instance, parents, number))
                yield self.steps[-1]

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
        general = self.known.among(self.known.root.generalisations(atom))
        return not any(match(fact.atom, atom, {}) for fact in general)
