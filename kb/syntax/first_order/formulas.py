"""What first-order logic adds to the formulas of `kb.formula`: predicates, equality and quantifiers."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import count, groupby

from kb.formula import Formula, Not, Or
from kb.syntax.first_order.terms import (
    EQUALS,
    RELATIONS,
    Compound,
    Literal,
    Term,
    Variable,
    substitute,
    subterms,
    variables,
    written,
)
from kb.syntax.frozen import FrozenTree

_set = object.__setattr__


class Predication(Formula):
    """An atomic sentence: Raining, Knows(x, John) or Father(John) = Henry."""

    __slots__ = ("atom",)
    is_first_order = True
    atom: Compound
    operands: tuple[Formula, ...] = ()
    depth = 0

    def __init__(self, atom: Compound) -> None:
        _set_atom(self, atom)
        _set_key(self, hash(atom))

    def _details(self) -> tuple[Compound]:
        return (self.atom,)

    def _pieces(self) -> Sequence[str]:
        if self.atom[0] in RELATIONS:
            return [written(self.atom[1]), f" {self.atom[0]} ", written(self.atom[2])]
        return [written(self.atom)]

    def _negated_pieces(self) -> Sequence[str | Formula]:
        if self.atom[0] == EQUALS:
            return [written(self.atom[1]), " != ", written(self.atom[2])]
        return ["~", "(", self, ")"] if self.atom[0] in RELATIONS else super()._negated_pieces()


# A KB may have a million facts, so each fills only two slots, by the quickest way.
_set_atom, _set_key = vars(Predication)["atom"].__set__, vars(FrozenTree)["_key"].__set__


class Quantifier(Formula):
    """Printed with its body in brackets, and in brackets itself as an operand, so that its scope is plain."""

    __slots__ = ("variable",)
    is_first_order = True
    tightness = 0
    variable: str

    def __init__(self, variable: str, body: Formula) -> None:
        _set(self, "variable", variable)
        super().__init__(body)

    @property
    def body(self) -> Formula:
        return self.operands[0]

    @classmethod
    def over(cls, names: Sequence[Variable], body: Formula) -> Formula:
        for name in reversed(names):
            body = cls(str(name), body)
        return body

    def _details(self) -> tuple[str]:
        return (self.variable,)

    def _pieces(self) -> Sequence[str | Formula]:
        body = ("(", self.body, ")") if 0 < self.body.tightness < Not.tightness else (self.body,)
        return [f"{self.symbol} ", self.variable, ". ", *body]


class ForAll(Quantifier):
    __slots__ = ()
    symbol = "forall"


class Exists(Quantifier):
    __slots__ = ()
    symbol = "exists"


class Ranging(Formula):
    """A quantifier of a finite world, as in `forall x, y in N.` or `exactly 2 x in N.` It counts tuples."""

    __slots__ = ("bound", "kind", "sorts", "variables")
    is_first_order = True
    tightness = 0
    kind: str  # forall, exists, or one of Cardinality.KINDS
    bound: int
    variables: tuple[str, ...]
    sorts: tuple[str | None, ...]  # None is everything

    def __init__(
        self, kind: str, bound: int, variables: tuple[str, ...], sorts: tuple[str | None, ...], body: Formula
    ) -> None:
        for slot, value in ("kind", kind), ("bound", bound), ("variables", variables), ("sorts", sorts):
            _set(self, slot, value)
        super().__init__(body)

    @property
    def body(self) -> Formula:
        return self.operands[0]

    def _details(self) -> tuple[str, int, tuple[str, ...], tuple[str | None, ...]]:
        return self.kind, self.bound, self.variables, self.sorts

    def _pieces(self) -> Sequence[str | Formula]:
        word = self.kind if self.kind in ("forall", "exists") else f"{self.kind} {self.bound}"
        groups = groupby(zip(self.variables, self.sorts, strict=True), key=lambda pair: pair[1])
        ranges = (
            ", ".join(name for name, _ in its) + (f" in {sort}" if sort else "") for sort, its in groups
        )
        # A bracket straight after the dot would be read as the quantifier's whole scope.
        is_unclear = 0 < self.body.tightness < Not.tightness and str(next(self.body.pieces()))[0] == "("
        body = ("(", self.body, ")") if is_unclear else (self.body,)
        return [f"{'exists!' if word == 'exactly 1' else word} {', '.join(ranges)}. ", *body]


@lru_cache(maxsize=1 << 14)
def free_variables(formula: Formula) -> tuple[Variable, ...]:
    if isinstance(formula, Predication):
        return tuple(variables([formula.atom]))
    free = dict.fromkeys(name for operand in formula.operands for name in free_variables(operand))
    bound = formula.variables if isinstance(formula, Ranging) else [getattr(formula, "variable", None)]
    return tuple(name for name in free if name not in bound)


def instantiate(formula: Formula, theta: Mapping[Variable, Term]) -> Formula:
    """Replace free variables by terms. A quantifier that would capture a term's variable is renamed.

    >>> print(instantiate(Exists("y", Predication(("Loves", "x", "y"))), {"x": "y"}))
    exists y1. Loves(y, y1)
    """
    if isinstance(formula, Predication):
        return Predication(substitute(theta, formula.atom))
    if isinstance(formula, Ranging):  # only things are put in for variables there, so nothing is captured
        theta = {name: term for name, term in theta.items() if name not in formula.variables}
    if not isinstance(formula, Quantifier):
        return formula.rebuilt([instantiate(operand, theta) for operand in formula.operands])
    name, taken = formula.variable, variables(theta.get(free, free) for free in free_variables(formula))
    if name in taken:
        name = next(new for number in count(1) if (new := f"{formula.variable}{number}") not in taken)
    return type(formula)(name, instantiate(formula.body, {**theta, formula.variable: name}))


def height(formula: Formula) -> int:
    """Count the connectives and quantifiers above its deepest atom."""
    return formula.fold(lambda _, heights: 1 + max(heights, default=-1))


def symbols(formulas: Iterable[Formula]) -> set[str]:
    """Gather the names of the predicates, functions and constants."""
    atoms = (part.atom for formula in formulas for part in formula.parts() if isinstance(part, Predication))
    return {term[0] for atom in atoms for term in subterms(atom) if type(term) is tuple}


def disjunction(literals: Iterable[Literal]) -> Formula:
    return Or.of([Predication(atom) if positive else Not(Predication(atom)) for positive, atom in literals])
