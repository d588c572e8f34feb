"""What an atom may be called, and the one way in which each name is then written."""

import re
import unicodedata

LETTER = r"[\w\u0300-\u036f\u0900-\u0dff\u0e31-\u0e4e]"  # \w leaves out accents and vowel signs
# A hyphen joins letters into a name, as in x-ray. Between two lone letters it is more likely a minus.
HYPHEN = r"(?:(?<=[^\W\d_]{2})-(?=[^\W\d_])|(?<=[^\W\d_])-(?=[^\W\d_]{2}))"
_INDEX = rf"(?:{LETTER}|[\s,.]|[+-](?=\d))++"
COORDINATES = rf"(?:(?<=[\d₀-₉]),[\d₀-₉]{LETTER}*+)*+"  # P1,2
_INDICES = rf"(?:(?:\[{_INDEX}\]|\({_INDEX}\)|\{{{_INDEX}\}})(?:_{LETTER}++)?+)*+"  # Pit(1,2), P[1,2]_0
PRIMES = str.maketrans({"′": "'", "’": "'", "´": "'", "″": "''", "‴": "'''"})
PLAIN = rf"[^\W\d]{LETTER}*+{COORDINATES}{_INDICES}['′’´″‴]*+"
HYPHENATED = (  # North-Gate, Safe(north-gate)
    rf"[^\W\d]{LETTER}*+(?:{HYPHEN}{LETTER}++)*+(?:\((?:{_INDEX}|{HYPHEN})++\))?+['′’´″‴]*+"
)
# Letters and digits as an equation editor sets them. Script and blackboard letters are other symbols.
TYPEFACES = "[\U0001d400-\U0001d49b\U0001d5a0-\U0001d7d7\U0001d7e2-\U0001d7ff\u210e"
TYPEFACES += "\uff10-\uff19\uff21-\uff3a\uff41-\uff5a]"
QUOTED = r'["“”„][^"“”„\x00-\x1f\x7f-\x9f\u2028\u2029]++["“”]'
NAME = rf"(?:{PLAIN}|{QUOTED})"

RESERVED = {"not", "Not", "NOT", "and", "or", "xor", "implies", "iff", "true", "True", "false", "False"}
RESERVED |= {"TRUE", "FALSE"}
# A connective written as a call, such as And(A, B). The last few are also ordinary words, so that
# Exclusive(Club) and Nor(1,2), which could not be calls, stay names.
CALL = (
    r"(?i:(?:at_?most|at_?least|exactly|not|negation|and|or|xor|implies|iff|equivalent)\s*+\("
    r"|(?:conjunction|disjunction|implication|biconditional|equivalence|equiv|nand|nor|xnor|ite|if|exclusive)"
    r"\s*+\((?!\s*+(?:\d|\w++\s*+\))))"
)

_SIGNS = r'["“”„~¬&|∧∨⊕→⇒↔⇔]|[-=]>|<[-=]|^[-!]'  # Atom("~A") is a slip, and Atom("A lies") is not
_is_plain = re.compile(PLAIN).fullmatch
_HOMOGLYPHS = str.maketrans("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧοАВЕКМНОРСТХаеорсух", "ABEZHIKMNOPTYXoABEKMHOPCTXaeopcyx")


def normal_name(name: str) -> str:
    """Write a name as it is printed. It has straight quotes if it needs any to be read back as an atom.

    >>> normal_name("Pit(1, 2)"), normal_name('"Rain"'), normal_name("“Ann  lies”")
    ('Pit(1,2)', 'Rain', '"Ann lies"')
    """
    if _is_plain(name) and name not in RESERVED:
        name = "".join(name.split())
        if not name.isascii():  # an accented letter has two encodings, and they look the same
            name = unicodedata.normalize("NFC", name).translate(PRIMES)
            if re.search(TYPEFACES, name):
                return f'"{name}"'
        return f'"{name}"' if "(" in name and re.match(CALL, name) else name
    if re.fullmatch(QUOTED, name) and (text := " ".join(name[1:-1].split())):
        is_plain = _is_plain(text) and text not in RESERVED
        return normal_name(text) if is_plain else unicodedata.normalize("NFC", f'"{text}"')
    if name.strip() not in ("", *RESERVED) and name.isprintable() and not re.search(_SIGNS, name):
        return normal_name(f'"{name}"')
    raise ValueError(
        f"{name!r} cannot name an atom. For a sentence, use parse. "
        """A name with such signs goes in double quotes, as in '"A & B"'."""
    )


def spelling_key(name: str) -> str:
    """Give the same for names that differ only in case, typeface, alphabet or the way of writing an index.

    >>> {spelling_key(name) for name in ["P1,2", "p_{1,2}", "P₁,₂", "P[1,2]", "P_1_2", "𝑃(1,2)"]}
    {'p1,2'}
    """
    if not name.isascii():
        name = unicodedata.normalize("NFKC", name).translate(_HOMOGLYPHS)
    name = name.lower()
    if not name.isidentifier():
        if "(" in name:
            name = name.replace("(", "_").replace(")", "")
        if "[" in name or "{" in name or name[0] == '"':
            name = re.sub(r'[\]}"]', "", re.sub(r"_?[\[{]", "_", name))
    if "_" in name:  # the first index has no mark before it, and each other has a comma
        head, _, indices = name.partition("_")
        name = (head + "," if head[-1:].isdigit() else head) + indices.replace("_", ",")
    return name
