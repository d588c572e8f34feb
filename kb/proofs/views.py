"""The written forms of a proof: text, Markdown, HTML, LaTeX and Graphviz DOT."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import NamedTuple

from kb.formula import Atom, Formula

ALIGNED = 48  # clauses longer than this do not widen the column for all the others
LATEX = {
    "~": r"\neg ",
    " & ": r" \land ",
    " | ": r" \lor ",
    " xor ": r" \oplus ",
    " -> ": r" \Rightarrow ",
    " <=> ": r" \Leftrightarrow ",
    "true": r"\top",
    "false": r"\bot",
}


class Row(NamedTuple):
    number: int
    clause: str
    reason: str
    parents: list[int]


class Views(ABC):
    """The ways to write out anything that has a query and numbered steps."""

    query: Formula

    @abstractmethod
    def rows(self, write: Callable[[Formula], str]) -> Iterator[Row]:
        """Give each step, with its formulas written by this function."""

    def to_text(self) -> str:
        rows = list(self.rows(str))
        digits = len(str(len(rows)))
        width = max((len(row.clause) for row in rows if len(row.clause) <= ALIGNED), default=0)
        lines = [f"{number:>{digits}}. {clause:<{width}}   {reason}" for number, clause, reason, _ in rows]
        return "\n".join([f"Proof of {self.query}", *lines])

    def to_markdown(self) -> str:
        rows = self.rows(lambda formula: f"`{formula}`".replace("|", r"\|"))
        lines = [f"| {number} | {clause} | {reason} |" for number, clause, reason, _ in rows]
        head = f"Proof of `{self.query}`", "", "| Step | Clause | Reason |", "|--:|---|---|"
        return "\n".join([*head, *lines])

    def to_latex(self) -> str:
        """Write a fragment that needs no package."""
        items = [rf"  \item {row.clause} \hfill {row.reason}" for row in self.rows(_math)]
        return "\n".join([f"Proof of {_math(self.query)}:", r"\begin{enumerate}", *items, r"\end{enumerate}"])

    def to_dot(self) -> str:
        """Write a graph for Graphviz."""
        lines = ["digraph proof {", "  node [shape=box];"]  # no name can hold a quote or a backslash
        for number, clause, reason, parents in self.rows(str):
            ending = '", style=rounded' if parents else f'\\n{reason}"'
            lines.append(f'  {number} [label="{number}. {clause}{ending}];')
            lines += [f"  {parent} -> {number};" for parent in parents]
        return "\n".join([*lines, "}"])

    def _repr_html_(self) -> str:
        cell = '<td style="text-align:left">{}</td>'
        lines = [f"<tr>{''.join(map(cell.format, row[:3]))}</tr>" for row in self.rows(_code)]
        return "\n".join([f"<table><caption>Proof of {_code(self.query)}</caption>", *lines, "</table>"])

    __str__ = __repr__ = to_text
    _repr_markdown_ = to_markdown


def _code(formula: Formula) -> str:
    from html import escape  # which loads a large table

    return f"<code>{escape(str(formula))}</code>"


def _math(formula: Formula) -> str:
    def italic(word: str) -> str:
        return r"\textit{" + re.sub(r"([_{}])", r"\\\1", word) + "}"

    def symbol(text: str) -> str:
        return LATEX.get(text) or re.sub(r"[a-z_]+", lambda word: italic(word[0]), text)

    return f"${''.join(italic(p.name) if isinstance(p, Atom) else symbol(p) for p in formula.pieces())}$"
