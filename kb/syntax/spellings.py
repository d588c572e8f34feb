"""Every way to write a connective: as books print it, as programs do, and as it comes out when pasted."""

import re
import unicodedata
from collections.abc import Callable
from itertools import pairwise
from math import inf

from kb.formula import FALSE, TRUE, And, Cardinality, Formula, Iff, Implies, Not, Or, Xor
from kb.syntax.names import QUOTED, RESERVED, TYPEFACES

# U+F0xx are the characters of Word's Symbol and Wingdings fonts.
SPELLINGS = {
    "not": "~ ! ¬ ∼ ˜ ⌐ ￢ \uf0d8 \uf07e not Not NOT " r"\neg \lnot \sim",
    "and": "& && ∧ ⋀ ˄ Λ \uf0d9 /\\ and AND " r"\land \wedge \&",
    "xor": "⊕ ⊻ \uf0c5 xor XOR " r"\oplus \veebar",
    "or": "| || ∨ ⋁ ˅ \uf0da \\/ or OR v V " r"\lor \vee",
    "implies": "-> => ==> --> >> → ⇒ ⟶ ⟹ =⇒ -→ ⊃ ➔ ➜ ➝ ⇨ 🡪 🡺 implies IMPLIES "
    "\uf0ae \uf0de \uf0c9 \uf0e0 \uf0e8 "
    r"\to \rightarrow \Rightarrow \longrightarrow \Longrightarrow \implies \supset",
    "if": "<- <== <-- << ← ⇐ ⟵ ⟸ ⇐= ←- 🡨 🡸 \uf0ac \uf0dc \uf0df \uf0e7 "
    r"\gets \leftarrow \Leftarrow \longleftarrow \Longleftarrow \impliedby",
    "iff": "<-> <=> <==> <--> ↔ ⇔ ⟷ ⟺ ⇐⇒ ←→ ≡ ⬄ \uf0ab \uf0db \uf0ba \uf0f3 iff IFF "
    r"\leftrightarrow \Leftrightarrow \longleftrightarrow \Longleftrightarrow \iff \equiv",
    "true": r"true True TRUE ⊤ \top",
    "false": "false False FALSE ⊥ \uf05e " r"\bot",
}
MEANINGS = {spelling: meaning for meaning, spellings in SPELLINGS.items() for spelling in spellings.split()}
BINARY: dict[str, type[Formula]] = {
    "and": And,
    "xor": Xor,
    "or": Or,
    "implies": Implies,
    "if": Implies,
    "iff": Iff,
}
CONSTANTS = {"true": TRUE, "false": FALSE}
BRACKETS = {"(": ")", "[": "]", "{": "}"}
SHIFTS = ">>", "<<"  # Python binds them tighter than &, and logic binds an arrow looser
TURNSTILE = r"[⊨⊧⊢╞├∴]|\|=(?!>)|\|-(?=\s)|\\(?:models|v[Dd]ash)(?![A-Za-z])"  # before the query of A, B ⊨ C

# Quantifiers are here so that propositional logic can refuse them by name.
# A word is a quantifier only before a name.
_BEFORE_A_NAME = rf"(?=\s++(?!(?:{'|'.join(sorted(RESERVED))}|AND|OR|XOR|IMPLIES|IFF)\b)[$?]?[^\W\d])"
FOR_ALL = rf"(?:[∀\uf022]|\\forall(?![A-Za-z])|\b(?i:for[ ]?all|all){_BEFORE_A_NAME})"
EXISTS = rf"(?:[∃\uf024]|\\exists(?![A-Za-z])|\b(?i:(?:there[ ])?exists?|some){_BEFORE_A_NAME})"
QUANTIFIER = rf"(?:{FOR_ALL}|{EXISTS})"
COUNTING = (  # ∃!x, or exactly 2 x
    r"(?:(?:[∃\uf024]|\\exists|\bexists)\s*+[!¹₁]"
    r"|\b(?P<how>exactly|at[_ ]most|at[_ ]least)\s++(?P<many>[0-9]{1,9})\s)(?=\s*+[$?]?[^\W\d])"
)

# Connectives written as calls, under the names of sympy, z3 and CS50: the fewest and most operands, and the
# meaning. `kb.syntax.names.CALL` finds them.
CALLS: dict[str, tuple[int, float, Callable[[list[Formula]], Formula]]] = {
    name: meaning
    for names, meaning in {
        "not negation": (1, 1, lambda args: Not(*args)),
        "and conjunction": (0, inf, And.of),
        "or disjunction": (0, inf, Or.of),
        "xor": (0, inf, Xor.of),
        "nand": (2, inf, lambda args: ~And.of(args)),
        "nor": (2, inf, lambda args: ~Or.of(args)),
        "xnor": (2, inf, lambda args: ~Xor.of(args)),
        "implies implication": (2, 2, lambda args: Implies(*args)),
        "iff biconditional": (2, 2, lambda args: Iff(*args)),
        "equivalent equivalence equiv": (2, inf, lambda args: And.of([Iff(a, b) for a, b in pairwise(args)])),
        "ite if": (3, 3, lambda args: Implies(args[0], args[1]) & Implies(~args[0], args[2])),
        "exclusive": (2, inf, lambda args: Cardinality("at_most", 1, *args)),
    }.items()
    for name in names.split()
}

# Characters that stand for others: dashes, variation selectors and zero-width spaces, and the full-width
# and Symbol-font forms of punctuation and digits.
_STAND_INS = dict.fromkeys("−–—‐‑‒", "-") | dict.fromkeys("\ufe0e\ufe0f\u200b\u2061\ufeff", " ")
_STAND_INS |= {chr(ord(plain) + 0xFEE0): plain for plain in "!&()[]|~-=<>,"}
_STAND_INS |= {chr(ord(plain) + 0xF000): plain for plain in " !&()[]|-=<>,.0123456789"}
_STAND_INS |= {"∣": "|", "ˆ": "^", "\uf0a2": "'"}
# These two are compiled on first use, since most text needs neither.
_PASTED = rf"""(?x)
       {QUOTED} | /\\ | (?P<stand_in>[{"".join(_STAND_INS)}]) | (?P<typeface>{TYPEFACES})
       | \\(?:text(?:it|rm|sf|tt|bf)?|math(?:it|rm|sf|tt|bf)|mbox)\s*\{{(?P<word>(?:[^{{}}\\]|\\[_{{}}])*+)\}}
       | (?P<prime>\^(?:\\prime|\{{\\prime\}}))
       | (?P<spacing>\\(?:[ ,;:!\\]|(?:left|right|[bB]igg?[lr]?|q?quad|displaystyle)(?![A-Za-z])))
       | \\(?P<command>[A-Za-z]++)"""
_MATH = rf"{QUOTED}|/\\|(?P<open>\$\$?|\\[(\[])(?P<inside>(?:{QUOTED}|[^$])*?)(?P<close>\$\$?|(?<!/)\\[)\]])"


def has_quantifier(text: str) -> bool:
    """Look for one outside quotes. A word counts only if a predicate, an equation or a dot comes after it.

    >>> has_quantifier("all x. Man(x) -> Mortal(x)"), has_quantifier("all men are mortal")
    (True, False)
    """
    text = re.sub(QUOTED, '""', text)
    found = re.search(QUANTIFIER, text)
    return bool(
        found and (not found[0][0].isalpha() or re.search(r"[(≠]|\s=\s|\.\s*\S", text[found.end() :]))
    )


def plainly(text: str) -> str:
    r"""Undo what word processors and LaTeX add. The length stays, so that errors point at the right place.

    >>> plainly(r"$\alpha \to\,B$")
    '(     α \\to  B)'
    """
    if text.isascii() and "\\" not in text and "$" not in text:
        return text
    return re.sub(_MATH, _without_delimiters, re.sub(_PASTED, _plain, text))


def _plain(found: re.Match[str]) -> str:
    size = len(found[0])
    match found.lastgroup:
        case "stand_in":
            return _STAND_INS[found[0]]
        case "typeface":
            return unicodedata.normalize("NFKC", found[0])
        case "word":
            return found["word"].replace("\\", "").rjust(size)
        case "prime":
            return "'".ljust(size)
        case "spacing":
            return " " * size
        case "command":
            return (_greek(found["command"]) or found[0]).rjust(size)
    return found[0]


def _greek(command: str) -> str | None:
    name = command.removeprefix("var").upper().replace("LAMBDA", "LAMDA")  # as Unicode spells it
    try:
        return unicodedata.lookup(f"GREEK {'CAPITAL' if command[0].isupper() else 'SMALL'} LETTER {name}")
    except KeyError:
        return None


def _without_delimiters(found: re.Match[str]) -> str:
    r"""A formula in $...$ is one operand, as if in brackets. In A $\land$ B, there is only a connective."""
    if not found["open"]:
        return found[0]
    inside = re.sub(r"\.(?=\s*$)", " ", found["inside"])
    left, right = "  " if inside.strip() in MEANINGS and inside.strip() not in ("v", "V") else "()"
    return left.ljust(len(found["open"])) + inside + right.ljust(len(found["close"]))
