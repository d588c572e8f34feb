"""Prove a conclusion by natural deduction. Arguments are drawn until a proof has the right size."""

from collections.abc import Sequence
from random import Random

from kb.base import KB
from kb.exercises.sheets import Exercise, atoms, listed, shape_of, to_prove
from kb.formula import And, Formula, Iff, Implies, Not, Or
from kb.natural import derive
from kb.output.documents import Document, Paragraph, notation

TITLE = "Natural deduction"
INSTRUCTIONS = (
    "Write a Fitch proof of each conclusion. Number your lines, mark premises PR and assumptions AS, "
    "and give the rule and the cited lines of every other line. You need every premise."
)
LINES = range(10, 14)  # of the key's proof
SUBPROOFS = 2
JOINING = And, Or, Or, Implies, Implies, Implies, Iff  # as often as each is drawn


def draw(random: Random) -> Exercise | None:
    letters = atoms(random, 4)
    *premises, conclusion = (sentence(random, random.sample(letters, size)) for size in (3, 2, 2))
    kb = KB(*premises)
    if not (kb.ask(conclusion) and kb.consistent() and len(kb.why(conclusion) or ()) == len(premises)):
        return None
    proof = derive(premises, conclusion)
    if proof is None or len(proof.rows) not in LINES:
        return None
    if sum(row.rule == "AS" for row in proof.rows) != SUBPROOFS:
        return None
    question = Document(Paragraph(f"Prove {notation(conclusion)} from these premises."), listed(premises))
    shape = shape_of([*premises, Not(Not(conclusion))])  # no premise has this form
    marking = to_prove(premises, conclusion, "fitch")
    return Exercise(question, proof.document(), premises, conclusion, shape, marking=marking)


def sentence(random: Random, letters: Sequence[Formula]) -> Formula:
    """Join the letters, each once, and negate some parts."""
    if len(letters) == 1:
        return Not(letters[0]) if random.random() < 0.25 else letters[0]
    cut = random.randrange(1, len(letters))
    joined = random.choice(JOINING)(sentence(random, letters[:cut]), sentence(random, letters[cut:]))
    return Not(joined) if random.random() < 0.1 else joined
