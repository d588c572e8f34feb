"""The labels before sentences, such as R1: or 3. A label is kept as it was typed, to name its sentence."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from kb.formula import Formula
from kb.syntax.passage import Passage

# R1:  Rule 2:  1.  1)  (1)  [1]. A label has a number, so that "Query: Wet" is never told by accident.
LABEL = re.compile(r"\s*+(?:[^\W\d]++ ?\d++[a-z]? ?[:.)]|\d++[:.)]|\(\d++\)|\[\d++\])")
# With sorts, a word will do, as in rows:
WORD_LABEL = re.compile(r"\s*+(?!(?i:query|ask|goal|conclusion)\s*+:)[^\W\d][\w-]*+:(?![-=])")


def past_label(passage: Passage) -> Passage:
    """Set the label apart, if the text begins with one."""
    if not (label := LABEL.match(passage.text)):
        return passage
    return replace(passage.part(label.end(), len(passage.text)), label=label[0].strip())


def labels_of(
    given: Sequence[object],
    formulas: Sequence[Formula],
    is_declaration: Callable[[Any], object],
    has_sorts: bool,
) -> dict[Formula, str]:
    """Match the labels in a text with the formulas that were read from it."""
    if not (has_sorts or any(type(each) is Passage and each.label for each in given)):
        return {}
    labels = (_label_of(each, has_sorts) for each in given if not is_declaration(each))
    return {formula: label for formula, label in zip(formulas, labels, strict=True) if label}


def _label_of(sentence: object, has_sorts: bool) -> str | None:
    if isinstance(sentence, Passage):
        return sentence.label or _label_of(sentence.text, has_sorts)
    word = WORD_LABEL.match(sentence) if has_sorts and isinstance(sentence, str) else None
    return word[0].strip() if word else None
