"""Convert a sentence to CNF. It has six connectives, of every kind, and needs every stage."""

from itertools import combinations, pairwise
from random import Random

from kb.exercises.sheets import Exercise, atoms, shape_of
from kb.formula import And, Formula, Iff, Implies, Not, Or
from kb.output.documents import Document, Paragraph, notation
from kb.textbook.cnf_stages import cnf_stages

SIGNS = "~", "&", "|", "->", "<=>"
TITLE = "Conjunctive normal form"
INSTRUCTIONS = (
    f"Convert each sentence to CNF, and show each stage: eliminate {notation('<=>')}, eliminate "
    f"{notation('->')}, move {notation('~')} inwards, and distribute {notation('|')} over {notation('&')}. "
    "Then drop any repeated literals, repeated clauses and tautologies. "
    f"The connectives bind in this order, tightest first: {', '.join(map(notation, SIGNS))}."
)
ATOMS, CLAUSES, MOST_UNTIDIED = 4, 4, 6


def draw(random: Random) -> Exercise | None:
    parts = atoms(random, ATOMS)
    parts += random.sample(parts, 2)
    connectives = random.sample([And, Or, Implies, Iff, random.choice([And, Or, Implies])], 5)
    negated = random.randrange(len(connectives))
    for turn, connective in enumerate(connectives):
        left, right = (parts.pop(random.randrange(len(parts))) for _ in range(2))
        if left == right or left in right.operands or right in left.operands:
            return None
        parts.append(Not(connective(left, right)) if turn == negated else connective(left, right))
    [sentence] = parts
    if not CLAUSES <= sentence.fold(clause_counts)[0] <= MOST_UNTIDIED:
        return None
    *worked, cnf = (stage.formula for stage in cnf_stages(sentence))
    if any(before == after for before, after in pairwise(worked)) or not is_fair(cnf):
        return None
    sentence = worked[0]  # (A | B) | C is set as A | B | C, or dropping its brackets would be a stage
    question = Document(Paragraph(notation(sentence)))
    solution, marking = cnf_stages(sentence).document(), {"kind": "cnf", "sentence": str(sentence)}
    return Exercise(question, solution, [sentence], cnf, shape_of([sentence]), marking=marking)


def clause_counts(part: Formula, operands: list[tuple[int, int]]) -> tuple[int, int]:
    """Count the clauses that a formula multiplies out to, and those of its negation."""
    if len(operands) < 2:
        return operands[0][::-1] if operands else (1, 1)
    (a, not_a), (b, not_b) = operands
    return {
        And: (a + b, not_a * not_b),
        Or: (a * b, not_a + not_b),
        Implies: (not_a * b, a + not_b),
        Iff: (not_a * b + not_b * a, (a + not_b) * (b + not_a)),
    }[type(part)]


def is_fair(cnf: Formula) -> bool:
    """Ask for a CNF of the set size that has all the atoms, and no clause that holds another."""
    clauses = [set(clause.operands) if isinstance(clause, Or) else {clause} for clause in cnf.operands]
    fits = isinstance(cnf, And) and len(clauses) == CLAUSES and len(cnf.atoms) == ATOMS
    return fits and not any(a <= b or b <= a for a, b in combinations(clauses, 2))
