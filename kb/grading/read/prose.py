"""Telling the steps of a proof from the prose around them.

A line with a step's label is a step, even if it cannot be read. Any other is a step if it is a formula with
at most a justification beside it. No step can rest on a skipped line, so skipping never completes a proof.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from kb.errors import ParseError
from kb.formula import FALSE, TRUE, And, Atom, Formula, Iff, Not, Or
from kb.grading.clauses import atom_names
from kb.grading.read.asides import without_asides
from kb.grading.read.justification import R_OF_STEPS, read_claims
from kb.grading.read.layout import STEP_WORDS, Row, rows, with_last_labels
from kb.grading.read.lettering import with_last_letters, with_letters
from kb.grading.read.long_proofs import is_long, with_long_rules
from kb.grading.read.notation import Notation, is_literal, masked
from kb.grading.steps import Claims, Cue, Excerpt, Label, Step

LONGEST = 20_000  # characters of a line

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_HEADING = re.compile(
    r"\W*+(?:(?:name|student|id|date|due|course|class|group|exercise|ex|problem|question|task|part|homework"
    r"|hw|assignment|lab|quiz|exam|page|section|chapter|solution|answer|proof|note|(?:to )?(?:prove|show))"
    r"(?![^\W\d])|q\.?e\.?d\b|\d++[-./]\d++[-./]\d|\d{7}"
    rf"|(?:\d++\w*+\.? {_MONTH}|{_MONTH}(?: \d++\w*+,?)?),? \d{{4}})",
    re.IGNORECASE,
)
_INITIALLED = re.compile(r"(?:[A-Z](?:\. ?| ))++(?P<surname>[A-Z][a-z]{2,}+)(?![\w(])")  # J. Smith
_CLOSING = re.compile(
    r"\b(?:therefore|hence|thus|so|qed|contradiction|refutation|follows|prove[dn])\b|∴", re.I
)
_TURNSTILE = re.compile(r"[⊢⊨⊧]|\|[-=] |\|=|\\(?:vdash|models)")
_LEADS_TO = re.compile(
    r"(?:(?<!\|)=|[:⊢→⇒⟹∴\t)\]]|[-=]>|\b(?:gives?(?: us)?|giving|gets?|yields?|obtain|derive|produces?"
    r"|have|infer|results in|leaves|is|therefore|hence|thus|so|assume|suppose)\b)(?!>)[\s,:]*+",
    re.IGNORECASE,
)
_JUSTIFICATION = re.compile(
    r"\s*+(?:$|[\w(\[{,:;.!–—#←⇐✓✔∎]|--?(?![->])|/(?!\\)|<[-=]|= ?[Rr]|(?:[-=]>|[|→⇒]) )| *+\t|  +[~¬]"
)
_NUMBERS_LATER = re.compile(  # the head of a table
    r"(?=.*\bclause\b)(?:clause|reason|justification|from)\s*+[,;\t](?:.*[,;\t])?\s*+(?:step|no\.?|number)"
    r"\s*+(?:[,;\t].*)?",
    re.IGNORECASE,
)
_SYMBOLS = re.compile(r"\S*? ?[|∨^&∧+*~¬{]")
_GIVES = re.compile(r"\s*+(?:[:=⊢→⇒⟹]|->|gives|yields)")
_CITES_V = re.compile(r"(?<=\s)v(?=\s*+(?:[,;+&]|and\b|with\b|$))")  # the fifth step, and not "or"
_THREE_IN_A_ROW = re.compile(r"\d(?:[)\]]?(?:,? and |\s*+[,+&]\s*+)[(\[#]?[^\W\d]?\d++){2}")
_SET_OFF = re.compile(r"\s*+[(\[]|  | ?\t|[,;]\S")


class _Reading(NamedTuple):
    """A row, taken as a formula with words before and after it."""

    before: str
    formula: Formula
    after: str
    claims: Claims


def read_proof(text: str, notation: Notation, file: str | None) -> tuple[list[Step], tuple[Excerpt, ...]]:
    """Give the steps, and the lines that are none."""
    lines = list(with_last_labels(list(rows(text, notation))))
    for row in lines:
        if len(row.text) > LONGEST:
            raise _error(row, f"a line of a proof may have at most {LONGEST:,} characters.", 1, file)
        if _NUMBERS_LATER.fullmatch(row.text):
            raise _error(row, "the steps' numbers must be in the first column. Move them there.", 1, file)
    lines = with_last_letters(list(with_letters(lines, notation, file)), notation)
    steps, skipped = _Reader(lines, notation, file).read()
    if notation.has_long_proofs and is_long(text):
        steps = [replace(step, claims=with_long_rules(step.claims)) for step in steps]
    return steps, skipped


def _error(row: Row, cause: str, column: int, file: str | None) -> ParseError:
    return ParseError(cause, row.original, row.line, row.column + column, file)


class _Reader:
    def __init__(self, lines: list[Row], notation: Notation, file: str | None) -> None:
        self.rows, self.notation, self.file = lines, notation, file
        self.labels = frozenset(row.label for row in lines if row.label)
        self.readings = {row: None if self.is_heading(row) else self.reading_of(row) for row in lines}
        plain = [row for row, reading in self.readings.items() if reading and self.is_plain(reading)]
        self.prefixes = {row.label.prefix for row in plain if row.label}  # of the labels that steps have
        self.span = range(plain[0].line, plain[-1].line + 1) if plain else range(0)
        self.first = min((row.label.number for row in plain if row.label), default=None)
        self.refuted = False

    def read(self) -> tuple[list[Step], tuple[Excerpt, ...]]:
        steps, skipped = [], []
        for row, reading in self.readings.items():
            if self.is_step(row, reading):
                steps.append(self.step_in(row, reading))
                self.refuted |= steps[-1].formula == FALSE
            elif row.text.split() != f"Proof of {self.notation.query}".split():  # our own title
                skipped.append(Excerpt(row.line, row.original.strip()))
        steps = _numbered(steps)
        for step in steps:
            step.other_claims += (*self.with_atoms_for_letters(step.claims), *_without_stray_numbers(step))
        return steps, tuple(skipped)

    def step_in(self, row: Row, reading: _Reading | None) -> Step:
        try:
            _, formula, _, claims = reading or self.formula_first(row)
            if self.notation.has_garbled_part(formula):
                raise _error(row, "this notation is not known. Write a clause as in ~P | Q.", 1, self.file)
        except ParseError as error:
            return Step(row.label, row.line, TRUE, Claims(), error)
        if len(claims.cited) == 2 and _is_contradiction(formula):
            formula = FALSE
        is_conversion = isinstance(formula, Iff) and "≡" in row.text and formula not in self.notation.sources
        if is_conversion and formula.operands[0] in self.notation.sources:  # as in P -> Q ≡ ~P | Q
            formula = formula.operands[1]
        whole = self.with_comment(claims, row.comment)
        if formula == FALSE and whole.unifier == ():  # this {} may be the empty clause again
            whole = replace(whole, unifier=None)
        text = f"{claims.text} # {row.comment}" if row.comment else claims.text
        if (rest := without_asides(text, row.label, self.labels, self.claims)) == text:
            return Step(row.label, row.line, formula, whole)
        bare = self.claims(rest)
        bare = replace(bare, text=whole.text, unifier=whole.unifier, cues=bare.cues | {Cue.UNKNOWN})
        return Step(row.label, row.line, formula, whole, other_claims=(bare,))

    def with_comment(self, claims: Claims, comment: str) -> Claims:
        """A comment is part of the justification. One step in it may be an aside: "used in step 6"."""
        remark, both = self.claims(comment), self.claims(f"{claims.text} {comment}")
        if not (claims.text and remark.text) or (remark.understood and len(remark.cited) != 1):
            return both if remark.text else claims
        if len(remark.cited) > 1 and not claims.cited:
            return both
        return self.notation.completed(replace(claims, text=both.text, cues=claims.cues | {Cue.UNKNOWN}))

    def with_atoms_for_letters(self, claims: Claims) -> tuple[Claims, ...]:
        twofold = [
            label for label in claims.cited[:4] if label.letters and self.notation.knows(label.letters)
        ]
        atoms = (chosen for size in range(len(twofold)) for chosen in combinations(twofold, size + 1))
        return tuple(read_claims(claims.text, self.notation, self.labels - {*chosen}) for chosen in atoms)

    # Reading one row

    def reading_of(self, row: Row) -> _Reading | None:
        """Read "Q (1, 2)", or failing that, "resolving 1 and 2 gives Q"."""
        first = None
        with suppress(ParseError):
            first = self.formula_first(row)
            rule = R_OF_STEPS.match(row.text)  # as in "R(1, 3) = Q"
            is_rule = rule and is_literal(first.formula) and _GIVES.match(row.text, rule.end())
            if self.is_known(first.formula) and not (is_rule or re.match(r"\s*+:", first.after)):
                return first
        for lead in _LEADS_TO.finditer(masked(row.text)[:200]):
            before, rest = row.text[: lead.end()], row.text[lead.end() :]
            with suppress(ParseError):
                formula, after = self.split(rest)
                claims = self.claims(before)
                if claims.quoted and not (claims.cited or claims.cues - {Cue.UNKNOWN, Cue.RESULT}):
                    break  # the clause came first, and could not be read
                sure = claims.understood and (lead[0][0] != "\t" or bool(claims.cited))
                if (sure or len(claims.cited) == 2) and not self.is_word(formula):
                    words = re.split(r"\b(?:so|therefore|hence|thus)\b", after, flags=re.I)[0]
                    return _Reading(before, formula, after, self.claims(f"{before} {words}"))
        return first

    def formula_first(self, row: Row) -> _Reading:
        try:
            formula, after = self.split(row.text)
        except ParseError as error:
            raise _error(row, error.cause, error.column, self.file) from None
        return _Reading("", formula, after, self.claims(after))

    def split(self, text: str) -> tuple[Formula, str]:
        citation = Label("", 0, "v") in self.labels and _CITES_V.search(text)
        formula, end = self.notation.clause_at(text[: citation.start()] if citation else text)
        after = text[end:]
        forgot_or = re.match(r" (?!a |R\(\d)\S", after) and self.notation.begins_with_literal(after)
        if (forgot_or and formula != FALSE) or not _JUSTIFICATION.match(after):
            self.notation.refuse(text, end)
        return formula, after

    def claims(self, text: str) -> Claims:
        return read_claims(text, self.notation, self.labels)

    # Step or prose?

    def is_heading(self, row: Row) -> bool:
        if row.label is None:
            if (name := _INITIALLED.match(row.text)) and not self.claims(name["surname"]).understood:
                return bool(self.labels) or not self.notation.knows(name[0][0])
            return bool(_HEADING.match(row.text)) and not self.is_atom_first(row.text)
        return bool(_HEADING.match(row.original)) or not (row.text or row.marked)

    def is_atom_first(self, text: str) -> bool:
        return self.notation.begins_with_literal(text) and not re.match(r"(?i)q\.e\.d|\w+:|proof of", text)

    def is_step(self, row: Row, reading: _Reading | None) -> bool:
        if self.is_heading(row) or (self.refuted and self.is_closing(row, reading)):
            return False
        if row.label and self.has_a_steps_label(row, reading):
            return True
        if reading is None:
            return self.is_garbled_step(row)
        if reading.before:
            return self.is_step_in_words(reading)
        return self.is_bare_step(row, reading)

    def is_closing(self, row: Row, reading: _Reading | None) -> bool:
        """After the empty clause, a student may well state the query, with or without a number."""
        if reading is None or self.is_word(reading.formula):
            return not row.marked or bool(_CLOSING.search(row.text))
        if reading.formula == FALSE:
            return not row.label and not reading.claims.cited
        if not (row.label or reading.claims.cited or reading.claims.understood):
            return True
        in_words = _CLOSING.search(row.text) or not (row.label or reading.claims.cited)
        return reading.formula == self.notation.query and bool(in_words)

    def has_a_steps_label(self, row: Row, reading: _Reading | None) -> bool:
        """Tell "C4: ..." from "CS 188: AI", and from "Step 1: convert to CNF" above steps C1 and C2."""
        assert row.label
        prefix = row.label.prefix
        if reading and self.is_plain(reading):
            return prefix in STEP_WORDS or len(prefix) < 4 or row.marked
        is_title = reading and self.is_word(reading.formula) and not reading.claims.names_a_source
        if is_title and row.line < self.span.start and self.first in (0, 1):  # "2. Show that Q follows"
            return False
        if prefix in self.prefixes:
            return row.marked or self.span.start <= row.line <= self.span.stop or row.label.number == 1
        return not self.prefixes and row.marked and (prefix in STEP_WORDS or len(prefix) < 2)

    def is_garbled_step(self, row: Row) -> bool:
        """Say whether a row that cannot be read begins as a formula, and stands where a step would."""
        if not self.notation.begins_with_literal(row.text.lstrip("([{")) or _TURNSTILE.search(row.text):
            return False
        in_place = row.line in self.span or not self.prefixes
        return in_place and (bool(_SYMBOLS.match(row.text)) or self.claims(row.text).understood)

    def is_step_in_words(self, reading: _Reading) -> bool:
        """As in "resolving 1 and 2 gives Q" or "negated query: ~Q", but not "Goal: Q" or "KB: P, Q"."""
        if len(reading.claims.cited) > 1:
            return (
                not _CLOSING.search(reading.before)
                or not self.claims(reading.before).cited
                or reading.formula != self.notation.query
            )
        is_single = is_literal(reading.formula) and not reading.after.strip(". ")
        return reading.claims.names_a_source and is_single and not (self.prefixes and reading.claims.quoted)

    def is_bare_step(self, row: Row, reading: _Reading) -> bool:
        _, formula, after, claims = reading
        set_off, cites = bool(_SET_OFF.match(after)), len(claims.cited) > 1
        if len(row.text) == 1 and self.is_stray_letter(row, formula):
            return False
        if self.is_word(formula):  # a name, a heading, or an atom that the exercise lacks
            if self.claims(str(formula)).understood:
                return False
            among_steps = not self.prefixes and row.line in self.span and not after.startswith(":")
            justified = claims.understood and (cites or claims.names_a_source)
            return (justified and (set_off or row.line in self.span)) or (among_steps and not after)
        if cites:
            return True
        if _TURNSTILE.search(after) or after.strip() == ":":
            return False
        if self.prefixes and any(not isinstance(part, Not | Or) for part in formula.parts() if part.operands):
            return False  # the exercise, written out above its proof
        if not claims.understood or Cue.QUERY in claims.cues:
            stands_out = not isinstance(formula, Atom) and row.line in self.span
            return set_off or stands_out or (claims.names_a_source and claims.understood)
        return set_off or not re.match(r" (?:is|follows|proof)\b", after, re.I)

    def is_stray_letter(self, row: Row, formula: Formula) -> bool:
        """A letter that the exercise lacks may name a part of it. F after some steps is the empty clause."""
        if formula == FALSE:
            return row.text.isalnum() and row.line == self.span.start
        return isinstance(formula, Atom) and not self.is_known(formula)

    def is_plain(self, reading: _Reading) -> bool:
        """Say whether this is logic beyond doubt, wherever it stands."""
        if self.is_word(reading.formula):
            return False
        claims = reading.claims
        if reading.before:
            return len(claims.cited) > 1 or claims.names_a_source
        return (
            claims.understood or bool(_SET_OFF.match(reading.after)) or not isinstance(reading.formula, Atom)
        )

    def is_known(self, formula: Formula) -> bool:
        return self.notation.atoms.issuperset(atom_names(formula))

    def is_word(self, formula: Formula) -> bool:
        """Any word parses as an atom. One letter, or an atom in the wrong case, is meant as one."""
        atoms = {name.lower() for name in self.notation.atoms} if not self.is_known(formula) else None
        if atoms is None or any(name.lower() in atoms for name in formula.atoms):
            return False
        is_words = all(isinstance(part, Atom | Or) for part in formula.parts())  # or the head of a table
        return is_words and all(len(name) > 1 or name in "AIa" for name in formula.atoms)


def _is_contradiction(formula: Formula) -> bool:
    """P & ~P beside two parents is a way to write the empty clause."""
    parts = formula.operands if isinstance(formula, And) else ()
    return (
        len(parts) == 2 and all(map(is_literal, parts)) and (parts[0] == ~parts[1] or parts[1] == ~parts[0])
    )


def _without_stray_numbers(step: Step) -> Iterator[Claims]:
    """Yield what a step claims if one number is its own label, or some belong to a remark."""
    claims = step.claims
    if step.label and not step.is_labelled and claims.cited and claims.cited[-1][1:] == step.label[1:]:
        yield replace(claims, cited=claims.cited[:-1])
    unsure = claims.cues | {Cue.UNKNOWN}
    if len(claims.cited) > 2 and not (claims.understood and _THREE_IN_A_ROW.search(claims.text)):
        yield from (replace(claims, cited=pair, cues=unsure) for pair in combinations(claims.cited[:5], 2))
    if len(claims.cited) == 1 and not claims.understood:
        yield replace(claims, cited=())


def _numbered(steps: list[Step]) -> list[Step]:
    """Give a step without a label the next number, if no other step has it."""
    if len(steps) > 2 and all(step.label == Label("", 1) for step in steps):  # Markdown counts these up
        steps = [replace(step, label=None) for step in steps]
    taken, number = {step.label.number for step in steps if step.label}, 0
    for index, step in enumerate(steps):
        step.is_labelled = step.label is not None
        if step.label:
            number = step.label.number
        elif number + 1 not in taken:
            number += 1
            steps[index] = replace(step, label=Label("", number))
    return steps
