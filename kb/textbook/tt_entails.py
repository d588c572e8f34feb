"""TT-ENTAILS? (Russell and Norvig, figure 7.10): entailment by checking every model."""

from collections.abc import Sequence

from kb.counting.columns import holds_in_every_model
from kb.formula import And, Formula
from kb.syntax.sentences import Sentence, Sentences
from kb.textbook.pl_true import truth_value
from kb.textbook.truth_table import truth_table


def tt_entails(sentences: Sentences, query: Sentence, *, as_printed: bool = False) -> bool:
    """Say whether the query is true in every model in which all the sentences are.

    With `as_printed`, the figure checks the models one by one. Otherwise thousands are checked at once.

    >>> tt_entails(["A -> B", "A"], "B"), tt_entails(["A -> B", "B"], "A")
    (True, False)
    """
    table = truth_table(sentences, [query])
    *kb, alpha = table.formulas
    if as_printed:
        return tt_check_all(And.of(kb), alpha, table.atoms, {})
    return holds_in_every_model(kb, alpha, table.atoms)


def tt_check_all(kb: Formula, alpha: Formula, symbols: Sequence[str], model: dict[str, bool]) -> bool:
    if not symbols:
        return bool(truth_value(alpha, model)) if truth_value(kb, model) else True
    p, *rest = symbols
    return all(tt_check_all(kb, alpha, rest, model | {p: value}) for value in (True, False))
