"""The written forms of a proof: text, Markdown, HTML, LaTeX and Graphviz DOT."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import NamedTuple

from kb.formula import Formula
from kb.latex import math

ALIGNED = 48  # clauses longer than this do not widen the column for all the others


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
        rows = self.rows(lambda formula: _ticked(formula).replace("|", r"\|"))
        lines = [f"| {number} | {clause} | {reason} |" for number, clause, reason, _ in rows]
        head = f"Proof of {_ticked(self.query)}", "", "| Step | Clause | Reason |", "|--:|---|---|"
        return "\n".join([*head, *lines])

    def to_latex(self) -> str:
        """Write a fragment that needs no package."""
        items = [rf"  \item {row.clause} \hfill {row.reason}" for row in self.rows(math)]
        return "\n".join([f"Proof of {math(self.query)}:", r"\begin{enumerate}", *items, r"\end{enumerate}"])

    def to_dot(self) -> str:
        """Write a graph for Graphviz."""
        lines = ["digraph proof {", "  node [shape=box];"]
        for number, clause, reason, parents in self.rows(lambda f: re.sub(r'["\\]', r"\\\g<0>", str(f))):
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


def _ticked(formula: Formula) -> str:
    """Write Markdown code, between more backticks than any name holds."""
    ticks = "`" * (1 + max(map(len, re.findall("`+", text := str(formula))), default=0))
    return f"{ticks}{text}{ticks}"
