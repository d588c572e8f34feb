"""From a sentence about a finite world to propositional formulas, by trying each value of its variables.

What is already settled is worked out on the way, so that an instance whose condition is false costs nothing.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import Any

from kb.deadline import NEVER, Deadline
from kb.fol.finite.atoms import Atoms, Cell, Values
from kb.fol.finite.constraints import Expression, Restriction, Slot, applied, influence, restrictions
from kb.formula import And, Cardinality, Constant, Formula, Iff, Implies, Not, Or, Xor
from kb.syntax.first_order.declarations import Declarations
from kb.syntax.first_order.formulas import Predication, Ranging
from kb.syntax.first_order.sorted_reading import closed_conditions
from kb.syntax.first_order.sorts import Value, value_of
from kb.syntax.first_order.terms import ARITHMETIC, DISTINCT, EQUALS, RELATIONS, Compound, Term

Ground = Formula | bool
Scope = Mapping[Any, Value]  # the values of variables, and of cells that are taken case by case
Closed = Callable[[str, int], Collection[Values] | None]  # the rows of a predicate, or None if it is open


class UnknownArgument(Exception):
    """An argument depends on a cell, as in Edge(x, Next(x)), so each value of that cell is a case."""

    def __init__(self, cell: Cell) -> None:
        self.cell = cell


class Grounder:
    def __init__(self, atoms: Atoms, declared: Declarations, closed: Closed) -> None:
        self.atoms, self.sorts, self.declared, self.closed = atoms, atoms.sorts, declared, closed
        self.deadline: Deadline = NEVER
        self._restrictions: dict[object, list[Restriction]] = {}  # by the shape of a comparison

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
            if sought and (rows := self.closed(name, len(terms))) is not None:
                partial = [inner for each in partial for inner in self._matches(terms, sought, rows, each)]
            else:
                ranges |= sought
        for each in partial:
            for values in self.deadline.pace(product(*map(self.sorts.range, ranges.values()))):
                yield each | dict(zip(ranges, values, strict=True))

    def _matches(
        self,
        terms: Sequence[Term],
        sought: Mapping[str, str | None],
        rows: Iterable[Values],
        scope: dict[Any, Value],
    ) -> Iterator[dict[Any, Value]]:
        known = {n: self.term(term, scope) for n, term in enumerate(terms) if term not in sought}
        for row in self.deadline.pace(rows):
            found = {term: value for term, value in zip(terms, row, strict=True) if term in sought}
            fits = all(row[n] == (known[n] if n in known else found[term]) for n, term in enumerate(terms))
            if fits and all(found[name] in self.sorts.sets[sort] for name, sort in sought.items()):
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
            if any(argument is None for argument in arguments):
                return not truth
            if symbol == DISTINCT:
                return with_truth(self._distinct(arguments), truth)
            if symbol in RELATIONS:
                return self._comparison((symbol, *arguments), truth)
            return with_truth(self._row(symbol, _known(arguments)), truth)
        except UnknownArgument as unknown:
            cell = unknown.cell
        cases = (
            (cell.denied[value], self.atom(atom, {**scope, cell: value}, truth)) for value in cell.values
        )
        return conjoined(map(disjoined, cases))

    def term(self, term: Term, scope: Scope) -> Expression:
        """Give a value, None if there is none, or an expression in which cells stand for what is unknown."""
        if type(term) is not tuple:
            return scope[term]
        symbol, arguments = term[0], [self.term(part, scope) for part in term[1:]]
        if any(argument is None for argument in arguments):
            return None
        if symbol in ARITHMETIC:
            return (symbol, *arguments) if any(map(_cells_in, arguments)) else applied(symbol, arguments)
        if symbol not in self.sorts.functions:
            return value_of(symbol)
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

    def _distinct(self, things: list[Expression]) -> Ground:
        if not all(type(thing) is Cell for thing in things):
            pairs = combinations(things, 2)
            apart = (disjoined(self._comparison((sign, *pair), True) for sign in "<>") for pair in pairs)
            if all(type(thing) is not tuple for thing in things):
                apart = (self._comparison((EQUALS, *pair), False) for pair in combinations(things, 2))
            return conjoined(apart)
        values = dict.fromkeys(value for cell in things for value in cell.values)
        if len(values) < len(things):  # the pigeonhole principle, which a solver would take long to find
            return False
        kind = "exactly" if len(values) == len(things) else "at_most"
        return conjoined(counted(kind, 1, [cell.has[v] for cell in things if v in cell.has]) for v in values)

    def _comparison(self, comparison: Expression, truth: bool) -> Ground:
        cells = [*dict.fromkeys(_cells_in(comparison))]
        if not cells:
            return bool(applied(comparison[0], comparison[1:])) == truth
        if comparison[0] == EQUALS and len(cells) == 1 and cells[0] in comparison:
            other = comparison[2 if comparison[1] is cells[0] else 1]
            if not _cells_in(other):
                return (cells[0].has if truth else cells[0].denied).get(other, not truth)
        if len(cells) > 2:
            shape, ranges = _with_slots(comparison, cells), [cell.values for cell in cells]
            cells = [cells[n] for n in sorted(range(len(cells)), key=lambda n: -influence(shape, n, ranges))]
        key = (shape := _with_slots(comparison, cells)), truth, *(id(cell.values) for cell in cells)
        if key not in self._restrictions:
            self._restrictions[key] = [
                *restrictions(shape, truth, [cell.values for cell in cells], self.deadline)
            ]
        return conjoined(clause for each in self._restrictions[key] for clause in _clauses(each, cells))


def _clauses(restriction: Restriction, cells: Sequence[Cell]) -> Iterator[Ground]:
    """List the values that are allowed or, if few are not, rule out each of those."""
    (given, allowed), cell = restriction, cells[len(restriction.given)]
    unless = [each.denied[value] for each, value in zip(cells, given, strict=False)]
    if len(cell.values) - len(allowed) <= min(2, len(allowed) - 1):
        yield from (Or(*unless, cell.denied[value]) for value in cell.values if value not in allowed)
    else:
        yield disjoined([*unless, *map(cell.has.__getitem__, allowed)])


def _cells_in(expression: Expression) -> list[Cell]:
    if type(expression) is tuple:
        return [cell for part in expression[1:] for cell in _cells_in(part)]
    return [expression] if type(expression) is Cell else []


def _with_slots(expression: Expression, cells: list[Cell]) -> Expression:
    if type(expression) is tuple:
        return (expression[0], *[_with_slots(part, cells) for part in expression[1:]])
    return Slot(cells.index(expression)) if type(expression) is Cell else expression


def _known(arguments: list[Expression]) -> Values:
    for argument in arguments:
        if cells := _cells_in(argument):
            raise UnknownArgument(cells[0])
    return tuple(arguments)


def with_truth(ground: Ground, truth: bool) -> Ground:
    if isinstance(ground, bool):
        return ground == truth
    return ground if truth else ground.operands[0] if type(ground) is Not else Not(ground)


def conjoined(parts: Iterable[Ground]) -> Ground:
    return _joined(And, parts, False)


def disjoined(parts: Iterable[Ground]) -> Ground:
    return _joined(Or, parts, True)


def _joined(kind: type[And | Or], parts: Iterable[Ground], deciding: bool) -> Ground:
    kept: list[Formula] = []
    for part in parts:
        if part is deciding:
            return deciding
        if not isinstance(part, bool):
            kept += part.operands if type(part) is kind else [part]
    return kind(*kept) if kept else not deciding


def counted(kind: str, bound: int, cases: Sequence[Ground]) -> Ground:
    unknown = [case for case in cases if not isinstance(case, bool)]
    left = bound - sum(case is True for case in cases)
    fewest, most = 0 if kind == "at_most" else left, len(unknown) if kind == "at_least" else left
    if most < 0 or fewest > len(unknown):
        return False
    return True if fewest <= 0 and most >= len(unknown) else Cardinality(kind, left, *unknown)
