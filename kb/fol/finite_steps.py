"""`explain` for a finite world: its ground sentences are explained, in the user's own words."""

from collections.abc import Iterator, Sequence

from kb.explaining.puzzle import Ground, Puzzle
from kb.explaining.step import Step
from kb.fol.finite_answer import FiniteAnswer
from kb.fol.theory import Theory
from kb.formula import FALSE, Formula
from kb.proofs.proof import Proof


def explain(theory: Theory, query: Formula | None, timeout: float | None) -> Iterator[Step]:
    """Like the sorts, the facts and rules of closed predicates are the setting, which no step has to cite."""
    world, reading = theory.world(timeout), theory.reading
    definitions = [sentence for sentence in theory.sentences if world.defines([sentence])]
    sentences: dict[Formula, list[Ground]] = {sentence: [] for sentence in theory.sentences}
    for formula, instances in world.origins.items():
        for sentence, scope in instances:
            sentences[sentence].append(Ground(formula, {str(name): value for name, value in scope.items()}))

    def prove(cited: Sequence[Formula], claim: Formula) -> Proof | None:
        return FiniteAnswer(Theory(reading, [*definitions, *cited]), claim, timeout).proof

    cells = [[*cell.has.values()] for cell in world.atoms.cells.values()]
    setting = "the declarations and the closed predicates" if definitions else "the declarations"
    puzzle = Puzzle(sentences, reading.labels, prove, timeout, cells, world.atoms.meaning, setting)
    asked = None if query is None else (FiniteAnswer(theory, query, timeout), world.ground(query, timeout))
    return puzzle.explain(FiniteAnswer(theory, FALSE, timeout), asked)
