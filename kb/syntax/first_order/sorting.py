"""Sort checking: each name is known, each argument fits its place, and each variable gets a sort."""

from collections.abc import Container, Iterator, Mapping

from kb.formula import Formula
from kb.syntax.first_order.formulas import Predication, Quantifier, Ranging, free_variables
from kb.syntax.first_order.sorts import Sorts, Value, value_of
from kb.syntax.first_order.terms import (
    ARITHMETIC,
    COMPARISONS,
    DISTINCT,
    EQUALS,
    Compound,
    Term,
    Variable,
    is_variable,
    written,
)

Scope = Mapping[Variable, str | None]  # the sort of each variable. None is everything


class SortError(ValueError):
    """`name` is the one to point at."""

    def __init__(self, cause: str, name: object) -> None:
        super().__init__(cause)
        self.name = str(name)


class Sorting:
    """`undeclared` are the predicates that need no declaration, or None if none does."""

    def __init__(self, sorts: Sorts, undeclared: Container[str] | None) -> None:
        self.sorts, self.undeclared = sorts, undeclared

    def sorted(self, formula: Formula) -> Formula:
        """Check a formula, and give it with the sort of each bound variable written out."""
        return self._sorted(formula, self.scope_of(formula))

    def scope_of(self, formula: Formula) -> Scope:
        return {name: self._implied(name, formula) for name in free_variables(formula)}

    def _sorted(self, formula: Formula, scope: Scope) -> Formula:
        if isinstance(formula, Predication):
            self._check_atom(formula.atom, scope)
            return formula
        if isinstance(formula, Quantifier):
            formula = Ranging(formula.symbol, 0, (formula.variable,), (None,), formula.body)
        if not isinstance(formula, Ranging):
            return formula.rebuilt([self._sorted(operand, scope) for operand in formula.operands])
        kind, names = formula.kind, formula.variables
        for sort in (sort for sort in formula.sorts if sort and sort not in self.sorts.members):
            raise SortError(f"there is no sort {sort}.{self.sorts.nearest(sort)}", sort)
        own: Scope = {
            name: sort or self._implied(name, formula.body)
            for name, sort in zip(names, formula.sorts, strict=True)
        }
        body, pairs = self._sorted(formula.body, {**scope, **own}), [(name, own[name]) for name in names]
        is_run = isinstance(body, Ranging) and body.kind == kind and kind in ("forall", "exists")
        if is_run and isinstance(body, Ranging) and own.keys().isdisjoint(body.variables):
            pairs += zip(body.variables, body.sorts, strict=True)
            body = body.body
        pairs.sort(key=lambda pair: pair[1] is None)  # written first, as in "x, y in N", x would get a sort
        names, sorts = zip(*pairs, strict=True)
        return Ranging(kind, formula.bound, names, sorts, body)

    # The sort that a variable's places imply

    def _implied(self, name: Variable, formula: Formula) -> str | None:
        places = [place for atom in _atoms_with(name, formula) for place in self._places(name, atom)]
        nearest = min((distance for distance, _ in places), default=0)
        sorts = {self.sorts.sets[sort]: sort for distance, sort in places if distance == nearest}
        if len(sorts) > 1:
            first, second, *_ = sorts.values()
            if self.sorts.sets[first].isdisjoint(self.sorts.sets[second]):
                raise SortError(f"{name} stands for a {first} and for a {second}, but nothing is both.", name)
            raise SortError(f"{name} may range over {first} or {second}. Write: {name} in {first}", name)
        return next(iter(sorts.values()), None)

    def _places(self, name: Variable, term: Term, around: str | None = None) -> Iterator[tuple[int, str]]:
        """Yield sorts, with 0 for an argument, 1 for a side of an equation, 2 for a part of an argument."""
        if is_variable(term):
            return
        symbol, *arguments = term
        if symbol in (EQUALS, DISTINCT) and name in arguments:
            yield from ((1, self.sorts.functions[a[0]][1]) for a in arguments if self._is_function(a))
        wanted = (
            self.sorts.functions[symbol][0] if self._is_function(term) else self.sorts.predicates.get(symbol)
        )
        for place, argument in enumerate(arguments):
            sort = (
                wanted[place] if wanted and place < len(wanted) else around if symbol in ARITHMETIC else None
            )
            if argument == name and sort:
                yield 0 if wanted else 2, sort
            yield from self._places(name, argument, sort)

    def _is_function(self, term: Term) -> bool:
        return not is_variable(term) and term[0] in self.sorts.functions

    # Checking

    def _check_atom(self, atom: Compound, scope: Scope) -> None:
        (symbol, *arguments), sorts = atom, self.sorts
        if symbol == "distinct" and len(arguments) < 2 and not sorts.has(symbol):
            raise SortError("distinct takes two things or more, as in distinct(A, B, C).", symbol)
        if symbol in COMPARISONS:
            self._check_numbers(arguments, scope)
        elif symbol in (EQUALS, DISTINCT):
            first, *others = (self._values(term, scope) for term in arguments)
            for term, values in zip(arguments[1:], others, strict=True):
                is_sorted = any(
                    type(each) is not tuple or self._is_function(each) for each in (arguments[0], term)
                )
                if symbol == EQUALS and is_sorted and not _may_meet(first, values):
                    cause = f"{written(arguments[0])} and {written(term)} are of different sorts"
                    raise SortError(f"{cause}, so they are never equal.", _head(term))
        elif symbol in sorts.functions:
            raise SortError(f"{symbol} is a thing to be found, and cannot be true or false.", symbol)
        elif symbol in sorts.members or symbol in sorts.predicates:
            self._check_arguments(atom, sorts.predicates.get(symbol, (None,)), scope)
        elif symbol not in sorts.sets[None] and (self.undeclared is None or symbol in self.undeclared):
            self._check_arguments(atom, (None,) * len(arguments), scope)
        else:
            example = f"{symbol}({', '.join(['...'] * len(arguments))})" if arguments else symbol
            advice = sorts.nearest(symbol) or f" Declare it with its sorts: predicate {example}"
            raise SortError(f"there is no predicate {symbol}.{advice}", symbol)

    def _check_arguments(self, term: Compound, wanted: tuple[str | None, ...], scope: Scope) -> None:
        symbol, *arguments = term
        if len(arguments) != len(wanted):
            takes = f"{len(wanted)} {'argument' if len(wanted) == 1 else 'arguments'}"
            raise SortError(f"{symbol} takes {takes}, not {len(arguments)}.", symbol)
        for argument, sort in zip(arguments, wanted, strict=True):
            if not _may_meet(self._values(argument, scope), self.sorts.sets[sort]):
                cause = f"{symbol} takes {f'a {sort}' if sort else 'a member of a sort'} here"
                raise SortError(f"{cause}, and {written(argument)} is none.", _head(argument))

    def _check_numbers(self, terms: list[Term], scope: Scope) -> None:
        for term in terms:
            if not _has_numbers(self._values(term, scope)):
                raise SortError(f"{written(term)} is no number, and a number is needed here.", _head(term))

    def _values(self, term: Term, scope: Scope) -> frozenset[Value]:
        """Check a term, and give the things that it may be. Any one number stands for all."""
        if is_variable(term):
            return self.sorts.sets[scope[term]]
        symbol, *arguments = term
        if symbol in ARITHMETIC:
            self._check_numbers(arguments, scope)
            return frozenset([0])
        if symbol in self.sorts.functions:
            wanted, result = self.sorts.functions[symbol]
            self._check_arguments(term, wanted, scope)
            return self.sorts.sets[result]
        if not arguments and (isinstance(value := value_of(symbol), int) or value in self.sorts.sets[None]):
            return frozenset([value])
        cause = (
            f"there is no function {symbol}" if arguments else f"{symbol} is in no sort, and is not declared"
        )
        raise SortError(f"{cause}.{self.sorts.nearest(symbol)}", symbol)


def _atoms_with(name: Variable, formula: Formula) -> Iterator[Compound]:
    if name in free_variables(formula):
        if isinstance(formula, Predication):
            yield formula.atom
        for operand in formula.operands:
            yield from _atoms_with(name, operand)


def _has_numbers(values: frozenset[Value]) -> bool:
    return any(isinstance(value, int) for value in values)


def _may_meet(first: frozenset[Value], second: frozenset[Value]) -> bool:
    """A number outside a sort of numbers is no slip: it is a room beyond the wall."""
    return not first.isdisjoint(second) or (_has_numbers(first) and _has_numbers(second))


def _head(term: Term) -> str:
    while not is_variable(term) and term[0] in ARITHMETIC:
        term = term[1]
    return str(term if is_variable(term) else term[0])
