"""Prove a query by resolution. The shortest refutation has a chosen number of resolution steps.

It is grown backwards from the empty clause, each step on an atom of its own. So no premise of it can be
spared, and a refutation that uses n + 1 clauses has at least n steps.
"""

from collections.abc import Collection
from random import Random

from kb.exercises.sheets import Exercise, atoms, listed, shape_of, to_prove
from kb.formula import And, Atom, Formula, Implies, Not, Or, Xor
from kb.output.documents import Document, Paragraph, notation
from kb.proofs.checker import opposite
from kb.proofs.line import Line
from kb.proofs.proof import Proof
from kb.syntax.parser import parse

TITLE = "Resolution"
INSTRUCTIONS = (
    "Convert the sentences and the negated query to clauses, and derive the empty clause by resolution. "
    "Number your steps, and give the two parents of each resolvent. You may not need every sentence."
)
WIDEST = 3  # literals in a clause

OrderedClause = tuple[str, ...]


def draw(random: Random, steps: int = 5) -> Exercise | None:
    spare, *pivots = map(str, atoms(random, steps + 1))
    leaves, parents = grow(random, pivots)
    denied = random.sample(leaves, random.randint(1, 2))  # the clauses of the negated query
    kept = [clause for clause in leaves if clause not in denied]
    if len(kept) < 2 or sum(map(len, denied)) > 2:
        return None
    # The spare atom has no complement anywhere, so its clause cannot shorten the proof.
    decoy = [spare, *random.sample(pivots, random.randint(1, 2))]
    kept.append(tuple(sorted(random.choice([name, opposite(name)]) for name in decoy)))
    random.shuffle(kept)
    sources = {clause: disguised(random, clause) for clause in kept}
    sentences = tuple(sources.values())
    query = Or.of([And.of([parse(opposite(literal)) for literal in clause]) for clause in denied])

    sources |= dict.fromkeys(denied, Not(query))
    order = [*(clause for clause in sources if clause in leaves), *reversed(parents)]
    lines = [
        Line(clause, "resolve", tuple(sorted(map(order.index, parents[clause]))))
        if clause in parents
        else Line(clause, "premise", source=sources[clause])
        for clause in order
    ]
    question = Document(Paragraph(f"Prove {notation(query)} from these sentences."), listed(sentences))
    solution = Proof(query, sentences, tuple(lines)).document()
    marking = to_prove(sentences, query, "resolution")
    return Exercise(question, solution, sentences, query, shape(kept, denied), marking=marking)


def grow(
    random: Random, pivots: list[str]
) -> tuple[list[OrderedClause], dict[OrderedClause, list[OrderedClause]]]:
    """Split a clause into two that resolve to it, once for each pivot. Give the leaves, and the splits."""
    leaves: list[OrderedClause] = [()]
    parents = {}
    for pivot in pivots:
        clause = leaves.pop(random.randrange(len(leaves)))
        halves: list[list[str]] = []
        while not halves or max(map(len, halves)) > WIDEST:
            halves = [[pivot], [opposite(pivot)]]
            for literal in clause:
                for half in random.choice([halves[:1], halves[1:], halves]):
                    half.append(literal)
        parents[clause] = [tuple(sorted(half, key=lambda literal: literal.lstrip("~"))) for half in halves]
        leaves += parents[clause]
    return leaves, parents


def disguised(random: Random, clause: OrderedClause) -> Formula:
    """Write ~A | B | C as A -> B | C, or in another way that a student must undo."""
    literals = sorted(clause, key=lambda literal: not literal.startswith("~"))
    cut = random.randrange(len(literals))
    if not cut:
        return Or.of(list(map(parse, clause)))
    conditions = [parse(opposite(literal)) for literal in literals[:cut]]
    return Implies(And.of(conditions), Or.of(list(map(parse, literals[cut:]))))


def shape(kept: Collection[OrderedClause], denied: Collection[OrderedClause]) -> int:
    """See through the disguises, and through swapping an atom with its negation: name each literal anew."""

    def named(literal: str) -> Formula:
        return Atom(literal.replace("~", "not_"))

    clauses = {clause: Or.of(list(map(named, clause))) for clause in [*kept, *denied]}
    names = {literal.lstrip("~") for clause in clauses for literal in clause}
    pairs = [Xor(named(name), named(opposite(name))) for name in names]
    return shape_of([*pairs, *(Not(each) if clause in denied else each for clause, each in clauses.items())])
