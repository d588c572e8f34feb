"""What a sentence says in a finite world, worked out from the sentences as they were told."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

from kb.deadline import Deadline
from kb.formula import And, Cardinality, Constant, Formula, Iff, Implies, Not, Or, Xor
from kb.proofs.checker.circuit import FALSE, TRUE, Circuit, Node
from kb.proofs.checker.values import reduced
from kb.syntax.first_order.declarations import Declarations
from kb.syntax.first_order.formulas import Predication, Ranging, symbols
from kb.syntax.first_order.signature import atoms
from kb.syntax.first_order.sorted_reading import is_closed
from kb.syntax.first_order.sorts import Value, value_of
from kb.syntax.first_order.terms import BUILT_IN, Compound, Term, Variable, is_variable

Scope = Mapping[Variable, Value]
Row = tuple[str, tuple[Value, ...]]


class Clause(NamedTuple):
    """A rule for a closed predicate: for all values in these sorts, the conditions give the head."""

    sorts: Mapping[str, str | None]
    conditions: tuple[Formula, ...]
    head: Compound


class FiniteWorld:
    def __init__(self, sentences: Iterable[Formula], declared: Declarations, deadline: Deadline) -> None:
        assert declared.sorts
        self.declared, self.sorts, self.deadline = declared, declared.sorts, deadline
        self.circuit = Circuit(self.sorts, self._holds)
        self._truths: dict[Row, bool] = {}  # of the closed rows that are settled
        self._rules: defaultdict[str, list[Clause]] = defaultdict(list)
        self._so_far: dict[str, Callable[[Row], bool]] = {}  # for the predicates that are being derived
        self._uses: defaultdict[str, set[str]] = defaultdict(set)
        for sentence in filter(self._is_about_closed_predicates, sentences):
            for rule in _rules_in(sentence, {}, ()):
                if rule.sorts or rule.conditions:
                    self._rules[rule.head[0]].append(rule)
                    self._uses[rule.head[0]] |= {atom[0] for each in rule.conditions for atom in atoms(each)}
                else:
                    self._truths[rule.head[0], self._values(rule.head, {})] = True

    def node(self, formula: Formula, scope: Scope) -> Node:
        """Give what a formula says when its free variables have these values."""
        circuit = self.circuit
        parts = (self.node(operand, scope) for operand in formula.operands)
        match formula:
            case Predication(atom=(symbol, *terms)):
                return circuit.atom((symbol, *[self._term(term, scope) for term in terms]), {})
            case Constant():
                return TRUE if formula.value else FALSE
            case Not():
                return -next(parts)
            case And():
                return circuit.all_of(parts)
            case Or():
                return circuit.any_of(parts)
            case Implies():
                return circuit.any_of(sign * part for sign, part in zip((-1, 1), parts, strict=True))
            case Xor():
                return circuit.xor(parts)
            case Iff():
                return -circuit.xor(parts)
            case Cardinality():
                return self._counted(formula.kind, formula.bound, [*parts])
        assert isinstance(formula, Ranging)
        ranges = dict(zip(formula.variables, formula.sorts, strict=True))
        cases = (self.node(formula.body, inner) for inner in self.scopes(ranges, scope))
        if formula.kind in ("forall", "exists"):
            return circuit.all_of(cases) if formula.kind == "forall" else circuit.any_of(cases)
        return self._counted(formula.kind, formula.bound, [*cases])

    def scopes(self, ranges: Mapping[str, str | None], scope: Scope) -> Iterator[Scope]:
        for values in self.deadline.pace(product(*map(self.sorts.range, ranges.values()))):
            yield {**scope, **dict(zip(ranges, values, strict=True))}

    def _counted(self, kind: str, bound: int, cases: list[Node]) -> Node:
        enough = TRUE if kind == "at_most" else self.circuit.at_least(bound, cases)
        too_many = FALSE if kind == "at_least" else self.circuit.at_least(bound + 1, cases)
        return self.circuit.all_of([enough, -too_many])

    def _term(self, term: Term, scope: Scope) -> Term:
        if is_variable(term):
            return scope[term]
        if len(term) == 1 and term[0] not in self.sorts.functions:
            return value_of(term[0])
        return term[0], *[self._term(part, scope) for part in term[1:]]

    def _values(self, atom: Compound, scope: Scope) -> tuple[Value, ...]:
        return tuple(reduced(self._term(term, scope), self.sorts, {}) for term in atom[1:])

    # Closed predicates

    def _is_about_closed_predicates(self, sentence: Formula) -> bool:
        names = {atom[0] for atom in atoms(sentence)} - BUILT_IN - self.sorts.members.keys()
        are_closed = all(is_closed(name, self.declared) for name in names)
        return are_closed and symbols([sentence]).isdisjoint(self.sorts.functions)

    def _holds(self, name: str, values: tuple[Value, ...]) -> bool | None:
        if not is_closed(name, self.declared):
            return None
        if (row := (name, values)) not in self._truths and name in self._rules:
            if name in self._so_far:
                return self._so_far[name](row)
            self._derive(row)
        return self._truths.get(row, False)

    def _derive(self, goal: Row) -> None:
        """Find the least fixed point for the rows on which a goal rests, in predicates that need each other.

        Such a row counts as false until it is derived. Then the rows that asked for it are tried again.
        """
        askers: dict[Row, set[Row]] = {goal: set()}
        agenda, current = [goal], goal

        def ask(row: Row) -> bool:
            if row not in askers:
                agenda.append(row)
            askers.setdefault(row, set()).add(current)
            return False

        group = {name for name in self._below(goal[0]) if goal[0] in self._below(name)}
        self._so_far |= dict.fromkeys(group, ask)
        while agenda:
            current = agenda.pop()
            if current not in self._truths and any(self._gives(r, current) for r in self._rules[current[0]]):
                self._truths[current] = True
                agenda += askers[current]
        self._truths |= {row: False for row in askers if row not in self._truths}
        for name in group:
            del self._so_far[name]

    def _below(self, name: str) -> list[str]:
        found = [name]
        for each in found:
            found += self._uses[each].difference(found)
        return found

    def _gives(self, rule: Clause, row: Row) -> bool:
        if len(rule.head) != len(row[1]) + 1:
            return False
        scope = {term: value for term, value in zip(rule.head[1:], row[1], strict=True) if is_variable(term)}
        if not all(value in self.sorts.sets[rule.sorts[name]] for name, value in scope.items()):
            return False
        return any(
            self._values(rule.head, inner) == row[1]
            and all(self.node(condition, inner) == TRUE for condition in rule.conditions)
            for inner in self.scopes({k: sort for k, sort in rule.sorts.items() if k not in scope}, scope)
        )


def _rules_in(claim: Formula, sorts: dict[str, str | None], given: tuple[Formula, ...]) -> Iterator[Clause]:
    match claim:
        case Predication():
            yield Clause(sorts, given, claim.atom)
        case Ranging(kind="forall") if sorts.keys().isdisjoint(claim.variables):
            yield from _rules_in(
                claim.body, sorts | dict(zip(claim.variables, claim.sorts, strict=True)), given
            )
        case And():
            for part in claim.operands:
                yield from _rules_in(part, sorts, given)
        case Implies(operands=[condition, conclusion]):
            yield from _rules_in(conclusion, sorts, (*given, condition))
        case Iff(operands=[left, right]):
            for head, meaning in (left, right), (right, left):
                if isinstance(head, Predication):
                    yield Clause(sorts, (*given, meaning), head.atom)
