"""The comments with which a DIMACS file says how to count, as in the model counting competition.

c t pwmc               the task: model counting (mc), perhaps projected (p) or weighted (w)
c p show 1 2 0         count the assignments to these variables that extend to a model; also c ind 1 2 0
c p weight -1 0.9 0    the weight of a literal
"""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal

from kb.counting.measure import WIDE, Measure
from kb.errors import ParseError

# `#!` is how a .kb file keeps them. A remark such as `c ind means independent` has no number.
_LINE = re.compile(
    r"^[^\S\n]*+(?:c|#!)[^\S\n]++(?:p[^\S\n]++(show|weight)|ind(?=.*[0-9]))(?!\S)(.*)",
    re.MULTILINE | re.IGNORECASE,
)
_TASK = re.compile(r"^[^\S\n]*+c[^\S\n]++t[^\S\n]++(p?w?mc|wpmc)(?!\S)", re.MULTILINE | re.IGNORECASE)
_LITERAL = re.compile(r"[-+]?[0-9]{1,18}")
_DECIMAL = r"(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]{1,9})?"
_WEIGHT = re.compile(rf"([-+]?{_DECIMAL})(?:/({_DECIMAL}))?")
_WORD = re.compile(r"\S+")

Word = re.Match[str]


def read_measure(text: str, file: str | None, size: int, name: Callable[[int], str]) -> Measure:
    r"""Read the lines that are about the variables 1 to `size`.

    >>> read_measure("c ind 2 0\nc p weight -2 1/4 0", None, 2, "x{}".format)
    Measure(shown=('x2',), weights={'x2': (Decimal('0.75'), Decimal('0.25'))})
    """
    reader = _Reader(text, file, size)
    shown = None if reader.shown is None else tuple(map(name, sorted(reader.shown)))
    variables = sorted(set(map(abs, reader.weights)))
    return Measure(shown, {name(n): (reader.weight_of(n), reader.weight_of(-n)) for n in variables})


def measure_comments(measure: Measure, number: Callable[[str], int]) -> Iterator[str]:
    if measure.shown is not None:
        yield " ".join(map(str, ["p show", *map(number, measure.shown), 0]))
    for name, (true, false) in measure.weights.items():
        yield f"p weight {number(name)} {true} 0"
        yield f"p weight -{number(name)} {false} 0"


class _Reader:
    def __init__(self, text: str, file: str | None, size: int) -> None:
        self.text, self.file, self.size = text.replace("−", "-"), file, size
        self.shown: set[int] | None = None
        self.weights: dict[int, tuple[Decimal, Word]] = {}
        task = self.read_task()
        letters = task[1].lower() if task else "pw"  # with no task stated, every line counts
        for line in _LINE.finditer(self.text):
            words = list(_WORD.finditer(self.text, *line.span(2)))
            is_weight = (line[1] or "").lower() == "weight"
            if is_weight and "w" in letters:
                self.read_weight(words, line.end())
            elif not is_weight and "p" in letters:
                self.read_shown(words, line.end())
        if task and "p" in letters and self.shown is None:  # some counters then show all, and others none
            cause = f"{task[1]} is a projected count, but no line lists its variables."
            advice = f"Add one, such as c p show 1 2 0, or write c t {letters.replace('p', '')}."
            raise self.error(f"{cause} {advice}", task.start(1))

    def read_task(self) -> Word | None:
        tasks = list(_TASK.finditer(self.text))
        for task in tasks[1:]:
            if set(task[1].lower()) != set(tasks[0][1].lower()):
                raise self.error(f"the task is already {tasks[0][1]}. Remove one line.", task.start(1))
        return tasks[0] if tasks else None

    def read_shown(self, words: list[Word], end: int) -> None:
        if not words:
            raise self.error("the variables are missing. List them, as in c p show 1 2 0.", end)
        self.shown = self.shown or set()
        for word in words[:-1] if words[-1][0] == "0" else words:
            if (variable := self.literal(word)) < 0:
                raise self.error("this line lists variables, not literals. Remove the minus.", word.start())
            self.shown.add(variable)

    def read_weight(self, words: list[Word], end: int) -> None:
        fields = words[:-1] if words and words[-1][0] == "0" else words
        if len(fields) != 2:
            cause = "expected one literal, its weight and 0, as in c p weight -1 0.9 0."
            raise self.error(cause, fields[2].start() if len(fields) > 2 else end)
        literal, word = self.literal(fields[0]), fields[1]
        if not (found := _WEIGHT.fullmatch(word[0])) or not (divisor := Decimal(found[2] or 1)):
            raise self.error("expected a weight, such as 0.25, 1/4 or 2.5e-1.", word.start())
        if (weight := WIDE.divide(Decimal(found[1]), divisor)) < 0:
            raise self.error("a negative weight gives no probabilities. Use 0 or more.", word.start())
        earlier, _ = self.weights.setdefault(literal, (weight.copy_abs(), word))
        if earlier != weight:
            raise self.error(f"{literal} already has the weight {earlier}. Remove one line.", word.start())

    def literal(self, word: Word) -> int:
        if not _LITERAL.fullmatch(word[0]):
            raise self.error("expected the number of a variable.", word.start())
        if not (literal := int(word[0])):
            raise self.error("there is no variable 0. A 0 only ends the line.", word.start())
        if abs(literal) > self.size:
            cause = f"there is no variable {abs(literal)}: the file has {self.size:,}."
            raise self.error(f"{cause} Correct this line, or the header.", word.start())
        return literal

    def weight_of(self, literal: int) -> Decimal:
        """A weight that is given alone is a probability, and the opposite literal has the rest."""
        if literal in self.weights:
            return self.weights[literal][0]
        opposite, word = self.weights[-literal]
        if opposite > 1:
            cause = f"this weight is over 1, so that of {literal} does not follow from it."
            raise self.error(f"{cause} Add a line c p weight {literal} WEIGHT 0.", word.start())
        return WIDE.subtract(1, opposite)

    def error(self, cause: str, offset: int) -> ParseError:
        return ParseError.at(cause, self.text, offset, self.file)
