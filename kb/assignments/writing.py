"""An answer as a student writes it: with Markdown or LaTeX around it, and working before it."""

import re

from kb.assignments.outcome import Unclear

_LAYOUT = re.compile(
    r"&emsp;|```\w*|[`$]|\*\*|\\(?:begin|end)\{\w+\*?\}|\\(?:raggedright|noindent|par|hfill|left|right|quad)\b"
    r"|\\hangindent=\w+|\\hspace\*?\{\w+\}|\\item\b(?!\[)|\\[][(),;]|\\+\s*$|^\s*(?:>\s|[-*+•]\s)+"
)
_TYPESET = re.compile(
    r"\\(?:text(?:it|bf|tt|rm)?|math(?:it|rm|sf))\{((?:\\[{}]|[^{}])*+)\}|\\item\[\{?(.*?)\}?\]"
)
_STEP = re.compile(r"^\(?\d{1,3}[.)]\s+")
_LABEL = re.compile(r"(?i)(?:^|(?<=\. ))(?:(?:my|the|final) )*(?:answer|ans|result)(?: is\b:?|\s*[:=])\s*")
_SIGNS = {"neg": "¬", "land": "∧", "lor": "∨", "rightarrow": "→", "leftrightarrow": "↔", "bot": "⊥"}
QUOTED_LENGTH = 60  # characters


def plain_lines(text: str) -> list[str]:
    r"""Give the lines that hold something, without their markup and their numbers.

    >>> plain_lines("- CNF: `A | B`\n\n\\item[{So:}] $\\neg \\textit{A}$")
    ['CNF: A | B', 'So: \\neg A']
    """
    lines = []
    for line in text.split("\n"):
        line = _TYPESET.sub(lambda found: found[1] or found[2] or "", line)
        line = re.sub(r"\\([{}_&\[\]*])", r"\1", _LAYOUT.sub("", line))
        if line := _STEP.sub("", " ".join(line.split())):
            lines.append(line)
    return lines


def without_boxes(text: str) -> str:
    """Turn a Fitch proof that our own LaTeX has typeset back into text with bars."""
    if r"\makebox" not in text:
        return text
    text = re.sub(r"\\rlap\{.*?pt\}\}|\\strut", "", text)
    text = re.sub(r"\\vrule(?: height \w+)?", " | ", text)
    text = re.sub(r"\\hspace\*?\{[^{}]*\}", " ", _TYPESET.sub(r"\1", text))
    text = re.sub(r"\\makebox\[\w+\]\[\w\]\{([^{}]*)\}", r"  \1", text).replace("--", "-")
    for command, sign in _SIGNS.items():
        text = re.sub(rf"\\{command}\b", sign, text)
    return "\n".join(_LAYOUT.sub("", line) for line in text.split("\n") if r"\begin" not in line)


def final_answer(text: str) -> tuple[list[str], bool]:
    """Give the lines from the last "Answer:" on, or else all. Say whether there was that label."""
    lines = plain_lines(text)
    for place in reversed(range(len(lines))):
        if found := _LABEL.search(lines[place]):
            first = lines[place][found.end() :]
            if rest := [*([first] if first else []), *lines[place + 1 :]]:
                return rest, True
    if not lines:
        raise Unclear("the answer holds nothing but markup.")
    return lines, False


def statement(text: str) -> str:
    """Give a short answer as one line. After "Answer:", what follows the first full stop is a remark."""
    lines, is_labelled = final_answer(text)
    line = "; ".join(lines)
    return re.split(r"\.;? ", line)[0] if is_labelled and ". " in lines[0] else line


def quoted(text: str) -> str:
    return f'"{text[:QUOTED_LENGTH]}{"..." if len(text) > QUOTED_LENGTH else ""}"'


def not_understood(text: str, example: str) -> Unclear:
    return Unclear(f'{quoted(text)} was not understood. End with a line such as "Answer: {example}".')
