"""A fast path in front of the parser, for the sentences that programs mostly write.

These are a clause, `literal -> clause` and `literal <=> clause`, spelt as they would be printed. One regular
expression recognises them, and the text is then split at its spaces. The parser gives the same formulas.
"""

import re
from functools import lru_cache

from kb.formula import Atom, Formula, Iff, Implies, Not, Or
from kb.syntax.names import CALL, RESERVED
from kb.syntax.spellings import MEANINGS

_WORDS = "|".join(sorted(word for word in {*MEANINGS, *RESERVED} if word.isidentifier()))
_NAME = rf"[A-Za-z]\w*+(?!\()(?:(?<=\d),\d++)*+|(?!{CALL})[A-Za-z]\w*+\(\w++(?:,\w++)*+\)"  # P1,2 or P(1,2)
_LITERAL = rf"~?(?!(?=[A-Za-z]++\b)(?:{_WORDS})\b)(?:{_NAME})"
_SENTENCE = re.compile(rf"{_LITERAL}(?: (<=>|->) {_LITERAL})?+(?: \| {_LITERAL})*+", re.ASCII)


def parse_fast(text: str, names: list[str]) -> Formula | None:
    """Give the formula, and add its atoms to `names`. Give None if the text has another shape."""
    if not (found := _SENTENCE.fullmatch(text)):
        return None
    if " " not in text:
        names.append(text.removeprefix("~"))
        return _literal(text)
    literals = text.split()[::2]  # every second word is a connective
    names += text.replace("~", "").split()[::2] if "~" in text else literals
    operands = tuple(map(_literal, literals))
    if not (arrow := found[1]):
        return Or.shallow(operands)
    if len(operands) > 2:
        operands = operands[0], Or.shallow(operands[1:])
    return (Iff if arrow == "<=>" else Implies).shallow(operands)


@lru_cache(maxsize=1024)
def _literal(text: str) -> Formula:
    return Not.shallow((_literal(text[1:]),)) if text[0] == "~" else Atom.unchecked(text)
