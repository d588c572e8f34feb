"""The lines of a cave file that say something, each able to report an error in itself."""

import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from wumpus.cave import MapError, check_size

COMMENT = re.compile(r"#|//")
WRAPPING = re.compile(r"\s*+(```\w*|sep=.)\s*")  # a Markdown fence, or Excel's note of the separator
PROSE = re.compile(r"\w{3}")
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b"))  # a byte-order mark, a zero-width space
EMPTY = re.compile(r'(?:\s|[,;]|""(?=\s*[,;\t])|(?<=[,;\t])"")*+')
NUMBER = re.compile(r"-?[0-9]{1,30}")
NUMBER_PUNCTUATION = re.compile(r"[\s,;:=()\"]+")


class Line(NamedTuple):
    file: str
    number: int
    text: str

    def is_empty(self) -> bool:
        return bool(EMPTY.fullmatch(self.text))

    def error(self, message: str) -> MapError:
        return MapError(f"{self.file}:{self.number}: {message}")

    def check_size(self, width: int, height: int) -> None:
        """Blame this line for a size that no cave can have."""
        try:
            check_size(width, height)
        except MapError as error:
            raise self.error(str(error)) from None

    def quoted(self) -> str:
        """Show the line in a message, cut short if it is long."""
        text = self.text.strip()
        return repr(text if len(text) <= 40 else text[:37] + "...")


def lines_of(text: str, file: str) -> Iterator[Line]:
    """Yield the lines without comments and empty ones; lazily, so that a wrong file fails early."""
    return (line for line in _uncommented(text, file) if not line.is_empty())


def empty_lines_of(text: str, file: str) -> Iterator[Line]:
    """Yield the lines of nothing but separators, which `lines_of` leaves out."""
    return (line for line in _uncommented(text, file) if line.is_empty())


def _uncommented(text: str, file: str) -> Iterator[Line]:
    for number, line in enumerate(io.StringIO(text.translate(INVISIBLE), newline=None), start=1):
        if (line.isspace() and "\t" not in line) or WRAPPING.fullmatch(line):
            continue
        comment = COMMENT.search(line)
        if comment and PROSE.search(line, comment.end()):  # in "#--P" it is a wall: do not lose that row
            line = line[: comment.start()]
        if line.strip() or "\t" in line:
            yield Line(file, number, line.rstrip("\n"))


def words(text: str) -> list[str]:
    """Split a line of words and numbers, however it is punctuated.

    >>> words("pit: (3, 1)")
    ['pit', '3', '1']
    """
    return [word for word in NUMBER_PUNCTUATION.split(text, maxsplit=100) if word]


def numbers(items: list[str]) -> list[int]:
    """Read words as whole numbers. If any is something else, there are none."""
    return [int(item) for item in items] if all(map(NUMBER.fullmatch, items)) else []
