"""Formulas among words: how a view marks them, and how they look in HTML and in Graphviz."""

import re

from kb.syntax.names import NAME, QUOTED

MARK = "\0"  # no name can hold it
_RANGE = rf"[^\s.,]++(?: in (?:{QUOTED}|[^\s.,]++))?+"  # x, or x in N
_QUANTIFIER = r"forall|exists!?|(?:exactly|at_most|at_least) \d++"
QUANTIFIED = rf"(?P<quantifier>{_QUANTIFIER}) (?P<ranges>{_RANGE}(?:, {_RANGE})*+)\.(?= )"
ARITHMETIC = r"(?P<operator>(?<= )(?:[<>]=?|//|[-+*%])(?= )|(?<![^\s(~])-(?!>))"  # unlike a hyphen in a name
TOKEN = rf"{QUANTIFIED}|{NAME}|\$\d+|{ARITHMETIC}|<=>|->|!=|[^\s\d(),.;=]"  # $1 is an auxiliary variable
SIGNS = {"~": "¬", "&": "∧", "|": "∨", "xor": "⊕", "->": "⇒", "<=>": "⇔", "!=": "≠"}
OPERATORS = {"<=": "≤", ">=": "≥", "-": "−", "*": "·"}
QUANTIFIERS = {"forall": "∀", "exists": "∃", "exists!": "∃!"}


def notation(formula: object) -> str:
    """Mark a formula, or text in the notation of formulas, for use in the strings of a document."""
    return f"{MARK}{formula}{MARK}"


def html(formula: str) -> str:
    """Write a formula with the textbook's symbols. As code, it is left alone by Jupyter's typesetter.

    >>> html('~A -> "<b> & c"')
    '<code>¬A ⇒ &quot;&lt;b&gt; &amp; c&quot;</code>'
    """
    from html import escape  # which loads a large table

    return f"<code>{escape(typeset(formula))}</code>"


def typeset(formula: str) -> str:
    return re.sub(TOKEN, _sign, formula)


def _sign(token: re.Match[str]) -> str:
    if word := token["quantifier"]:
        ranges = ranges_in(token)
        written = ", ".join(f"{variable} ∈ {sort}" if sort else variable for variable, sort in ranges)
        return QUANTIFIERS.get(word, f"{word} ") + written + ("." if " " in written else "")
    return (OPERATORS if token["operator"] else SIGNS).get(token[0], token[0])


def ranges_in(token: re.Match[str]) -> list[tuple[str, str]]:
    """List a quantifier's variables, each with the sort that is written after it, if one is."""
    return [each.partition(" in ")[::2] for each in re.findall(_RANGE, token["ranges"])]


def dot_label(*lines: str) -> str:
    """Write a label for Graphviz, which would read an entity such as &lt; even between quotes."""
    escaped = (re.sub(r'["\\]', r"\\\g<0>", re.sub(r"&(?=\S)", "&amp;", line)) for line in lines)
    return 'label="' + r"\n".join(escaped) + '"'
