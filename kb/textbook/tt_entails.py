"""TT-ENTAILS? (Russell and Norvig, figure 7.10): entailment by checking every model."""

from collections.abc import Sequence

from kb.formula import Formula
from kb.sentences import Sentence, Sentences, as_formula
from kb.textbook.truth_table import PAGE_ATOMS, Page, truth_table


def tt_entails(sentences: Sentences, query: Sentence) -> bool:
    """Say whether the query is true in every model in which all the sentences are.

    >>> tt_entails(["A -> B", "A"], "B"), tt_entails(["A -> B", "B"], "A")
    (True, False)
    """
    table = truth_table(sentences, as_formula(query))
    *kb, alpha = table.formulas
    return tt_check_all(kb, alpha, table.atoms, {})


def tt_check_all(kb: list[Formula], alpha: Formula, symbols: Sequence[str], model: dict[str, bool]) -> bool:
    # The figure goes on until no symbol is left, and checks one model. We stop sooner and check all the ways
    # to complete the model at once, which takes milliseconds for 20 symbols instead of minutes.
    if len(symbols) <= PAGE_ATOMS:
        models = Page(symbols, model)
        return not models.where_true(*kb) & ~models.where_true(alpha)
    p, *rest = symbols
    return all(tt_check_all(kb, alpha, rest, model | {p: value}) for value in (True, False))
