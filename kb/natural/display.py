"""A Fitch proof as a block of a document: numbers, a bar for each open subproof, and justifications."""

import re
from collections.abc import Callable, Sequence
from html import escape

from kb.formula import Formula, Not
from kb.natural.layout import Row
from kb.output import latex
from kb.output.documents import ALIGNED, Block, Lines
from kb.output.notation import SIGNS, TOKEN

FITCH_SIGNS = SIGNS | {"->": "→", "<=>": "↔", "false": "⊥"}
COMMANDS = {"¬": r"\neg", "∧": r"\land", "∨": r"\lor", "→": r"\rightarrow", "↔": r"\leftrightarrow"}
BAR = r"\vrule\hspace{.7em}"
NEW_BAR = r"\vrule height 1ex\hspace{.7em}"  # it leaves a gap after a neighbouring subproof
UNDERLINE = r"\rlap{\hspace{-.7em}\rule[-.3\baselineskip]{2em}{.4pt}}"  # under what is assumed


def bracketed(formula: Formula) -> str:
    """Write a formula as books on natural deduction do, with brackets round each inner connective."""

    def written(part: Formula, operands: list[str]) -> str:
        if isinstance(part, Not):
            return f"~{operands[0]}"
        return f"({f' {part.symbol} '.join(operands)})" if part.symbol else str(part)

    text = formula.fold(written)
    return text[1:-1] if text.startswith("(") else text


def in_signs(formula: Formula) -> str:
    """Write a formula with the signs that the rules' names have. A plain | would look like a bar."""
    return re.sub(TOKEN, lambda token: FITCH_SIGNS.get(token[0], token[0]), bracketed(formula))


def justification(row: Row, number: Callable[[int], int] = lambda place: place + 1) -> str:
    cited = ", ".join("-".join(str(number(place)) for place in citation) for citation in row.cited)
    return f"{row.rule} {cited}".rstrip()


class Fitch(Block):
    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows: Sequence[Row] = rows

    def text(self) -> Lines:
        claims = ["| " * (1 + len(row.scope)) + in_signs(row.formula) for row in self.rows]
        width = max((len(claim) for claim in claims if len(claim) <= ALIGNED), default=0)
        digits = len(str(len(claims)))
        for number, (claim, row) in enumerate(zip(claims, self.rows, strict=True), 1):
            yield f"{number:>{digits}} {claim:<{width}}   {justification(row)}"

    def markdown(self) -> Lines:
        yield from ["```text", *self.text(), "```"]

    def latex(self) -> Lines:
        """Each line is a paragraph, so that a proof can break across pages. The struts join up the bars."""
        yield r"\begin{flushleft}\lineskip=0pt"
        premises = sum(row.rule == "PR" for row in self.rows)
        for number, row in enumerate(self.rows, 1):
            bars = BAR * len(row.scope) + (NEW_BAR if row.rule == "AS" else BAR)
            margin = rf"\makebox[2em][r]{{{number}}}\hspace{{.5em}}{bars}"
            line = UNDERLINE if row.rule == "AS" or number == premises else ""
            formula = latex.math(bracketed(row.formula)).replace(r"\Rightarrow", COMMANDS["→"])
            formula = formula.replace(r"\Leftrightarrow", COMMANDS["↔"])
            reason = "".join(f"${COMMANDS[c]}$" if c in COMMANDS else c for c in justification(row))
            reason = rf"\makebox[9em][l]{{{reason.replace('-', '--')}}}"
            yield rf"  \hangindent=5em \strut{margin}{line}{formula}\quad\hspace*{{\fill}}{reason}\par"
        yield r"\end{flushleft}"

    def html(self) -> Lines:
        yield from ["<pre>", *map(escape, self.text()), "</pre>"]
