"""Every way to write an equation and a name. The connectives and quantifiers are in `kb.syntax.spellings`."""

import re
import unicodedata

from kb.syntax.names import CALL, HYPHEN, LETTER, PRIMES, QUOTED, RESERVED, TYPEFACES
from kb.syntax.naming import is_variable_name
from kb.syntax.spellings import QUANTIFIER

EQUALITY = r"(?:(?P<unequal>[!~/¬]=(?![=>])|[≠\uf0b9]|=\u0338|<>|\\neq?(?![A-Za-z])|\\not\s*+=)|==?+(?![>⇒]))"
COMPARISON_SIGN = r"<=(?![=>])|>=|[≤≥⩽⩾]|\\[lg]eq?\b|<(?![-<>=])|>(?!>)"
COMPARISON = dict.fromkeys(["≤", "⩽", r"\le", r"\leq"], "<=") | dict.fromkeys(
    ["≥", "⩾", r"\ge", r"\geq"], ">="
)

WORD = rf"[^\W\d]{LETTER}*+(?:{HYPHEN}{LETTER}++)*+(?:(?<=_)\{{\w++\}})?+['′’´″‴]*+"
NUMBER = rf"-?\d{LETTER}*+(?:\.\d++)?+"
# The variable of ∀x-P(x) ends at the minus.
VARIABLE = rf"(?!{QUANTIFIER})\??(?:[^\W\d](?=-)|{WORD})"
SYMBOL = rf"(?:\??{WORD}|{NUMBER}|{QUOTED})"


_CALL_OR_QUANTIFIER = re.compile(CALL), re.compile(QUANTIFIER)


def is_keyword(word: str) -> bool:
    call, quantifier = _CALL_OR_QUANTIFIER
    return bool(word in RESERVED or call.match(f"{word}(") or quantifier.match(f"{word} x"))


def normal_symbol(name: str) -> str:
    """Write a name as it is printed. It keeps its quotes if it would be read otherwise without them."""
    name = unicodedata.normalize("NFC", name)
    if not re.fullmatch(QUOTED, name):
        return name.replace("{", "").replace("}", "").translate(PRIMES)
    text = " ".join(name[1:-1].split())
    is_plain = re.fullmatch(f"{WORD}|{NUMBER}", text) and not is_variable_name(text)
    is_special = is_keyword(text) or re.search(TYPEFACES, text)
    return normal_symbol(text) if is_plain and not is_special else f'"{text}"'
