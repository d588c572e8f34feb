"""DIMACS CNF, the format of SAT solvers: a line `p cnf VARIABLES CLAUSES`, then clauses that each end in 0.

Clauses alone forget the atoms' names, and which variables are only auxiliary. So the files that we write also
hold the told sentences, in comments that solvers skip, and a checksum that says whether they still belong.
"""

from __future__ import annotations

import json
import re
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice

from kb.clauses.clause_list import ClauseList
from kb.clauses.fast_encoding import encode_fast
from kb.clauses.quotas import spell_out_quotas
from kb.clauses.vocabulary import Clause, Literal, Vocabulary
from kb.counting.measure import PLAIN, Measure
from kb.errors import ParseError
from kb.files.measures import measure_comments, read_measure
from kb.formula import Atom, Formula
from kb.syntax.names import NAME, RESERVED, spelling_key
from kb.syntax.parser import parse

NUMBER = "[0-9]{1,18}"
HEADER_START = re.compile(r"^[^\S\n]*+p[^\S\n]++w?cnf\b", re.MULTILINE | re.IGNORECASE)

# A fourth number says how many variables are shown. The lines that show them say that too.
_HEADER = re.compile(rf"\s*p\s+cnf\s+({NUMBER})\s+({NUMBER})(?:\s+{NUMBER})?\s*", re.IGNORECASE)
_LITERAL = re.compile(rf"[-+]?{NUMBER}")
# Many lines that hold only numbers are read at once, and any other line alone.
_LINES = re.compile(r"^(?:([-0-9 \t\n]{1,8000}\n)|.*+\n?)", re.MULTILINE)
_DEFAULT_NAME = re.compile(r"x([1-9][0-9]{0,17})")
_NAMING = re.compile(rf"(?P<var>var\s+)?(?P<number>{NUMBER})(?:\s*(?P<sign>[=:])\s*|\s+)(?P<name>{NAME})")
_ATOM_COUNT = re.compile(rf"atoms\s+({NUMBER})")


class Variables(Collection[str]):
    """The names of the variables 1 to `size`. One without a name of its own is xn, and takes no memory.

    >>> list(Variables(3, {2: "Rain"})), "x999999999" in Variables(10**9, {})
    (['x1', 'Rain', 'x3'], True)
    """

    measure = PLAIN  # also for one that was pickled without any

    def __init__(self, size: int, names: Mapping[int, str], measure: Measure = PLAIN) -> None:
        self.size, self.measure = size, measure
        self.names = {number: name for number, name in sorted(names.items()) if 1 <= number <= size}
        self._numbers = {name: number for number, name in self.names.items()}
        for name in list(self._numbers):
            if other := self._default_owner(name):  # as when variable 1 is called x2, and 2 has no name
                while name in self._numbers:
                    name += "'"
                self.names[other], self._numbers[name] = name, other

    @classmethod
    def of(cls, declared: Collection[str], atoms: Iterable[str] = ()) -> Variables:
        """Number the declared atoms, which keep any numbers that they have, and then the other atoms."""
        first = declared if isinstance(declared, cls) else cls(len(declared), dict(enumerate(declared, 1)))
        more = [name for name in dict.fromkeys(atoms) if name not in first]
        return cls(first.size + len(more), first.names | dict(enumerate(more, first.size + 1)), first.measure)

    @classmethod
    def from_comments(cls, comments: Sequence[str], size: int | None = None) -> Variables:
        """Read what `comments` wrote, or another tool's `1 = Rain`, `1: Rain` or `1 Rain`."""
        if size is None:
            size = next((int(found[1]) for found in map(_ATOM_COUNT.fullmatch, comments) if found), 0)
        namings = [found for found in map(_NAMING.fullmatch, comments) if found]
        if len({int(found["number"]) for found in namings}) < size:  # then `20 variables` is only a remark
            namings = [found for found in namings if found["var"] or found["sign"]]
        numbers: dict[str, int] = {}
        for found in namings:
            if found["name"] not in RESERVED:
                numbers.setdefault(Atom(found["name"]).name, int(found["number"]))
        return cls(size, {number: name for name, number in numbers.items()})

    @classmethod
    def joined(cls, first: Collection[str], second: Collection[str]) -> Collection[str]:
        """Give the variables of two files, with the weights and the projections of both.

        A number that has no name is the same variable in both files. So is a name, whatever its numbers.
        """
        if not first or not second:
            return first or second
        ours, theirs = cls.of(first), cls.of(second)
        for one, other in (ours, theirs), (theirs, ours):
            for number, name in one.names.items():
                if (
                    number <= other.size
                    and number not in other.names
                    and name != f"x{number}"
                    and name not in other
                ):
                    raise ValueError(
                        f"variable {number} is {name} in one file, and unnamed in the other. Name it in both."
                    )
        larger, smaller = sorted([ours, theirs], key=len, reverse=True)
        unnamed = (f"x{number}" for number in larger.names if f"x{number}" in smaller)
        both = cls.of(larger, [*smaller.names.values(), *unnamed])
        return cls(both.size, both.names, ours.measure.joined(theirs.measure))

    def measured(self, text: str, file: str | None) -> Variables:
        """Add what the file says about counting."""
        return Variables(self.size, self.names, read_measure(text, file, self.size, self.name))

    def comments(self) -> list[str]:
        named = [f"var {number} {name}" for number, name in self.names.items() if name != f"x{number}"]
        return [f"atoms {self.size}", *named, *measure_comments(self.measure, self.number)]

    def name(self, number: int) -> str:
        return self.names.get(number) or f"x{number}"

    def number(self, name: str) -> int:
        """Give the variable with this name, or 0 if there is none."""
        return self._numbers.get(name) or self._default_owner(name)

    def twin_of(self, name: str) -> str | None:
        """For a name that is no variable, give one that looks like it, such as x1 for X1."""
        if name in self:
            return None
        key = spelling_key(name)
        return key if key in self else self._by_key.get(key)

    @cached_property
    def _by_key(self) -> dict[str, str]:
        return {spelling_key(name): name for name in self._numbers}

    def _default_owner(self, name: str) -> int:
        number = int(found[1]) if (found := _DEFAULT_NAME.fullmatch(name)) else 0
        return number if number <= self.size and number not in self.names else 0

    def __len__(self) -> int:
        return self.size

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self.number(name) > 0

    def __iter__(self) -> Iterator[str]:
        return map(self.name, range(1, self.size + 1))


def write_dimacs(sentences: Sequence[Formula], declared: Collection[str] = ()) -> str:
    """Write sentences as clauses. The atoms take the low numbers, and auxiliary variables follow."""
    vocabulary = Vocabulary()
    encodings = [spell_out_quotas(encode_fast(sentence, vocabulary), vocabulary) for sentence in sentences]
    atoms = Variables.of(declared, (name for sentence in sentences for name in sentence.atoms))
    auxiliaries = [variable for encoding in encodings for variable in encoding.auxiliaries]
    numbers = {variable: atoms.number(name) for name, variable in vocabulary.numbers.items()}
    numbers |= {variable: number for number, variable in enumerate(auxiliaries, len(atoms) + 1)}
    numbers |= {-variable: -number for variable, number in numbers.items()}
    clauses = [tuple(numbers[n] for n in clause) for encoding in encodings for clause in encoding.clauses]
    size = len(atoms) + len(auxiliaries)
    comments = [*atoms.comments(), *(f"sentence {sentence}" for sentence in sentences)]
    comments.append(_checksum(comments, size, clauses))
    lines = [*(f"c {text}" for text in comments), f"p cnf {size} {len(clauses)}", *map(_written, clauses)]
    return "\n".join(lines) + "\n"


def read_dimacs(text: str, file: str | None = None) -> tuple[Sequence[Formula], Variables]:
    r"""Give the sentences of a DIMACS file, and the atoms that it declares.

    >>> list(read_dimacs("c var 1 Rain\np cnf 3 2\n-1 2 0 1 0")[0])
    [parse('~Rain | x2'), parse('Rain')]
    """
    reader = _Reader(text, file)
    comments, text = reader.comments, text[: reader.comments_end]
    if reader.is_sealed() and _checksum(comments, reader.size, reader.clauses) in comments:
        told = reader.told_sentences()
        with suppress(ParseError):  # a weight may be about an auxiliary variable, which only the clauses have
            return told, Variables.from_comments(comments).measured(text, file)
    variables = Variables.from_comments(comments, reader.size).measured(text, file)
    return ClauseList(reader.clauses, reader.size, variables.name), variables


def _written(clause: Clause) -> str:
    return " ".join(map(str, (*clause, 0)))


def _checksum(comments: Iterable[str], size: int, clauses: Iterable[Clause]) -> str:
    """Sum up what a file says, whatever its spacing. Encoding again would not do: encodings may change."""
    ours = [comment for comment in comments if comment.startswith(("atoms ", "var ", "sentence "))]
    content = "\n".join([*ours, str(size), *map(_written, clauses)])
    return f"checksum {zlib.crc32(content.encode(errors='replace')):08x}"


class _Reader:
    def __init__(self, text: str, file: str | None) -> None:
        self.text, self.file = text, file
        self.comments: list[str] = []
        self.clauses: list[Clause] = []
        self.unfinished: list[Literal] = []
        self.size = 0
        self.promised: int | None = None  # the header's number of clauses
        self.place = 0  # in the last line that is not blank
        self.comments_end = 0  # no comment stands after this place in the text
        for lines in _LINES.finditer(text):
            if lines[1] and self.read_clauses(lines[1]):
                self.place = lines.start() + len(lines[1].rstrip())
            elif not self.read_lines(lines[0], lines.start()):
                self.comments_end = len(text)
                break
        self.finish()

    def read_lines(self, lines: str, start: int) -> bool:
        """Read one line after another, and say whether the file goes on."""
        for line in lines.split("\n"):
            if words := line.split():
                self.place = start
                if words == ["%"]:  # SATLIB's end mark. The 0 after it is not a clause.
                    return False
                if words[0][0] in "cC#%":
                    self.comments.append(" ".join(words)[1:].lstrip())
                    self.comments_end = start + len(line)
                elif words[0] in ("p", "P"):
                    self.read_header(line)
                else:
                    self.read_literals(words)
            start += len(line) + 1
        return True

    def read_header(self, line: str) -> None:
        if self.promised is not None or self.clauses or self.unfinished:
            raise self.error("a file has one header, before its clauses. Were two files joined?", word=0)
        if not (header := _HEADER.fullmatch(line)):
            raise self.error("the header must read p cnf VARIABLES CLAUSES, as in p cnf 3 2.", word=0)
        self.size, self.promised = int(header[1]), int(header[2])

    def read_clauses(self, lines: str) -> bool:
        """Rewrite `1 -2 0 3 0` as `[[1,-2],[3],[]]`, since JSON's reader is the quickest one for numbers.

        If anything is unusual, such as an empty clause or a fault, read nothing and give False.
        """
        numbers = lines.replace("\n", " ")
        if numbers[0] == " " or "  " in numbers or "\t" in numbers:
            numbers = " ".join(numbers.split()) + " "
        try:
            rows = json.loads("[[" + numbers.replace(" 0 ", "],[").rstrip().replace(" ", ",") + "]]")
        except ValueError:
            return False
        literals = set(chain.from_iterable(rows))
        if not literals or 0 in literals or (highest := max(max(literals), -min(literals))) >= 10**18:
            return False
        self.unfinished += rows[0]
        rows[0] = self.unfinished
        self.size, self.unfinished = max(self.size, highest), rows.pop()
        self.clauses += map(tuple, rows)
        return True

    def read_literals(self, words: list[str]) -> None:
        for place, word in enumerate(words):
            if not _LITERAL.fullmatch(word := word.replace("−", "-")):
                cause = "expected a number of at most 18 digits. A clause looks like 1 -2 0"
                raise self.error(f"{cause}, and a comment is a line that begins with c.", word=place)
            if literal := int(word):
                self.unfinished.append(literal)
                self.size = max(self.size, abs(literal))
            elif self.unfinished or self.promised is None or len(self.clauses) < self.promised:
                self.clauses.append(tuple(self.unfinished))  # a lone 0 past the last clause is only a stray
                self.unfinished = []

    def finish(self) -> None:
        """Let a file hold more than its header says, as after an addition by hand, but never less."""
        if self.unfinished:
            if self.promised is None or self.is_sealed():
                raise self.error("the last clause does not end with 0. Was the file cut short?")
            self.clauses.append(tuple(self.unfinished))
        if self.promised is None and not self.clauses:
            raise self.error("the file ends before its header, p cnf VARIABLES CLAUSES.")
        if len(self.clauses) < (self.promised or 0):
            raise self.error(
                f"the file ends after {len(self.clauses):,} of the {self.promised:,} clauses that its header "
                "promises. If it is complete, end each clause with 0, or correct the header."
            )

    def is_sealed(self) -> bool:
        return any(comment.startswith("checksum ") for comment in self.comments)

    def told_sentences(self) -> list[Formula]:
        told = [comment for comment in self.comments if comment.startswith("sentence ")]
        return [parse(comment.removeprefix("sentence ")) for comment in told]

    def error(self, cause: str, word: int | None = None) -> ParseError:
        """Point at a word of the current line, or at its end."""
        number = self.text.count("\n", 0, self.place) + 1
        line = self.text.split("\n", number)[number - 1]
        offset = len(line) if word is None else next(islice(re.finditer(r"\S+", line), word, None)).start()
        return ParseError(cause, line, number, offset + 1, self.file)
