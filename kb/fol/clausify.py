"""From sentences to clauses, for the prover. It adds two things to the textbook's steps (section 9.5.1).

A part whose clauses would multiply is given a name, Def1(x), and defined apart. And each quantifier is pushed
inwards before Skolemising, so that Skolem functions take fewer arguments.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import count
from math import inf, prod
from operator import is_

from kb.clauses.rewriting import multiplied, write_out_counts
from kb.deadline import NEVER, Deadline
from kb.formula import And, Cardinality, Constant, Formula, Iff, Implies, Not, Or, Xor
from kb.proofs.line import Line
from kb.syntax.first_order.formulas import Exists, ForAll, Predication, Quantifier, free_variables
from kb.syntax.first_order.terms import Literal, Substitution, substitute, variables

SMALL = 16  # the most clauses that one connective is multiplied out to


class Namer:
    """Makes symbols that no sentence uses, and records each conversion for the checker."""

    def __init__(self, taken: Collection[str], deadline: Deadline = NEVER) -> None:
        self.taken, self.deadline = taken, deadline
        self.skolems, self.predicates = self._fresh("Sk"), self._fresh("Def")
        self.definitions: list[Formula] = []
        self.conversion: list[Line] = []

    def record(self, formula: Formula, rule: str, *parents: int, source: Formula | None = None) -> int:
        """Add a line to the conversion, and give its place."""
        self.conversion.append(Line(formula, rule, parents, source))
        return len(self.conversion) - 1

    def _fresh(self, stem: str) -> Iterator[str]:
        return (name for number in count(1) if (name := f"{stem}{number}") not in self.taken)


def clausify(sentence: Formula, namer: Namer) -> list[tuple[Literal, ...]]:
    """Give clauses that are satisfiable with any others exactly when the sentence is."""
    if isinstance(sentence, Predication):  # a fact, the commonest sentence, is left as it is by every stage
        namer.deadline.check()
        start = namer.record(sentence, "premise", source=sentence)
        namer.record(sentence, "skolemise", namer.record(sentence, "normal form", start))
        return [((True, sentence.atom),)]
    has_counts = any(isinstance(part, Cardinality) for part in sentence.parts())
    before = len(namer.definitions)
    named, _ = _name_parts(write_out_counts(sentence) if has_counts else sentence, {True}, namer)
    defined = [namer.record(each, "definition", source=sentence) for each in namer.definitions[before:]]
    start = namer.record(sentence, "premise", source=sentence)
    if named != sentence:
        start = namer.record(named, "name parts", start)
    clauses = []
    for place in start, *defined:
        formula = namer.conversion[place].formula
        normal = standardise(normal_form(formula, True, partial(narrowly, deadline=namer.deadline)))
        skolem_form = skolemise(normal, namer)
        namer.record(skolem_form, "skolemise", namer.record(normal, "normal form", place))
        clauses += distribute(skolem_form)
    return _tidied(clauses)


def clauses_of(sentence: Formula, namer: Namer) -> list[tuple[Literal, ...]]:
    """Clausify, but take a sentence that is written as a clause as it stands. The checker does so too."""
    if isinstance(sentence, ForAll) and (clause := _as_clause(sentence)):
        namer.deadline.check(len(clause))
        return _tidied([clause])
    return clausify(sentence, namer)


def _as_clause(sentence: Formula) -> tuple[Literal, ...] | None:
    while isinstance(sentence, ForAll):
        sentence = sentence.body
    literals = []
    for part in sentence.operands if isinstance(sentence, Or) else [sentence]:
        atomic = part.operands[0] if isinstance(part, Not) else part
        if not isinstance(atomic, Predication):
            return None
        literals.append((atomic is part, atomic.atom))
    return tuple(literals)


def _tidied(clauses: list[tuple[Literal, ...]]) -> list[tuple[Literal, ...]]:
    """Drop repeated literals, repeated clauses and tautologies."""
    tidied = (tuple(dict.fromkeys(clause)) for clause in clauses)
    return [clause for clause in dict.fromkeys(tidied) if len({atom for _, atom in clause}) == len(clause)]


def standardise(formula: Formula) -> Formula:
    """Give each quantifier a variable of its own: x, then x1, x2 and so on."""
    used, numbers = set(free_variables(formula)), defaultdict[str, Iterator[int]](lambda: count(1))

    def apart(part: Formula, theta: Substitution) -> Formula:
        if not isinstance(part, Quantifier):
            return _rebuilt(part, theta, apart)
        stem = part.variable.rstrip("0123456789")
        names = (f"{stem}{number}" for number in numbers[stem])
        name = part.variable if part.variable not in used else next(n for n in names if n not in used)
        used.add(name)
        return type(part)(name, apart(part.body, theta | {part.variable: name}))

    return apart(formula, {})


def skolemise(formula: Formula, namer: Namer) -> Formula:
    """Replace each existential variable by a new function of the universal ones on which it may depend.

    The formula is standardised, and has ~ only before atoms.
    """

    def replace(part: Formula, theta: Substitution) -> Formula:
        namer.deadline.check()
        if not isinstance(part, Exists):
            return _rebuilt(part, theta, replace)
        arguments = variables(theta.get(name, name) for name in free_variables(part))
        return replace(part.body, theta | {part.variable: (next(namer.skolems), *arguments)})

    return replace(formula, {})


def _rebuilt(part: Formula, theta: Substitution, visit: "Visitor") -> Formula:
    if isinstance(part, Predication):
        atom = substitute(theta, part.atom) if theta else part.atom
        return part if atom == part.atom else Predication(atom)
    return _with_operands(part, [visit(operand, theta) for operand in part.operands])


def _with_operands(formula: Formula, operands: list[Formula]) -> Formula:
    """Most stages change few parts, and the others need not be built again."""
    return formula if all(map(is_, operands, formula.operands)) else formula.rebuilt(operands)


Visitor = Callable[[Formula, Substitution], Formula]
Counts = dict[bool, int]  # how many clauses say that a formula is true, and how many that it is false


def _name_parts(formula: Formula, truths: set[bool], namer: Namer) -> tuple[Formula, Counts]:
    """Name the largest operands until the formula's clauses are few. `truths` are the values it is given."""
    if not formula.operands:
        namer.deadline.check()
        return formula, {True: 1, False: 1}
    if isinstance(formula, Xor):  # each half may be named, so a long chain does not multiply
        half = len(formula.operands) // 2
        formula = Not(Iff(Xor.of(formula.operands[:half]), Xor.of(formula.operands[half:])))
    wanted = [_truths_of(formula, place, truths) for place in range(len(formula.operands))]
    parts = [_name_parts(each, its, namer) for each, its in zip(formula.operands, wanted, strict=True)]
    while True:
        namer.deadline.check()
        counts = counts_of(formula, [counts for _, counts in parts])
        sizes = [
            sum(counts[truth] - 1 for truth in its) for (_, counts), its in zip(parts, wanted, strict=True)
        ]
        if sum(counts[truth] for truth in truths) <= max(SMALL, sum(sizes) + 2 * len(parts)) or not any(
            sizes
        ):
            return _with_operands(formula, [part for part, _ in parts]), counts
        largest = sorted(filter(sizes.__getitem__, range(len(parts))), key=lambda place: -sizes[place])
        for place in largest[: max(1, len(largest) - SMALL)]:  # of very many, nearly all will need a name
            parts[place] = _define(parts[place][0], wanted[place], namer), {True: 1, False: 1}


def _truths_of(formula: Formula, place: int, truths: set[bool]) -> set[bool]:
    """Give the polarity of an operand."""
    if isinstance(formula, Iff):
        return {True, False}
    is_denied = isinstance(formula, Not) or (isinstance(formula, Implies) and place == 0)
    return {truth != is_denied for truth in truths}


def counts_of(formula: Formula, parts: list[Counts]) -> Counts:
    true, false = [part[True] for part in parts], [part[False] for part in parts]
    match formula:
        case Not():
            true, false = false, true
        case Iff():
            return {
                True: true[0] * false[1] + false[0] * true[1],
                False: true[0] * true[1] + false[0] * false[1],
            }
        case Implies():
            return {True: false[0] * true[1], False: true[0] + false[1]}
        case And():
            return {True: sum(true), False: prod(false)}
    return {True: prod(true), False: sum(false) or 1}


def _define(part: Formula, truths: set[bool], namer: Namer) -> Formula:
    free = free_variables(part)
    name = Predication((next(namer.predicates), *free))
    meaning = (
        Iff(name, part) if len(truths) == 2 else Implies(*((name, part) if True in truths else (part, name)))
    )
    namer.definitions.append(ForAll.over(free, meaning))
    return name


def normal_form(formula: Formula, truth: bool, quantify: "Quantify") -> Formula:
    """Say that the formula has this truth value, with only &, |, quantifiers and ~ before atoms."""
    both, either = (And, Or) if truth else (Or, And)
    form = partial(normal_form, quantify=quantify)
    match formula:
        case Not(operands=[operand]):
            return form(operand, not truth)
        case And() | Or():
            connective = both if isinstance(formula, And) else either
            return connective.flat([form(operand, truth) for operand in formula.operands])
        case Implies(operands=[premise, conclusion]):
            return either.flat([form(premise, not truth), form(conclusion, truth)])
        case Iff(operands=[left, right]):
            cases = ([form(left, not case), form(right, case == truth)] for case in (True, False))
            return And.flat([*map(Or.flat, cases)])
        case Quantifier():
            kind = ForAll if isinstance(formula, ForAll) == truth else Exists
            return quantify(kind, formula.variable, form(formula.body, truth))
        case Constant():
            return Constant(formula.value == truth)
    return formula if truth else Not(formula)


Quantify = Callable[[type[Quantifier], str, Formula], Formula]


def narrowly(kind: type[Quantifier], variable: str, body: Formula, deadline: Deadline = NEVER) -> Formula:
    """Quantify as little of the body as possible (miniscoping)."""
    deadline.check()
    if variable not in free_variables(body):
        return body
    if isinstance(body, And if kind is ForAll else Or):
        return type(body).flat([narrowly(kind, variable, operand, deadline) for operand in body.operands])
    if isinstance(body, And | Or):
        inside = [operand for operand in body.operands if variable in free_variables(operand)]
        if len(inside) < len(body.operands):
            outside = [operand for operand in body.operands if variable not in free_variables(operand)]
            first = body.operands.index(inside[0])
            scope = narrowly(kind, variable, type(body).of(inside), deadline)
            return type(body).flat([*outside[:first], scope, *outside[first:]])
    return kind(variable, body)


def distribute(formula: Formula) -> list[tuple[Literal, ...]]:
    return multiplied(formula, lambda part, positive: (positive, part.atom), most=inf)
