"""Prove an atom by forward chaining. A set number of rules fire, and the query needs every one of them."""

from random import Random

from kb.exercises.sheets import Exercise, atoms, listed, shape_of, to_prove
from kb.formula import And, Formula, Implies
from kb.output.documents import Document, Paragraph, notation
from kb.textbook.pl_fc_entails import forward_chain

TITLE = "Forward chaining"
INSTRUCTIONS = (
    "Prove each query by forward chaining. List the symbols in the order in which you infer them, "
    "each with the rule that gives it. Some rules never fire."
)
FACTS, FIRING, IDLE, UNPROVABLE = 2, 5, 3, 2


def draw(random: Random) -> Exercise | None:
    symbols = atoms(random, FACTS + FIRING + UNPROVABLE)
    provable, unprovable = symbols[:-UNPROVABLE], symbols[-UNPROVABLE:]
    *lemmas, query = provable
    rules = [
        (random.sample(provable[:n], random.randint(1, 2)), provable[n]) for n in range(FACTS, len(provable))
    ]
    if {premise for premises, _ in rules for premise in premises} != set(lemmas):
        return None
    for _ in range(IDLE):  # each waits for a symbol that never comes
        missing, known = random.choice(unprovable), random.choice(lemmas)
        conclusion = random.choice([each for each in symbols[FACTS:] if each not in (missing, known)])
        rules.append(([missing, known], conclusion))
    written: list[Formula] = [Implies(And.of(sorted(premises, key=str)), head) for premises, head in rules]
    if len(set(written)) < len(written):
        return None
    sentences = [*random.sample(written, len(written)), *sorted(provable[:FACTS], key=str)]
    question = Document(Paragraph(f"Prove {notation(query)} from these sentences."), listed(sentences))
    solution = forward_chain(sentences, query).document()
    marking = to_prove(sentences, query, "chaining")
    return Exercise(question, solution, sentences, query, shape_of(sentences), marking=marking)
