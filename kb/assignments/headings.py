"""Finding the answers in a student's file. Each stands under its question's number.

"Question 4" is plainly a heading. A bare "4." may be one too, or the fourth step of a proof.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

NUMBER = r"\d{1,4}(?:\.\d{1,2})?[a-z]?"  # of a question, as an assignment gives it
WORDS = "question|exercise|problem|task|answer|solution|ex|qn|q|no|aufgabe|exercice|ejercicio|câu|bài|zadatak"

_START = r"(?P<before>[\s>*_]*+(?:(?:#++|[-=]{2,}+|//|%)[\s*_]*+|\\\w++\*?\{|[-•]\s++)?)"
_HEADING = re.compile(
    rf"{_START}(?P<word>(?:(?:answer|solution) (?:to|for) )?(?:{WORDS})\.?\s*+#?)?(?P<open>[(\[])?"
    r"(?P<number>\d{1,4}+(?:\.\d{1,2}(?!\d))?+)(?:(?P<letter>[a-z])\b|[ .]?\((?P<part>[a-z])\))?"
    r"(?:\s*+\(\d[\d.]*+ ?(?:points?|pts?|marks?)\))?"
    r"(?P<mark>[*_}]*+(?:\s?[.:)\]]++|\s[-–—](?=\s|$))?[*_}]*+)(?:\s++[-=#]{2,}+\s*+$)?(?P<rest>.*)",
    re.IGNORECASE,
)
_PART = re.compile(rf"{_START}\(?(?P<letter>[a-z])[.)][*_]*+(?P<rest>(?:\s.*)?)")
_CONNECTIVE = re.compile(r"\s*+(?:[,&|∧∨→⇒↔⇔=]|->|<|v\s)")
_END_OF_PROOF = r"[□⊥∅◻]|\[\s*\]|\{\s*\}|\b(?:nil|empty clause|qed)\b"
_JUSTIFIED = re.compile(
    r"\b(?:premise|given|hypothesis|assum\w+|negat\w+|resol\w+|from|by|modus|(?-i:PR|AS|MP|MT|DS|HS))\b"
    r"|\s[(\[]?\d++(?:\s*+(?:[,–-]|and)\s*+\d++)++|\s[(\[]?\d++[)\]]?\s*$|[∧∨→↔¬⊥∀∃&~>][IE]\s++\d|^\s*+\|",
    re.IGNORECASE,
)
_SOLUTION = re.compile(r"(?im)^[ \t#*_]*+(?:\\\w++\*?\{)?solution[*_}:. \t]*+$")
_FRAME = re.compile(r"\s*+(?:[-=_*~]{3,}+|\\end\{document\})?\s*+")


class Numbered(NamedTuple):
    """A line that starts with a number."""

    place: int
    number: str
    style: str  # how the number is set off, as in "(0)" or "## 0."
    rest: str
    is_worded: bool


class Answers(NamedTuple):
    texts: dict[str, str]  # by the question's number
    doubts: dict[str, str]  # why it is not certain what the answer to a question is


def answers_in(text: str, numbers: Sequence[str], proofs: Collection[str]) -> Answers:
    r"""Split a file at its headings. `proofs` are the questions whose answers have numbered steps.

    >>> answers_in("Ada\n1.\n1. A  premise\n2. A | B  |I 1\n2. yes", ["1", "2"], ["1"]).texts
    {'1': '1. A  premise\n2. A | B  |I 1', '2': 'yes'}
    """
    lines = text.split("\n")
    numbered = list(_numbered(lines, numbers))
    finder = _Finder(lines, numbered, numbers, proofs)
    headings = list(finder.headings())
    if len(numbers) == 1 and not headings:
        return Answers({numbers[0]: _body(lines)}, {})
    texts: dict[str, str] = {}
    ends = [*(each.place for each in headings[1:]), len(lines)]
    for heading, end in zip(headings, ends, strict=False):
        body = _body([heading.rest.strip(), *lines[heading.place + 1 : end]])
        if texts.get(heading.number) and body:
            finder.doubts[heading.number] = (
                f"it is answered twice, the second time at line {heading.place + 1}."
            )
        texts[heading.number] = body or texts.get(heading.number, "")
    taken = {each.place for each in headings if each.number in numbers} | finder.steps
    for number in numbers:
        if number not in texts and not texts.keys() & numbers and text.strip():
            finder.doubts[number] = f'no heading was found. Start the answer with a line "Question {number}".'
        elif not texts.get(number) and (place := _stray_heading(lines, taken, number)):
            finder.doubts.setdefault(number, f"no answer was found, but line {place} may be its heading.")
    return Answers(texts, finder.doubts)


def _numbered(lines: Sequence[str], numbers: Collection[str]) -> Iterator[Numbered]:
    whole = ""  # the 2 of a later "(b)"
    with_parts = {number[:-1] for number in numbers if number[-1].isalpha()}
    for place, line in enumerate(lines):
        if found := _HEADING.match(line):
            number, rest, word = found["number"].lstrip("0") or "0", found["rest"], found["word"] or ""
            is_joined = rest.strip() and (not rest[0].isspace() or (word and _CONNECTIVE.match(rest)))
            if is_joined and not found["mark"]:
                continue  # as in the sentence Q1 | Q2, or the room (2,4)
            letter = (found["letter"] or found["part"] or "").lower()
            if number in with_parts and not letter and (part := _PART.match(rest)):
                letter, rest = part["letter"], part["rest"]
            elif letter and number not in with_parts and found["part"]:
                letter, rest = "", line[found.end("number") :]  # as in "1. (p) -> q"
            is_worded = bool(word) and bool(found["mark"] or not rest.strip())
            whole = number if number in with_parts else "" if is_worded else whole
            style = f"{found['before']}{word.lower()}{found['open'] or ''}0{found['mark']}"
            yield Numbered(
                place, number + letter, style, rest, is_worded or ("#" in found["before"] and not rest)
            )
        elif whole and (part := _PART.match(line)) and whole + part["letter"] in numbers:
            yield Numbered(place, whole + part["letter"], "", part["rest"], True)


class _Finder:
    """Goes through the numbered lines, and tells headings from steps."""

    def __init__(
        self,
        lines: Sequence[str],
        numbered: list[Numbered],
        numbers: Collection[str],
        proofs: Collection[str],
    ) -> None:
        self.lines, self.numbered, self.proofs = lines, numbered, proofs
        self.numbers = {*numbers, *(number[:-1] for number in numbers if number[-1].isalpha())}
        self.awaited = self.numbers - {each.number for each in numbered if each.is_worded}
        self.doubts: dict[str, str] = {}
        self.steps: set[int] = set()  # their places
        # Where each number last stands without the number before it: there it is no step.
        self.last_break = {
            each.number: each.place
            for before, each in pairwise(numbered)
            if not _follows(each, before) or not each.rest.strip()
        }

    def headings(self) -> Iterator[Numbered]:
        heading = step = None
        for line in self.numbered:
            if line.is_worded or self.is_heading(line, heading, step):
                self.awaited.discard(line.number)
                heading, step = line, next(_numbered([line.rest], ()), None)
                if step:
                    step = step._replace(place=line.place, style=step.style.lstrip())
                elif self.is_first_step(line):  # it serves as the heading too
                    step, line = line, line._replace(rest=self.lines[line.place])
                yield line
            elif heading:
                if heading.number in self.proofs or _follows(line, step) or line.number == "1":
                    self.steps.add(line.place)
                elif line.style == heading.style and line.number in self.numbers:
                    heading = line  # a second answer to the same question
                    yield line
                step = line

    def is_first_step(self, line: Numbered) -> bool:
        if line.number != "1" or "1" not in self.proofs or line.is_worded or not line.rest.strip():
            return False
        return len(self.numbers) == 1 or bool(_JUSTIFIED.search(line.rest))

    def is_heading(self, line: Numbered, heading: Numbered | None, step: Numbered | None) -> bool:
        if line.number not in self.awaited:
            return False
        is_alone, is_like_heading = not line.rest.strip(), heading and line.style == heading.style
        comes_again = self.last_break.get(line.number, 0) > line.place
        if line.style.endswith("0") and not is_like_heading and (heading or comes_again):
            return is_alone and bool(heading) and not comes_again and line.number not in "01"
        if not heading or is_alone:
            return True
        in_proof = heading.number in self.proofs
        if not step:
            starts_list = line.number == "1" and (in_proof or not is_like_heading)
            return not starts_list and (
                bool(is_like_heading) or not (in_proof and _JUSTIFIED.search(line.rest))
            )
        if line.style.strip() != step.style.strip() or (_HEADING.match(line.rest) and in_proof):
            return bool(is_like_heading) or not (_follows(line, step) or _JUSTIFIED.search(line.rest))
        if not is_like_heading:
            return False
        if not _follows(line, step):
            skips_a_step = (
                line.number.isdigit() and step.number.isdigit() and int(line.number) > int(step.number)
            )
            return not (in_proof and skips_a_step and _JUSTIFIED.search(line.rest))
        if comes_again:
            return False
        if in_proof:
            if re.search(_END_OF_PROOF, step.rest, re.IGNORECASE) and not _JUSTIFIED.search(line.rest):
                return True
            if _JUSTIFIED.search(line.rest):
                return False
            if _JUSTIFIED.search(step.rest) and not self.lines[line.place - 1].strip():
                return True
        doubt = f"line {line.place + 1} may be a step of question {heading.number}, or answer {line.number}."
        self.doubts |= dict.fromkeys((heading.number, line.number), doubt)
        return False


def _follows(line: Numbered, before: Numbered | None) -> bool:
    return bool(before and before.number.isdigit() and line.number == str(int(before.number) + 1))


def _body(lines: Sequence[str]) -> str:
    """Drop blank lines and rules at both ends, and a copy of the question above a line "Solution"."""
    lines = _SOLUTION.split("\n".join(lines))[-1].split("\n")
    filled = [place for place, line in enumerate(lines) if not _FRAME.fullmatch(line)]
    return "\n".join(lines[filled[0] : filled[-1] + 1]) if filled else ""


def _stray_heading(lines: Sequence[str], taken: Collection[int], number: str) -> int | None:
    """Find a line that may be a heading in a form that we do not know, such as "Question two"."""
    digits = re.escape(number.rstrip("abcdefghijklmnopqrstuvwxyz"))
    looks = re.compile(
        rf"(?i)\W*+(?:(?:[^\W\d]++\W*+){{0,3}}{digits}(?![\d,])|(?:question|exercise|problem)\b)"
    )
    return next(
        (place + 1 for place, line in enumerate(lines) if place not in taken and looks.match(line)), None
    )
