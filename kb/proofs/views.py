"""The written forms of a proof: text, Markdown, HTML, LaTeX and Graphviz DOT."""

import re
from collections.abc import Callable, Iterator

from kb.formula import Atom, Formula, Not, Or
from kb.proofs.refutation import Refutation

ALIGNED = 48  # clauses longer than this do not widen the column for all the others
QUOTED = 200  # the most characters of a source that are repeated beside each of its clauses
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

Writer = Callable[[Formula], str]


def rows_of(proof: Refutation, write: Writer) -> Iterator[tuple[int, str, str]]:
    """Give each step's number, clause and justification."""
    sources: dict[Formula, str] = {proof.denial: "the negated query"}
    for number, step in enumerate(proof.steps, 1):
        literals = [Not(Atom(name[1:])) if name[0] == "~" else Atom(name) for name in step.clause]
        if step.source is None:
            left, right = step.parents
            reason = f"resolve {left + 1}, {right + 1} on {write(Atom(proof.pivot(step)))}"
        else:
            reason = f"from {sources.get(step.source) or write(step.source)}"
            if step.source not in sources and len(reason) > QUOTED:
                sources[step.source] = f"the same sentence as {number}"
        yield number, write(Or.of(literals)), reason


def text(proof: Refutation) -> str:
    rows = list(rows_of(proof, str))
    digits = len(str(len(rows)))
    width = max((len(clause) for _, clause, _ in rows if len(clause) <= ALIGNED), default=0)
    lines = [f"{number:>{digits}}. {clause:<{width}}   {reason}" for number, clause, reason in rows]
    return "\n".join([f"Proof of {proof.query}", *lines])


def markdown(proof: Refutation) -> str:
    rows = rows_of(proof, lambda formula: f"`{formula}`".replace("|", r"\|"))
    lines = [f"| {number} | {clause} | {reason} |" for number, clause, reason in rows]
    return "\n".join([f"Proof of `{proof.query}`", "", "| Step | Clause | Reason |", "|--:|---|---|", *lines])


def html(proof: Refutation) -> str:
    from html import escape

    def code(formula: Formula) -> str:
        return f"<code>{escape(str(formula))}</code>"

    cell = '<td style="text-align:left">{}</td>'
    lines = [f"<tr>{''.join(map(cell.format, row))}</tr>" for row in rows_of(proof, code)]
    return "\n".join([f"<table><caption>Proof of {code(proof.query)}</caption>", *lines, "</table>"])


def latex(proof: Refutation) -> str:
    def word(name: str) -> str:
        return r"\textit{" + re.sub(r"([_{}])", r"\\\1", name) + "}"

    def math(formula: Formula) -> str:
        pieces = (
            word(piece.name)
            if isinstance(piece, Atom)
            else LATEX.get(piece) or re.sub(r"[a-z_]+", spelt, piece)
            for piece in formula.pieces()
        )
        return f"${''.join(pieces)}$"

    def spelt(found: re.Match[str]) -> str:
        return word(found[0])

    items = [rf"  \item {clause} \hfill {reason}" for _, clause, reason in rows_of(proof, math)]
    return "\n".join([f"Proof of {math(proof.query)}:", r"\begin{enumerate}", *items, r"\end{enumerate}"])


def dot(proof: Refutation) -> str:
    lines = ["digraph proof {", "  node [shape=box];"]  # no name can hold a quote or a backslash
    for step, (number, clause, reason) in zip(proof.steps, rows_of(proof, str), strict=True):
        if step.parents:
            lines.append(f'  {number} [label="{number}. {clause}", style=rounded];')
            lines += [f"  {parent + 1} -> {number};" for parent in step.parents]
        else:
            lines.append(f'  {number} [label="{number}. {clause}\\n{reason}"];')
    return "\n".join([*lines, "}"])
