"""From a sentence about a finite world to propositional formulas, by trying each value of its variables.

What is already settled is worked out on the way, so that an instance whose condition is false costs nothing.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from kb.deadline import NEVER, Deadline
from kb.fol.finite.atoms import Atoms, Cell, Values
from kb.fol.finite.comparisons import Comparisons, cells_in
from kb.fol.finite.connectives import Ground, conjoined, counted, disjoined, with_truth
from kb.fol.finite.constraints import Expression, applied
from kb.formula import And, Cardinality, Constant, Formula, Iff, Implies, Not, Or, Xor
from kb.syntax.first_order.declarations import Declarations
from kb.syntax.first_order.formulas import Predication, Ranging
from kb.syntax.first_order.sorted_reading import closed_conditions
from kb.syntax.first_order.sorts import Value, value_of
from kb.syntax.first_order.terms import ARITHMETIC, DISTINCT, RELATIONS, Compound, Term

Scope = Mapping[Any, Value]  # the values of variables, and of cells that are taken case by case
Closed = Callable[[str, int], Collection[Values] | None]  # the rows of a predicate, or None if it is open

_UNKNOWN = frozenset([Cell, tuple])  # the types of an expression that is no value


class UnknownArgument(Exception):
    """An argument depends on a cell, as in Edge(x, Next(x)), so each value of that cell is a case."""

    def __init__(self, cell: Cell) -> None:
        self.cell = cell


class Grounder:
    def __init__(self, atoms: Atoms, declared: Declarations, closed: Closed) -> None:
        self.atoms, self.sorts, self.declared, self.closed = atoms, atoms.sorts, declared, closed
        self.deadline: Deadline = NEVER
        self._comparisons = Comparisons()
        self._indexes: dict[object, dict[Values, list[Values]]] = {}  # of closed rows, by some places

    def instances(self, sentence: Formula, scope: Scope) -> Iterator[tuple[Scope, Ground]]:
        """Yield what a sentence says for each value of its outer variables, unless that is simply true."""
        if isinstance(sentence, Ranging) and sentence.kind == "forall":
            for inner in self.scopes(sentence, scope):
                yield from self.instances(sentence.body, inner)
        elif (ground := self.ground(sentence, scope)) is not True:
            yield scope, ground

    def scopes(self, formula: Ranging, scope: Scope) -> Iterator[Scope]:
        """Yield the values of a quantifier's variables. A closed condition gives those that can matter."""
        ranges = dict(zip(formula.variables, formula.sorts, strict=True))
        partial: Iterable[dict[Any, Value]] = [{k: v for k, v in scope.items() if k not in ranges}]
        for name, *terms in closed_conditions(formula, self.declared):
            sought = {term: ranges.pop(term) for term in dict.fromkeys(terms) if term in ranges}
            if sought and self.closed(name, len(terms)) is not None:
                partial = [inner for each in partial for inner in self._matches(name, terms, sought, each)]
            else:
                ranges |= sought
        for each in partial:
            for values in self.deadline.pace(product(*map(self.sorts.range, ranges.values()))):
                yield each | dict(zip(ranges, values, strict=True))

    def _matches(
        self, name: str, terms: Sequence[Term], sought: Mapping[str, str | None], scope: dict[Any, Value]
    ) -> Iterator[dict[Any, Value]]:
        known = tuple(n for n, term in enumerate(terms) if term not in sought)
        if (index := self._indexes.get((name, known))) is None:
            index = {}
            for row in self.deadline.pace(self.closed(name, len(terms)) or ()):
                index.setdefault(tuple([row[n] for n in known]), []).append(row)
            self._indexes[name, known] = index
        for row in self.deadline.pace(index.get(tuple(self.term(terms[n], scope) for n in known), ())):
            pairs = [(term, value) for term, value in zip(terms, row, strict=True) if term in sought]
            found = dict(pairs)
            if all(found[term] == value and value in self.sorts.sets[sought[term]] for term, value in pairs):
                yield scope | found

    def ground(self, formula: Formula, scope: Scope, truth: bool = True) -> Ground:
        """Say that a formula has this truth value."""
        both, either = (conjoined, disjoined) if truth else (disjoined, conjoined)
        match formula:
            case Predication():
                return self.atom(formula.atom, scope, truth)
            case Not(operands=[operand]):
                return self.ground(operand, scope, not truth)
            case And() | Or():
                parts = (self.ground(operand, scope, truth) for operand in formula.operands)
                return both(parts) if isinstance(formula, And) else either(parts)
            case Implies():
                truths = zip(formula.operands, (not truth, truth), strict=True)
                return either(self.ground(operand, scope, its) for operand, its in truths)
            case Ranging(kind="forall" | "exists"):
                parts = (self.ground(formula.body, inner, truth) for inner in self.scopes(formula, scope))
                return both(parts) if formula.kind == "forall" else either(parts)
            case Ranging():
                cases = [self.ground(formula.body, inner) for inner in self.scopes(formula, scope)]
                return with_truth(counted(formula.kind, formula.bound, cases), truth)
            case Constant():
                return formula.value == truth
        cases = [self.ground(operand, scope) for operand in formula.operands]
        if isinstance(formula, Cardinality):
            return with_truth(counted(formula.kind, formula.bound, cases), truth)
        unknown = [case for case in cases if not isinstance(case, bool)]
        if isinstance(formula, Iff) and len(unknown) == 2:
            return with_truth(Iff(*unknown), truth)
        is_odd = (sum(case is True for case in cases) + isinstance(formula, Iff)) % 2 == 1
        return with_truth(Xor(*unknown) if unknown else False, truth != is_odd)

    def atom(self, atom: Compound, scope: Scope, truth: bool) -> Ground:
        symbol, *terms = atom
        try:
            arguments = [self.term(term, scope) for term in terms]
            if None in arguments:
                return not truth
            if symbol == DISTINCT:
                return with_truth(self._comparisons.distinct(arguments, self.deadline), truth)
            if symbol in RELATIONS:
                return self._comparisons.ground((symbol, *arguments), truth, self.deadline)
            return with_truth(self._row(symbol, _known(arguments)), truth)
        except UnknownArgument as unknown:
            cell = unknown.cell
        cases = (
            (cell.denied[value], self.atom(atom, {**scope, cell: value}, truth))
            for value in self.deadline.pace(cell.values)
        )
        return conjoined(map(disjoined, cases))

    def term(self, term: Term, scope: Scope) -> Expression:
        """Give a value, None if there is none, or an expression in which cells stand for what is unknown."""
        if type(term) is not tuple:
            return scope[term]
        if len(term) == 1 and term[0] not in self.sorts.functions:
            return value_of(term[0])
        symbol, arguments = term[0], [self.term(part, scope) for part in term[1:]]
        if None in arguments:
            return None
        if symbol in ARITHMETIC:
            is_known = _UNKNOWN.isdisjoint(map(type, arguments))
            return applied(symbol, arguments) if is_known else (symbol, *arguments)
        cell = self.atoms.cells.get((symbol, _known(arguments)))
        return cell and scope.get(cell, cell)

    def _row(self, name: str, values: Values) -> Ground:
        if name in self.sorts.members:
            return values[0] in self.sorts.sets[name]
        sorts = self.sorts.arguments_of(name, len(values))
        if not all(value in self.sorts.sets[sort] for value, sort in zip(values, sorts, strict=True)):
            return False
        rows = self.closed(name, len(values))
        return self.atoms.row(name, values) if rows is None else values in rows


def _known(arguments: list[Expression]) -> Values:
    for argument in arguments:
        if type(argument) in _UNKNOWN:
            raise UnknownArgument(cells_in(argument)[0])
    return tuple(arguments)
