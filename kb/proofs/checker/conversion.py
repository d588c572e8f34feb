"""The rules that take a first-order sentence to its Skolem form. Each checks its own side conditions.

The laws of the normal form are stated here a second time on purpose: the checker must not trust `clausify`.
"""

from collections.abc import Collection, Sequence
from functools import partial
from itertools import combinations

from kb.formula import And, Cardinality, Constant, Formula, Iff, Implies, Not, Or, Xor
from kb.proofs.checker.rule import Context, Rule, table
from kb.proofs.line import Line
from kb.syntax.first_order.formulas import (
    Exists,
    ForAll,
    Predication,
    Quantifier,
    free_variables,
    instantiate,
    symbols,
)
from kb.syntax.first_order.terms import Substitution, Term, Variable, is_variable, variables, written

# Naming


def defined_by(definition: Formula, taken: Collection[str]) -> tuple[Term, Formula] | None:
    """Read `forall x. Name(x) <=> meaning`, or one direction of it. None: it might say something more."""
    while isinstance(definition, ForAll):
        definition = definition.body
    if isinstance(definition, Iff | Implies):
        for name, meaning in definition.operands, definition.operands[::-1]:
            if isinstance(name, Predication):
                symbol, *arguments = name.atom
                is_new = symbol not in taken and symbol not in symbols([meaning])
                if (
                    is_new
                    and arguments == variables(arguments)
                    and {*free_variables(meaning)} <= {*arguments}
                ):
                    return name.atom, meaning
    return None


def _definition(line: Line, _: Sequence[Line], context: Context) -> str | None:
    if defined_by(line.formula, context.symbols()):
        return None
    return "a definition needs a new predicate, with every free variable of its meaning as an argument"


def _naming(line: Line, cited: Sequence[Line], context: Context) -> str | None:
    if _written_out(line.formula, context) == _written_out(cited[0].formula, context):
        return None
    return "with each name replaced by its meaning, it is not the line that it cites"


def _written_out(formula: Formula, context: Context) -> Formula:
    """Replace each defined name, xor and count by what it means."""

    def combine(part: Formula, operands: list[Formula]) -> Formula:
        match part:
            case Predication() if part.atom[0] in context.predicates:
                parameters, meaning = context.predicates[part.atom[0]]
                if len(parameters) == len(arguments := part.atom[1:]):
                    theta = dict(zip(parameters, arguments, strict=True))
                    return instantiate(_written_out(meaning, context), theta)
            case And() | Or():
                return type(part).flat(operands)
            case Xor():
                return _odd(operands)
            case Cardinality():
                denied: list[Formula] = [Not(operand) for operand in operands]
                return And.flat(_enough(part.fewest, operands) + _enough(len(operands) - part.most, denied))
        return part.rebuilt(operands)

    return formula.fold(combine)


def _odd(operands: list[Formula]) -> Formula:
    half = len(operands) // 2
    return Not(Iff(_odd(operands[:half]), _odd(operands[half:]))) if half else operands[0]


def _enough(needed: int, operands: list[Formula]) -> list[Formula]:
    """At least k of n are true exactly when every group of n - k + 1 has a true one."""
    size = max(len(operands) - needed + 1, 0)
    return [Or.flat(group) for group in combinations(operands, size)]


# Negation normal form


def _normal_form(line: Line, cited: Sequence[Line], _: Context) -> str | None:
    if is_renaming(normal_form(cited[0].formula), line.formula):
        return None
    return "it is not the line that it cites with negations and quantifiers moved inwards"


def is_renaming(before: Formula, after: Formula) -> bool:
    """Say whether two formulas differ only in the names of their bound variables."""
    return _Comparison().agrees(before, after, skolemising=False)


def normal_form(formula: Formula, positive: bool = True, miniscope: bool = True) -> Formula:
    """Move the negations inwards and, with `miniscope`, the quantifiers too."""
    operands, normal = formula.operands, partial(normal_form, miniscope=miniscope)
    if isinstance(formula, Not):
        return normal(operands[0], not positive)
    if isinstance(formula, Implies):
        return normal(Or(Not(operands[0]), operands[1]), positive)
    if isinstance(formula, Iff):
        left, right = operands[0], operands[1] if positive else Not(operands[1])
        return normal(And(Or(Not(left), right), Or(left, Not(right))), True)
    if isinstance(formula, And | Or):
        connective = And if isinstance(formula, And) == positive else Or
        return connective.flat([normal(operand, positive) for operand in operands])
    if isinstance(formula, Quantifier):
        kind = Exists if isinstance(formula, Exists) == positive else ForAll
        body = normal(formula.body, positive)
        return _moved_inwards(kind, formula.variable, body) if miniscope else kind(formula.variable, body)
    if isinstance(formula, Constant):
        return Constant(formula.value == positive)
    return formula if positive else Not(formula)


def _moved_inwards(kind: type[Quantifier], variable: str, body: Formula) -> Formula:
    """`forall` distributes over &, and `exists` over |. Either skips an operand without its variable."""
    if variable not in free_variables(body):
        return body
    if (kind, type(body)) in ((ForAll, And), (Exists, Or)):
        return (And if kind is ForAll else Or).flat(
            [_moved_inwards(kind, variable, f) for f in body.operands]
        )
    has_it = [variable in free_variables(operand) for operand in body.operands]
    if not isinstance(body, And | Or) or all(has_it):
        return kind(variable, body)
    inside = [operand for operand, has in zip(body.operands, has_it, strict=True) if has]
    operands = [operand for operand, has in zip(body.operands, has_it, strict=True) if not has]
    operands.insert(has_it.index(True), _moved_inwards(kind, variable, type(body).of(inside)))
    return type(body).flat(operands)


# Skolemisation


def fault_in_skolemisation(before: Formula, after: Formula, taken: Collection[str] = ()) -> str | None:
    """Say why `after` is not `before` with a Skolem term for each `exists`, or give None if it is.

    `before` has ~ only before atoms. A Skolem symbol must be new: not in `before`, and not `taken`.
    """
    comparison = _Comparison()
    if not comparison.agrees(before, after, skolemising=True):
        return "it differs from the line that it cites in more than Skolem terms"
    used = symbols([before])
    for number, (needed, scope) in enumerate(comparison.existentials):
        if (term := comparison.terms.get(number)) is None:  # its variable occurs nowhere
            continue
        if is_variable(term) or term[0] in taken or term[0] in used:
            return f"{written(term)} is not a new symbol, so it cannot stand for what is said to exist"
        used.add(term[0])
        for variable in variables(comparison.terms.get(each, each) for each in needed):
            if variable not in term[1:]:
                return f"the Skolem term {written(term)} must depend on {variable}"
        if not scope.issuperset(term[1:]):
            return f"the arguments of {written(term)} must be variables that are bound outside its 'exists'"
    return None


def _skolemisation(line: Line, cited: Sequence[Line], context: Context) -> str | None:
    return fault_in_skolemisation(cited[0].formula, line.formula, context.symbols())


class _Comparison:
    """Walks two formulas side by side. Bound variables may be renamed, and Skolem terms are collected."""

    def __init__(self) -> None:
        # For each `exists`, by its number: what its free variables became, and the variables in its scope.
        self.existentials: list[tuple[list[Variable], frozenset[Variable]]] = []
        self.terms: Substitution = {}  # the term that stands for each

    def agrees(self, before: Formula, after: Formula, *, skolemising: bool) -> bool:
        free = free_variables(before)
        return self._walk(before, after, {name: name for name in free}, frozenset(free), skolemising)

    def _walk(
        self, old: Formula, new: Formula, names: Substitution, scope: frozenset[Variable], skolemising: bool
    ) -> bool:
        if skolemising and isinstance(old, Exists):
            number = len(self.existentials)
            self.existentials.append(([names[name] for name in free_variables(old)], scope))
            return self._walk(old.body, new, names | {old.variable: number}, scope, skolemising)
        if type(old) is not type(new) or len(old.operands) != len(new.operands):
            return False
        if isinstance(old, Predication) and isinstance(new, Predication):
            return self._same_term(old.atom, new.atom, names)
        if isinstance(old, Quantifier) and isinstance(new, Quantifier):
            if new.variable in scope:  # it would capture the outer variable of that name
                return False
            names, scope = names | {old.variable: new.variable}, scope | {new.variable}
        elif old.rebuilt(new.operands) != new:
            return False
        skolemising = skolemising and isinstance(old, And | Or | ForAll)
        pairs = zip(old.operands, new.operands, strict=True)
        return all(self._walk(a, b, names, scope, skolemising) for a, b in pairs)

    def _same_term(self, old: Term, new: Term, names: Substitution) -> bool:
        if is_variable(old):
            name = names[old]
            return bool(new == (self.terms.setdefault(name, new) if isinstance(name, int) else name))
        if is_variable(new) or old[0] != new[0] or len(old) != len(new):
            return False
        return all(self._same_term(a, b, names) for a, b in zip(old[1:], new[1:], strict=True))


CONVERSION = table(
    Rule("definition", "definition", _definition, cites=0),
    Rule("name parts", "name parts of {0}", _naming, cites=1),
    Rule("normal form", "normal form of {0}", _normal_form, cites=1),
    Rule("skolemise", "Skolemise {0}", _skolemisation, cites=1),
)
