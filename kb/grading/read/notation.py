"""Finding a formula at the start of a text that goes on in words.

Names may hold commas and brackets, so only the exercise's atoms tell Pit(1,2) from Res(1,2).
"""

import re
import unicodedata
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NoReturn

from kb.errors import ParseError
from kb.formula import FALSE, Atom, Constant, Formula, Not
from kb.grading.steps import Claims, remembered, shared
from kb.output.latex import math
from kb.syntax.names import NAME, QUOTED
from kb.syntax.parser import parse

CASELESS = "[CONCLUSION]:"  # marks the proofs of FER Zagreb, where case does not count
NEGATION = r"(?:[~!¬∼￢]|[-−–](?=\S)|(?:not|NOT|\\neg|\\lnot)\b)"

_EMPTY = re.compile(
    r"\{\s*+[□⊥]?\s*+\}|\[\s*+\]|\(\s*+\)|<\s*+>|[□☐◻▢⬜▫■◼∅⌀⟂↯]|_\|_"
    r"|\\(?:(?:black)?square|Box|emptyset|varnothing)\b"
    r"|[(\[{<]?(?i:nil|null|box|ø|(?:(?:the|an) )?empty(?:[ _](?:clause|set))?|(?:a )?contradiction)\b"
    r"[)\]}>]?"
    r"|[FφϕΦ0](?=\s*+$|\s++(?i:[\s(\[]|from|by)*+(?:(?i:resol|res\b)|\d{1,3}\D++\d))"  # but not F Smith
)
_SET = re.compile(r"\{(?:[^{}]|\{[^{}]*+\})*+\}|\[(?:[^][]|\[[^][]*+\])*+\]")
_TOKEN = re.compile(rf"(?P<name>{NAME})|(?P<minus>(?<![\w<←-])[-−–](?=[^\W\d]|[\"“]))|,")
_LITERAL = re.compile(rf"(?:\s|{NEGATION})*+(?P<name>{NAME})(?P<continues>\s*+(?:<?[-=]+>|[→⇒↔⇔&∧]))?")
_FER_CLAUSE = re.compile(r"(?m)^([ \t]*+\d++\.)((?:[ \t~]++\w++)++)")  # a step's number, and its clause
_ARROW_TO_STEPS = re.compile(
    r"\s(?:<[-=]++|[-=]++>|[←⇐→⇒|])\s*+[(\[]?(?:#?\d|(?i:from|res|premise|given)\b(?!\s*[|&)]))"
)


def masked(text: str) -> str:
    """Blot out what quoted names hold, so that a search finds no connective, word or number in them."""
    return re.sub(QUOTED, lambda name: f'"{"_" * (len(name[0]) - 2)}"', text)


def is_literal(formula: Formula) -> bool:
    atom = unsigned(formula)
    return not atom.operands and not isinstance(atom, Constant)


def unsigned(literal: Formula) -> Formula:
    return literal.operands[0] if isinstance(literal, Not) else literal


def in_lower_case(formula: Formula) -> Formula:
    """Rename the atoms. The quotes keep one called And from turning into a connective."""
    pieces = (p if isinstance(p, str) else '"' + p.name.strip('"').lower() + '"' for p in formula.pieces())
    return parse("".join(pieces))


def _bare(name: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name)).casefold()


class Notation:
    """The formulas of one exercise, as its proofs may write them."""

    has_long_proofs = True

    def __init__(self, sentences: Sequence[Formula], query: Formula) -> None:
        self.query = query
        self.sources = {*sentences, Not(query)}
        self.atoms = {name for source in self.sources for name in source.atoms}

    @remembered
    def knows(self, name: str) -> bool:
        try:
            return Atom(name).name in self.atoms
        except ValueError:
            return False

    def look_alike(self, formula: Formula) -> tuple[str, str] | None:
        """Find a strange name that is one of the exercise's but for case and punctuation. Give both."""
        ours = self._spellings
        strange = sorted(self.names_in([formula]).difference(self.atoms, ours.values()))
        return next(((name, ours[_bare(name)]) for name in strange if _bare(name) in ours), None)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {_bare(name): name for name in sorted(self.names_in(self.sources))}

    def names_in(self, formulas: Collection[Formula]) -> set[str]:
        return {name for formula in formulas for name in formula.atoms}

    @remembered
    def has_garbled_part(self, formula: Formula) -> bool:
        return any(map(self.is_garbled, formula.parts()))

    def is_garbled(self, part: Formula) -> bool:
        """Say whether a strange atom is made of the exercise's own, as P' and PvQ are."""
        is_strange = isinstance(part, Atom) and part.name not in self.atoms
        return is_strange and all(map(self.knows, str(part).rstrip("'").split("v")))

    def with_plain_names(self, text: str) -> str:
        """Put back the names that our own LaTeX has typeset, or fold the case where it does not count."""
        if CASELESS in text:
            return _FER_CLAUSE.sub(self._with_quotes, text.lower())
        if r"\textit{" not in text or not self.atoms:
            return text
        names = {math(Atom(name))[1:-1]: name for name in self.atoms}
        return re.sub("|".join(map(re.escape, names)), lambda name: names[name[0]].ljust(len(name[0])), text)

    def _with_quotes(self, step: re.Match[str]) -> str:
        """That course has names, such as 2b, that our notation must quote."""
        return step[1] + re.sub(
            r"\w++", lambda w: f'"{w[0]}"' if f'"{w[0]}"' in self.atoms else w[0], step[2]
        )

    def plain_words(self, text: str) -> str:
        """Give the part of a justification that is the same in any logic."""
        return text

    def completed(self, claims: Claims) -> Claims:
        """Add the claims that `plain_words` has left out."""
        return claims

    def begins_with_equation(self, text: str) -> bool:
        return False

    def begins_with_literal(self, text: str) -> bool:
        return bool((found := _LITERAL.match(text)) and self._known_part(found["name"]))

    @remembered
    def clause_at(self, text: str) -> tuple[Formula, int]:
        """Read the clause or sentence with which a text begins, and say where it ends."""
        if (empty := _EMPTY.match(text)) and not self.knows(empty[0].strip("([{<>}])")):
            return FALSE, empty.end()
        arrow = _ARROW_TO_STEPS.search(masked(text))
        if arrow and not (arrow[0][1] == "|" and self.begins_with_literal(text[arrow.start() + 2 :])):
            text = text[: arrow.start()]
        return self.formula_at(text, commas=True)

    def formula_at(self, text: str, *, commas: bool = False) -> tuple[Formula, int]:
        """Read as much as is a formula. With `commas`, they part literals even outside a set."""
        text = self._in_usual_notation(text, commas)
        with suppress(ParseError):
            cell = text.partition("\t")[0]
            if cell != text and not re.match(r"\s*+(?:[|∨]|v\s)", text[len(cell) :]):
                return shared(parse(cell)), len(cell.rstrip())
        try:
            return shared(parse(text)), len(text.rstrip())
        except ParseError as error:  # the parser stops where the words begin
            end = len(text[: error.column - 1].rstrip())
            try:
                return shared(parse(text[:end])), end
            except ParseError:
                raise error from None

    def refuse(self, text: str, end: int) -> NoReturn:
        """Raise the parser's own error for a formula that does not end where it seemed to."""
        parse(self._in_usual_notation(text, commas=True))
        raise ParseError.at("expected a connective or a justification.", text, end)

    def _in_usual_notation(self, text: str, commas: bool) -> str:
        """Turn {A, -B} into (A| ~B). Characters keep their places, so that errors point at the right one."""
        set_end = found.end() if (found := _SET.match(masked(text))) else 0
        if set_end:
            text = f"({text[1 : set_end - 1]}){text[set_end:]}"

        def usual(token: re.Match[str]) -> str:
            if name := token["name"]:
                size = len(self._known_part(name) or name)
                glued = size < len(name) and text[token.start() + size + 1].isdigit()
                return f"{name[:size]};{name[size + 1 :]}" if glued else name  # Q(1,2): Q, from 1 and 2
            if token["minus"]:
                return "~"
            if text[token.end() :].startswith(")"):  # a tuple of one literal
                return " "
            if set_end:
                return "|" if token.start() < set_end else ","
            after = _LITERAL.match(text, token.end())
            return "|" if commas and after and self.knows(after["name"]) and not after["continues"] else ","

        return _TOKEN.sub(usual, text)

    def _known_part(self, name: str) -> str:
        """Give the atom with which a name begins, if nothing but a citation is joined to it."""
        if self.knows(name):
            return name
        ends = [found.start() for found in re.finditer(r"[(\[,](?=\d++, ?\d++[)\]]?$)", name)]
        return next((name[:end] for end in ends if self.knows(name[:end])), "")
