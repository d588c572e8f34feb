"""From the rule engine's derivation to the lines of a proof: by resolution, or by modus ponens."""

from collections.abc import Iterable, Sequence

from kb.deadline import Deadline
from kb.fol.clausify import Namer, clausify, normal_form, standardise
from kb.fol.rules.program import Inference, Program, premises_of
from kb.fol.rules.rule import CLASH, THING
from kb.fol.transcript import unprimed
from kb.formula import FALSE, Formula, Not
from kb.proofs.checker import RULES, primed
from kb.proofs.checker.database import database_rules
from kb.proofs.line import Line
from kb.proofs.proof import Proof
from kb.syntax.first_order.formulas import Predication, instantiate, symbols
from kb.syntax.first_order.terms import (
    BUILT_IN,
    EQUALS,
    Compound,
    Literal,
    Substitution,
    substitute,
    variables,
)
from kb.syntax.first_order.unification import resolved, unify

Clause = tuple[Literal, ...]
Meetings = list[Compound | None]  # for each literal of a clause, the derived atom that it is resolved with


def condition_formula(program: Program, positive: bool, atom: Compound) -> Formula:
    """Write a condition of a rule in the user's own predicates."""
    formula: Formula = Predication(atom)
    if defined := program.translator.meanings.get(atom[0]):
        formula = instantiate(defined[1], dict(zip(defined[0][1:], atom[1:], strict=True)))
        formula = normal_form(formula, True, lambda kind, variable, body: kind(variable, body))
    return formula if positive else Not(formula)


def _is_query(atom: Compound) -> bool:
    return bool(atom[0].startswith("$")) and atom[0] not in (CLASH, THING)


# Resolution


def refutation(
    inferences: Sequence[Inference], used: Sequence[Formula], query: Formula, deadline: Deadline
) -> Proof | None:
    """Resolve each rule's clause with its premises. None: a rule is so large that its parts were named."""
    steps: list[tuple[Compound, Formula, list[Compound]]] = []
    for atom, rule, theta in inferences:
        if atom[0] != THING:
            source = Not(query) if _is_query(atom) else rule.source if rule else None
            steps.append(
                (
                    atom,
                    Predication(atom) if source is None else source,
                    premises_of(rule, theta) if rule else [],
                )
            )
    if not (goal := steps[-1][0])[0].startswith("$"):
        steps.append(((CLASH,), Not(query), [goal]))
    sources = dict.fromkeys([*used, Not(query)])
    namer = Namer(symbols(sources), deadline)
    clauses = {source: clausify(source, namer) for source in sources}
    plans = []
    for atom, source, premises in steps:
        if not (plan := _clause_for(atom, premises, clauses[source])):
            return None
        plans.append((atom, source, *plan))
    needed = {(source, clause) for _, source, clause, _ in plans}
    given = [
        (source, clause) for source in sources for clause in clauses[source] if (source, clause) in needed
    ]
    lines = [Line(clause, "premise", source=source) for source, clause in given]
    places, units = {each: place for place, each in enumerate(given)}, dict[Compound, int]()
    for atom, source, clause, meetings in deadline.pace(plans):
        units[atom] = _resolve_conditions(lines, places[source, clause], meetings, units)
    return Proof(query, tuple(used), tuple(lines), conversion=tuple(namer.conversion))


def _clause_for(
    atom: Compound, premises: list[Compound], clauses: Iterable[Clause]
) -> tuple[Clause, Meetings] | None:
    """Find the clause that has an instance which leads from these premises to the atom."""

    def meet(literals: Clause, theta: Substitution) -> Meetings | None:
        if not literals:
            return []
        (positive, own), rest = literals[0], literals[1:]
        for other in [atom] if positive else [None] if own[0] == EQUALS else premises:
            a, b = (own, other) if other else own[1:]
            fits = len(a) == len(b) if other else True
            if fits and unify(a, b, more := dict(theta)) and (others := meet(rest, more)) is not None:
                return [other, *others]
        return None

    for clause in clauses:
        concludes = any(positive for positive, _ in clause)
        if concludes != atom[0].startswith("$") and (meetings := meet(clause, {})) is not None:
            return clause, meetings
    return None


def _resolve_conditions(lines: list[Line], place: int, meetings: Meetings, units: dict[Compound, int]) -> int:
    """Add a line for each negative literal that goes, and give the place of the last."""
    left = dict(zip(lines[place].clause, meetings, strict=True))
    while first := next((literal for literal in left if not literal[0]), None):
        theta: Substitution = {}
        primes: Substitution = {}
        if met := left[first]:
            unit, rule = units[met], "resolve"
            parents: tuple[int, ...] = min(place, unit), max(place, unit)
            apart = primed(*(lines[parent].clause for parent in parents))
            fact = lines[unit].clause[0][1]
            primes, fact = (apart, fact) if place > unit else ({}, substitute(apart, fact))
            unify(substitute(primes, first[1]), fact, theta)
        else:
            parents, rule = (place,), "reflexivity"
            unify(first[1][1], first[1][2], theta)
        theta = {name: resolved(name, theta) for name in theta}
        gone = False, substitute(theta, substitute(primes, first[1]))
        left = {(sign, substitute(theta, substitute(primes, a))): each for (sign, a), each in left.items()}
        del left[gone]
        renaming = unprimed([*map(str, variables(atom for _, atom in left))])
        left = {(sign, substitute(renaming, atom)): each for (sign, atom), each in left.items()}
        place = len(lines)
        lines.append(Line(tuple(left), rule, parents, None, theta, renaming))
    return place


# Modus ponens


def chaining(
    program: Program, inferences: Sequence[Inference], used: Sequence[Formula], query: Formula
) -> Proof:
    """Derive the query, or false, line by line. To check "not derivable" it then needs all the sentences."""
    lines: list[Line] = []
    places: dict[Formula, int] = {}

    def state(formula: Formula, rule: str, *parents: int, unifier: Substitution | None = None) -> int:
        if formula not in places:
            places[formula], source = len(lines), formula if rule == "premise" else None
            lines.append(Line(formula, rule, parents, source, unifier or {}))
        return places[formula]

    def passed(positive: bool, atom: Compound) -> int:
        rule = "different names" if atom[0] == EQUALS else "comparison"
        return state(
            condition_formula(program, positive, atom), rule if atom[0] in BUILT_IN else "not derivable"
        )

    for sentence in used:
        state(sentence, "premise")
    for atom, rule, theta in inferences:
        if not rule or rule.source is None:
            continue
        source = standardise(rule.source)
        cited = [places[Predication(each)] for each in premises_of(rule, theta) if each[0] != THING]
        cited += [passed(positive, substitute(theta, test)) for positive, test in rule.tests]
        cited = [*dict.fromkeys(cited)]
        theta = theta | {name: substitute(theta, value) for name, value in rule.bindings.items()}
        if _is_query(atom):
            state(query, "rename", state(source, "combine" if cited else "valid", *cited, unifier=theta))
        else:
            given = state(source, "rename", state(rule.source, "premise"))
            state(
                FALSE if atom[0] == CLASH else Predication(atom), "modus ponens", given, *cited, unifier=theta
            )
    last = places[FALSE] if FALSE in places else places[query]
    rules = {**RULES, **database_rules(program.declared)}
    return Proof(query, tuple(used), tuple(lines[: last + 1]), rules=rules)
