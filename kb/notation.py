"""Formulas among words: how a view marks them, and how they look in HTML and in Graphviz."""

import re

from kb.names import NAME

MARK = "\0"  # no name can hold it
TOKEN = rf"{NAME}|\$\d+|<=>|->|[^\s\d(),.;=]"  # a name, an auxiliary variable or a symbol
SIGNS = {"~": "¬", "&": "∧", "|": "∨", "xor": "⊕", "->": "⇒", "<=>": "⇔"}


def notation(formula: object) -> str:
    """Mark a formula, or text in the notation of formulas, for use in the strings of a document."""
    return f"{MARK}{formula}{MARK}"


def html(formula: str) -> str:
    """Write a formula with the textbook's symbols. As code, it is left alone by Jupyter's typesetter.

    >>> html('~A -> "<b> & c"')
    '<code>¬A ⇒ &quot;&lt;b&gt; &amp; c&quot;</code>'
    """
    from html import escape  # which loads a large table

    return f"<code>{escape(re.sub(TOKEN, lambda token: SIGNS.get(token[0], token[0]), formula))}</code>"


def dot_label(*lines: str) -> str:
    """Write a label for Graphviz, which would read an entity such as &lt; even between quotes."""
    escaped = (re.sub(r'["\\]', r"\\\g<0>", re.sub(r"&(?=\S)", "&amp;", line)) for line in lines)
    return 'label="' + r"\n".join(escaped) + '"'
