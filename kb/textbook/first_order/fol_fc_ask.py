"""FOL-FC-ASK (Russell and Norvig, figure 9.3): forward chaining over first-order Horn clauses."""

from collections.abc import Iterator, Sequence
from functools import partial

from kb.deadline import Deadline
from kb.fol.question import SECONDS
from kb.fol.rules.horn import MAX_STEPS, TOO_LARGE, Rule, nesting, standardise_apart, variant
from kb.fol.rules.steps import Step
from kb.fol.turns import GaveUp
from kb.syntax.first_order.terms import Substitution, substitute
from kb.syntax.first_order.unification import match, unify
from kb.syntax.sentences import Sentence, Sentences
from kb.textbook.first_order.facts import Facts
from kb.textbook.first_order.posing import pose
from kb.textbook.first_order.traces import Chaining


def fol_fc_ask(
    sentences: Sentences,
    query: Sentence,
    limit: int | None = 1,
    timeout: float | None = SECONDS,
    *,
    names: str | None = None,
    successful: bool = False,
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
    return pose(partial(Forward, looks_ahead=successful), sentences, query, limit, timeout, names, successful)


class Forward:
    """The figure's loop. Its search for premises among the known facts is in `facts.py`."""

    def __init__(
        self, rules: Sequence[Rule], queries: Sequence[Rule], deadline: Deadline, looks_ahead: bool
    ) -> None:
        self.rules, self.queries, self.looks_ahead = rules, queries, looks_ahead
        self.facts = Facts(deadline)
        self.steps: list[Step] = []
        self.has_cut = False  # whether a conclusion was too large to keep

    def answers(self) -> Iterator[Step]:
        new = [step for rule in self.rules if not rule.premises for step in self.fire("fact", rule, 0)]
        rules, number = [rule for rule in self.rules if rule.premises], 0
        while new:
            self.facts.add(new)
            for query in self.queries:
                yield from self.fire("answer", query, number)
            number += 1
            if self.looks_ahead:
                yield from self.answers_one_step_away(rules, number)
            new = [step for rule in rules for step in self.fire("infer", rule, number)]
        if self.has_cut:
            raise GaveUp

    def fire(self, kind: str, rule: Rule, number: int) -> Iterator[Step]:
        """Yield what the rule concludes that is new."""
        for instance, parents in self.facts.instances(rule):
            if len(self.steps) > MAX_STEPS:
                raise GaveUp
            if nesting([instance.conclusion]) == TOO_LARGE:
                self.has_cut = True
            elif self.facts.is_new(instance.conclusion):
                yield self.note(Step(kind, instance.conclusion, 0, rule, instance, parents, number))

    def answers_one_step_away(self, rules: Sequence[Rule], number: int) -> Iterator[Step]:
        """Draw first those conclusions of a round that answer a query of one atom.

        If only the successful steps are wanted, this saves the rest of the last round, which can be huge.
        """
        query = self.queries[0]
        theta: Substitution
        for rule in rules if len(query.premises) == 1 else []:
            _, goal, answer = standardise_apart(("", *query.atoms), rule.atoms)
            if not unify(goal, rule.conclusion, theta := {}):
                continue
            for instance, parents in self.facts.instances(rule.under(theta)):
                match(goal, instance.conclusion, theta := {})
                answered = Rule((instance.conclusion,), substitute(theta, answer))
                if nesting(answered.atoms) != TOO_LARGE and self.facts.is_new(answered.conclusion):
                    step = Step("infer", instance.conclusion, 0, rule, instance, parents, number)
                    self.steps.append(step)  # the round itself adds the fact, if the search goes on
                    yield self.note(Step("answer", answered.conclusion, 0, query, answered, (step,), number))

    def note(self, step: Step) -> Step:
        self.facts.variants.add(variant(step.atom))
        self.steps.append(step)
        return step
