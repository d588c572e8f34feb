"""The laws of equivalence: figure 7.11 of Russell and Norvig, and those of courses on discrete mathematics.

Each law is written in one direction, as a rewriting of a whole shape. Two sentences are linked by a law if
it rewrites both to the same. That covers both directions and any number of places, without a search.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from math import prod

from kb.errors import OutOfWork
from kb.formula import And, Constant, Formula, Iff, Implies, Not, Or, Xor
from kb.proofs.checker.shapes import DUAL, WORK, Shape, Shapes
from kb.syntax.first_order.formulas import Exists, ForAll

Rewriting = Callable[[Shapes, Shape], Iterator[Shape]]

MAX_PAIRED = 12  # changed operands of a chain that are paired one by one. More are compared as a whole


def commutativity(shapes: Shapes, shape: Shape) -> Iterator[Shape]:
    """A ⇔ B ≡ B ⇔ A. The shapes of ∧ and ∨ have no order to begin with."""
    if shape.kind in (Iff, Xor):
        ordered = shapes.make(shape.kind, *sorted(shape.parts, key=lambda part: part.number))
        if ordered is not shape:
            yield ordered


def associativity(shapes: Shapes, shape: Shape) -> Iterator[Shape]:
    """A ⊕ (B ⊕ C) ≡ A ⊕ B ⊕ C. The shapes of ∧ and ∨ have no grouping to begin with."""
    if shape.kind is Xor and any(part.kind is Xor for part in shape.parts):
        yield shapes.make(Xor, *(each for part in shape.parts for each in part.chained(Xor)))


def double_negation(shapes: Shapes, shape: Shape) -> Iterator[Shape]:
    """¬¬A ≡ A"""
    if shape.kind is Not and shape.parts[0].kind is Not:
        yield shape.parts[0].parts[0]


def contraposition(shapes: Shapes, shape: Shape) -> Iterator[Shape]:
    """¬B → ¬A ≡ A → B"""
    if shape.kind is Implies and all(part.kind is Not for part in shape.parts):
        yield shapes.make(Implies, *(part.parts[0] for part in reversed(shape.parts)))


def implication(shapes: Shapes, shape: Shape) -> Iterator[Shape]:
    """A → B ≡ ¬A ∨ B"""
    if shape.kind is Implies:
        yield shapes.make(Or, shapes.negation(shape.parts[0]), shape.parts[1])


def negated_implication(shapes: Shapes, shape: Shape) -> Iterator[Shape]:
    """¬(A → B) ≡ A ∧ ¬B"""
    if shape.kind is Not and shape.parts[0].kind is Implies:
        a, b = shape.parts[0].parts
        yield shapes.make(And, a, shapes.negation(b))


def exportation(shapes: Shapes, shape: Shape) -> Iterator[Shape]:
    """A → (B → C) ≡ A ∧ B → C"""
    if shape.kind is Implies and shape.parts[1].kind is Implies:
        b, c = shape.parts[1].parts
        yield shapes.make(Implies, shapes.make(And, shape.parts[0], b), c)


def both_directions(shapes: Shapes, shape: Shape) -> Iterator[Shape]:
    """A ⇔ B ≡ (A → B) ∧ (B → A)"""
    if shape.kind is Iff:
        a, b = shape.parts
        yield shapes.make(And, shapes.make(Implies, a, b), shapes.make(Implies, b, a))


def both_or_neither(shapes: Shapes, shape: Shape) -> Iterator[Shape]:
    """A ⇔ B ≡ (A ∧ B) ∨ (¬A ∧ ¬B)"""
    if shape.kind is Iff:
        neither = shapes.make(And, *map(shapes.negation, shape.parts))
        yield shapes.make(Or, shapes.make(And, *shape.parts), neither)


def de_morgan(shapes: Shapes, shape: Shape) -> Iterator[Shape]:
    """¬(A ∧ B) ≡ ¬A ∨ ¬B, and its dual. The textbooks give the name to the laws for quantifiers too."""
    if shape.kind is Not and (inner := shape.parts[0]).kind in DUAL:
        yield shapes.make(DUAL[inner.kind], *map(shapes.negation, inner.parts))
    yield from quantifier_negation(shapes, shape)


def quantifier_negation(shapes: Shapes, shape: Shape) -> Iterator[Shape]:
    """¬∀x A ≡ ∃x ¬A, and its dual."""
    if shape.kind is Not and (inner := shape.parts[0]).kind in (ForAll, Exists):
        yield shapes.make(Exists if inner.kind is ForAll else ForAll, shapes.negation(inner.parts[0]))


def distributivity(outer: type[Formula], shapes: Shapes, shape: Shape) -> Iterator[Shape]:
    """A ∧ (B ∨ C) ≡ (A ∧ B) ∨ (A ∧ C), if `outer` is ∧, and otherwise its dual."""
    inner = DUAL[outer]
    if shape.kind is outer and any(part.kind is inner for part in shape.parts):
        factors = [part.chained(inner) for part in shape.parts]
        if prod(map(len, factors)) * len(factors) <= WORK // 10:
            yield shapes.make(inner, *(shapes.make(outer, *choice) for choice in product(*factors)))
        else:
            shapes.gave_up = True
        for factor in (part for part in shape.parts if part.kind is inner):
            rest = shapes.without(shape.parts, [factor]) or []
            if shapes.gave_up:  # rewriting one factor after another would take as long as all at once
                return
            yield shapes.make(inner, *(shapes.make(outer, each, *rest) for each in factor.parts))


def identity(shapes: Shapes, shape: Shape) -> Iterator[Shape]:
    """A ∧ true ≡ A, and its dual."""
    if shape.kind in DUAL and (unit := shapes.unit(shape.kind)) in shape.parts:
        yield shapes.make(shape.kind, *(part for part in shape.parts if part is not unit))


def domination(shapes: Shapes, shape: Shape) -> Iterator[Shape]:
    """A ∧ false ≡ false, and its dual."""
    if shape.kind in DUAL and (zero := shapes.unit(DUAL[shape.kind])) in shape.parts:
        yield zero


def idempotence(shapes: Shapes, shape: Shape) -> Iterator[Shape]:
    """A ∧ A ≡ A, and its dual."""
    if shape.kind in DUAL and len(distinct := dict.fromkeys(shape.parts)) < len(shape.parts):
        yield shapes.make(shape.kind, *distinct)


def absorption(shapes: Shapes, shape: Shape) -> Iterator[Shape]:
    """A ∧ (A ∨ B) ≡ A, and its dual. A may itself be a chain of either kind."""
    if shape.kind not in DUAL:
        return
    outer, inner = shape.kind, DUAL[shape.kind]
    for longer in (part for part in shape.parts if part.kind is inner):
        rest = shapes.without(shape.parts, [longer]) or []
        inside, outside = set(longer.parts), set(rest)
        if any(outside.issuperset(a.chained(outer)) for a in longer.parts) or any(
            a is not longer and a.kind is inner and inside.issuperset(a.parts) for a in rest
        ):
            yield shapes.make(outer, *rest)


def negation(shapes: Shapes, shape: Shape) -> Iterator[Shape]:
    """A ∧ ¬A ≡ false and ¬true ≡ false, and their duals."""
    if shape.kind is Not and shape.parts[0].kind is Constant:
        yield shapes.false if shape.parts[0] is shapes.true else shapes.true
    if shape.kind in DUAL:
        present = set(shape.parts)
        for denial in (part for part in shape.parts if part.kind is Not):
            pair = [denial, *denial.parts[0].chained(shape.kind)]
            if present.issuperset(pair) and (rest := shapes.without(shape.parts, pair)) is not None:
                yield shapes.make(shape.kind, shapes.unit(DUAL[shape.kind]), *rest)


# A law with two forms uses one of them at each place.
LAWS: dict[str, Sequence[Rewriting]] = {
    "commutativity": [commutativity],
    "associativity": [associativity],
    "double negation": [double_negation],
    "contraposition": [contraposition],
    "implication elimination": [implication],
    "biconditional elimination": [both_directions, both_or_neither],
    "De Morgan": [de_morgan],
    "distributivity": [partial(distributivity, And), partial(distributivity, Or)],
    "identity": [identity],
    "domination": [domination],
    "idempotence": [idempotence],
    "absorption": [absorption],
    "negation": [negation],
    "negated implication": [negated_implication],
    "exportation": [exportation],
    "quantifier negation": [quantifier_negation],
}


def is_linked(before: Formula, after: Formula, laws: Sequence[str]) -> bool:
    """Say whether these laws turn one sentence into the other. Raise OutOfWork if that is not found out.

    >>> from kb import parse
    >>> is_linked(parse("C & ~(A | B)"), parse("~B & C & ~A"), ["De Morgan"])
    True
    """
    shapes = Shapes()
    first, second = shapes.of(before), shapes.of(after)
    if first is second:  # only the order or the grouping has changed, so no other law was used
        return "commutativity" in laws or ("associativity" in laws and _has_long_chain(first))
    if Matcher(shapes, laws).links(first, second):
        return True
    if shapes.gave_up:
        raise OutOfWork
    return False


def _has_long_chain(shape: Shape) -> bool:
    return (shape.kind in DUAL and len(shape.parts) > 2) or any(map(_has_long_chain, shape.parts))


class Matcher:
    def __init__(self, shapes: Shapes, laws: Sequence[str]) -> None:
        self.shapes = shapes
        self.choices = [*product(*(LAWS[name] for name in laws))]  # of one form for each law
        self.rewritten: dict[tuple[Shape, Sequence[Rewriting]], Shape] = {}

    def links(self, first: Shape, second: Shape) -> bool:
        """Look at the parts that differ first, so that the rest of a long sentence costs little."""
        self.shapes.spend(1 + len(first.parts) + len(second.parts))
        if first is second or self.links_parts(first, second):
            return True
        for forms in self.choices:
            # Where two uses of a law overlap, the student may have chosen another than `normal` does.
            if second in self.steps(first, forms) or first in self.steps(second, forms):
                return True
            if self.normal(first, forms) is self.normal(second, forms):
                return True
        return False

    def links_parts(self, first: Shape, second: Shape) -> bool:
        kind = first.kind
        if (kind, first.details) != (second.kind, second.details):
            return False
        if kind not in DUAL:
            return len(first.parts) == len(second.parts) and all(map(self.links, first.parts, second.parts))
        these, those = Counter(first.parts), Counter(second.parts)
        left, right = [*(these - those).elements()], [*(those - these).elements()]
        if not (left and right):
            return False
        if len(left) < len(first.parts):
            return self.links(self.shapes.make(kind, *left), self.shapes.make(kind, *right))
        if len(left) != len(right) or len(left) > MAX_PAIRED:
            return False
        for part in left:
            if (partner := next((other for other in right if self.links(part, other)), None)) is None:
                return False
            right.remove(partner)
        return True

    def steps(self, shape: Shape, forms: Sequence[Rewriting]) -> Iterator[Shape]:
        return (result for form in forms for result in form(self.shapes, shape))

    def normal(self, shape: Shape, forms: Sequence[Rewriting]) -> Shape:
        """Rewrite from the inside out, until no law applies."""
        if (key := (shape, forms)) not in self.rewritten:
            following: Shape | None = shape
            while following:
                parts = [self.normal(part, forms) for part in following.parts]
                shape = self.shapes.make(following.kind, *parts, details=following.details)
                following = next(self.steps(shape, forms), None)
            self.rewritten[key] = shape
        return self.rewritten[key]
