"""TT-ENTAILS? (Russell and Norvig, figure 7.10): entailment by checking every model."""

from collections.abc import Sequence

from kb.counting.columns import PAGE_ATOMS, Page
from kb.formula import Formula
from kb.syntax.sentences import Sentence, Sentences
from kb.textbook.truth_table import truth_table


def tt_entails(sentences: Sentences, query: Sentence) -> bool:
    """Say whether the query is true in every model in which all the sentences are.

    >>> tt_entails(["A -> B", "A"], "B"), tt_entails(["A -> B", "B"], "A")
    (True, False)
    """
    table = truth_table(sentences, [query])
    *kb, alpha = table.formulas
    return tt_check_all(kb, alpha, table.atoms, {})


def tt_check_all(kb: list[Formula], alpha: Formula, symbols: Sequence[str], model: dict[str, bool]) -> bool:
    # The figure checks one model, when no symbol is left. A `Page` checks every model of the last few symbols
    # at once, which takes milliseconds for 20 symbols instead of minutes.
    if len(symbols) <= PAGE_ATOMS:
        models = Page(symbols, model)
        return not models.where_true(*kb) & ~models.where_true(alpha)  # alpha is true wherever the KB is
    p, *rest = symbols
    with_p, without_p = model | {p: True}, model | {p: False}
    return tt_check_all(kb, alpha, rest, with_p) and tt_check_all(kb, alpha, rest, without_p)
