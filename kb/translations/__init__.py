"""Marking a translation into logic: does the answer say what the key does, or more, or less?"""

from functools import lru_cache

from kb.formula import FALSE, TRUE, Formula
from kb.syntax.sentences import Sentences, gathered
from kb.translations.comparison import Comparison
from kb.translations.reading import Setting, read_together
from kb.translations.symbols import slips_in
from kb.translations.worlds import Search, search

__all__ = ["Comparison", "compare"]


def compare(
    answer: Sentences,
    key: Sentences,
    background: Sentences = (),
    *,
    names: str | None = None,
    first_order: bool | None = None,
) -> Comparison:
    """Compare what two sentences say, in the worlds where the background sentences are true.

    >>> compare("~Wet -> ~Rain", "Rain -> Wet").relation
    'equivalent'
    >>> found = compare("exists x. Cat(x) -> Black(x)", "exists x. Cat(x) & Black(x)")
    >>> found.relation, found.witness.size
    ('weaker', 1)
    """
    ours, theirs, setting = read_together(
        gathered(answer), gathered(key), gathered(background), names, first_order
    )
    only_answer, only_key = _search(ours, theirs, setting), _search(theirs, ours, setting)
    if only_answer.exists is False and _search(TRUE, FALSE, setting).exists is False:
        raise ValueError("the background sentences clash, so every answer would be equivalent to the key.")
    return Comparison(ours, theirs, only_answer, only_key, tuple(slips_in(ours, theirs, setting)))


@lru_cache(maxsize=1024)  # many students of a class give the same answer
def _search(true: Formula, false: Formula, setting: Setting) -> Search:
    return Search(False) if true == false else search(true, false, setting)
