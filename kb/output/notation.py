"""Formulas among words: how a view marks them, and how they look in HTML and in Graphviz."""

import re

from kb.syntax.names import NAME

MARK = "\0"  # no name can hold it
QUANTIFIED = r"(?P<quantifier>forall|exists) (?P<variable>[^\s.]++)\.(?= )"
TOKEN = rf"{QUANTIFIED}|{NAME}|\$\d+|<=>|->|!=|[^\s\d(),.;=]"  # $1 is an auxiliary variable
SIGNS = {"~": "¬", "&": "∧", "|": "∨", "xor": "⊕", "->": "⇒", "<=>": "⇔", "!=": "≠"}
QUANTIFIERS = {"forall": "∀", "exists": "∃"}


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
    if token["quantifier"]:
        return QUANTIFIERS[token["quantifier"]] + token["variable"]
    return SIGNS.get(token[0], token[0])


def dot_label(*lines: str) -> str:
    """Write a label for Graphviz, which would read an entity such as &lt; even between quotes."""
    escaped = (re.sub(r'["\\]', r"\\\g<0>", re.sub(r"&(?=\S)", "&amp;", line)) for line in lines)
    return 'label="' + r"\n".join(escaped) + '"'
