"""Random right proofs that convert each sentence stage by stage, and the same with one stage changed."""

from itertools import count
from random import Random

import z3

from kb import KB, And, Atom, Iff, Implies, Not, Or
from kb.deadline import Deadline
from kb.fol.question import Question
from kb.syntax.first_order.formulas import (
    Exists,
    ForAll,
    Predication,
    Quantifier,
    disjunction,
    free_variables,
)
from kb.syntax.first_order.terms import substitute

THING = z3.DeclareSort("Thing")
IN_Z3 = {And: z3.And, Or: z3.Or, Not: z3.Not, Implies: z3.Implies, Iff: lambda a, b: a == b}
IN_Z3 |= {ForAll: z3.ForAll, Exists: z3.Exists}
DUAL = {And: Or, Or: And, ForAll: Exists, Exists: ForAll}


def in_z3(part, sort=THING):
    if isinstance(part, str):
        return z3.Const(part, THING)
    if isinstance(part, tuple):
        return z3.Function(part[0], *[THING] * len(part[1:]), sort)(*map(in_z3, part[1:]))
    if isinstance(part, Predication | Atom):
        return in_z3((part.name,) if isinstance(part, Atom) else part.atom, z3.BoolSort())
    bound = [in_z3(part.variable)] if isinstance(part, Quantifier) else []
    return IN_Z3[type(part)](*bound, *map(in_z3, part.operands))


def has_a_model(*formulas):
    """Give None if z3 cannot tell."""
    solver = z3.Solver()
    solver.set(rlimit=200_000)
    solver.add(*(in_z3(ForAll.over(free_variables(each), each)) for each in formulas))
    return {"sat": True, "unsat": False}.get(str(solver.check()))


def differ(first, second):
    return has_a_model(Not(Iff(*(ForAll.over(free_variables(each), each) for each in (first, second)))))


def sentence(random, is_first_order, depth, scope=()):
    if is_first_order and depth and len(scope) < 2 and random.random() < (0.3 if scope else 0.8):
        name = "xy"[len(scope)]
        body = sentence(random, True, depth, (*scope, name))
        return random.choice([ForAll, Exists])(name, body) if name in free_variables(body) else body
    if depth and random.random() < 0.85:
        parts = (sentence(random, is_first_order, depth - 1, scope) for _ in range(2))
        formula = random.choice([And, And, Or, Or, Implies, Implies, Iff])(*parts)
    elif is_first_order:
        name = random.choice("PQR")
        terms = (random.choice([*scope, *scope, ("A",)]) for _ in range(1 + (name == "R")))
        formula = Predication((name, *terms))
    else:
        formula = Atom(random.choice("PQRST"))
    return Not(formula) if random.random() < 0.25 else formula


# The conversion shares no code with the grader's.


def rewriting(kind, rule):
    return lambda formula: formula.fold(
        lambda part, parts: rule(*parts) if isinstance(part, kind) else part.rebuilt(parts)
    )


def inwards(part, truth=True):
    if isinstance(part, Not):
        return inwards(part.operands[0], not truth)
    if not part.operands:
        return part if truth else Not(part)
    kind, parts = type(part) if truth else DUAL[type(part)], [inwards(each, truth) for each in part.operands]
    return kind(part.variable, *parts) if isinstance(part, Quantifier) else kind.flat(parts)


def renamed(part, name_for, theta, outer=()):
    """Replace each bound variable. A quantifier whose variable becomes a term is dropped."""
    if isinstance(part, Predication):
        return Predication(substitute(theta, part.atom))
    if not isinstance(part, Quantifier):
        return part.rebuilt([renamed(each, name_for, theta, outer) for each in part.operands])
    new = name_for(part, outer)
    if isinstance(new, tuple):
        return renamed(part.body, name_for, theta | {part.variable: new}, outer)
    return type(part)(new, renamed(part.body, name_for, theta | {part.variable: new}, (*outer, new)))


def clauses(part):
    if isinstance(part, And):
        return [clause for each in part.operands for clause in clauses(each)]
    if isinstance(part, Or):
        first, *rest = part.operands
        return [Or.flat([a, b]) for a in clauses(first) for b in clauses(Or.of(rest))]
    return [part]


def stages(formula, numbers):
    """Yield each stage that changes the formula, with the words for it."""
    variables = (f"x{number}" for number in count(1))

    def skolem(part, outer):
        return (f"Sk{next(numbers)}", *outer) if isinstance(part, Exists) else part.variable

    for words, step in {
        "biconditional elimination in": rewriting(Iff, lambda a, b: Implies(a, b) & Implies(b, a)),
        "implication elimination in": rewriting(Implies, lambda a, b: Or(Not(a), b)),
        "De Morgan": inwards,
        "standardise": lambda each: renamed(each, lambda *_: next(variables), {}),
        "Skolemise": lambda each: renamed(each, skolem, {}),
        "drop quantifiers in": rewriting(ForAll, lambda body: body),
        "CNF of": lambda each: And.of(clauses(each)),
    }.items():
        if (new := step(formula)) != formula:
            yield words, (formula := new)


def right_proof(seed, is_first_order):
    """Give the sentences, the query, the lines as (formula, justification), and the number of stages."""
    random = Random(seed)
    while True:
        *told, query = (
            sentence(random, is_first_order, random.randint(1, 2)) for _ in range(random.randint(1, 4))
        )
        if random.random() < 0.3:  # the query is then valid, and its negation a contradiction
            told, query = [], Implies(And.of(told) if told else query, query)
        if has_a_model(*told, Not(query)) is not False:
            continue
        lines, found, numbers = [], {}, count(1)
        for source, words in [*((each, "premise") for each in told), (Not(query), "negated query")]:
            lines.append((source, words))
            for words, stage in stages(source, numbers):
                lines.append((stage, f"{words} {len(lines)}"))
            found |= dict.fromkeys(clauses(lines[-1][0]), len(lines))
        if len(found) < 30 and (rest := refutation(found, len(lines), is_first_order)):
            whole = [place for place, (formula, _) in enumerate(lines) if not is_clause(formula)]
            if whole:
                return told, query, lines + rest, whole


def is_clause(formula):
    return all(isinstance(part, Or) or not part.operands or is_literal(part) for part in formula.parts())


def is_literal(part):
    return isinstance(part, Not) and not part.operands[0].operands


def refutation(found, start, is_first_order):
    """List every clause, and let the prover resolve them. Its own premises are then found to be repeats."""
    lines = [(clause, f"from {stage}") for clause, stage in found.items()]
    closed = [ForAll.over(free_variables(each), each) for each in found]
    if is_first_order:
        question = Question(closed, Predication(("Never",)), Deadline(60))
        question.answer()
        proof = question.proof()
    else:
        proof = KB(*closed).prove("false")
    first = start + len(lines) + 1
    for step in proof.steps:
        clause = disjunction(step.clause) if is_first_order else " | ".join(step.clause) or "[]"
        lines.append((clause, ", ".join(str(first + parent) for parent in step.parents)))
    return lines


def changed(formula, random):
    """Make a slip at one place: in a sign, a connective, a quantifier, or by leaving out a part."""
    target = random.choice([*formula.parts()])

    def slips(part):
        yield Not(part)
        if isinstance(part, Quantifier):
            yield DUAL[type(part)](part.variable, part.body)
            if isinstance(inner := part.body, Quantifier):
                yield type(inner)(inner.variable, type(part)(part.variable, inner.body))
        elif isinstance(part, Not):
            yield part.operands[0]
        elif part.operands:
            first, *rest = part.operands
            yield from (
                kind(first, type(part).of(rest) if rest[1:] else rest[0]) for kind in (And, Or, Implies, Iff)
            )
            yield random.choice(part.operands)

    new = random.choice([*slips(target)])
    return formula.fold(lambda part, parts: new if part is target else part.rebuilt(parts))


def with_a_wrong_stage(lines, whole, seed):
    """Give the lines and the place of the change, or None if no change that was tried alters the meaning."""
    random = Random(seed)
    for _ in range(50):
        place = random.choice(whole)
        formula, words = lines[place]
        if differ(formula, new := changed(formula, random)):
            return [*lines[:place], (new, words), *lines[place + 1 :]], place
    return None


def written(lines):
    return "\n".join(f"{number}. {formula}   {words}" for number, (formula, words) in enumerate(lines, 1))
