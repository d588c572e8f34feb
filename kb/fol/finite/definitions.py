"""The closed predicates of a finite world. The rule engine derives them before anything is grounded.

A sentence defines one if it is a fact or a rule that speaks only of sorts and closed predicates. Any other
sentence, such as Edge(x, Next(x)), is a constraint on what is to be found.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from kb.deadline import Deadline
from kb.fol.finite.atoms import Atoms, Values
from kb.fol.finite.grounder import Grounder
from kb.fol.rules.program import Program
from kb.fol.rules.translation import is_flat
from kb.formula import TRUE, And, Formula, Iff, Implies
from kb.syntax.first_order.declarations import Declarations
from kb.syntax.first_order.formulas import ForAll, Predication, Ranging, symbols
from kb.syntax.first_order.ranging import plain
from kb.syntax.first_order.signature import atoms
from kb.syntax.first_order.sorted_reading import MAX_INSTANCES, is_closed, is_closed_fact
from kb.syntax.first_order.sorts import value_of
from kb.syntax.first_order.terms import BUILT_IN, RELATIONS

ANYTHING = "$anything"  # the sort of everything


class Definition(NamedTuple):
    ranges: dict[str, str | None]
    premise: Formula
    conclusion: Predication


def definitions_in(sentence: Formula, declared: Declarations) -> list[Definition]:
    assert declared.sorts
    sorts = declared.sorts
    if not declared.closes_anything:
        return []
    if is_closed_fact(sentence, declared):
        return [Definition({}, TRUE, sentence)]
    if isinstance(sentence, And):
        return [each for part in sentence.operands for each in definitions_in(part, declared)]
    names = {atom[0] for atom in atoms(sentence)} - BUILT_IN - sorts.members.keys()
    if not names or not all(is_closed(name, declared) for name in names):
        return []
    if not symbols([sentence]).isdisjoint(sorts.functions):
        return []

    def concluded(part: Formula, ranges: dict[str, str | None], premise: Formula) -> Iterator[Definition]:
        match part:
            case Ranging(kind="forall") if ranges.keys().isdisjoint(part.variables):
                yield from concluded(
                    part.body, ranges | dict(zip(part.variables, part.sorts, strict=True)), premise
                )
            case And():
                for operand in part.operands:
                    yield from concluded(operand, ranges, premise)
            case Implies(operands=[condition, conclusion]):
                yield from concluded(conclusion, ranges, And(premise, condition))
            case Iff(operands=[left, right]):
                for atom, meaning in (left, right), (right, left):
                    if isinstance(atom, Predication):
                        yield from concluded(atom, ranges, And(premise, meaning))
            case Predication() if part.atom[0] in names:
                yield Definition(ranges, premise, part)

    return [*concluded(sentence, {}, TRUE)]


def is_only_a_definition(sentence: Formula) -> bool:
    """Say whether a sentence that defines something says no more than that, so that it needs no grounding."""
    if isinstance(sentence, Implies) or (isinstance(sentence, Ranging) and sentence.kind == "forall"):
        return is_only_a_definition(sentence.operands[-1])
    return isinstance(sentence, Predication)


class ClosedRelations:
    """`sources` has the told sentence behind each one that the rule engine is given."""

    def __init__(
        self, sentences: Iterable[Formula], declared: Declarations, atoms: Atoms, deadline: Deadline
    ) -> None:
        self.declared, self.atoms = declared, atoms
        self.sources: dict[Formula, Formula] = {}
        self._grounder = Grounder(atoms, Declarations(sorts=atoms.sorts), lambda *_: None)
        self._grounder.deadline = self.deadline = deadline
        for sentence in sentences:
            for definition in definitions_in(sentence, declared):
                self.sources |= dict.fromkeys(self._rules_of(definition), sentence)
        has_rules = any(type(each) is not Predication for each in self.sources)
        ranges = {ANYTHING: atoms.sorts.everything, **atoms.sorts.members} if has_rules else {}
        members = [Predication((sort, (str(thing),))) for sort, things in ranges.items() for thing in things]
        self.program = Program([*self.sources, *members], Declarations(is_all_closed=True))
        for rule in self.program.others:
            raise ValueError(f"{self.sources[rule]}: a rule for a closed predicate cannot count, or use xor.")
        self._rows: dict[str, dict[Values, None]] = {}

    def rows(self, name: str, arity: int) -> Collection[Values] | None:
        """Give the rows of a closed predicate, or None for an open one."""
        if name not in self._rows:
            if not is_closed(name, self.declared):
                return None
            found = sorted(self.program.database.rows((name, arity), (), (), self.deadline))
            self._rows[name] = dict.fromkeys(tuple(map(value_of, row)) for row in found)
        return self._rows[name]

    def _rules_of(self, definition: Definition) -> Iterator[Formula]:
        """The engine has no arithmetic, so a rule with some is given to it one instance at a time."""
        ranges, premise, conclusion = definition
        if premise is TRUE and is_closed_fact(conclusion, self.declared):
            yield conclusion
            return
        rule = Implies(premise, conclusion)
        numbers = {term for atom in atoms(rule) for term in atom[1:] if type(term) is tuple and not term[1:]}
        is_inside = all(value_of(name) in self.atoms.sorts.sets[None] for (name,) in numbers)
        if is_inside and all(is_flat(atom) and atom[0] not in BUILT_IN - RELATIONS for atom in atoms(rule)):
            guards = [Predication((sort or ANYTHING, name)) for name, sort in ranges.items()]
            name, *terms = conclusion.atom
            places = zip(self.atoms.sorts.predicates.get(name, ()), terms, strict=False)
            guards += [Predication(place) for place in places]  # an atom is false outside its sorts
            guarded = Implies(And(*guards, plain(_with_everything_as_a_sort(premise))), conclusion)
            yield conclusion if premise == TRUE and not ranges else ForAll.over([*ranges], guarded)
            return
        if (count := self.atoms.size((*ranges.values(),))) > MAX_INSTANCES:
            cause = f"the rule for {conclusion} has arithmetic and {count:,} instances"
            raise ValueError(f"{cause}, and the limit is {MAX_INSTANCES:,}. Use fewer variables.")
        for scope in self._grounder.scopes(Ranging("forall", 0, (*ranges,), (*ranges.values(),), TRUE), {}):
            condition = self._grounder.ground(premise, scope)
            if condition is not False and not isinstance(
                fact := self._grounder.ground(conclusion, scope), bool
            ):
                yield self.atoms.meaning(fact if condition is True else Implies(condition, fact))


def _with_everything_as_a_sort(formula: Formula) -> Formula:
    def rebuilt(part: Formula, operands: list[Formula]) -> Formula:
        if not isinstance(part, Ranging):
            return part.rebuilt(operands)
        return Ranging(
            part.kind, part.bound, part.variables, (*(s or ANYTHING for s in part.sorts),), *operands
        )

    return formula.fold(rebuilt)
