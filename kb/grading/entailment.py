"""Does one sentence entail another? The limit is on work, so the answer is the same on every machine."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from kb.clauses.cnf import encode
from kb.clauses.quotas import spell_out_quotas
from kb.clauses.vocabulary import Vocabulary
from kb.deadline import WORK_PER_SECOND, Deadline
from kb.engines.resolution import ResolutionEngine
from kb.errors import OutOfWork
from kb.formula import And, Atom, Formula, Implies
from kb.grading.clauses import Clause, atom_of, atoms_in, is_plain, signature
from kb.grading.steps import remembered
from kb.proofs.line import Line
from kb.syntax.first_order.formulas import Quantifier, free_variables
from kb.syntax.first_order.terms import written

WORK = WORK_PER_SECOND  # for one question


class Prover(NamedTuple):
    """What a first-order exercise needs of the prover. A propositional one never loads it."""

    entails: Callable[[Formula, Formula, float], bool | None]  # None: not decided within that much work
    clausify: Callable[
        [Formula], tuple[list[Clause], list[Line]]
    ]  # its clauses, and the lines that lead there
    counterexample: Callable[[Sequence[Formula], Formula, float], str | None]  # a world, in words


def entails(source: Formula, formula: Formula, prover: Prover | None) -> bool:
    if (answer := _decided(source, formula, prover)) is None:
        raise OutOfWork
    return answer


@remembered
def _decided(source: Formula, formula: Formula, prover: Prover | None) -> bool | None:
    if prover and not is_plain([*atoms_in(source), *atoms_in(formula)]):
        is_readable = arities_agree(source, formula) and not (source.atoms or formula.atoms)
        return is_readable and prover.entails(source, formula, WORK)
    vocabulary, deadline = Vocabulary(), Deadline(work=WORK)
    denial = encode(propositional(Implies(source, formula)), vocabulary, truth=False)
    try:
        return not isinstance(
            ResolutionEngine.decide(spell_out_quotas(denial, vocabulary).clauses, deadline), set
        )
    except OutOfWork:
        return None


def counterexample(sentences: Sequence[Formula], formula: Formula, prover: Prover | None) -> str | None:
    """Describe a world in which the sentences are true and the formula is false, if one is found."""
    claim: Formula = Implies(And.of(sentences), formula)
    if not claim.atoms and not is_plain([*atoms_in(claim)]):
        is_readable = arities_agree(claim, claim) and not free_variables(claim)
        return prover.counterexample(sentences, formula, WORK / 10) if prover and is_readable else None
    claim, vocabulary = propositional(claim), Vocabulary()
    clauses = spell_out_quotas(encode(claim, vocabulary, truth=False), vocabulary).clauses
    try:
        model = ResolutionEngine.decide(clauses, Deadline(work=WORK))
    except OutOfWork:
        return None
    if not isinstance(model, set):
        return None
    values = {name: "true" if vocabulary.number(name) in model else "false" for name in sorted(claim.atoms)}
    return ", ".join(f"{name} is {value}" for name, value in values.items())


def arities_agree(first: Formula, second: Formula) -> bool:
    both = signature(first) | signature(second)
    return len(dict(both)) == len(both)


@remembered
def propositional(formula: Formula) -> Formula:
    """Take each atomic sentence for an atom. The formula has no variables."""

    def plain(part: Formula, operands: list[Formula]) -> Formula:
        if isinstance(part, Quantifier):
            return operands[0]
        return Atom.unchecked(written(atom)) if (atom := atom_of(part)) else part.rebuilt(operands)

    return formula.fold(plain)
