"""Telling a remark that has a number in it, such as "# 2024" or "(AIMA 7.5)", from a citation."""

import re
from collections.abc import Callable

from kb.grading.read.layout import label_of
from kb.grading.steps import Claims, Cue, Label

_ASIDE = re.compile(r"(?<!\S)(?:\([^()]*+\)|\[[^][]*+\]|#[^#]*+)")
_NUMBER = re.compile(r"\d++(?:\.\d++)*+")
_CITING_WORD = r"(?i:\b(?:from|of|with|by|using|via|and)\b)"
_AWAITS_A_STEP = re.compile(rf"(?:{_CITING_WORD}|[+&])\s*+$")
_CITATION = re.compile(
    rf"{_CITING_WORD}\W*+(?:steps? |lines? )?[^\W\d]?\d"
    r"|(?<![\d.:])\d{1,3}+(?![\w.:])\W++(?:[^\W\d]{1,5}+\W++)?[^\W\d]?\d{1,3}+(?![\w:]|\.\d)"
)
_ONLY_STEPS = re.compile(r"(?i)(?:\W|steps?|lines?|clauses?|and|[^\W\d]?\d++[a-z]?)*+")


def without_asides(
    text: str, own: Label | None, labels: frozenset[Label], read: Callable[[str], Claims]
) -> str:
    """Leave out each comment or bracket whose numbers need not be those of the step's parents."""

    def is_aside(found: re.Match[str]) -> bool:
        aside, before, numbers = found[0], text[: found.start()], _NUMBER.findall(found[0])
        if not numbers or _AWAITS_A_STEP.search(before) or _CITATION.search(aside):
            return False
        if not _ONLY_STEPS.fullmatch(aside):
            return read(aside).cues <= {Cue.UNKNOWN, Cue.STEP, Cue.RESULT}
        label = label_of(numbers[0])
        if len(numbers) > 1 or (label not in labels and len(numbers[0]) > 2):  # a year, or a section
            return len(numbers) == 1
        is_one_of_two = len(read(before + text[found.end() :]).cited) == 1
        is_own = own is not None and label is not None and own[1:] == label[1:]
        return not is_one_of_two and (is_own or aside.startswith("# "))

    return _ASIDE.sub(lambda found: "" if is_aside(found) else found[0], text)
