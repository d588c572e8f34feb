"""A table in a .csv file: its name is a predicate, its first row a header, and each further row a fact."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from kb.errors import ParseError
from kb.files.text import ARCHIVES
from kb.formula import Formula
from kb.syntax.first_order.facts import facts_of
from kb.syntax.names import QUOTED
from kb.syntax.passage import Passage, TableRow

SEPARATORS = ",;\t"
STATED_SEPARATOR = re.compile(r'"?sep=(.)"?\n')  # a first line that Excel understands
SAMPLE = 100  # rows, which show the separator
KEPT_AS_TEXT = re.compile(r"'(?=[=+@-])")  # the mark that stops a spreadsheet from running a cell
DECIMAL_COMMA = re.compile(r"-?[0-9]++,[0-9]++")
GROUPED = r"[1-9][0-9]{0,2}(?P<mark>[,.\s])[0-9]{3}(?:(?P=mark)[0-9]{3})*+(?:(?!(?P=mark))[.,][0-9]++)?"
NUMBER = re.compile(rf"-?(?:[0-9]++(?:[.,][0-9]++(?:E[+-][0-9]{{2}})?)?|{GROUPED})")
MARK_OF_EITHER = re.compile(r"-?[1-9][0-9]{0,2}[.,][0-9]{3}")  # 1,500 is 1500 or 1.5, by the country
SURELY_DECIMAL_POINT = re.compile(rf"(?!{MARK_OF_EITHER.pattern}$)-?[0-9]++\.[0-9]++")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


class Table:
    r"""The cells of a file, with whichever separator it has.

    >>> print(Table("who;where\nAnn;Oslo\nBob;New York\n", "Lives.csv").facts()[-1])
    Lives(Bob, "New York")
    """

    def __init__(self, text: str, file: str) -> None:
        self.text, self.file = text, file
        if stated := STATED_SEPARATOR.match(text):
            self.separator, self.text = stated[1], text[stated.end() - 1 :]
        else:
            self.separator = max(SEPARATORS, key=self._rows_split_by)

    def is_one_column(self) -> bool:
        return not any(row.filled > 1 for row in islice(self._rows(self.separator), SAMPLE))

    def facts(self) -> list[Formula]:
        rows = self._from_the_header([*self._rows(self.separator, strict=True)])
        if not rows:
            return []
        header, *body = rows
        columns = [place for place, name in enumerate(header.cells) if name]
        for row in body:
            if row.filled != len(columns) or row.cells == header.cells or not _has_all(row, columns):
                raise self._misfit(row, header)
        values = [self._column(body, place) for place in columns]
        try:
            return [*facts_of(self.predicate, zip(*values, strict=True))]
        except ValueError as fault:
            raise ValueError(f"{self.file}: {fault}") from None

    def sentences(self) -> list[Passage | Formula]:
        """Give the facts, after a line that chooses first-order logic.

        The first is given as text. So its predicate is checked as a typed one is, and a fault has a place.
        """
        lines: list[Passage | Formula] = [Passage.of("logic first-order", self.file)]
        if facts := self.facts():
            name, *terms = facts[0].atom  # type: ignore[attr-defined]
            values = ", ".join('"' + value.strip('"') + '"' for (value,) in terms)
            lines += [TableRow.of(f"{name}({values})", self.file), *facts[1:]]
        return lines

    @property
    def predicate(self) -> str:
        path = Path(self.file)
        return Path(path.stem).stem if path.suffix.lower() in ARCHIVES else path.stem

    def _rows(self, separator: str, *, strict: bool = False) -> Iterator[Row]:
        reader = csv.reader(io.StringIO(self.text), delimiter=separator, skipinitialspace=True, strict=strict)
        line = 1
        try:
            for cells in reader:
                yield Row(line, [cell.strip() for cell in cells])
                line = reader.line_num + 1
        except csv.Error:
            if strict:
                cause = "a quote in this row is not closed or is out of place, or a cell is far too long."
                raise self._error(line, f'{cause} Write "" for a quote inside a quoted cell.') from None

    def _rows_split_by(self, separator: str) -> int:
        return sum(len(row.cells) > 1 for row in islice(self._rows(separator), SAMPLE))

    def _from_the_header(self, rows: list[Row]) -> list[Row]:
        """Leave out empty rows, and lone cells at the top that begin with # or have an empty row below."""
        start = 0
        wide = next((place for place, row in enumerate(rows) if row.filled > 1), 0)
        for place, row in enumerate(rows[:wide]):
            if not row.filled or (place == start and row.cells[0].startswith("#")):
                start = place + 1
        return [row for row in rows[start:] if row.filled]

    def _column(self, body: list[Row], place: int) -> list[str]:
        """Give a column's values. If all are numbers, take off the format that a spreadsheet gave them."""
        cells = [row.cells[place] for row in body]
        if not all(map(NUMBER.fullmatch, cells)):
            return [*map(self._among_text, cells)]
        unclear = [cell for cell in cells if MARK_OF_EITHER.fullmatch(cell)]
        is_point_decimal = self.separator != ";" or any(map(SURELY_DECIMAL_POINT.fullmatch, cells))
        if cell := next((cell for cell in unclear if "," in cell or not is_point_decimal), None):
            cause = f"the mark in {cell} may separate thousands or decimals."
            ways = f"Write {re.sub('[.,]', '', cell)} or {cell.replace(',', '.')}0."
            raise self._error(body[cells.index(cell)].line, f"{cause} {ways}")
        numbers = [*map(_plain_number, cells)]
        is_whole = all(not number.partition(".")[2].strip("0") for number in numbers)
        return [number.partition(".")[0] for number in numbers] if is_whole else numbers

    def _among_text(self, cell: str) -> str:
        if self.separator != "," and DECIMAL_COMMA.fullmatch(cell) and not MARK_OF_EITHER.fullmatch(cell):
            return cell.replace(",", ".")
        return cell[1:] if KEPT_AS_TEXT.match(cell) else cell

    def _misfit(self, row: Row, header: Row) -> ParseError:
        if row.cells == header.cells:
            return self._error(row.line, "this row repeats the header. Remove it.")
        names, cells = dict(enumerate(header.cells)), dict(enumerate(row.cells))
        if unnamed := [place for place, cell in cells.items() if cell and not names.get(place)]:
            cause = (
                f"this row has a value in column {unnamed[0] + 1}, which has no name in line {header.line}."
            )
            advice = "Name each column in the header. If that line is a title, put an empty row after it."
            return self._error(row.line, f"{cause} {advice}")
        name = next(name for place, name in names.items() if name and not cells.get(place))
        return self._error(row.line, f"this row has no value for {name!r}. Give it one, or remove the row.")

    def _error(self, line: int, cause: str) -> ParseError:
        return ParseError(cause, self.text.split("\n")[line - 1], line, 1, self.file)


def _plain_number(cell: str) -> str:
    """Write a number with a decimal point, and nothing between its thousands.

    >>> [*map(_plain_number, ["1,5", "1.234,5", "1 200", "1.5E+03", "007"])]
    ['1.5', '1234.5', '1200', '1500', '007']
    """
    mark = found["mark"] if (found := NUMBER.fullmatch(cell)) else None
    number = (cell.replace(mark, "") if mark else cell).replace(",", ".")
    return f"{Decimal(number).normalize():f}" if "E" in number else number


def cell_of(name: str) -> str | int:
    """Give what a cell holds for a thing: its name without quotes, or the whole number that it is.

    >>> cell_of('"New York"'), cell_of("-3"), cell_of("007")
    ('New York', -3, '007')
    """
    text = name[1:-1] if re.fullmatch(QUOTED, name) else name
    return int(text) if re.fullmatch("-?[1-9][0-9]{0,14}", text) else text


def _has_all(row: Row, columns: Iterable[int]) -> bool:
    return all(place < len(row.cells) and row.cells[place] for place in columns)
