"""Conversion of a first-order sentence to CNF, one step at a time (Russell and Norvig, section 9.5.1)."""

from collections.abc import Callable, Iterator
from functools import partial

from kb.clauses import rewriting
from kb.fol.clausify import Namer, skolemise, standardise
from kb.formula import TRUE, And, Formula, Not, Or
from kb.syntax.first_order.formulas import Exists, ForAll, Predication, Quantifier, symbols
from kb.syntax.first_order.reading import Reading
from kb.syntax.first_order.terms import Literal
from kb.syntax.sentences import Sentence
from kb.textbook import cnf_stages as propositional
from kb.textbook.cnf_stages import Stages


def fol_cnf_stages(sentence: Sentence, namer: Namer | None = None, *, names: str | None = None) -> Stages:
    """Give the formula after each step. Sentences that share a `namer` get different Skolem symbols.

    >>> print(fol_cnf_stages("forall x. Person(x) -> exists y. Has(x, y)")[-1].formula)
    ~Person(x) | Has(x, Sk1(x))
    """
    formula = Reading(names).read([sentence])[1][0]
    steps: dict[str, Callable[[Formula], Formula]] = {
        **propositional.FIRST_STEPS,
        "Move ~ inwards": partial(rewriting.move_not_inwards, negate=_negate),
        "Standardise variables": standardise,
        "Skolemise": partial(skolemise, namer=namer or Namer(symbols([formula]))),
        "Drop universal quantifiers": drop_quantifiers,
        "Distribute | over &": propositional.distribute,
        "Tidy": propositional.tidy_up,
    }
    return Stages(formula).through(steps)


def _negate(part: Formula, negated_operands: list[Formula]) -> Formula:
    """~forall x. p is exists x. ~p, and ~exists x. p is forall x. ~p."""
    if isinstance(part, Quantifier):
        return (Exists if isinstance(part, ForAll) else ForAll)(part.variable, *negated_operands)
    return ~part


def drop_quantifiers(formula: Formula) -> Formula:
    def dropped(part: Formula, operands: list[Formula]) -> Formula:
        return operands[0] if isinstance(part, ForAll) else part.rebuilt(operands)

    return formula.fold(dropped)


def clauses_of(sentence: Formula, namer: Namer) -> Iterator[list[Literal]]:
    cnf = fol_cnf_stages(sentence, namer)[-1].formula
    for clause in cnf.operands if isinstance(cnf, And) else [] if cnf == TRUE else [cnf]:
        literals = clause.operands if isinstance(clause, Or) else [clause]
        signed = ((False, each.operands[0]) if isinstance(each, Not) else (True, each) for each in literals)
        yield [(positive, part.atom) for positive, part in signed if isinstance(part, Predication)]
