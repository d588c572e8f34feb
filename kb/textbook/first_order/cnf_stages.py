"""Conversion of a first-order sentence to CNF, one step at a time (Russell and Norvig, section 9.5.1)."""

from collections.abc import Callable
from functools import partial

from kb.clauses import rewriting
from kb.fol.clausify import Namer, skolemise, standardise
from kb.formula import Atom, Formula
from kb.syntax.first_order.formulas import Exists, ForAll, Predication, Quantifier, symbols
from kb.syntax.first_order.reading import Reading
from kb.syntax.sentences import Sentence
from kb.textbook import cnf_stages as propositional
from kb.textbook.cnf_stages import Stage, Stages


def fol_cnf_stages(sentence: Sentence, namer: Namer | None = None, *, names: str | None = None) -> Stages:
    """Give the formula after each step. Sentences that share a `namer` get different Skolem symbols.

    >>> print(fol_cnf_stages("forall x. Person(x) -> exists y. Has(x, y)")[-1].formula)
    ~Person(x) | Has(x, Sk1(x))
    """
    stages = Stages(formula := Reading(names).read([sentence])[1][0])
    steps: dict[str, Callable[[Formula], Formula]] = {
        "Write out counts and xor": rewriting.write_out,
        "Eliminate <=>": rewriting.eliminate_iff,
        "Eliminate ->": rewriting.eliminate_implies,
        "Move ~ inwards": partial(rewriting.move_not_inwards, negate=_negate),
        "Standardise variables": standardise,
        "Skolemise": partial(skolemise, namer=namer or Namer(symbols([formula]))),
        "Drop universal quantifiers": drop_quantifiers,
        "Distribute | over &": partial(_as_propositions, propositional.distribute),
        "Tidy": partial(_as_propositions, propositional.tidy_up),
    }
    for title, step in steps.items():
        formula = step(formula)
        stages.append(Stage(title, formula))
    return stages


def _negate(part: Formula, negated_operands: list[Formula]) -> Formula:
    """~forall x. p is exists x. ~p, and ~exists x. p is forall x. ~p."""
    if isinstance(part, Quantifier):
        return (Exists if isinstance(part, ForAll) else ForAll)(part.variable, *negated_operands)
    return ~part


def drop_quantifiers(formula: Formula) -> Formula:
    def dropped(part: Formula, operands: list[Formula]) -> Formula:
        return operands[0] if isinstance(part, ForAll) else part.rebuilt(operands)

    return formula.fold(dropped)


def _as_propositions(step: Callable[[Formula], Formula], formula: Formula) -> Formula:
    """With no quantifier left, a step may take each atomic sentence for a proposition."""
    atomic = dict.fromkeys(part for part in formula.parts() if isinstance(part, Predication))
    letters: dict[Formula, Formula] = {part: Atom(f"A{n}") for n, part in enumerate(atomic)}
    return _replace(step(_replace(formula, letters)), {letter: part for part, letter in letters.items()})


def _replace(formula: Formula, atoms: dict[Formula, Formula]) -> Formula:
    return formula.fold(lambda part, operands: atoms.get(part, part.rebuilt(operands)))
