"""Fitch proofs that use every rule, ways to spoil them, and z3's word on each line."""

import re
from functools import cache
from random import Random

import z3

from kb import FALSE, And, Iff, Implies, Not, Or
from kb.grading import grade
from kb.proofs.checker.fitch import FITCH
from kb.syntax.first_order.formulas import Exists, ForAll, Predication, Quantifier
from kb.syntax.first_order.reading import Reading

# Each dot is one level of depth.
PROOFS = """
P ∨ Q :PR; P → S :PR; ¬Q :PR; .P :AS; .S :→E 2 4; .Q :AS; .⊥ :¬E 3 6
.S :X 7; S :∨E 1 4-5 6-8; P :DS 1 3; S ∧ P :∧I 9 10

.P ∧ Q :AS; .Q :∧E 1; .P :∧E 1; .Q ∧ P :∧I 2 3; .Q ∧ P :AS; .P :∧E 5
.Q :∧E 5; .P ∧ Q :∧I 6 7; (P ∧ Q) ↔ (Q ∧ P) :↔I 1-4 5-8

P ↔ Q :PR; ¬(Q ∧ S) :PR; S :PR; ¬Q ∨ ¬S :DeM 2; .P :AS; .Q :↔E 1 5; .Q ∧ S :∧I 6 3; .⊥ :¬E 2 7; ¬P :¬I 5-8

¬P → ¬Q :PR; .Q :AS; ..¬Q :AS; ..⊥ :¬E 2 3; .¬¬Q :¬I 3-4; .¬¬P :MT 1 5; .P :DNE 6; Q → P :→I 2-7

.P :AS; .P ∨ ¬P :∨I 1; .¬P :AS; .P ∨ ¬P :∨I 3; P ∨ ¬P :LEM 1-2 3-4

∃x F(x) :PR; ∀x (F(x) → G(x)) :PR; .F(a) :AS; .F(a) → G(a) :∀E 2
.G(a) :→E 3 4; .∃x G(x) :∃I 5; ∃x G(x) :∃E 1 3-6

∃x ∀y L(x, y) :PR; .∀y L(a, y) :AS; .L(a, b) :∀E 2
.∃x L(x, b) :∃I 3; ∃x L(x, b) :∃E 1 2-4; ∀y ∃x L(x, y) :∀I 5

¬(∃x F(x)) :PR; G(c) :PR; ∀x ¬F(x) :CQ 1
.F(a) :AS; ..¬G(a) :AS; ..¬F(a) :∀E 3; ..⊥ :¬E 4 6; .G(a) :IP 5-7
F(a) → G(a) :→I 4-8; ∀x (F(x) → G(x)) :∀I 9

L(c, c) :PR; .c = a :AS; .L(a, c) :=E 1 2; .c = c :=I; .a = c :=E 2 4
.L(a, c) ∧ (a = c) :∧I 3 5
(c = a) → (L(a, c) ∧ (a = c)) :→I 2-6; ∀x ((c = x) → (L(x, c) ∧ (x = c))) :∀I 7

∃x F(x) :PR; ∃x G(x) :PR; .F(a) :AS; ..G(b) :AS; ..F(a) ∧ G(b) :∧I 3 4; ..∃y (F(a) ∧ G(y)) :∃I 5
.∃y (F(a) ∧ G(y)) :∃E 2 4-6; .∃x ∃y (F(x) ∧ G(y)) :∃I 7; ∃x ∃y (F(x) ∧ G(y)) :∃E 1 3-8

∀x L(x, x) :PR; .F(b) :AS; .L(a, a) :∀E 1; .F(b) :R 2; .F(b) ∧ L(a, a) :∧I 3 4; .∀x (F(b) ∧ L(x, x)) :∀I 5
F(b) → (∀x (F(b) ∧ L(x, x))) :→I 2-6
"""
SWAPS = "abc", "xy", "PQS", "FG", "∧∨→↔", "∀∃"


def rows_of(proof):
    """Give the depth, formula, rule and citations of each line."""
    found = [re.fullmatch(r"(\.*)(.*) :(\S+) ?(.*)", row).groups() for row in re.split("; |\n", proof)]
    return [[len(dots), *rest] for dots, *rest in found]


RIGHT = [rows_of(proof) for proof in PROOFS.strip().split("\n\n")]


def spoiled(seed):
    random = Random(seed)
    right = random.choice(RIGHT)
    rows = [[*row] for row in right]
    while rows == right or random.random() < 0.25:
        start, kind = random.randrange(len(rows)), random.randrange(8)
        row = rows[start]
        signs = random.choice([each for each in SWAPS if set(each) & set(row[1])] or SWAPS)
        old, new = random.choice([each for each in signs if each in row[1]] or signs), random.choice(signs)
        if kind == 0:
            row[0] = max(0, row[0] + random.choice([-1, 1]))
        elif kind == 1:
            row[2] = random.choice([*FITCH, "AS", "PR"])
        elif kind == 2:
            row[3] = re.sub(
                r"\d+", lambda n: random.choice([n[0], str(random.randint(1, len(rows)))]), row[3]
            )
        elif kind == 3:
            row[1] = f"¬({row[1]})"
        elif kind == 4:
            row[1] = re.sub(old, lambda _: random.choice([old, new]), row[1])  # noqa: B023
        else:  # a change in many lines leaves most steps fitting, and may make a name stale
            for each in rows if kind == 5 else rows[start:] if kind == 6 else rows[: start + 1]:
                each[1] = each[1].replace(old, new)
    return rows


def graded(rows, layout=0):
    """The exercise is what the proof itself claims."""
    forms = "{indent}{0} :{1} {2}", "{n:2}. {indent}{0}    {1} {2}", "{n:2} | {bars}{0}    {2} {1}"
    text = "\n".join(
        forms[layout].format(*row, n=n, indent="    " * depth, bars="| " * depth)
        for n, (depth, *row) in enumerate(rows, 1)
    )
    return grade(text, [row[1] for row in rows if row[2] == "PR"], rows[-1][1], keep_going=True)


def is_accepted(rows, layout):
    try:
        return graded(rows, layout).correct
    except ValueError:  # the spoiled exercise cannot be read
        return False


THING = z3.DeclareSort("Thing")
MEANINGS = {And: z3.And, Or: z3.Or, Not: z3.Not, Implies: z3.Implies, Iff: lambda a, b: a == b}
MEANINGS |= {ForAll: z3.ForAll, Exists: z3.Exists}


def in_z3(formula):
    if isinstance(formula, Predication):
        name, *terms = formula.atom
        things = [z3.Const(term[0], THING) for term in terms]
        if name == "=":
            return things[0] == things[1]
        return z3.Function(name, *[THING] * len(things), z3.BoolSort())(*things)
    if formula == FALSE:
        return z3.BoolVal(False)
    bound = [z3.Const(formula.variable, THING)] if isinstance(formula, Quantifier) else []
    return MEANINGS[type(formula)](*bound, *map(in_z3, formula.operands))


@cache
def follows(premises, conclusion):
    """Give None if z3 cannot tell."""
    *told, goal = map(in_z3, Reading("logic").read([*premises, conclusion])[1])
    solver = z3.Solver()
    solver.set(timeout=5000)
    solver.add(*told, z3.Not(goal))
    return {"unsat": True, "sat": False}.get(str(solver.check()))


def verdicts(rows):
    """Say whether each line follows from the premises and its open assumptions; then the conclusion."""
    premises, opened = [row[1] for row in rows if row[2] == "PR"], []
    for depth, formula, rule, _ in rows:
        opened = [(level, each) for level, each in opened if level < depth + (rule != "AS")]
        if rule == "AS":
            opened.append((depth, formula))
        yield follows((*premises, *(each for _, each in opened)), formula)
    yield follows((*premises,), rows[-1][1])
