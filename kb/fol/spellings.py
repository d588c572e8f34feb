"""Every way to write an equation and a name. The connectives and quantifiers are in `kb.spellings`."""

import re
import unicodedata

from kb.names import CALL, LETTER, PRIMES, QUOTED, RESERVED
from kb.spellings import QUANTIFIER

EQUALITY = r"(?:(?P<unequal>[!~/¬]=(?![=>])|[≠\uf0b9]|=\u0338|<>|\\neq?(?![A-Za-z])|\\not\s*+=)|==?+(?![>⇒]))"

WORD = rf"[^\W\d]{LETTER}*+(?:(?<=_)\{{\w++\}})?+['′’´″‴]*+"
NUMBER = rf"-?\d{LETTER}*+(?:\.\d++)?+"
VARIABLE = rf"(?!{QUANTIFIER})\??{WORD}"
SYMBOL = rf"(?:\??{WORD}|{NUMBER}|{QUOTED})"


def is_variable_name(name: str) -> bool:
    """Say whether a name is a variable even where no quantifier binds it.

    >>> [name for name in "x y2 z' ?who X socrates".split() if is_variable_name(name)]
    ['x', 'y2', "z'", '?who']
    """
    return name[0] in "$?" or (name[0].islower() and not name[1:].strip("_0123456789₀₁₂₃₄₅₆₇₈₉'"))


def normal_symbol(name: str) -> str:
    """Write a name as it is printed. It keeps its quotes if it would be read otherwise without them."""
    name = unicodedata.normalize("NFC", name)
    if not re.fullmatch(QUOTED, name):
        return name.replace("{", "").replace("}", "").translate(PRIMES)
    text = " ".join(name[1:-1].split())
    is_plain = re.fullmatch(f"{WORD}|{NUMBER}", text) and not is_variable_name(text)
    is_special = text in RESERVED or re.match(CALL, f"{text}(") or re.match(QUANTIFIER, f"{text} x")
    return normal_symbol(text) if is_plain and not is_special else f'"{text}"'
