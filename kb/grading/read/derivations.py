"""From the text of a derivation to its entries: numbers, depths, formulas, rules and citations."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from kb.errors import ParseError
from kb.formula import Formula
from kb.grading.calculi import CALCULI, RESOLUTION, Calculus
from kb.grading.steps import Excerpt, remembered
from kb.proofs.checker.fitch import ASSUMPTION, PREMISE
from kb.proofs.checker.named import BY_CONTRADICTION
from kb.syntax.passage import Passage

LONGEST_JUSTIFICATION = 100  # characters
_BAR = "[|│┃∣](?![|]?[=]|-[> ]*[^-\\s_─])"
_MARGIN = re.compile(
    rf"(?:\s|{_BAR})*+(?:[-*•] ++)?(?:(?i:step|line) )?"
    rf"(?P<label>[(\[]?(?:[RS]_?(?=\d++[.:)]\s))?"
    rf"(?P<number>\d{{1,6}})(?:[.):\]]++|(?=[\s|│┃]|$)(?!\s*+=)))?(?:[\s∴]|{_BAR}|_(?!\|))*+"
)
_RULED = re.compile(r"[\s|│┃├└┌+:]*+(?:[-–—_─━=]++[\s|+:]*+)*+|\s*+(?:```|~~~)\w*+\s*+")
_RANGE = r"\s*+(?:[-–—−‐‑]{1,2}|\.\.|to\b)\s*+"
_CITATION = re.compile(rf"()(\d{{1,6}})(?:{_RANGE}(\d{{1,6}}))?")
_LABELLED = re.compile(rf"(?:\b([RS])_?)?(\d{{1,6}})(?:{_RANGE}(?:[RS]_?)?(\d{{1,6}}))?")  # as in R6
_FILLER = re.compile(
    r"(?i)\b(?:from|by|using|on|with|applied to|lines?|steps?)\b"
    r"|(?<=[\d)])[\s,]*+(?:and|&)(?=\s*+\(?(?:[RS]_?)?\d)"
)
# Beside a named rule: a substitution, or what a name is for.
_REMARK = re.compile(
    r"\b[a-z]\s*+(?:/|:?=)\s*+\w++(?:\([\w, ]*+\))?"
    r"|\bfor (?:some|any|an arbitrary|arbitrary|a new)(?: element| constant)? \w++"
    r"|\b(?:new|fresh|arbitrary)(?: name| constant)? [^\W\d]\w*+"
    r"|\b[^\W\d]\w? (?:is )?(?:new|fresh|arbitrary)\b"
)
_JOINT = re.compile(r"(?:\s*+(?:[,;+&]|\b(?:and|then)\b))++$")  # between two rules
_GAP = re.compile(r"\s*+:\s*+|\s++")
_MARKUP = re.compile(r"`|\*\*|&nbsp;|&emsp;|[^\S\t ]|[\ufeff\u200b]")
_COMMENT = re.compile(r"(?:^|\s)(?:#(?!\d)|//|%).*")
_REFUTATION = re.compile(
    r"(?i)\bneg\w*+\.?[ _-](?:of )?(?:the )?(?:goal|query|conclusion)|[□☐◻∅]|\{\s*+\}|\[\]"
    r"|\b(?:nil|empty|cnf|skolem\w*+|clauses?)\b"
)


class Citation(NamedTuple):
    first: int
    last: int | None = None  # of a subproof
    prefix: str = ""  # the R of R6

    def __str__(self) -> str:
        return f"{self.prefix}{self.first}" + ("" if self.last is None else f"-{self.last}")


class Entry(NamedTuple):
    """One line of a derivation."""

    line: int  # in the text
    number: int  # by which it is cited
    formula: Formula | None  # None if it was not read
    rule: str | None
    cited: tuple[Citation, ...]
    scope: tuple[int, ...]  # the places of the open assumptions, outermost first, and its own
    error: ParseError | None = None
    meanings: tuple[str, ...] = ()  # the rules that have the name that was typed
    prefix: str = ""  # of its number


class Row(NamedTuple):
    line: int
    original: str
    number: int | None
    margin: str  # the number, the bars and the indentation
    text: str
    follows_break: bool  # whether the line before is --


class Split(NamedTuple):
    """A way to divide a row into a formula and its justification."""

    end: int  # of the formula
    rule: str
    cited: tuple[Citation, ...]
    name: str  # of the rule, as typed
    meanings: tuple[str, ...]  # the rules that have this name


@remembered
def rows_of(text: str) -> list[Row]:
    rows, follows_break = [], False
    for line, original in enumerate(re.split(r"\r\n?|\n", text), 1):
        plain = _MARKUP.sub(lambda mark: " " * len(mark[0]), original).rstrip()
        if re.fullmatch(r"\s*+\|.*\|", plain):  # a row of a Markdown table, where a bar is \|
            plain = re.sub(r"\\?\|", lambda bar: " |" if len(bar[0]) > 1 else " ", plain)
        plain = _COMMENT.sub("", plain).rstrip()
        if _RULED.fullmatch(plain):
            follows_break = follows_break or plain.strip(" \t|") in ("--", "–", "—")
            continue
        margin = _MARGIN.match(plain)
        assert margin
        number = int(margin["number"]) if margin["number"] else None
        rows.append(Row(line, original, number, margin[0], plain[margin.end() :], follows_break))
        follows_break = False
    return rows


@remembered
def splits_of(text: str, calculus: Calculus) -> list[Split]:
    """List the ways to end the text with a justification. One after a colon or a wide gap comes first."""
    found, citation = [], _CITATION if calculus.has_subproofs else _LABELLED
    for gap in _GAP.finditer(text, max(1, len(text) - LONGEST_JUSTIFICATION)):
        tail = text[gap.end() :] if calculus.has_subproofs else _REMARK.sub("", text[gap.end() :])
        tail = _FILLER.sub(" ", tail)
        name = citation.sub(" ", tail).strip(" \t,;:()[].")
        if rules := calculus.names.get(calculus.key(name)):
            cited = [
                Citation(int(a), int(b) if b else None, prefix) for prefix, a, b in citation.findall(tail)
            ]
            is_narrow = gap[0] == " "
            if not (is_narrow and not cited and re.fullmatch(r"\S++ [EI]", name)):  # the formula R ∨ E
                found.append((is_narrow, Split(gap.start(), rules[0], (*cited,), name, rules)))
    return [split for _, split in sorted(found)]


@remembered
def calculus_of(text: str) -> Calculus | None:
    """Tell the calculus from the justifications. None stands for resolution."""
    rows = rows_of(text)
    known = {
        calculus: [
            split
            for row in rows
            for split in splits_of(row.text, calculus)[:1]
            if split.rule != BY_CONTRADICTION  # every kind of proof has those words
        ]
        for calculus in CALCULI.values()
    }
    signs_of_fitch = [
        split
        for split in known[CALCULI["fitch"]]
        if re.fullmatch(r"PR|AS|(?:[^\w\s]++|[AEv])\s?(?:[IE]|Intro|Elim)", split.name)
    ]
    calculus = max(known, key=lambda each: (len(known[each]), each.has_subproofs == bool(signs_of_fitch)))
    resolves = sum("resol" in row.text.lower() for row in rows)
    if len(signs_of_fitch) > resolves and not re.search(r"[□☐◻∅]\s*+\(?\d|\{", text):
        return calculus
    # A proof by resolution may also have assumptions, sentences called R1, and steps by De Morgan's law.
    citing = {split.rule for split in known[calculus] if split.cited}
    is_special = bool(citing - {PREMISE, ASSUMPTION, "R", "X", RESOLUTION})
    ends_in_false = bool(rows) and re.match(r"(?i)⊥|false\b|contradiction", rows[-1].text)
    is_mostly_known = 2 * len(known[calculus]) > sum(row.number is not None for row in rows)
    if known[calculus] and not (resolves or calculus.has_subproofs):  # premises may come with no reason
        is_mostly_known |= any(split.cited for split in splits_of(rows[-1].text, calculus))
    endings = splits_of(rows[-1].text, calculus) if rows else []
    is_resolved = resolves or not endings or "false introduction" in endings[0].meanings
    is_refutation = _REFUTATION.search(text) or (ends_in_false and is_resolved and not signs_of_fitch)
    return calculus if is_special and is_mostly_known and not is_refutation else None


def read_derivation(
    text: str, calculus: Calculus, read_formula: Callable[[str], Formula], file: str | None = None
) -> tuple[list[Entry], list[Excerpt]]:
    """Give the entries, and the lines that are taken for prose."""
    every = rows_of(text)
    justified = [row for row in every if splits_of(row.text, calculus)]
    is_numbered = 2 * sum(row.number is not None for row in justified) > len(justified)
    start = justified[0].line if justified else 0
    rows, entries, skipped = list[Row](), list[Entry](), []
    for row in every:
        entry = _entry(row, entries[-1].number + 1 if entries else 1, calculus, read_formula, file)
        is_step: object
        has_signs = re.search(r"[∧∨¬→↔⊥∀∃&~]|->|/\\|\\/|_\|_|\s:\S|\s\s\S.*\d$", row.text)
        if is_numbered:
            is_step = (row.number is not None and row.text) or (entry.rule and not entry.error)
            is_step = is_step and not (entry.error and not has_signs and row.line < start and not entry.rule)
        elif entry.error:
            is_step = has_signs and (entry.rule or row.line > start)
        else:
            is_step = entry.rule or has_signs or len(row.text) == 1
        if is_step:
            rows.append(row)
            prefix = re.search(r"([RS])_?\d", row.margin)
            entries.append(entry._replace(prefix=prefix[1] if prefix else ""))
        else:
            skipped.append(Excerpt(row.line, row.original.strip()))
    return ([*_with_scopes(entries, rows)] if calculus.has_subproofs else entries), skipped


def _entry(
    row: Row, number: int, calculus: Calculus, read_formula: Callable[[str], Formula], file: str | None
) -> Entry:
    number = number if row.number is None else row.number
    splits = splits_of(row.text, calculus)
    whole = Passage(row.text, row.original, len(row.margin), row.line, file)
    for first, second in _two_rules(row.text, calculus):
        with suppress(ParseError):
            formula = read_formula(row.text[: first.end])
            cause = f"this step names two rules, {first.rule} and {second.rule}. Give each a step of its own."
            return Entry(row.line, number, formula, None, (), (), whole.error(cause, first.end + 1))
    for split in splits:
        with suppress(ParseError):
            formula = read_formula(row.text[: split.end])
            return Entry(row.line, number, formula, split.rule, split.cited, (), meanings=split.meanings)
    try:
        formula = read_formula(row.text[: splits[0].end] if splits else row.text)
        return Entry(row.line, number, formula, None, (), ())
    except ParseError as error:
        placed = whole.placed(error)
    if not splits and (gap := re.search(r"\s*:\s*|\s\s+|\t", row.text[:1000])):
        with suppress(ParseError):
            formula = read_formula(row.text[: gap.start()])
            cause = f"'{row.text[gap.end() :]}' is not the name of a rule with the lines that it uses."
            return Entry(row.line, number, formula, None, (), (), whole.error(cause, gap.end()))
    return Entry(row.line, number, None, splits[0].rule if splits else None, (), (), placed)


def _two_rules(text: str, calculus: Calculus) -> Iterator[tuple[Split, Split]]:
    """Yield the ways to end the text with two justifications, as in "De Morgan, double negation 1"."""
    splits = splits_of(text, calculus)
    for second in splits:
        joint = _JOINT.search(text, max(0, second.end - LONGEST_JUSTIFICATION), second.end)
        if joint and not text[second.end :].lstrip(" \t([")[:1].isdigit():
            for first in splits_of(text[: joint.start()], calculus):
                if first.rule != second.rule and all(first.end != each.end for each in splits):
                    yield first, second


def _levels(rows: Sequence[Row]) -> list[int]:
    """Measure how far in each row stands. Numbers of two digits may or may not push their formulas along."""
    bars = [len(re.findall("[|│┃∣]", row.margin)) for row in rows]
    if len({*bars}) > 1:
        return bars
    columns = [len(row.margin.expandtabs(4)) for row in rows]
    gaps = [column - len(str(row.number or "")) for column, row in zip(columns, rows, strict=True)]
    return min(columns, gaps, key=lambda levels: len({*levels}))


def _with_scopes(entries: Sequence[Entry], rows: Sequence[Row]) -> Iterator[Entry]:
    levels, opened = _levels(rows), list[int]()
    for place, (entry, level) in enumerate(zip(entries, levels, strict=True)):
        is_further_in = level > (levels[place - 1] if place else min(levels))
        is_hypothesis = entry.rule == PREMISE and re.search(r"(?i)hyp\w*+\W*+$", rows[place].text)
        if is_further_in and (entry.rule is None or is_hypothesis):
            entry = entry._replace(rule=ASSUMPTION)
        is_break = rows[place].follows_break and place - 1 not in opened  # else it underlines an assumption
        opens = entry.rule == ASSUMPTION
        while opened and (
            levels[opened[-1]] > level or (levels[opened[-1]] == level and (opens or is_break))
        ):
            opened.pop()
        if opens:
            opened.append(place)
        yield entry._replace(scope=(*opened,))
