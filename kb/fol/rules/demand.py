"""Rules that derive only what a question needs (magic sets; Russell and Norvig, section 9.3.3).

For Ancestor(Ann, x), each rule gets one more premise: that its first argument is in demand. Further rules
pass the demand on, as backward chaining would pass on a goal.
"""

from collections.abc import Callable, Generator, Hashable, Iterator, Sequence
from typing import NamedTuple

from kb.fol.rules.rule import LINK, Places, Predicate, Rule, predicate
from kb.syntax.first_order.terms import Compound, Term, Variable, is_variable, substitute, variables

RulesOf = Callable[[Predicate], Sequence[Rule]]


class Goal(NamedTuple):
    """A predicate, asked about with values in the `bound` places. It names the relation of its answers."""

    predicate: Predicate
    bound: Places = ()
    is_rare: bool = False  # whether it is asked about a few values, and not about each that a join gives

    @property
    def demand(self) -> Hashable:
        """The name of the relation of the values that are asked about."""
        return "demand", self


class Narrowed(NamedTuple):
    """A rule whose atoms begin with the name of a relation: a Goal, a demand, or for facts a Predicate."""

    rule: Rule
    original: Rule | None = None  # of one that gives answers, unless they are told facts


def narrowed(
    goal: Goal, rules_of: RulesOf, seen: set[Goal], has_tail_calls: bool = True
) -> Iterator[Narrowed]:
    """Yield the rules for a goal and for all that it leads to, except those `seen`, which they then join.

    A tail call skips the atoms between a goal and its answer, so a derivation cannot have any.
    """
    agenda = [] if goal in seen else [goal]
    seen.add(goal)
    for each in agenda:
        for made in _rules_for(each, rules_of, has_tail_calls):
            yield made
            for name, *_ in made.rule.premises:
                if type(name) is Goal and name not in seen:
                    seen.add(name)
                    agenda.append(name)


def _rules_for(goal: Goal, rules_of: RulesOf, has_tail_calls: bool) -> Iterator[Narrowed]:
    rules = rules_of(goal.predicate)
    tail_calls = [_tail_call(rule, goal) if goal.is_rare and has_tail_calls else None for rule in rules]
    # With a tail call, the answers for a parent are answers for the child. They are kept only for the value
    # that was first asked about. Otherwise each of n ancestors would get a list of its own.
    first = [f"$first{place}" for place in goal.bound] if any(tail_calls) else []
    context = ("context", goal) if first else goal.demand
    if first:
        yield Narrowed(Rule((context, *first, *first), ((goal.demand, *first),)))

    def guard(conclusion: Compound) -> list[Compound]:
        return [(context, *first, *_at(goal.bound, conclusion))] if goal.bound else []

    def answer(conclusion: Compound) -> Compound:
        asked = dict(zip(goal.bound, first, strict=False))
        return (goal, *(asked.get(place, term) for place, term in enumerate(conclusion[1:])))

    fact = (goal.predicate, *(f"x{place}" for place in range(goal.predicate[1])))
    yield Narrowed(Rule(answer(fact), (*guard(fact), fact)))
    for rule, call in zip(rules, tail_calls, strict=True):
        rest = [atom for atom in rule.premises if atom is not call]
        premises = yield from _passing_demand(
            rest, guard(rule.conclusion), goal.is_rare and not first, rules_of
        )
        conclusion = (context, *first, *_at(goal.bound, call)) if call else answer(rule.conclusion)
        yield Narrowed(Rule(conclusion, tuple(premises), rule.tests), rule)


def _passing_demand(
    premises: list[Compound], guard: list[Compound], is_rare: bool, rules_of: RulesOf
) -> Generator[Narrowed, None, list[Compound]]:
    """Order the premises so that each gets values from those before it. Yield the rules for their demand."""
    known, given = set(variables(guard)), set(variables(guard))
    sources, ordered = [*guard], [*guard]  # `sources` are the premises that the demand has reached

    def bound_places(atom: Compound) -> Places:
        return tuple(n for n, term in enumerate(atom[1:]) if not is_variable(term) or term in known)

    def effort(atom: Compound) -> tuple[bool, bool, int]:
        bound = len(bound_places(atom))
        return not bound, bool(rules_of(predicate(atom))), len(atom) - bound

    while premises:
        premises.remove(atom := min(premises, key=effort))
        name: Hashable = predicate(atom)
        bound = bound_places(atom)
        if rules_of(predicate(atom)):
            values = _at(bound, atom)
            is_direct = given.issuperset(variables(values))
            name = goal = Goal(predicate(atom), bound, bool(bound) and is_direct and (is_rare or not guard))
            if bound:
                yield Narrowed(Rule((goal.demand, *values), tuple(guard if is_direct else sources)))
        ordered.append((name, *atom[1:]))
        if bound:
            sources.append(ordered[-1])
            known.update(variables([atom]))
    return ordered


def _tail_call(rule: Rule, goal: Goal) -> Compound | None:
    """Find a premise that has the rule's own predicate, and only hands up the values that are sought."""
    free = [place for place in range(goal.predicate[1]) if place not in goal.bound]
    sought = _at(free, rule.conclusion)
    if not free or len(variables(sought)) < len(free):
        return None
    for call in rule.premises:
        if predicate(call) == goal.predicate and _at(free, call) == sought:
            rest = [atom for atom in rule.premises if atom is not call]
            known = set(variables([*rest, *_at(goal.bound, rule.conclusion)]))
            needed = variables([*_at(goal.bound, call), *(atom for _, atom in rule.tests)])
            if known.isdisjoint(sought) and known.issuperset(needed):
                return call
    return None


def _at(places: Sequence[int], atom: Compound) -> list[Term]:
    return [atom[place + 1] for place in places]


def linearised(name: Predicate, rules: Sequence[Rule]) -> tuple[list[Rule], list[Rule]] | None:
    """Replace R(x, y) & R(y, z) -> R(x, z) by Link(x, y) & R(y, z) -> R(x, z), which has far fewer instances.

    Give the rules of R and those of Link, which are R's other rules. None: R is not said to be transitive.
    """
    if not (transitivity := next(filter(_is_transitivity, rules), None)):
        return None
    link, (_, x, z) = LINK + name[0], transitivity.conclusion
    premises = tuple((link, *atom[1:]) if atom[1] == x else atom for atom in transitivity.premises)
    others = [rule for rule in rules if not _is_transitivity(rule)]
    own = [Rule((name[0], x, z), ((link, x, z),)), transitivity._replace(premises=premises)]
    return own, [rule._replace(conclusion=(link, *rule.conclusion[1:])) for rule in others]


def _is_transitivity(rule: Rule) -> bool:
    names: list[Variable] = variables([rule.conclusion, *rule.premises])
    if rule.tests or len(names) != 3:
        return False
    numbered, name = {each: number for number, each in enumerate(names)}, rule.conclusion[0]
    conclusion, *premises = (substitute(numbered, atom) for atom in (rule.conclusion, *rule.premises))
    return bool(conclusion == (name, 0, 1)) and set(premises) == {(name, 0, 2), (name, 2, 1)}
