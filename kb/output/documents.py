"""Documents that can be written as text, Markdown, LaTeX or HTML. Every view of a result is one.

A document is a list of blocks, and a block holds plain strings. `notation` marks the formulas in a string.
Nothing else in it has a meaning: each format escapes it all, so users' text stays text.

>>> work = Document(Paragraph(f"Is {notation('A -> B')} 100% true?"), Table(["A", "B"], [["T", "F"]]))
>>> print(work.to_markdown())
Is `A -> B` 100% true?
<BLANKLINE>
| A | B |
|---|---|
| T | F |
>>> print(work.to_latex().splitlines()[0])
\\noindent Is $\\textit{A} \\Rightarrow \\textit{B}$ 100\\% true?
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import lru_cache
from itertools import islice
from typing import Any

from kb.output import latex
from kb.output.notation import MARK, html, notation

__all__ = ["Document", "Fields", "Heading", "Numbered", "Outline", "Paragraph", "Table", "notation"]

ALIGNED = 48  # in text, a longer statement does not widen the column for all the others
MAX_INDENT = 40  # deeper lines are numbered instead, or a long trace would be mostly spaces
PAPER_INDENT, PAPER_ROWS = 12, 32  # what fits on a page: levels of an outline, and rows of a table
PAPER_WIDTH, SMALL_WIDTH = 56, 80  # how many digits fit across it, in plain type and in small

Lines = Iterator[str]
Column = tuple[str, ...]  # a head and its cells


# A string in each format


def _writer(words: Callable[[str], str], formula: Callable[[str], str]) -> Callable[[str], str]:
    @lru_cache(maxsize=256)  # a truth table has millions of cells, and two values
    def write(text: str) -> str:
        return "".join(formula(part) if n % 2 else words(part) for n, part in enumerate(text.split(MARK)))

    return write


def _escaped(words: str) -> str:
    """Disarm Markdown's marks, and what would begin a list."""
    words = re.sub(r"[\\`*_\[\]<>&~$#]|^[-+=]", r"\\\g<0>", re.sub(r"\s+", " ", words))
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", words)


def _ticked(formula: str) -> str:
    """Write Markdown code, between more backticks than any name holds."""
    ticks = "`" * (1 + max(map(len, re.findall("`+", formula)), default=0))
    return f"{ticks}{formula}{ticks}"


def _entities(words: str) -> str:
    from html import escape  # which loads a large table

    return escape(words).replace("$", "<span>$</span>")  # Jupyter would typeset what lies between two


_text, _markdown = _writer(str, str), _writer(_escaped, _ticked)
_latex, _html = _writer(latex.words, latex.math), _writer(_entities, html)


def _markdown_row(cells: Iterable[str]) -> str:
    return "| " + " | ".join([_markdown(cell).replace("|", r"\|") for cell in cells]) + " |"


def _html_row(cells: Iterable[str], tag: str = "td") -> str:
    return "<tr>" + "".join(f'<{tag} style="text-align:left">{_html(c)}</{tag}>' for c in cells) + "</tr>"


# Blocks


class Block(ABC):
    rows: Iterable[Any] = ()

    @abstractmethod
    def text(self) -> Lines: ...
    @abstractmethod
    def markdown(self) -> Lines: ...
    @abstractmethod
    def latex(self) -> Lines: ...
    @abstractmethod
    def html(self) -> Lines: ...


class Paragraph(Block):
    def __init__(self, words: str) -> None:
        self.words = words

    def text(self) -> Lines:
        yield _text(self.words)

    def markdown(self) -> Lines:
        yield _markdown(self.words)

    def latex(self) -> Lines:
        yield rf"\noindent {_latex(self.words)}"

    def html(self) -> Lines:
        yield f"<p>{_html(self.words)}</p>"


class Heading(Block):
    """The level is 1, 2 or 3."""

    def __init__(self, words: str, level: int = 1) -> None:
        self.words, self.level = words, level

    def text(self) -> Lines:
        yield f"\n{_text(self.words)}"

    def markdown(self) -> Lines:
        yield f"{'#' * self.level} {_markdown(self.words)}"

    def latex(self) -> Lines:
        yield rf"\{'sub' * (self.level - 1)}section*{{{_latex(self.words)}}}"

    def html(self) -> Lines:
        yield f"<h{self.level}>{_html(self.words)}</h{self.level}>"


class Fields(Block):
    """Rows of a short label and a value of any length."""

    def __init__(self, rows: Iterable[tuple[str, str]]) -> None:
        self.rows = list(rows)

    def text(self) -> Lines:
        width = max((len(_text(label)) for label, _ in self.rows), default=0)
        return (f"{_text(label):<{width}}  {_text(value)}" for label, value in self.rows)

    def markdown(self) -> Lines:
        return (f"- {_markdown(label)}: {_markdown(value)}" for label, value in self.rows)

    def latex(self) -> Lines:
        if self.rows:
            yield r"\begin{description}\raggedright"
            yield from (rf"  \item[{{{_latex(label)}:}}] {_latex(value)}" for label, value in self.rows)
            yield r"\end{description}"

    def html(self) -> Lines:
        yield from ["<table>", *map(_html_row, self.rows), "</table>"]


class Numbered(Block):
    """Rows of a statement and its reason, as in a proof. The heads are for the number and for those two."""

    def __init__(
        self,
        caption: str,
        rows: Iterable[tuple[str, str]],
        start: int = 1,
        heads: Sequence[str] = ("Step", "Clause", "Reason"),
        digits: int = 1,
    ) -> None:
        self.rows: Sequence[tuple[str, str]] = list(rows)
        self.caption, self.start, self.heads = caption, start, heads
        self.digits = max(digits, len(str(start + len(self.rows) - 1)))

    def _cells(self) -> list[tuple[str, str, str]]:
        return [(str(number), *row) for number, row in enumerate(self.rows, self.start)]

    def text(self) -> Lines:
        rows = [list(map(_text, row)) for row in self._cells()]
        width = max((len(claim) for _, claim, _ in rows if len(claim) <= ALIGNED), default=0)
        yield _text(self.caption)
        yield from (f"{n:>{self.digits}}. {claim:<{width}}   {reason}".rstrip() for n, claim, reason in rows)

    def markdown(self) -> Lines:
        yield from [_markdown(self.caption), "", _markdown_row(self.heads), "|--:|---|---|"]
        yield from map(_markdown_row, self._cells())

    def latex(self) -> Lines:
        yield f"{_latex(self.caption)}:"
        if self.rows:
            counter = rf"\setcounter{{enumi}}{{{self.start - 1}}}" if self.start > 1 else ""
            yield r"\begin{enumerate}" + counter
            yield from (rf"  \item {_latex(claim)} \hfill {_latex(reason)}" for claim, reason in self.rows)
            yield r"\end{enumerate}"

    def html(self) -> Lines:
        yield f'<table><caption style="text-align:left;white-space:nowrap">{_html(self.caption)}</caption>'
        yield from [*map(_html_row, self._cells()), "</table>"]


class Outline(Block):
    """Rows of a depth and a line. They are indented, not nested: a nested list can be only a few deep."""

    def __init__(self, rows: Iterable[tuple[int, str]]) -> None:
        self.rows = rows

    def _indented(self, write: Callable[[str], str], space: str, most: int = MAX_INDENT) -> list[str]:
        return [space * min(n, most) + write(f"[{n}] {line}" if n > most else line) for n, line in self.rows]

    def text(self) -> Lines:
        yield from self._indented(_text, "  ")

    def markdown(self) -> Lines:
        yield "\\\n".join(self._indented(_markdown, "&emsp;"))

    def latex(self) -> Lines:
        yield r"\begin{flushleft}"
        for depth, line in self.rows:
            indent, line = min(depth, PAPER_INDENT), f"[{depth}] {line}" if depth > PAPER_INDENT else line
            yield rf"  \hangindent={indent + 2}em \hspace*{{{indent}em}}{_latex(line)}\par"
        yield r"\end{flushleft}"

    def html(self) -> Lines:
        yield from ["<p>", *(f"{line}<br/>" for line in self._indented(_html, "&#8195;")), "</p>"]


class Table(Block):
    """A grid of short cells, under heads of any length."""

    def __init__(self, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
        self.heads, self.rows = heads, rows

    def text(self) -> Lines:
        heads, *rows = [list(map(_text, row)) for row in (self.heads, *self.rows)]
        widths = [max(map(len, column)) for column in zip(heads, *rows, strict=True)]
        for row in heads, ["-" * width for width in widths], *rows:
            yield "  ".join(map(str.ljust, row, widths)).rstrip()

    def markdown(self) -> Lines:
        yield from [_markdown_row(self.heads), "|---" * len(self.heads) + "|"]
        yield from map(_markdown_row, self.rows)

    def latex(self) -> Lines:
        """A tabular cannot break across pages, so cut the table into pieces that each fit on one."""
        heads, rows, first = list(self.heads), iter(self.rows), 1
        page = list(islice(rows, PAPER_ROWS))
        needed = [max(map(_width, set(column))) for column in zip(heads, *page, strict=True)]
        size = r"\footnotesize\tabcolsep=2pt" if sum(needed) > PAPER_WIDTH else r"\tabcolsep=4pt"
        yield from Fields(_abbreviate(heads, sum(needed) - SMALL_WIDTH)).latex()
        while page:
            numbers = ("Row", *map(str, range(first, first + len(page))))
            for columns in _bands(list(zip(heads, *page, strict=True)), numbers):
                top, *body = (" & ".join(map(_latex, row)) + r" \\" for row in zip(*columns, strict=True))
                yield rf"\begin{{center}}{size}\begin{{tabular}}{{{'|'.join('c' * len(columns))}}}"
                yield from [rf"  {top} \hline", *(f"  {row}" for row in body), r"\end{tabular}\end{center}"]
            first, page = first + len(page), list(islice(rows, PAPER_ROWS))

    def html(self) -> Lines:
        yield from ["<table>", _html_row(self.heads, "th"), *map(_html_row, self.rows), "</table>"]


def _width(cell: str) -> float:
    """Guess the room that a cell takes on paper, in digits."""
    return 1.1 + sum(
        1.55 if c.isupper() or c in "mw|&" else 0.7 if c in "(),.ijlrt" else 1 for c in _text(cell)
    )


def _abbreviate(heads: list[str], excess: float) -> list[tuple[str, str]]:
    """Put numbers in place of the longest heads until the excess width is saved, and give the key to them."""
    longest, key = [], []
    for place in sorted(range(len(heads)), key=lambda place: -_width(heads[place])):
        if excess > 0 and _width(heads[place]) > _width("(100)"):
            longest.append(place)
            excess -= _width(heads[place]) - _width(f"({len(longest)})")
    for number, place in enumerate(sorted(longest), 1):
        key.append((f"({number})", heads[place]))
        heads[place] = f"({number})"
    return key


def _bands(columns: list[Column], numbers: Column) -> list[list[Column]]:
    """Share the columns out among widths of the page. If they need several, each has the rows' numbers."""
    widths = [max(map(_width, set(column))) for column in columns]
    if sum(widths) <= SMALL_WIDTH:
        return [columns]
    bands: list[list[Column]] = []
    room = 0.0
    for column, width in zip(columns, widths, strict=True):
        if width > room:
            bands.append([numbers])
            room = SMALL_WIDTH - max(map(_width, numbers))
        bands[-1].append(column)
        room -= width
    return bands


class Document:
    """Blocks in order. If their rows come from an iterator, it can be written only once."""

    def __init__(self, *parts: "Block | Document") -> None:
        self.blocks: list[Block] = []
        for part in parts:
            self.blocks += part.blocks if isinstance(part, Document) else [part]

    def to_text(self) -> str:
        return "\n".join(line for block in self.blocks for line in block.text()).lstrip("\n")

    def to_markdown(self) -> str:
        return "\n\n".join("\n".join(block.markdown()) for block in self.blocks)

    def to_latex(self, *, standalone: bool = False) -> str:
        """Write ASCII that needs no package: a fragment, or a whole file for pdflatex."""
        body = "\n\n".join("\n".join(block.latex()) for block in self.blocks)
        whole = r"\documentclass{article}", r"\begin{document}", body, r"\end{document}"
        return "\n".join(whole) if standalone else body

    def to_html(self) -> str:
        return "\n".join(line for block in self.blocks for line in block.html())

    def abridged(self, most: int) -> "Document":
        """Keep only the first rows of a long block, and say so."""
        blocks: list[Block] = []
        for block in map(copy, self.blocks):
            rows = list(islice(block.rows, most + 1))
            block.rows = rows[:most]
            blocks += [block, Paragraph(f"These are the first {most} rows.")] if rows[most:] else [block]
        return Document(*blocks)
